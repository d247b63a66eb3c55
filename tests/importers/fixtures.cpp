#include "importers/fixtures.hpp"

#include <fmt/core.h>

#include "image/decode.hpp"
#include "image/encode.hpp"

namespace pfx {
namespace {

Settings merged(Settings changes, Settings usual) {
  changes.merge(usual);
  return changes;
}

}  // namespace

std::string plist_with(const Settings& changes) {
  Settings usual{{"maxParticles", "1"},        {"particleLifespan", "2"},
                 {"duration", "0.01"},         {"startParticleSize", "10"},
                 {"finishParticleSize", "10"}, {"textureFileName", "dot.png"}};
  for (const char* channel : {"Red", "Green", "Blue", "Alpha"}) {
    usual[std::string("startColor") + channel] = usual[std::string("finishColor") + channel] = "1";
  }
  std::string text = "<?xml version=\"1.0\"?>\n<plist version=\"1.0\">\n<dict>\n";
  for (const auto& [key, value] : merged(changes, usual)) {
    text += fmt::format("<key>{0}</key><{1}>{2}</{1}>\n", key,
                        key.starts_with("texture") ? "string" : "real", value);
  }
  return text + "</dict>\n</plist>\n";
}

std::string pex_with(const Settings& changes) {
  const std::string white = R"(red="1" green="1" blue="1" alpha="1")";
  const Settings usual{{"maxParticles", "2"},        {"particleLifeSpan", "2"},
                       {"duration", "0.01"},         {"startParticleSize", "10"},
                       {"finishParticleSize", "10"}, {"texture", R"(name="dot.png")"},
                       {"startColor", white},        {"finishColor", white}};
  std::string text = "<particleEmitterConfig>\n";
  for (const auto& [key, value] : merged(changes, usual)) {
    text += value.ends_with('"') ? fmt::format("<{} {}/>\n", key, value)
                                 : fmt::format("<{} value=\"{}\"/>\n", key, value);
  }
  return text + "</particleEmitterConfig>\n";
}

std::string scaled(Vec2 low, Vec2 high, const std::map<double, double>& curve, bool relative) {
  std::string scaling;
  std::string timeline;
  int index = 0;
  for (const auto& [time, share] : curve) {
    scaling += fmt::format("\nscaling{}: {}", index, share);
    timeline += fmt::format("\ntimeline{}: {}", index++, time);
  }
  return fmt::format(
      "lowMin: {}\nlowMax: {}\nhighMin: {}\nhighMax: {}\nrelative: {}\nscalingCount: {}{}\n"
      "timelineCount: {}{}",
      low.x, low.y, high.x, high.y, relative, index, scaling, index, timeline);
}

std::string libgdx_with(const Settings& changes, int layout) {
  const auto fixed = [](double value) { return scaled({0, 0}, {value, value}); };
  const std::string off = "active: false";
  const std::string shared = layout == 3 ? "\nindependent: false" : "";
  const std::vector<std::pair<std::string, std::string>> sections{
      {"Delay", off},
      {"Duration", "lowMin: 100\nlowMax: 100"},
      {"Count", "min: 0\nmax: 500"},
      {"Emission", fixed(1)},
      {"Life", fixed(2000) + shared},
      {"Life Offset", off + shared},
      {"X Offset", off},
      {"Y Offset", off},
      {"Spawn Shape", "shape: point"},
      {"Spawn Width", fixed(0)},
      {"Spawn Height", fixed(0)},
      {layout < 2 ? "Scale" : "X Scale", fixed(10)},
      {"Y Scale", layout < 2 ? "" : off},
      {"Velocity", off},
      {"Angle", off},
      {"Rotation", off},
      {"Wind", off},
      {"Gravity", off},
      {"Tint",
       "colorsCount: 3\ncolors0: 1\ncolors1: 1\ncolors2: 1\ntimelineCount: 1\ntimeline0: 0"},
      {"Transparency", fixed(1)},
      {"Options", fmt::format("attached: false\ncontinuous: false\naligned: false\nadditive: "
                              "false\nbehind: false{}{}",
                              layout >= 1 ? "\npremultipliedAlpha: false" : "",
                              layout >= 2 ? "\nspriteMode: single" : "")},
      {layout < 2 ? "Image Path" : "Image Paths", "dot.png"}};
  std::string text = "Test\n";
  for (const auto& [heading, usual] : sections) {
    const std::string& lines = changes.contains(heading) ? changes.at(heading) : usual;
    text += lines.empty() ? "" : fmt::format("- {} - \n{}\n", heading, lines);
  }
  return text;
}

std::string png_of(int width, int height, Rgba8 color) {
  return encode_png(Image8(width, height, color));
}

Played::Played(const std::string& effect, const Settings& files, const ImportOptions& options) {
  const TempDir dir;
  for (const auto& [name, bytes] : merged(files, {{"dot.png", png_of(4, 4)}})) {
    dir.write(name, bytes);
  }
  ImportOptions placed = options;
  for (fs::path& given : placed.textures) {
    given = dir / given;
  }
  const fs::path path = dir.write("effect", effect);
  SceneLoader loader;
  Diagnostics diagnostics;
  imported = import_effect(path, "out", placed, loader.assets(), diagnostics);
  scene_ = loader.load(open_imported(imported, path, loader), {}, diagnostics).scene;
  for (const Diagnostic& diagnostic : diagnostics.all()) {
    warnings += diagnostic.message + "\n";
  }
}

Image8 Played::texture(size_t index) const {
  return decode_image8(imported.textures.at(index).bytes, "texture");
}

Particles Played::at(double time, size_t emitter) const {
  const World world(*scene_, scene_->loop ? scene_->duration.value : 0);
  Diagnostics notes;
  return Simulation(world, {.end = time}, notes).sample(time).emitters.at(emitter);
}

}  // namespace pfx
