find_package(glm REQUIRED GLOBAL)
find_library(TINYGLTF tinygltf REQUIRED)

pfx_layer(assets USES image LINKS ${TINYGLTF} nlohmann_json::nlohmann_json)
target_link_libraries(pfx_assets PUBLIC glm::glm)

# Built-in textures are made at start-up.
file(GLOB builtin CONFIGURE_DEPENDS builtin/*.cpp)
set_source_files_properties(${builtin} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
