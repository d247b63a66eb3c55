pfx_layer(loader USES scene assets LINKS PkgConfig::yaml_cpp)
