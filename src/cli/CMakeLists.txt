find_package(CLI11 REQUIRED)

pfx_layer(cli USES golden pipeline importers render output sim gl world loader scene image
  LINKS CLI11::CLI11)

# The gallery is compiled in, so that `new` needs no file beside the program.
file(GLOB gallery CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     ${PROJECT_SOURCE_DIR}/assets/*.* ${PROJECT_SOURCE_DIR}/scenes/*.yaml)
list(SORT gallery)
list(JOIN gallery , names)
set_source_files_properties(gallery.cpp PROPERTIES COMPILE_DEFINITIONS PFX_GALLERY_FILES="${names}")
list(TRANSFORM gallery PREPEND ../../)
pfx_embed(cli completion.bash manual.roff ${gallery})

add_executable(pfxrender main.cpp)
target_link_libraries(pfxrender PRIVATE pfx_cli)
set_target_properties(pfxrender PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
