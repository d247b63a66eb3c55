find_package(nlohmann_json REQUIRED)

pfx_layer(golden USES pipeline render output things sim scene image
          LINKS nlohmann_json::nlohmann_json PkgConfig::pugixml)
pfx_embed(golden report/page.css report/page.js)
