option(PFX_WITH_PLIST "Read binary property lists with libplist (LGPL)" ON)

pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
find_library(TINYOBJLOADER tinyobjloader REQUIRED)
pfx_layer(importers USES loader scene assets image
          LINKS PkgConfig::pugixml PkgConfig::libyaml PkgConfig::deflate nlohmann_json::nlohmann_json
                PkgConfig::zstd ${TINYOBJLOADER})

# The definition is public, so that tests know which answer to expect.
if(PFX_WITH_PLIST)
  pkg_check_modules(plist REQUIRED IMPORTED_TARGET libplist-2.0)
  target_link_libraries(pfx_importers PRIVATE PkgConfig::plist)
  target_compile_definitions(pfx_importers PUBLIC PFX_WITH_PLIST)
endif()
