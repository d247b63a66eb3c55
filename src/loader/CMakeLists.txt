pkg_check_modules(libyaml REQUIRED IMPORTED_TARGET GLOBAL yaml-0.1)
pfx_layer(loader USES scene assets LINKS PkgConfig::yaml_cpp PkgConfig::libyaml)
