find_package(CLI11 REQUIRED)

pfx_layer(cli USES editor jobs golden pipeline importers render output sim gas loader image
  LINKS CLI11::CLI11 nlohmann_json::nlohmann_json)
set_source_files_properties(command_line.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON) # CLI11

pfx_embed(cli completion.bash manual.roff)

add_executable(pfxrender main.cpp)
target_link_libraries(pfxrender PRIVATE pfx_cli)
set_target_properties(pfxrender PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
