#include "pipeline/advice.hpp"

#include <fmt/core.h>

namespace pfx {
namespace {

bool is_lit(const Take& take) {
  return !take.world->lights().empty() || take.things->any(&Thing::gives_light);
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

bool shows_something(const Take& take, const Snapshot& snapshot) {
  bool seen = false;
  take.things->bound(snapshot, [&](const glm::vec3& centre, float radius) {
    seen |= take.sees(snapshot.pose.camera, centre, radius);
  });
  return seen;
}

}  // namespace

void advise_on_drawing(const Take& take, Diagnostics& warnings) {
  const World& world = *take.world;
  advise_on_lights(world, warnings);
  advise_on_shadows(world, warnings);
  const Background& background = take.scene->background;
  bool has_backdrop = background.color.a > 0 || background.image || take.has_solves();
  const bool has_light = is_lit(take);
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
  bool in_view = false;
  SymptomWatch symptoms;
  for (int frame = 0; frame < take.timing.frame_count && (!in_view || take.has_solves()); ++frame) {
    const Snapshot snapshot = simulation.sample(take.timing.time_of(frame));
    in_view = in_view || shows_something(take, snapshot);
    symptoms.look(*take.things, take.things->symptoms(snapshot), frame);
    take.on_progress({"checking " + take.info.name, share_of(frame + 1, take.timing.frame_count)});
  }
  symptoms.report(warnings);
  const Snapshot last = simulation.sample(take.timing.time_of(take.timing.frame_count - 1));
  simulation.gas().rest();

  std::optional<Diagnostic> unseen;
  for (const auto& thing : *take.things) {
    const auto said =
        thing->review(simulation, take.timing.time_of(take.timing.frame_count), warnings);
    unseen = unseen ? unseen : said;
  }
  if (unseen && !in_view) {
    warnings.add(*unseen);
  } else if (take.things->size() == 0 && world.objects().empty()) {
    warnings.warning(take.scene->origin.where,
                     "there is nothing in view: the scene has no 'emitters'");
  }
  const bool has_light = is_lit(take);
  for (const ObjectPose& object : last.pose.objects) {
    if (!has_light && !object.object->is_matte() && object.emissive == glm::vec3(0)) {
      warnings.warning(object.object->origin.where,
                       "this object will be black, since the scene has no 'lights'");
    }
  }
}

}  // namespace pfx
