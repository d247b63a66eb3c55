find_package(nlohmann_json REQUIRED)
pkg_check_modules(webpdemux REQUIRED IMPORTED_TARGET libwebpdemux)
target_link_libraries(output_tests PRIVATE nlohmann_json::nlohmann_json PkgConfig::webpdemux)
