#include "image/alpha.hpp"

#include <algorithm>
#include <cmath>
#include <random>

#include "support/catch.hpp"

namespace pfx {
namespace {

// IEC 61966-2-1, in doubles and by the C library.
double into(ColorSpace space, double srgb) {
  if (space == ColorSpace::srgb) {
    return srgb;
  }
  return srgb <= 0.04045 ? srgb / 12.92 : std::pow((srgb + 0.055) / 1.055, 2.4);
}

double out_of(ColorSpace space, double value) {
  if (space == ColorSpace::srgb) {
    return value;
  }
  return value <= 0.0031308 ? value * 12.92 : 1.055 * std::pow(value, 1 / 2.4) - 0.055;
}

Frame exported(const std::vector<RgbaF>& light, ColorSpace space, const ExportSettings& settings) {
  Frame frame = make_color_frame(static_cast<int>(light.size()), 1, settings);
  export_row(light, space, settings, 0, 0, frame);
  return frame;
}

template <class T = uint8_t>
const std::vector<Rgba<T>>& pixels_of(const Frame& frame, size_t plane = 0) {
  return std::get<Image<T>>(frame.planes.at(plane).image).pixels;
}

/// Faint and bright, with and without coverage.
std::vector<RgbaF> mixed_light() {
  std::mt19937 engine(1);
  const auto unit = [&] { return static_cast<float>(engine() % 10001) / 10000; };
  std::vector<RgbaF> light;
  for (int i = 0; i < 5003; ++i) {
    const float gain = std::pow(unit(), 4.0F) * 1.3F;
    light.push_back({gain * unit(), gain * unit(), gain * unit(), i % 3 == 0 ? 0 : unit()});
  }
  return light;
}

}  // namespace

TEST_CASE("a lone alpha particle exports its own colour and alpha") {
  const auto space = GENERATE(ColorSpace::srgb, ColorSpace::linear);
  const auto mode = GENERATE(AlphaMode::straight, AlphaMode::split);
  const float noise = GENERATE(1 - 2e-7F, 1.0F, 1 + 2e-7F);
  int wrong = 0;
  for (int alpha = 1; alpha < 256; ++alpha) {
    const float a = static_cast<float>(alpha) / 255 * noise;
    std::vector<RgbaF> light(256);
    for (int level = 0; level < 256; ++level) {
      light[level] = {static_cast<float>(into(space, level / 255.0)) * a, 0, a, a};
    }
    const Frame frame = exported(light, space, {mode, space});
    for (int level = 0; level < 256; ++level) {
      const Rgba8 own{static_cast<uint8_t>(level), 0, 255, static_cast<uint8_t>(alpha)};
      wrong += static_cast<int>(pixels_of(frame)[level] != own);
    }
  }
  CHECK(wrong == 0);
}

TEST_CASE("a solid colour keeps its numbers in every space, mode and depth") {
  const auto space = GENERATE(ColorSpace::srgb, ColorSpace::linear);
  const auto target = GENERATE(ColorSpace::srgb, ColorSpace::linear);
  const auto mode = GENERATE(AlphaMode::straight, AlphaMode::premultiplied, AlphaMode::split);
  const auto channel = [&](int level) { return static_cast<float>(into(space, level / 255.0)); };
  std::vector<RgbaF> light{{channel(0x33), channel(0x66), channel(0x99), 1}};
  light.resize(GENERATE(1, 2));  // alone, and beside an empty pixel
  CHECK(pixels_of(exported(light, space, {mode, target}))[0] == Rgba8{0x33, 0x66, 0x99, 255});
  CHECK(pixels_of<uint16_t>(exported(light, space, {mode, target, PixelType::u16}))[0] ==
        Rgba16{0x3333, 0x6666, 0x9999, 0xffff});
}

TEST_CASE("blended over black in the target space, every mode gives the picture") {
  const auto space = GENERATE(ColorSpace::srgb, ColorSpace::linear);
  const auto target = GENERATE(ColorSpace::srgb, ColorSpace::linear);
  const auto mode = GENERATE(AlphaMode::straight, AlphaMode::premultiplied, AlphaMode::split);
  const std::vector<RgbaF> light = mixed_light();
  const Frame frame = exported(light, space, {mode, target});
  double color_error = 0;
  double alpha_error = 0;
  for (size_t i = 0; i < light.size(); ++i) {
    const Rgba8 pixel = pixels_of(frame)[i];
    double sum = into(target, pixel.g / 255.0);
    sum *= mode == AlphaMode::premultiplied ? 1 : pixel.a / 255.0;
    sum += mode == AlphaMode::split ? into(target, pixels_of(frame, 1)[i].g / 255.0) : 0;
    const double picture = out_of(space, std::min(light[i].g, 1.0F));
    color_error = std::max(color_error, 255 * std::abs(out_of(target, sum) - picture));
    const double brightest = std::min(std::max({light[i].r, light[i].g, light[i].b}), 1.0F);
    // Straight alpha is rounded up, so it is half a level above on average.
    const double alpha =
        mode == AlphaMode::straight
            ? 255 * std::max<double>(light[i].a, into(target, out_of(space, brightest))) + 0.5
            : 255.0 * light[i].a;
    alpha_error = std::max(alpha_error, std::abs(pixel.a - alpha));
  }
  CHECK(color_error <= 1);
  CHECK(alpha_error < 0.54);
}

TEST_CASE("glow has full colour and little alpha, and splits into the added plane") {
  const std::vector<RgbaF> glow{{0.2F, 0.08F, 0, 0}};
  CHECK(pixels_of(exported(glow, ColorSpace::srgb, {}))[0] == Rgba8{255, 102, 0, 51});
  const Frame split = exported(glow, ColorSpace::srgb, {AlphaMode::split});
  CHECK(pixels_of(split, 0)[0] == Rgba8{0, 0, 0, 0});
  CHECK(pixels_of(split, 1)[0] == Rgba8{51, 20, 0, 255});
}

TEST_CASE("NaN and negative light are 0, and infinity is full") {
  const std::vector<RgbaF> light{{NAN, -1, INFINITY, NAN}};
  CHECK(pixels_of(exported(light, ColorSpace::linear, {}))[0] == Rgba8{0, 0, 255, 255});
  CHECK(pixels_of<float>(exported(light, ColorSpace::srgb, {.pixel_type = PixelType::f32}))[0] ==
        RgbaF{0, 0, 65504, 0});
}

TEST_CASE("floats are linear, premultiplied and not clamped") {
  const Frame frame =
      exported({{0.5F, 2, 0, 0.25F}}, ColorSpace::srgb, {.pixel_type = PixelType::f32});
  CHECK(pixels_of<float>(frame)[0].r == Near(into(ColorSpace::linear, 0.5), 1e-6));
  CHECK(pixels_of<float>(frame)[0].g == Near(into(ColorSpace::linear, 2), 1e-5));
  CHECK(pixels_of<float>(frame)[0].a == 0.25F);
}

TEST_CASE("a run changes only its own pixels") {
  Frame frame = make_color_frame(4, 2, {});
  export_row(std::vector<RgbaF>(2, {1, 1, 1, 1}), ColorSpace::srgb, {}, 1, 1, frame);
  const Rgba8 white{255, 255, 255, 255};
  CHECK(pixels_of(frame) == std::vector<Rgba8>{{}, {}, {}, {}, {}, white, white, {}});
}

TEST_CASE("laying over black follows the mode and the target space") {
  const auto flat = [](AlphaMode mode, ColorSpace space) {
    Image8 image(1, 1, {255, 0, 0, 128});
    lay_over_black(image, mode, space);
    return image.at(0, 0);
  };
  CHECK(flat(AlphaMode::straight, ColorSpace::srgb) == Rgba8{128, 0, 0, 255});
  CHECK(flat(AlphaMode::straight, ColorSpace::linear) == Rgba8{188, 0, 0, 255});
  CHECK(flat(AlphaMode::premultiplied, ColorSpace::srgb) == Rgba8{255, 0, 0, 255});
}

}  // namespace pfx
