#include "pipeline/advice.hpp"

#include <fmt/core.h>

#include "pipeline/gas_watch.hpp"
#include "pipeline/reach.hpp"

namespace pfx {
namespace {

/// A cap that drops a smaller share of the births than this is taken to be meant.
constexpr double kStarvedShare = 1.0 / 3;

bool may_burn(const Instance<Volume>& volume) {
  return volume.spec->file ||
         std::ranges::any_of(volume.spec->sources, [](const VolumeSource& source) {
           return source.origin.has("heat") || source.origin.has("fuel");
         });
}

bool is_lit(const World& world) {
  return !world.lights().empty() || std::ranges::any_of(world.volumes(), may_burn) ||
         any_emitter(world, [](const Emitter& e) { return e.light.has_value(); });
}

void advise_on_lights(const World& world, Diagnostics& warnings) {
  size_t count = std::ranges::count_if(world.lights(), [](const Instance<Light>& light) {
    return light.spec->type != LightType::ambient;
  });
  for (const Instance<Emitter>& emitter : world.emitters()) {
    count += emitter.spec->light ? emitter.spec->light->max_lights : 0;
  }
  if (count > kMaxLights) {
    warnings.warning(world.scene().origin.of("lights"),
                     fmt::format("up to {} lights shine at once, and only the brightest {} count",
                                 count, kMaxLights));
  }
}

void advise_on_shadows(const World& world, Diagnostics& warnings) {
  size_t count = 0;
  for (const Instance<Light>& light : world.lights()) {
    if (light.spec->shadows && ++count == kMaxShadowLights + 1) {
      warnings.warning(light.spec->origin.of("shadows"),
                       fmt::format("only the first {} lights with 'shadows' cast any, and this is "
                                   "the next",
                                   kMaxShadowLights));
    }
  }
  for (const Instance<Object>& object : world.objects()) {
    if (object.spec->shadow_catcher && count == 0) {
      warnings.warning(object.spec->origin.of("shadow_catcher"),
                       "'shadow_catcher' shows nothing, since no light has 'shadows: true'");
    }
  }
}

/// A file that is included or placed may serve other scenes, in which these fields count.
void advise_on_idle_fields(const World& world, Diagnostics& warnings) {
  const Scene& scene = world.scene();
  const auto idle = [&](const Origin& origin, const char* field, const char* why) {
    if (origin.has(field) && origin.of(field).file == scene.origin.where.file) {
      warnings.warning(origin.of(field), fmt::format("'{}' has no effect {}", field, why));
    }
  };
  if (!any_emitter(world, &Emitter::blur)) {
    for (const char* field : {"fade", "rate"}) {
      idle(scene.motion_blur.origin, field, "without an emitter or a beam that has 'blur: true'");
    }
  }
  for (const Volume& volume : scene.volumes) {
    if (!scene.loop && !scene.prewarm.automatic && !volume.file) {
      idle(volume.origin, "warm_up", "without 'loop: true' or 'prewarm: auto'");
    }
  }
}

bool shows_a_particle(const Take& take, const Snapshot& snapshot) {
  bool seen = false;
  for_each_bound(*take.world, snapshot, [&](const glm::vec3& centre, float radius) {
    seen |= is_in_view(take, snapshot.pose.camera, centre, radius);
  });
  return seen;
}

void advise_on_births(const Take& take, const Instance<Emitter>& emitter, BirthCount count,
                      Diagnostics& warnings) {
  const Emitter& spec = *emitter.spec;
  const auto total = static_cast<double>(count.born + count.dropped);
  if (total == 0 && (!spec.trail || spec.trail->needs_particles())) {
    warnings.warning(spec.origin.where,
                     fmt::format("emitter '{}' never emits in the scene's {:.6g} s; it needs a "
                                 "'rate', 'bursts' or a sub-emitter link, and an earlier 'start'",
                                 emitter.name, take.timing.time_of(take.timing.frame_count)));
  } else if (static_cast<double>(count.dropped) > kStarvedShare * total) {
    warnings.warning(spec.origin.of("max_particles"),
                     fmt::format("'max_particles' starves emitter '{}': {:.0f}% of its births are "
                                 "dropped; raise it, or lower the 'rate' or 'life'",
                                 emitter.name, 100 * static_cast<double>(count.dropped) / total));
  }
}

}  // namespace

void advise_on_drawing(const Take& take, Diagnostics& warnings) {
  const World& world = *take.world;
  advise_on_lights(world, warnings);
  advise_on_shadows(world, warnings);
  advise_on_idle_fields(world, warnings);
  const Background& background = take.scene->background;
  bool has_backdrop = background.color.a > 0 || background.image || !world.volumes().empty();
  const bool has_light = is_lit(world);
  for (const Instance<Object>& object : world.objects()) {
    has_backdrop |= object.spec->visible && !object.spec->is_matte();
  }
  for (const Instance<Emitter>& emitter : world.emitters()) {
    const Emitter& spec = *emitter.spec;
    const char* field = spec.distortion != 0 ? "distortion" : "blend";
    if (spec.distortion == 0 && !spec.darkens()) {
      has_backdrop |= spec.visible;
    } else if (!has_backdrop) {
      warnings.warning(spec.origin.of(field),
                       fmt::format("'{}' in emitter '{}' acts on what is drawn behind it, and that "
                                   "is nothing; give the scene a 'background'",
                                   field, spec.name));
    }
    if (spec.lit && !has_light) {
      warnings.warning(spec.origin.of("lit"),
                       fmt::format("emitter '{}' is 'lit', but there is no light", spec.name));
    }
  }
}

void advise(const Take& take, Diagnostics& warnings) {
  advise_on_drawing(take, warnings);
  const World& world = *take.world;
  Simulation simulation = *take.draft;
  const bool has_gas = !world.volumes().empty();
  bool in_view = false;
  SideWatch sides;
  for (int frame = 0; frame < take.timing.frame_count && (!in_view || has_gas); ++frame) {
    const Snapshot snapshot = simulation.sample(take.timing.time_of(frame));
    in_view = in_view || shows_a_particle(take, snapshot);
    sides.look(world, sides_reached(snapshot), frame);
    take.on_progress({"checking " + take.info.name, share_of(frame + 1, take.timing.frame_count)});
  }
  sides.report(warnings);
  const Snapshot last = simulation.sample(take.timing.time_of(take.timing.frame_count - 1));

  bool emits = false;
  for (size_t i = 0; i < world.emitters().size(); ++i) {
    advise_on_births(take, world.emitters()[i], simulation.births(i), warnings);
    const std::optional<Trail>& trail = world.emitters()[i].spec->trail;
    emits |= simulation.births(i).born > 0 || (trail && !trail->needs_particles());
  }
  const Scene& scene = *take.scene;
  if (emits && !in_view) {
    warnings.warning(scene.origin.of("camera"),
                     "no particle is in view in any frame; move the camera, or let it frame them "
                     "with 'camera: {fit: true}'");
  } else if (has_gas && !in_view) {
    warnings.warning(scene.origin.of("volumes"),
                     "no gas is in view in any frame; put its sources within its box, and move the "
                     "camera or let it frame the gas with 'camera: {fit: true}'");
  } else if (!has_gas && world.emitters().empty() && world.objects().empty() &&
             scene.overlays.empty()) {
    warnings.warning(scene.origin.where, "there is nothing in view: the scene has no 'emitters'");
  }
  const bool has_light = is_lit(world);
  for (const ObjectPose& object : last.pose.objects) {
    if (!has_light && !object.object->is_matte() && object.emissive == glm::vec3(0)) {
      warnings.warning(object.object->origin.where,
                       "this object will be black, since the scene has no 'lights'");
    }
  }
}

}  // namespace pfx
