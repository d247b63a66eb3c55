option(PFX_WITH_TIFF "Read TIFF textures with libtiff" ON)

find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
pkg_check_modules(isal REQUIRED IMPORTED_TARGET libisal)
pkg_check_modules(deflate REQUIRED IMPORTED_TARGET GLOBAL libdeflate)
pkg_check_modules(webp REQUIRED IMPORTED_TARGET GLOBAL libwebp libwebpdemux)
find_package(ZLIB REQUIRED)
find_library(TINYEXR tinyexr REQUIRED)
find_library(ASTCENC astcenc REQUIRED)

pfx_layer(image HOT LINKS PkgConfig::isal PkgConfig::deflate PkgConfig::webp ${TINYEXR}
          ${ASTCENC} ZLIB::ZLIB)
# stb is compiled in rather than linked, for its hooks and to leave out the formats not needed.
target_include_directories(pfx_image SYSTEM PRIVATE ${STB_INCLUDE_DIR})
set_source_files_properties(decode.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O2>)

if(PFX_WITH_TIFF)
  pkg_check_modules(tiff REQUIRED IMPORTED_TARGET libtiff-4)
  target_link_libraries(pfx_image PRIVATE PkgConfig::tiff)
  target_compile_definitions(pfx_image PUBLIC PFX_WITH_TIFF)
endif()
