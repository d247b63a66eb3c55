// Curves, gradients and textures.
#include <fmt/core.h>

#include <cstring>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include "assets/assets.hpp"
#include "base/base64.hpp"
#include "base/math.hpp"
#include "base/paths.hpp"
#include "image/pixels.hpp"
#include "importers/godot/system.hpp"

namespace pfx::importers::godot {
namespace {

constexpr int kLargestGenerated = 4096;

Spline read_spline(const Value& curve) {
  constexpr size_t kStride = 5;  // the point, its two slopes and two modes of the editor
  const std::vector<Value> data = curve["_data"].items();
  Spline spline;
  const size_t count = curve["_data"].limited(data.size() / kStride, kMaxEngineKeys, "keys");
  for (size_t i = 0; i < count * kStride; i += kStride) {
    const Color point = read_parts(data[i], Color(0));
    spline.points.push_back({point.x, point.y, data[i + 1].number(), data[i + 2].number()});
  }
  std::ranges::stable_sort(spline.points, {}, &Spline::Point::time);
  return spline;
}

// Oklab is a matrix, a cube root and another matrix away from linear sRGB.
const glm::dmat3 kToCones(0.4122214708, 0.2119034982, 0.0883024619, 0.5363325363, 0.6806995451,
                          0.2817188376, 0.0514459929, 0.1073969566, 0.6299787005);

/// Without the last matrix, which makes no difference to a mix.
Color to_oklab(const Color& linear) {
  const Vec3 cones = glm::max(kToCones * Vec3(linear), 1e-12);
  const auto root = [](double value) { return portable::pow(value, 1.0 / 3); };
  return {root(cones.x), root(cones.y), root(cones.z), linear.a};
}

Color from_oklab(const Color& roots) {
  return {glm::inverse(kToCones) * Vec3(roots * roots * roots), roots.a};
}

Track<Color> read_gradient(const Value& gradient) {
  const Value offsets = gradient["offsets"];
  const Value colors = gradient["colors"];
  const std::vector<double> times =
      offsets ? packed_numbers(*offsets.node()) : std::vector{0.0, 1.0};
  const std::vector<double> parts =
      colors ? packed_numbers(*colors.node()) : std::vector<double>{0, 0, 0, 1, 1, 1, 1, 1};
  std::vector<Key<Color>> keys;
  const size_t count =
      offsets.limited(std::min(times.size(), parts.size() / 4), kMaxEngineKeys, "keys");
  for (size_t i = 0; i < count; ++i) {
    keys.push_back(
        {times[i], {parts[4 * i], parts[4 * i + 1], parts[4 * i + 2], parts[4 * i + 3]}});
  }
  std::ranges::stable_sort(keys, {}, &Key<Color>::time);
  Track<Color> track = keys.empty() ? Track(Color(0, 0, 0, 1)) : make_track(keys);
  const int mode = gradient["interpolation_mode"].whole();
  track.interpolation = mode == 1   ? Interpolation::step
                        : mode == 2 ? Interpolation::smooth
                                    : Interpolation::linear;
  const int space = gradient["interpolation_color_space"].whole();
  if (space == 0 || mode == 1) {
    return track;
  }
  for (Key<Color>& key : track.keys) {
    key.value = space == 1 ? decoded(key.value) : to_oklab(decoded(key.value));
  }
  return fit_track([&](double x) {
    const Color mixed = sample(track, x);
    return encoded(glm::max(space == 1 ? mixed : from_oklab(mixed), 0.0));
  });
}

Image8 paint_gradient(const System& system, const Resource& texture) {
  const Value& p = texture.properties;
  const Track<Color> gradient = read_gradient(system.resolve(p["gradient"]).properties);
  const bool is_2d = texture.type == "GradientTexture2D";
  const int usual = is_2d ? 64 : texture.type == "GradientTexture" ? 2048 : 256;
  Image8 image(std::clamp(p["width"].whole(usual), 1, kLargestGenerated),
               is_2d ? std::clamp(p["height"].whole(usual), 1, kLargestGenerated) : 1);
  const Vec2 from = read_parts(p["fill_from"], Color(0));
  const Vec2 along = Vec2(read_parts(p["fill_to"], {1, 0, 0, 0})) - from;
  const int fill = p["fill"].whole();
  const int repeat = p["repeat"].whole();
  const auto measure = [&](const Vec2& v) {
    return fill == 1   ? glm::length(v)
           : fill == 2 ? std::max(std::abs(v.x), std::abs(v.y))
                       : glm::dot(v, along);
  };
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const Vec2 at = Vec2(x, y) / glm::max(Vec2(image.width - 1, image.height - 1), 1.0);
      const double share = measure(along) > 0 ? measure(at - from) / measure(along) : 0;
      const glm::vec4 c = sample(gradient, repeat == 1   ? share - std::floor(share)
                                           : repeat == 2 ? std::abs(std::remainder(share, 2))
                                                         : share);
      image.at(x, y) = to_levels<uint8_t>({c.r, c.g, c.b, c.a});
    }
  }
  return image;
}

struct Pixels {
  int width = 0;
  std::vector<Color> values;
};

/// Empty if it is damaged, or of a format that is not read.
Pixels read_embedded(const System& system, const Resource& texture) {
  struct Layout {
    size_t channels;
    size_t bytes;
  };
  static const std::map<std::string, Layout> kLayouts{
      {"Lum8", {1, 1}},    {"LumAlpha8", {2, 1}}, {"RGB8", {3, 1}},     {"RGBA8", {4, 1}},
      {"RGFloat", {2, 4}}, {"RGBFloat", {3, 4}},  {"RGBAFloat", {4, 4}}};
  const Value image = system.resolve(texture.properties["image"]).properties["data"];
  const auto layout = kLayouts.find(image["format"].text());
  const Node* data = image["data"].node();
  const int width = image["width"].whole();
  const int height = image["height"].whole();
  if (layout == kLayouts.end() || data == nullptr || std::min(width, height) < 1 ||
      std::max(width, height) > kLargestGenerated) {
    return {};
  }
  const std::string bytes = read_bytes(image["data"]);
  const auto [channels, size] = layout->second;
  const size_t count = static_cast<size_t>(width) * height;
  Pixels pixels{width};
  for (size_t i = 0; i < count && count * channels * size <= bytes.size(); ++i) {
    Color& value = pixels.values.emplace_back(0, 0, 0, 1);
    for (size_t channel = 0; channel < channels; ++channel) {
      const char* at = &bytes[(i * channels + channel) * size];
      float number = from_level(static_cast<uint8_t>(*at));
      std::memcpy(&number, at, size == sizeof(float) ? size : 0);
      value[static_cast<int>(channel)] = std::abs(number) < 1e7F ? number : 0;
    }
    if (size == 1 && channels < 3) {
      value = {Vec3(value.r), channels == 2 ? value.g : 1};
    }
  }
  return pixels;
}

Picture picture_in_file(const System& system, const Value& reference, const std::string& written,
                        const std::optional<fs::path>& file) {
  const bool is_vector = extension_of(written) == ".svg";
  std::optional<Image8> image =
      is_vector ? system.textures.find(fs::path(written).stem().string(), {}, reference)
                : system.textures.find(written, file, reference);
  if (!image) {
    if (is_vector || !file) {  // or else the library has said what is wrong with it
      system.lose(reference,
                  fmt::format("its texture '{}' is {}, so builtin:soft stands in; --texture gives "
                              "an image, or a folder to look in",
                              written, is_vector ? "an SVG with no PNG of its name" : "missing"));
    }
    return {Sprite::soft()};
  }
  return {Sprite::found(system.textures, std::move(*image)),
          file && system.project.setting(path_text(*file) + ".import", "flags/filter") == "false"};
}

Picture picture_of(const System& system, const Value& reference, int depth) {
  const Resource texture = system.resolve(reference);
  const Value& p = texture.properties;
  if (texture.type.empty()) {
    return {reference ? Sprite::soft() : Sprite()};
  }
  if (!p && texture.text == nullptr) {
    return picture_in_file(system, reference, texture.written, texture.file);
  }
  if (p["load_path"]) {  // a copy in the editor's cache, named "NAME.png-HASH.ctex"
    const std::string cached = fs::path(p["load_path"].text()).filename().string();
    const std::string name = cached.substr(0, cached.rfind('-'));
    return picture_in_file(system, reference, name, system.project.find_by_name(name));
  }
  if (texture.type.starts_with("GradientTexture")) {
    return {{paint_gradient(system, texture)}};
  }
  if (constexpr int kDeepest = 4;
      depth < kDeepest && (texture.type == "AtlasTexture" || texture.type == "CanvasTexture")) {
    Picture picture = picture_of(system, p["atlas"] ? p["atlas"] : p["diffuse_texture"], depth + 1);
    const glm::ivec4 region = read_parts(p["region"], Color(0));
    if (picture.sprite.image && std::min(region.z, region.w) > 0 &&
        std::max(region.z, region.w) <= kMaxTextureSide) {
      picture.sprite.image =
          crop_clamped(*picture.sprite.image, {region.x, region.y, region.z, region.w});
    }
    return picture;
  }
  if (const Pixels pixels = read_embedded(system, texture); !pixels.values.empty()) {
    Image8 image(pixels.width, static_cast<int>(pixels.values.size()) / pixels.width);
    std::ranges::transform(pixels.values, image.pixels.begin(), [](const glm::vec4& c) {
      return to_levels<uint8_t>({c.r, c.g, c.b, c.a});
    });
    return {{std::move(image)}};
  }
  system.lose(reference,
              fmt::format("its {} cannot be made here, so builtin:soft stands in", texture.type));
  return {Sprite::soft()};
}

}  // namespace

std::string read_bytes(const Value& array) {
  const Node* data = array.node();
  std::string bytes;
  try {
    bytes = data != nullptr && data->quoted ? decode_base64(data->text) : "";
  } catch (const Error&) {
    return "";
  }
  for (const double byte :
       data == nullptr || data->quoted ? std::vector<double>() : packed_numbers(*data)) {
    bytes += static_cast<char>(static_cast<int>(byte));
  }
  return bytes;
}

Shaping read_curve(const System& system, const Value& reference, char axis) {
  Resource curve = system.resolve(reference);
  if (curve.type == "CurveTexture" || curve.type == "CurveXYZTexture") {
    curve = system.resolve(
        curve.properties[curve.type == "CurveTexture" ? "curve" : fmt::format("curve_{}", axis)]);
  }
  if (curve.type != "Curve") {
    if (!curve.type.empty()) {
      system.lose(reference,
                  fmt::format("a {} is not read as a curve, and is left out", curve.type));
    }
    return {};
  }
  return [spline = read_spline(curve.properties)](double x) { return spline.at(x); };
}

Ramp read_ramp(const System& system, const Value& reference) {
  Resource ramp = system.resolve(reference);
  double most = HUGE_VAL;
  if (ramp.type.starts_with("GradientTexture")) {
    most = ramp.properties["use_hdr"].flag() ? most : 1;
    ramp = system.resolve(ramp.properties["gradient"]);
  }
  if (ramp.type == "Gradient") {
    return [gradient = read_gradient(ramp.properties), most](double x) {
      return glm::min(sample(gradient, x), most);
    };
  }
  std::optional<Image8> image =
      ramp.type.empty() ? std::nullopt : picture_of(system, reference, 0).sprite.image;
  if (!image) {
    return {};
  }
  return [row = crop(*image, {0, 0, image->width, 1})](double x) {
    const Rgba8 texel = row.at(std::clamp(static_cast<int>(x * row.width), 0, row.width - 1), 0);
    return Color(texel.r, texel.g, texel.b, texel.a) / 255.0;
  };
}

std::vector<Color> read_pixels(const System& system, const Value& reference) {
  return read_embedded(system, system.resolve(reference)).values;
}

Picture read_picture(const System& system, const Value& reference) {
  if (!system.textures.replacements().empty()) {
    return {Sprite::found(system.textures, system.textures.replacements().front())};
  }
  return picture_of(system, reference, 0);
}

}  // namespace pfx::importers::godot
