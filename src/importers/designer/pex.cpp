// .pex files, as Starling's particle extension plays them.
#include "importers/designer/designer.hpp"
#include "importers/staging.hpp"
#include "importers/textures/embedded.hpp"

namespace pfx::importers {
namespace {

constexpr double kStarlingLargestPool = 16383;
constexpr double kStarlingShortestLife = 0.01;
constexpr double kStarlingSmallestSize = 0.1;

void read_starling_emission(const Value& root, Emitter& emitter) {
  const double pool =
      std::clamp(std::trunc(root.need("maxParticles").number()), 0.0, kStarlingLargestPool);
  const double life = std::max(root.need("particleLifeSpan").number(), kStarlingShortestLife);
  const double seen =
      set_visible_life(emitter, around(life, root["particleLifespanVariance"].number()));
  emitter.max_particles = static_cast<int>(pool);
  if (const double duration = root["duration"].number(-1); duration >= 0) {
    emitter.duration = duration;
  }
  set_capped_rate(emitter, seen * std::max(pool - 1, 1.0) / life);
}

}  // namespace

Scene convert_pex(const Value& root, const Context& context) {
  // Starling's +Y is down. Particle Designer's is up, and it marks its files so.
  const YAxis marked = root["yCoordFlipped"].number() == 1 ? YAxis::up : YAxis::down;
  Emitter emitter = read_designer_particle(
      root, {.smallest_size = kStarlingSmallestSize, .y_axis = context.y_axis.value_or(marked)});
  read_starling_emission(root, emitter);

  const Value name = root["textureName"];
  const Value data = root["textureData"];
  std::optional<Image8> image = replacement_for(name, context.textures);
  image = image ? image : read_embedded_image(data);
  image = image ? image : context.textures.find(name);
  if (!image) {
    warn_of_stand_in(name);
  }
  apply_blend_factors(root, Tinting::starling, std::move(image), context.textures, emitter);
  return stage({emitter}, root);
}

}  // namespace pfx::importers
