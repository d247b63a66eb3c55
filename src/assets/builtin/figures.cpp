// Textures with a sharp outline, drawn from their distance to it.
#include "assets/builtin/paint.hpp"
#include "assets/builtin/painters.hpp"
#include "base/math.hpp"

namespace pfx::paint {
namespace {

struct Point {
  float x;
  float y;
};

/// Coverage at a signed distance outside an outline, smoothed over about a texel and a half.
float inside(float distance, int side) {
  const float half = 1.5F / static_cast<float>(side);
  return ramp(half, -half, distance);
}

float segment_distance(Point p, Point a, Point b) {
  const Point along{b.x - a.x, b.y - a.y};
  const float t = saturate(((p.x - a.x) * along.x + (p.y - a.y) * along.y) /
                           (square(along.x) + square(along.y)));
  return length(p.x - a.x - t * along.x, p.y - a.y - t * along.y);
}

/// A kaleidoscope: mirrors a point into the 30 degrees on the right of +Y.
Point sixfold(float x, float y) {
  constexpr float kRoot = 0.8660254F;  // cos 30
  Point p{std::abs(x), std::abs(y)};
  for (const Point normal : {Point{0.5F, -kRoot}, Point{kRoot, -0.5F}}) {
    const float beyond = 2 * std::max(p.x * normal.x + p.y * normal.y, 0.0F);
    p = {p.x - beyond * normal.x, p.y - beyond * normal.y};
  }
  return p;
}

}  // namespace

Image16 solid() {
  return {4, 4, white(1)};
}

Image16 disc() {
  return sprite(128, [](float x, float y) { return white(inside(length(x, y) - 0.985F, 128)); });
}

Image16 droplet() {
  return sprite(96, [](float x, float y) {
    // Round at the top, where `billboard: velocity` has its front, and drawn out behind.
    const float radius = 0.5F * mix(1, saturate((y + 0.98F) / 1.2F), ramp(0.45F, -0.2F, y));
    const float outside = y > 0.45F ? length(x, y - 0.45F) - 0.5F : std::abs(x) - radius;
    const float glint = bell(length(x + 0.16F, y - 0.6F) / 0.28F);
    const float rim = ramp(-0.22F, 0, outside);
    const float alpha = over(glint, mix(0.6F, 0.95F, rim)) * ramp(-1, -0.4F, y);
    return grey(over(glint, mix(0.92F, 0.78F, rim)), alpha * inside(outside, 64));
  });
}

Image16 bubble() {
  return sprite(128, [](float x, float y) {
    const float r = length(x, y) / 0.97F;
    const float film = 0.06F + 0.8F * square(square(square(saturate(r))));
    const float window = ramp(1, 0.6F, length((x + y) / 0.36F, (y - x - 0.86F) / 0.19F));
    const float bounce = 0.55F * bell((r - 0.76F) / 0.1F) * ramp(0.75F, 1.1F, x - y);
    return white(over(film, over(window, bounce)) * inside(length(x, y) - 0.97F, 128));
  });
}

Image16 snowflake() {
  return sprite(128, [](float x, float y) {
    const Point p = sixfold(x, y);
    const float distance = std::min({segment_distance(p, {0, 0.2F}, {0, 0.9F}) - 0.012F,
                                     segment_distance(p, {0, 0.2F}, {0.1F, 0.173F}),
                                     segment_distance(p, {0, 0.42F}, {0.21F, 0.56F}),
                                     segment_distance(p, {0, 0.66F}, {0.14F, 0.76F})});
    return white(over(inside(distance - 0.034F, 96), 0.3F * bell(length(x, y))));
  });
}

Image16 plus() {
  return sprite(96, [](float x, float y) {
    const float along = std::max(std::abs(x), std::abs(y)) - 0.58F;
    const float across = std::min(std::abs(x), std::abs(y)) - 0.15F;
    const float outside = length(std::max(along, 0.0F), std::max(across, 0.0F)) - 0.07F;
    return white(over(inside(outside, 96), 0.4F * bell(length(x, y))));
  });
}

Image16 leaf() {
  return sprite(128, [](float x, float y) {
    const float side = x - 0.1F * (y * y - 0.4F);  // from the bent midrib
    const float across = std::abs(side);
    const float t = (y + 0.68F) / 1.64F;  // from the stalk to the tip
    const float blade = inside(across + 0.02F - 2.5F * t * (1 - t) * (1.15F - 0.7F * t), 96);
    const float rib =
        inside(across - 0.03F * (1 - t), 96) * ramp(-0.99F, -0.95F, y) * ramp(1, 0.8F, t);
    const float steps = 3.5F * (y - 0.9F * across);
    const float veins = bell((steps - portable::nearest(steps)) / 0.14F);
    const float face = (side < 0 ? 1 : 0.84F) - 0.25F * across - 0.13F * veins;
    return grey(mix(face, 0.6F, rib), over(blade, rib));
  });
}

Image16 sigil() {
  return sprite(256, [](float x, float y) {
    const Point p = sixfold(x, y);
    const float r = length(x, y);
    float distance = std::min(std::abs(r - 0.94F) - 0.007F, std::abs(r - 0.76F));
    if (r > 0.76F) {  // a band of marks between the circles
      distance = std::min({distance, std::abs(length(p.x, p.y - 0.85F) - 0.045F),
                           segment_distance(p, {0.13F, 0.84F}, {0.2F, 0.865F}),
                           segment_distance(p, {0.13F, 0.84F}, {0.18F, 0.79F}),
                           segment_distance(p, {0.27F, 0.76F}, {0.3F, 0.84F}),
                           segment_distance(p, {0.36F, 0.77F}, {0.445F, 0.77F})});
    } else {  // a hexagon round six petals
      distance = std::min(
          {distance, segment_distance(p, {0, 0.76F}, {0.329F, 0.57F}), std::abs(r - 0.2F)});
      if (r > 0.2F) {
        distance = std::min({distance, std::abs(length(p.x + 0.3F, p.y - 0.38F) - 0.484F),
                             std::abs(length(p.x - 0.26F, p.y - 0.45F) - 0.04F)});
      }
    }
    return white(over(inside(distance - 0.008F, 224), 0.25F * bell(distance / 0.05F)));
  });
}

}  // namespace pfx::paint
