find_package(fmt REQUIRED GLOBAL)
find_package(Threads REQUIRED GLOBAL)
find_package(TBB REQUIRED GLOBAL)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(icu REQUIRED IMPORTED_TARGET icu-uc)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
pkg_check_modules(yaml_cpp REQUIRED IMPORTED_TARGET GLOBAL yaml-cpp)
find_path(HIGHWAY_INCLUDE_DIR hwy/highway.h REQUIRED)

pfx_layer(base LINKS PkgConfig::icu PkgConfig::utf8proc PkgConfig::xxhash PkgConfig::yaml_cpp
          TBB::tbb ${CMAKE_DL_LIBS})
target_link_libraries(pfx_base PUBLIC fmt::fmt Threads::Threads)
target_include_directories(pfx_base SYSTEM PUBLIC ${HIGHWAY_INCLUDE_DIR})
set_source_files_properties(version.cpp PROPERTIES
  COMPILE_DEFINITIONS PFX_VERSION="${PROJECT_VERSION}")
if(WIN32)
  find_package(mimalloc REQUIRED GLOBAL)
  target_link_libraries(pfx_base PRIVATE mimalloc-static)
  # Nothing refers to the manifest, so a library that held it would not pass it on.
  enable_language(RC)
  add_library(pfx_manifest OBJECT os/windows/program.rc)
  target_link_libraries(pfx_base INTERFACE $<TARGET_OBJECTS:pfx_manifest>)
  target_link_options(pfx_base INTERFACE -Wl,--undefined=_wopendir) # see os/windows/folders.cpp
endif()
if(PFX_SANITIZE MATCHES thread) # it cannot see the locks inside libtbb
  target_compile_definitions(pfx_base PRIVATE PFX_PLAIN_THREADS)
endif()
