// Textures made of noise: smoke, fire and other things that flow.
#include <numeric>

#include "assets/builtin/noise_tile.hpp"
#include "assets/builtin/paint.hpp"
#include "assets/builtin/painters.hpp"
#include "base/math.hpp"

namespace pfx::paint {
namespace {

/// The angle from +X in turns, within 0.001: far cheaper than atan2, and enough to look noise up.
float turns_of(float x, float y) {
  const float t = (std::abs(y) - std::abs(x)) / (std::abs(y) + std::abs(x) + 1e-9F);
  const float quadrant = 0.125F + t * (0.1546F - 0.0296F * t * t);
  const float half = x < 0 ? 0.5F - quadrant : quadrant;
  return y < 0 ? -half : half;
}

}  // namespace

Image16 smoke() {
  const NoiseTile wisps = NoiseTile::fractal(4, 4, 0.55F, 3);
  const NoiseTile lumps = NoiseTile::billows(4, 3, 5);
  return sprite(128, [&](float x, float y) {
    const float wisp = wisps(0.45F * x, 0.45F * y);
    const float u = 0.4F * x + 0.025F * wisp;
    const float v = 0.4F * y + 0.025F * wisps(0.45F * y + 0.5F, 0.45F * x);
    const float lump = lumps(u, v);
    const float r = length(x, y);
    const float density = 0.84F - r + 0.55F * (lump - 0.7F) + 0.16F * wisp;
    const float light = 0.82F + 0.3F * (lump - 0.7F) + 0.6F * (lump - lumps(u, v + 0.03F));
    return grey(light + 0.07F * y,
                ramp(-0.1F, 0.6F, density) * (0.9F + 0.12F * wisp) * ramp(1, 0.85F, r));
  });
}

Image16 puff() {
  const NoiseTile wisps = NoiseTile::fractal(4, 3, 0.55F, 11);
  const NoiseTile lumps = NoiseTile::billows(5, 3, 2);
  return flipbook(128, [&](float x, float y, float age) {
    const float r = length(x, y);
    if (r >= 1) {
      return grey(0.6F, 0);
    }
    // The lumps are wrapped round a ball, and roll outward from its middle as it swells.
    const float zoom = (0.36F + 0.1F * r * r) / (1 + 0.6F * age);
    const float wisp = wisps(0.4F * x, 0.4F * y - 0.25F * age);
    const float u = zoom * x + 0.035F * age * wisp;
    const float v = zoom * y - 0.1F * age;
    const float lump = lumps(u, v);
    const float radius = 0.9F - 0.16F * square(1 - age);
    const float body = radius - r + 0.32F * (lump - 0.8F);
    const float thinning = ramp(-0.25F, 0.45F, lump + 0.35F * wisp + 0.25F - 1.3F * age * age);
    const float light = 0.76F + 0.5F * (lump - 0.7F) + 1.1F * (lump - lumps(u - 0.01F, v + 0.02F));
    return grey(mix(light + 0.18F * y, 0.75F, 0.5F * age),
                ramp(0, 0.08F + 0.4F * age, body) * thinning * ramp(1, 0.92F, r));
  });
}

Image16 flame() {
  const NoiseTile sway = NoiseTile::fractal(3, 2, 0.45F, 7);
  const NoiseTile licks = NoiseTile::fractal(3, 3, 0.5F, 21);
  return flipbook(128, [&](float x, float y, float phase) {
    if (std::abs(x) > 0.9F) {
      return white(0);
    }
    // Both noises rise by one whole tile a cycle, so the last frame leads into the first.
    const float up = 0.5F * y + 0.5F;
    const float side = x + (0.04F + 0.3F * up) * sway(0.3F * x, 0.8F * up - phase);
    const float lick = licks(0.85F * side, 0.62F * up - phase);
    const float below = saturate((0.3F - up) / 0.3F);
    const float above = saturate((up - 0.3F) / 0.7F);
    const float body = 1 - square(side / (0.68F - 0.2F * above)) - below * below -
                       above * (0.85F + 0.75F * above * above);
    const float heat = body + (0.12F + 0.75F * up) * lick;
    const float sheet = 0.45F * ramp(0, 0.2F + 0.5F * below, heat) + 0.55F * ramp(0.15F, 1, heat);
    return white(sheet * ramp(1, 0.85F, std::abs(y)) * ramp(0.9F, 0.7F, std::abs(x)));
  });
}

Image16 shockwave() {
  const NoiseTile streaks = NoiseTile::fractal(16, 3, 0.7F, 13);
  return sprite(256, [&](float x, float y) {
    const float r = length(x, y);
    if (r >= 1 || r < 0.3F) {
      return white(0);
    }
    const float streak = streaks(turns_of(x, y), 0.08F * r);
    const float behind = 0.94F - r;
    const float wake = square(saturate(1 - behind / saturate(0.36F + 0.2F * streak)));
    const float front = bell(behind / (0.04F + 0.012F * streak));
    return white(over(front, 0.7F * wake * ramp(-0.02F, 0.02F, behind)) * ramp(0.3F, 0.45F, r));
  });
}

Image16 swirl() {
  const NoiseTile strands = NoiseTile::fractal(5, 3, 0.6F, 17);
  return sprite(256, [&](float x, float y) {
    const float r = length(x, y);
    if (r >= 1) {
      return white(0);
    }
    const float strand = strands(turns_of(x, y) + 0.9F * std::sqrt(r), 0.3F * r);
    return white(ramp(-0.45F, 0.9F, strand) * ramp(1, 0.65F, r) * ramp(0, 0.4F, r));
  });
}

Image16 bolt() {
  // Straight pieces between random corners, at two scales.
  const auto zigzag = [](float along, float pieces, uint32_t seed) {
    const auto piece = static_cast<int>(along * pieces);
    const float t = along * pieces - static_cast<float>(piece);
    return mix(scatter(seed, piece), scatter(seed, piece + 1), t) - 0.5F;
  };
  return flipbook(128, [&](float x, float y, float phase) {
    if (std::abs(x) > 0.7F) {
      return white(0);
    }
    const auto seed = static_cast<uint32_t>(phase * 64);
    const float along = 0.5F - 0.5F * y;
    const float pinned = saturate(3 * (1 - std::abs(y)));
    const float path =
        pinned * (0.5F * zigzag(along, 5, seed) + 0.16F * zigzag(along, 17, seed + 1));
    const float forked = along - 0.2F - 0.3F * scatter(seed + 2, 0);
    const float fork = path + forked * (seed % 8 == 0 ? 0.9F : -0.9F) +
                       0.3F * forked * zigzag(along, 13, seed + 3);
    const float branch = forked > 0 ? bell((x - fork) / 0.035F) * saturate(1 - forked / 0.38F) : 0;
    const float trunk = over(bell((x - path) / 0.05F), 0.25F * bell((x - path) / 0.25F));
    return white(over(trunk, branch) * saturate(12 * (1 - std::abs(y))));
  });
}

Image16 noise() {
  const NoiseTile tile = NoiseTile::fractal(4, 4, 0.5F, 1);
  const std::vector<float>& values = tile.values();
  // A texel's value is its rank, so that a threshold of t removes just that share of the area.
  std::vector<uint32_t> order(values.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(),
                   [&](uint32_t a, uint32_t b) { return values[a] < values[b]; });
  Image16 image(NoiseTile::kSide, NoiseTile::kSide);
  for (size_t rank = 0; rank < order.size(); ++rank) {
    const float share = (static_cast<float>(rank) + 0.5F) / static_cast<float>(order.size());
    image.pixels[order[rank]] = grey(share, 1);
  }
  return image;
}

Image16 haze() {
  const NoiseTile right = NoiseTile::fractal(4, 2, 0.4F, 19);
  const NoiseTile up = NoiseTile::fractal(4, 2, 0.4F, 23);
  return sprite(64, [&](float x, float y) {
    return Rgba16{level(0.5F + 0.45F * right(0.5F * x, 0.5F * y)),
                  level(0.5F + 0.45F * up(0.5F * x, 0.5F * y)), level(0.5F),
                  level(ramp(1, 0.3F, length(x, y)))};
  });
}

}  // namespace pfx::paint
