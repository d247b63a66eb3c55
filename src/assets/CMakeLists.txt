find_package(glm REQUIRED GLOBAL)
find_library(TINYGLTF tinygltf REQUIRED)
pkg_check_modules(text REQUIRED IMPORTED_TARGET freetype2 harfbuzz icu-uc)
find_file(PFX_USUAL_FONT DejaVuSans-Bold.ttf REQUIRED
          PATH_SUFFIXES share/fonts/truetype/dejavu share/fonts/dejavu-sans-fonts share/fonts/TTF)

pfx_layer(assets USES image LINKS ${TINYGLTF} nlohmann_json::nlohmann_json PkgConfig::text)
pfx_embed(assets ${PFX_USUAL_FONT})
target_compile_definitions(pfx_assets PRIVATE PFX_USUAL_FONT="${PFX_USUAL_FONT}")
target_link_libraries(pfx_assets PUBLIC glm::glm)

# Built-in textures are made at start-up.
file(GLOB builtin CONFIGURE_DEPENDS builtin/*.cpp)
set_source_files_properties(${builtin} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
