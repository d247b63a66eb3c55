pfx_layer(scene USES assets image)
target_link_libraries(pfx_scene PUBLIC nlohmann_json::nlohmann_json)
