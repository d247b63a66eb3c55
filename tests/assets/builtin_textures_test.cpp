#include <algorithm>
#include <array>
#include <cmath>

#include "assets/builtin/textures.hpp"
#include "base/threads.hpp"
#include "support/catch.hpp"

namespace pfx {
namespace {

const Image16& builtin_image(std::string_view name) {
  return *builtin_texture(name).value().image;
}

/// The mean difference in alpha, 0..1, between two frames of a 4x4 flipbook.
double frame_difference(const Image16& image, int first, int second) {
  const int side = image.width / 4;
  double sum = 0;
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      sum += std::abs(image.at(first % 4 * side + x, first / 4 * side + y).a -
                      image.at(second % 4 * side + x, second / 4 * side + y).a);
    }
  }
  return sum / (65535.0 * side * side);
}

}  // namespace

TEST_CASE("a built-in texture is painted once, whichever thread asks") {
  std::array<std::shared_ptr<const Image16>, 4> seen;
  parallel_for(seen.size(), 4, [&](size_t i) { seen[i] = builtin_texture("sigil")->image; });
  REQUIRE(seen[0] != nullptr);
  CHECK(std::ranges::count(seen, seen[0]) == 4);
  CHECK_FALSE(builtin_texture("builtin:soft"));
  CHECK(builtin_texture_help("sof").empty());
}

TEST_CASE("built-in sprites are grey, visible, described, and clear at the edges of each cell") {
  for (const std::string& name : builtin_texture_names()) {
    INFO(name);
    const BuiltinTexture texture = builtin_texture(name).value();
    const Image16& image = *texture.image;
    CHECK(builtin_texture_help(name).ends_with("."));
    CHECK(std::ranges::max(image.pixels, {}, &Rgba16::a).a > 55000);
    CHECK(std::ranges::all_of(image.pixels, [](Rgba16 p) { return p.r == p.g && p.g == p.b; }) ==
          (name != "haze"));
    if (name == "beam" || std::ranges::min(image.pixels, {}, &Rgba16::a).a == 65535) {
      continue;
    }
    const int side = image.width / texture.columns;
    REQUIRE(side * texture.rows == image.height);
    uint16_t edge = 0;
    for (int line = 0; line < image.width; ++line) {
      for (int i = 0; i < image.width && (line + 1) % side < 2; ++i) {
        edge = std::max({edge, image.at(line, i).a, image.at(i, line).a});
      }
    }
    CHECK(edge < 256);
  }
}

TEST_CASE("soft, square and beam have the documented alpha") {
  const Image16& soft = builtin_image("soft");
  const Image16& beam = builtin_image("beam");
  REQUIRE(soft.width == beam.height);
  const double half = (soft.width - 1) / 2.0;
  for (int i = 0; i < soft.width; ++i) {
    const double r2 = (std::pow(i - half, 2) + std::pow(20 - half, 2)) / (half * half);
    REQUIRE(soft.at(i, 20).a / 65535.0 == Near(std::pow(std::max(1 - r2, 0.0), 2), 1e-4));
    REQUIRE(beam.at(0, i) == beam.at(beam.width - 1, i));
  }
  CHECK(beam.at(0, 0).a == 0);
  const Image16& square = builtin_image("square");
  CHECK(square == Image16(square.width, square.width, {65535, 65535, 65535, 65535}));
}

TEST_CASE("the flame's last frame leads into its first like any other") {
  const Image16& flame = builtin_image("flame");
  double largest_step = 0;
  for (int frame = 0; frame < 15; ++frame) {
    largest_step = std::max(largest_step, frame_difference(flame, frame, frame + 1));
  }
  CHECK(frame_difference(flame, 15, 0) > 0.005);
  CHECK(frame_difference(flame, 15, 0) < 1.1 * largest_step);
  CHECK(frame_difference(flame, 0, 8) > 1.2 * largest_step);
}

TEST_CASE("the noise is opaque, spread evenly, and tiles") {
  const Image16& noise = builtin_image("noise");
  std::array<size_t, 16> histogram{};
  for (const Rgba16 texel : noise.pixels) {
    ++histogram[texel.r >> 12];
  }
  CHECK(std::ranges::count(histogram, noise.pixels.size() / 16) == 16);
  CHECK(std::ranges::min(noise.pixels, {}, &Rgba16::a).a == 65535);

  // Unrelated values would differ by a third on average.
  double across_seams = 0;
  for (int i = 0; i < noise.width; ++i) {
    across_seams += std::abs(noise.at(0, i).r - noise.at(noise.width - 1, i).r) +
                    std::abs(noise.at(i, 0).r - noise.at(i, noise.height - 1).r);
  }
  CHECK(across_seams / (2 * 65535.0 * noise.width) < 0.08);
}

TEST_CASE("the haze pushes both ways, and nowhere on the whole") {
  const Image16& haze = builtin_image("haze");
  for (const auto channel : {&Rgba16::r, &Rgba16::g}) {
    double sum = 0;
    for (const Rgba16& texel : haze.pixels) {
      sum += texel.*channel / 65535.0;
    }
    CHECK(sum / static_cast<double>(haze.pixels.size()) == Near(0.5, 0.03));
    CHECK(std::ranges::min(haze.pixels, {}, channel).*channel < 16384);
    CHECK(std::ranges::max(haze.pixels, {}, channel).*channel > 49152);
  }
}

}  // namespace pfx
