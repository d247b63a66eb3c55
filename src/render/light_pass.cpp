#include "render/light_pass.hpp"

#include "render/volumes/fire_glow.hpp"

namespace pfx {

LightPass::LightPass(Resources& resources, const World& world, VolumePass& volumes,
                     ParticlePass& particles, bool has_lamps, int jobs)
    : world_(world),
      volumes_(volumes),
      shadows_(resources, world, volumes, particles),
      jobs_(jobs),
      has_lit_(
          any_emitter(world, [](const Emitter& e) { return e.visible && (e.lit || e.liquid); })),
      has_shadows_(
          any_emitter(world, [](const Emitter& e) { return e.lit && e.self_shadow > 0; }) ||
          std::ranges::any_of(world.lights(), &Light::shadows, &Instance<Light>::spec)) {
  if (has_shadows_ || has_lamps) {
    cloud_maker_.emplace(world);
  }
}

void LightPass::prepare(const Snapshot& snapshot) {
  snapshot_ = &snapshot;
  clouds_ = {};
}

const std::vector<Cloud>& LightPass::clouds(bool only_blurred) {
  std::optional<std::vector<Cloud>>& clouds = clouds_[only_blurred ? 1 : 0];
  if (!clouds) {
    clouds = cloud_maker_->of_particles(*snapshot_, only_blurred);
    for (size_t i = 0; i < volumes_.media().size() && !only_blurred; ++i) {
      clouds->push_back(cloud_maker_->of_gas(volumes_.media()[i]));
    }
  }
  return *clouds;
}

std::vector<const void*> LightPass::receivers(const Stage& stage) const {
  const bool is_layer = stage.output == Output::blur_layer;
  std::vector<const void*> found;
  for (size_t i = 0; i < world_.emitters().size(); ++i) {
    const Emitter& emitter = *world_.emitters()[i].spec;
    if (emitter.visible && emitter.is_blurred() == is_layer &&
        (stage.has_lamps() ? covers(emitter) : emitter.lit)) {
      found.push_back(&snapshot_->emitters.at(i));
    }
  }
  for (size_t i = 0; i < volumes_.media().size() && !is_layer; ++i) {
    found.push_back(volumes_.media()[i].state.placement);
  }
  return found;
}

Stage LightPass::light(Stage stage) {
  const bool is_layer = stage.output == Output::blur_layer;
  const bool is_own = stage.look == Look::color;
  lighting_ =
      is_own ? scene_lighting(snapshot_->pose.lights, has_shadows_ ? world_.lights().size() : 0)
             : lamps_of(stage.look, *stage.view);
  stage.lighting = &lighting_;
  const bool shows_objects = !is_layer && stage.distances != nullptr;
  if (has_lit_ || shows_objects || stage.has_lamps()) {
    std::vector<LightPose> shining = lighting_.lights;
    for (size_t i = 0; i < volumes_.media().size() && is_own; ++i) {
      add_fire_lights(volumes_.media()[i], shining, jobs_);
    }
    stage.lights = &lights_.emplace(shining, lighting_.dimmed, *stage.view);
  }
  if (lighting_.dimmed > 0 && (stage.lights != nullptr || !is_layer)) {
    stage.shadows =
        shadows_.draw(*snapshot_, *stage.view, lighting_, clouds(is_layer), shows_objects);
    stage.deep_shadows =
        &deep_shadows_.emplace(clouds(is_layer), receivers(stage), lighting_, jobs_);
  }
  return stage;
}

}  // namespace pfx
