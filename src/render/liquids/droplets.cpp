#include "render/liquids/droplets.hpp"

#include "base/threads.hpp"
#include "render/shading/one_lane.hpp"
#include "sim/crowds/sums.hpp"

namespace pfx {
namespace {

// Lengths are in particles.
constexpr float kScatterReach = 2.7F;
constexpr float kLoneRadius = 0.95F;  ///< of one with no neighbours
constexpr float kWidening = 4.6F;     ///< from the neighbours' variance to the radius squared
constexpr float kCentring = 0.8F;     ///< the share of the way to their mean that it is drawn at
constexpr float kFlatThickness = 3;
constexpr float kGreatestMurk = 8;
/// Averaged over its neighbours, a mottle strays about this far from 1/2.
constexpr float kMottleSpread = 0.11F;

/// `color` is linear.
Droplet lone_droplet(const LiquidSource& source, size_t i, const glm::vec4& color, bool is_flat) {
  const Particles& particles = source.particles;
  const Liquid& liquid = *source.spec.liquid;
  const float scale = particles.scales.empty() ? particles.scale : particles.scales[i];
  const float size = static_cast<float>(source.spec.size->first().min) * scale;
  const float shown = particles.size[i].x;
  const float clarity = liquid.toon ? 0 : static_cast<float>(*liquid.clarity) * scale;
  const float murk = 1 / std::max(clarity, size / kGreatestMurk);
  return {.centre = particles.position[i],
          .volume = shown * shown * (is_flat ? kFlatThickness * size : shown),
          .size = size,
          .finish = {glm::vec3(color) * std::min(particles.intensity[i], 1e4F), murk * color.a,
                     static_cast<float>(*liquid.glow), static_cast<float>(*liquid.gloss) * color.a,
                     static_cast<float>(*liquid.refraction) * color.a,
                     static_cast<float>(*liquid.crust)},
          .index = static_cast<uint32_t>(i)};
}

void shape(Droplet& droplet, const Scatter& scatter, bool is_flat) {
  const float lone = kLoneRadius * droplet.size;
  droplet.centre += scatter.centre * kCentring;
  droplet.spread = scatter.variance * kWidening + glm::mat3(lone * lone);
  if (is_flat) {
    // As deep as it is narrow, so that a strand is round.
    const glm::mat3& m = droplet.spread;
    const float least =
        (m[0].x + m[1].y) / 2 - glm::length(glm::vec2((m[0].x - m[1].y) / 2, m[0].y));
    droplet.spread[2].z = least;
    droplet.volume *= std::sqrt(least) / (2.4F * droplet.size);
  }
  Finish& finish = droplet.finish;
  finish.color = scatter.mean;
  finish.crust =
      finish.crust > 0 ? (scatter.mean.w - 0.5F) / kMottleSpread + 3 * (finish.crust - 0.5F) : -2;
}

}  // namespace

std::vector<Droplet> make_droplets(std::span<const LiquidSource> sources, bool is_flat, int jobs) {
  std::vector<Droplet> droplets;
  std::vector<glm::vec4> places;
  std::vector<glm::vec4> amounts;
  std::vector<glm::vec4> values;
  size_t count = 0;
  for (const LiquidSource& source : sources) {
    count += source.particles.count();
  }
  droplets.reserve(count);
  for (uint32_t s = 0; s < sources.size(); ++s) {
    const std::vector<glm::vec4>& colors = sources[s].particles.color;
    glm::vec4 linear(0);
    for (size_t i = 0; i < colors.size(); ++i) {
      if (i == 0 || colors[i] != colors[i - 1]) {
        linear = {shading::srgb_to_linear(glm::vec3(colors[i])), colors[i].a};
      }
      Droplet droplet = lone_droplet(sources[s], i, linear, is_flat);
      droplet.source = s;
      if (droplet.size > 1e-6F && droplet.size < 1e6F && droplet.volume > 1e-30F &&
          droplet.volume < 1e20F) {
        places.emplace_back(droplet.centre * glm::vec3(1, 1, is_flat ? 0 : 1), droplet.size);
        amounts.emplace_back(droplet.volume);
        values.emplace_back(droplet.finish.color, sources[s].particles.mottle[i]);
        droplets.push_back(droplet);
      }
    }
  }
  Neighbors neighbors;
  neighbors.find(places, kScatterReach / 2, jobs);
  parallel_for(neighbors.chunks().size(), jobs, [&](size_t c) {
    const NeighborChunk& chunk = neighbors.chunks()[c];
    PerChunk<Scatter> sums;
    sum_scatter(chunk, places.data(), amounts.data(), values.data(), kScatterReach / 2, sums);
    for (size_t n = 0; n < chunk.own.size(); ++n) {
      shape(droplets[chunk.own[n]], sums[n], is_flat);
    }
  });
  return droplets;
}

}  // namespace pfx
