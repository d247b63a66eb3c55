find_package(glm REQUIRED GLOBAL)
find_package(nlohmann_json REQUIRED GLOBAL)
pkg_check_modules(yaml_cpp REQUIRED IMPORTED_TARGET yaml-cpp)
find_library(TINYGLTF tinygltf REQUIRED)

pfx_layer(scene USES image LINKS PkgConfig::yaml_cpp nlohmann_json::nlohmann_json ${TINYGLTF})
target_link_libraries(pfx_scene PUBLIC glm::glm)

# Built-in textures are made at start-up.
file(GLOB builtin CONFIGURE_DEPENDS builtin/*.cpp)
set_source_files_properties(${builtin} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
