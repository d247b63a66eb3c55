#include "editor/catalog.hpp"

#include "assets/builtin/textures.hpp"
#include "assets/model/model.hpp"
#include "editor/feed.hpp"
#include "image/encode.hpp"
#include "image/planes.hpp"
#include "jobs/gallery.hpp"
#include "loader/describe.hpp"
#include "loader/load.hpp"
#include "loader/node_json.hpp"
#include "output/sheet/engines/engines.hpp"
#include "scene/fields/words.hpp"

namespace pfx {

std::string editor_catalog() {
  OrderedJson catalog{
      {"records", OrderedJson::parse(scene_controls())},
      {"presets", json_of(SceneLoader().parse(editor_file("page/presets.yaml"), "presets"))},
      {"models", builtin_model_names()},
      {"interpolations", words_of<Interpolation>()},
      {"passes", pass_names()}};
  for (const std::string& name : engine_names()) {
    catalog["engines"][name] = word_for(find_engine(name)->alpha);
  }
  for (const std::string& name : builtin_texture_names()) {
    catalog["textures"][name] = builtin_texture_help(name);
  }
  for (const std::string& name : template_names()) {
    catalog["gallery"][name] = template_summary(name);
  }
  return json_text(catalog);
}

std::string swatch_of(const Image16& image, int side, bool is_opaque) {
  const int stride = (std::max(image.width, image.height) + side - 1) / side;
  Image8 swatch(std::max(image.width / stride, 1), std::max(image.height / stride, 1));
  const auto level = [](uint16_t fine) { return static_cast<uint8_t>(fine >> 8); };
  for (int y = 0; y < swatch.height; ++y) {
    for (int x = 0; x < swatch.width; ++x) {
      const Rgba16 texel = image.at(x * stride, y * stride);
      swatch.at(x, y) = {level(texel.r), level(texel.g), level(texel.b),
                         level(is_opaque ? 65535 : texel.a)};
    }
  }
  return encode_png(swatch);
}

}  // namespace pfx
