pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)

pfx_layer(editor USES jobs pipeline render output things sim gas world loader scene assets image
          LINKS PkgConfig::httplib nlohmann_json::nlohmann_json)
# On Windows its header defines macros that would spoil the other files.
set_source_files_properties(server.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

file(GLOB page CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} page/*.js page/*.css
     page/*.html page/*.in page/*.yaml)
pfx_embed(editor ${page})
