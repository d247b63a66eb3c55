find_package(nlohmann_json REQUIRED GLOBAL)
pkg_check_modules(yaml_cpp REQUIRED IMPORTED_TARGET yaml-cpp)

pfx_layer(loader USES scene assets LINKS PkgConfig::yaml_cpp nlohmann_json::nlohmann_json)
