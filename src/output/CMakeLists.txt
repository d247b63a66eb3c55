find_package(nlohmann_json REQUIRED GLOBAL)
pkg_check_modules(cgif REQUIRED IMPORTED_TARGET cgif)
pkg_check_modules(pugixml REQUIRED IMPORTED_TARGET GLOBAL pugixml)

pfx_layer(output USES image
          LINKS nlohmann_json::nlohmann_json PkgConfig::cgif PkgConfig::pugixml PkgConfig::webp)
target_include_directories(pfx_output SYSTEM PRIVATE ${STB_INCLUDE_DIR})
# These loop over every pixel of a sheet.
set_source_files_properties(sheet/cell.cpp sheet/page.cpp
  PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
pfx_embed(output preview/page.html preview/view_tools.html preview/stage.html
          preview/transport.html preview/page.css preview/view.js preview/chart.js
          preview/passes.js preview/player.js preview/live.js sheet/engines/godot/sprite.gd
          sheet/engines/godot/billboard.gd sheet/engines/godot/billboard.gdshader)
