find_package(CLI11 REQUIRED)

set(layers pipeline render output sim gl world scene image)
foreach(layer golden importers)
  if(TARGET pfx_${layer})
    list(APPEND layers ${layer})
  endif()
endforeach()
pfx_layer(cli USES ${layers} LINKS CLI11::CLI11)

add_executable(pfxrender main.cpp)
target_link_libraries(pfxrender PRIVATE pfx_cli)
set_target_properties(pfxrender PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
