// Textures of light: white, with all their form in alpha.
#include "assets/builtin/paint.hpp"
#include "assets/builtin/painters.hpp"

namespace pfx::paint {
namespace {

/// 1 at the centre, then a long inverse-square tail that is brought to 0 at distance 1.
float halo(float distance, float core) {
  return bell(distance) / (1 + square(distance / core));
}

/// A line of light through the centre that thins and fades towards its ends at -1 and 1.
float ray(float along, float across, float width) {
  const float left = saturate(1 - std::abs(along));
  return left * bell(across / (width * (0.25F + 0.75F * left * left)));
}

}  // namespace

Image16 soft() {
  return sprite(64, [](float x, float y) { return white(square(saturate(1 - x * x - y * y))); });
}

Image16 glow() {
  return sprite(128, [](float x, float y) { return white(1.1F * halo(length(x, y), 0.22F)); });
}

Image16 spark() {
  return sprite(64, [](float x, float y) {
    const float core = bell(x / (0.02F + 0.3F * saturate(1 - y * y))) * saturate(1 - y * y);
    return white(over(saturate(1.3F * core), 0.3F * bell(length(1.4F * x, y))));
  });
}

Image16 ring() {
  return sprite(192, [](float x, float y) {
    const float off = length(x, y) - 0.82F;
    return white(over(bell(off / 0.06F), 0.4F * halo(off / 0.18F, 0.5F)));
  });
}

Image16 star() {
  return sprite(128, [](float x, float y) {
    // An astroid: sqrt|x| + sqrt|y| is 1 on four concave points.
    const float points = std::sqrt(std::abs(x) + 0.002F) + std::sqrt(std::abs(y) + 0.002F);
    return white(over(ramp(1.04F, 0.62F, points), 0.6F * halo(length(x, y), 0.2F)));
  });
}

Image16 flare() {
  return sprite(192, [](float x, float y) {
    const float long_rays = over(ray(x, y, 0.07F), ray(1.25F * y, x, 0.06F));
    const float short_rays =
        over(ray(1.4F * (x + y), x - y, 0.07F), ray(1.4F * (x - y), x + y, 0.07F));
    const float core = saturate(1.3F * halo(length(x, y), 0.15F));
    return white(over(core, over(long_rays, 0.7F * short_rays)));
  });
}

Image16 beam() {
  return sprite(64, [](float, float y) { return white(square(1 - y * y)); });
}

}  // namespace pfx::paint
