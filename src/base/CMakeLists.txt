find_package(fmt REQUIRED GLOBAL)
find_package(Threads REQUIRED GLOBAL)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

pfx_layer(base LINKS PkgConfig::xxhash)
target_link_libraries(pfx_base PUBLIC fmt::fmt Threads::Threads)
set_source_files_properties(version.cpp PROPERTIES
  COMPILE_DEFINITIONS PFX_VERSION="${PROJECT_VERSION}")
