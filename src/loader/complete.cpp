#include <algorithm>

#include "assets/builtin/textures.hpp"
#include "assets/model/model.hpp"
#include "loader/steps.hpp"
#include "scene/fields/words.hpp"

namespace pfx {
namespace {

void complete_camera(Scene& scene) {
  Camera& camera = scene.camera;
  const bool flat = scene.dimensions == 2;
  default_to(camera.projection, flat || camera.height.has_value() ? Projection::orthographic
                                                                  : Projection::perspective);
  default_to(camera.height, flat ? static_cast<double>(scene.size.y) : 2.0);
  if (camera.projection == Projection::perspective) {
    default_to(camera.position, Vec3(0, 1, 5));
    default_to(camera.target, Vec3(0, 1, 0));
    return;
  }
  if (flat && camera.position.has_value() &&
      !camera.target.has_value()) {  // moving a flat view pans it
    camera.target = camera.position;
    for (Key<Vec3>& key : camera.target->keys) {
      key.value.z -= 5;
    }
  }
  default_to(camera.target, Vec3(0));
  if (!camera.position.has_value()) {
    camera.position = camera.target;
    for (Key<Vec3>& key : camera.position->keys) {
      key.value.z += 5;
    }
  }
}

void load_default(Texture& texture, const Origin& origin, Assets& assets) {
  if (!origin.has("texture")) {
    texture.image = assets.texture(texture.name, origin.where);
  }
}

void complete_ribbon(RibbonLook& look, const Origin& origin, Assets& assets) {
  load_default(look.texture, origin, assets);
  if (look.dissolve) {
    load_default(look.dissolve->texture, look.dissolve->origin, assets);
  }
}

void use_builtin_layout(Emitter& emitter) {
  const Texture& texture = emitter.textures.front();
  if (!texture.image || !texture.name.starts_with(kBuiltinPrefix)) {
    return;
  }
  const BuiltinTexture builtin = *builtin_texture(texture.name.substr(kBuiltinPrefix.size()));
  if (builtin.columns * builtin.rows == 1) {
    return;
  }
  emitter.flipbook = emitter.flipbook.value_or(Flipbook());
  if (Flipbook& book = *emitter.flipbook; !book.origin.has("columns") && !book.origin.has("rows")) {
    book.columns = builtin.columns;
    book.rows = builtin.rows;
  }
}

void complete_emitter(Emitter& emitter, const Scene& scene, Assets& assets) {
  complete_numbers(emitter, scene);
  if (emitter.mesh && !emitter.origin.has("texture")) {
    emitter.textures = {{"builtin:square"}};
  }
  load_default(emitter.textures.front(), emitter.origin, assets);
  use_builtin_layout(emitter);
  if (emitter.trail) {
    complete_ribbon(*emitter.trail, emitter.trail->origin, assets);
  }
  if (emitter.shape.type == ShapeType::beam && emitter.shape.beam.empty() &&
      scene.beams.size() == 1) {
    emitter.shape.beam = scene.beams[0].name;
  }
  if (emitter.dissolve) {
    load_default(emitter.dissolve->texture, emitter.dissolve->origin, assets);
  }
}

/// A name that is no object's or emitter's may be that of a joint of one model.
void find_owner_of_joint(BeamEnd& end, const Scene& scene) {
  if (end.parent.empty() || !end.joint.empty() ||
      std::ranges::count(scene.objects, end.parent, &Object::name) > 0 ||
      std::ranges::count(scene.emitters, end.parent, &Emitter::name) > 0) {
    return;
  }
  const auto has_it = [&](const Object& object) {
    return object.type == ObjectType::model && object.file.model && !object.name.empty() &&
           find_joint(*object.file.model, end.parent) >= 0;
  };
  if (std::ranges::count_if(scene.objects, has_it) == 1) {
    end.joint = std::exchange(end.parent, std::ranges::find_if(scene.objects, has_it)->name);
  }
}

void complete_beam(Beam& beam, size_t index, const Scene& scene, Assets& assets) {
  default_to(beam.width, scene.dimensions == 2 ? 8.0 : 0.1);
  complete_ribbon(beam, beam.origin, assets);
  find_owner_of_joint(beam.from, scene);
  find_owner_of_joint(beam.to, scene);

  Emitter& drawn = beam.drawn;
  complete_emitter(drawn, scene, assets);
  drawn.name = beam.name.empty() ? "beam " + std::to_string(index) : beam.name;
  drawn.origin = beam.origin;
  drawn.random_as = beam.random_as;
  drawn.start = beam.start;
  drawn.duration = beam.duration;
  drawn.color = beam.color;
  drawn.alpha_over_life = beam.alpha_over_life;
  drawn.intensity = beam.intensity;
  drawn.blend = beam.blend;
  drawn.blur = beam.blur;
  drawn.visible = beam.visible;
  drawn.softness = beam.softness;
  drawn.lit = beam.lit;
  drawn.cast_shadows = beam.cast_shadows;
  drawn.cutoff = beam.cutoff;
  drawn.trail = Trail{beam, TrailType::beam};
  drawn.trail->head = false;
}

}  // namespace

void complete_forces(std::vector<Force>& forces, const Scene& scene) {
  const bool flat = scene.dimensions == 2;
  for (Force& force : forces) {
    if (force.has_noise()) {
      default_to(force.size, flat ? 64.0 : 1.0);
    } else if (force.type == ForceType::vortex && !flat) {
      force.axis = force.axis.value_or(Vec3(0, 1, 0));
    } else if (force.type == ForceType::gas) {
      force.drag = force.origin.has("drag") ? force.drag : 8;
      force.volume = force.volume.empty() ? only_volume(scene) : force.volume;
    }
  }
}

void complete_shape(Shape& shape) {
  shape.has_image_size = !shape.origin.has("size");
}

void complete_numbers(Emitter& emitter, const Scene& scene) {
  const bool flat = scene.dimensions == 2;
  complete_crowd(emitter, scene);
  default_to(emitter.speed, Range(emitter.velocity || emitter.is_pool() ? 0.0 : flat ? 64.0 : 1.0));
  default_to(emitter.size, Range(flat ? 16.0 : 0.25));
  default_to(emitter.filter, scene.filter);
  emitter.flat = emitter.flat || flat;
  complete_shape(emitter.shape);
  complete_forces(emitter.forces, scene);
}

void complete(Scene& scene, Assets& assets) {
  complete_camera(scene);
  complete_volumes(scene);
  complete_forces(scene.forces, scene);
  name_if_alone(scene.emitters, "emitter");
  name_if_alone(scene.effects, "effect");
  name_if_alone(scene.beams, "beam");
  for (size_t i = 0; i < scene.beams.size(); ++i) {
    complete_beam(scene.beams[i], i, scene, assets);
  }
  for (Emitter& emitter : scene.emitters) {
    complete_emitter(emitter, scene, assets);
  }
  for (Object& object : scene.objects) {
    if (object.type != ObjectType::model) {
      object.file.model = builtin_model(word_for(object.type));
    }
  }
}

}  // namespace pfx
