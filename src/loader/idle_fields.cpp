// Fields that do nothing where they stand. They are warnings, since scenes that have them must
// keep opening.
#include <fmt/core.h>

#include <set>

#include "assets/model/model.hpp"
#include "base/text.hpp"
#include "loader/steps.hpp"
#include "scene/fields/records.hpp"

namespace pfx {
namespace {

/// The fields of one block. One that only says what the default is does nothing anywhere, and is
/// let be, so that a scene as `check --print` writes it is as clean as its source.
template <class T>
class IdleFields {
 public:
  IdleFields(const T& block, Diagnostics& out, T usual = {})
      : block_(block), usual_(std::move(usual)), out_(out) {}

  /// `names` has spaces between them.
  const IdleFields& when(bool are_idle, std::string_view names, const char* why) const {
    for (const std::string_view name :
         are_idle ? split(names, ' ') : std::vector<std::string_view>()) {
      const Field& field = *record_of<T>().find(name);
      if (block_.origin.has(name) && !(field.write(&block_) == field.write(&usual_))) {
        warn_of_unused(block_.origin, {field.name().c_str()}, why, out_);
      }
    }
    return *this;
  }

 private:
  const T& block_;
  T usual_;
  Diagnostics& out_;
};

bool has_keyframes(const Node& node) {
  return std::ranges::any_of(node.items, has_keyframes) ||
         std::ranges::any_of(node.entries, [](const Node::Entry& entry) {
           return entry.key == "keys" || has_keyframes(entry.value);
         });
}

/// Without a pause, a burst or keyframes that are read at a birth, emission only goes on.
bool is_steady(const Emitter& emitter) {
  const std::set<std::string_view> of_the_living{"position", "orientation", "scale",
                                                 "gravity",  "forces",      "tint"};
  return !emitter.duration && emitter.bursts.empty() &&
         std::ranges::none_of(record_of<Emitter>().fields, [&](const Field& field) {
           return !of_the_living.contains(field.name()) && has_keyframes(field.write(&emitter));
         });
}

bool is_opaque(const ColorTrack& track) {
  return std::ranges::all_of(track.keys, [](const Key<ColorRange>& key) {
    const ColorRange& c = key.value;
    return c.min.a == 1 && c.max.a == 1 &&
           std::ranges::all_of(c.choose, [](const Color& one) { return one.a == 1; });
  });
}

void check_idle_shape(const Shape& shape, bool is_flat, Diagnostics& out) {
  const bool is_cone = shape.type == ShapeType::cone;
  IdleFields(shape, out)
      .when(shape.shell, "hollow", "with 'shell'")
      .when(shape.type == ShapeType::point, "scale", "on a point")
      .when(is_flat && !is_cone && shape.orientation.x == 0 && shape.orientation.y == 0, "length",
            "in two dimensions, since it is along Z")
      .when(is_flat && is_cone, "arc arc_start", "on a flat cone, since it is about Y")
      .when(is_cone && shape.angle == 0, "fan", "without an 'angle'")
      .when(shape.fill == Fill::radius && is_cone && shape.length == 0, "fill",
            "on a cone with no 'length'")
      .when(shape.fill == Fill::radius && shape.type == ShapeType::ring && shape.thickness == 0,
            "fill", "on a ring with no 'thickness'");
}

void check_idle_dissolve(const std::optional<Dissolve>& dissolve, Diagnostics& out) {
  if (dissolve) {
    IdleFields(*dissolve, out)
        .when(dissolve->edge == 0, "edge_color edge_intensity", "without an 'edge'");
  }
}

/// Without a `duration`, a beam or a sweep has no age to go by.
void check_idle_ribbon(const Emitter& emitter, Diagnostics& out) {
  check_idle_dissolve(emitter.trail->dissolve, out);
  if (emitter.duration || emitter.trail->needs_particles()) {
    return;
  }
  const char* why = "on a ribbon that is on for ever; give it a 'duration'";
  if (emitter.has_trail(TrailType::beam)) {
    warn_of_unused(emitter.origin, {"alpha_over_life"}, why, out);
  }
  if (const std::optional<Dissolve>& dissolve = emitter.trail->dissolve;
      dissolve && !dissolve->amount_over_life.constant() &&
      (dissolve->origin.has("amount_over_life") || !dissolve->origin.has("amount_over_length"))) {
    out.warning(dissolve->origin.of("amount_over_life"),
                fmt::format("'amount_over_life' has no effect {}", why));
  }
}

void check_idle_emitter(const Emitter& e, const Scene& scene, Diagnostics& out) {
  const bool is_headless = !e.has_heads();
  const bool is_only_sweep = is_headless && e.has_trail(TrailType::sweep) && !e.light &&
                             e.sub_emitters.empty() && !feeds_gas(e, scene);
  const bool distorts = e.distortion != 0;
  const bool has_no_color =
      distorts && !e.light && std::ranges::none_of(e.sub_emitters, &SubEmitter::inherit_color);
  const char* only_alpha = "with 'distortion', for which only alpha counts";
  Emitter usual;
  complete_numbers(usual, scene);
  IdleFields(e, out, usual)
      .when(e.repeat && is_steady(e), "repeat", "without a 'duration', 'bursts' or keyframes")
      .when(e.flat, "vertical_spread", "on a flat emitter")
      .when(e.billboard != Billboard::velocity, "stretch", "without 'billboard: velocity'")
      .when(!e.mesh, "mesh_scale fresnel two_sided", "without a 'mesh'")
      .when(!e.origin.has("hue"), "hue_over_life", "without 'hue'")
      .when(!is_headless && !e.origin.has("rotation"), "rotation_over_life", "without 'rotation'")
      .when(!is_headless && !e.origin.has("spin") && !e.spin_3d, "spin_over_life",
            "without 'spin' or 'spin_3d'")
      .when(!is_headless && e.textures.size() == 1, "textures_in_turn",
            "without 'choose' in 'texture'")
      .when(is_headless, "texture dissolve scroll gradient_map",
            "on a trail with 'head: false'; move it into 'trail'")
      .when(is_headless,
            "flipbook textures_in_turn mesh animation billboard stretch pivot aspect "
            "height_over_life rotation "
            "rotation_over_life rotate_to_launch spin spin_over_life rotation_3d spin_3d",
            "on a trail with 'head: false'")
      .when(is_headless && !e.has_trail(TrailType::path), "newest_behind", "on a single ribbon")
      .when(is_only_sweep,
            "rate spawn_interval rate_over_distance bursts probability max_particles life "
            "life_share start_age shape "
            "speed speed_over_life direction spread vertical_spread flat velocity inherit_velocity "
            "space gravity drag "
            "forces collision size size_over_life width_over_life size_by_speed color_by_speed "
            "dim_with_alpha",
            "on a sweep with 'head: false', which has no particles")
      .when(!distorts && e.blend != Blend::alpha, "emissive", "without 'blend: alpha'")
      .when(distorts, "cutoff gradient_map blend lit emissive cast_shadows newest_behind",
            "with 'distortion'")
      .when(has_no_color, "hue hue_over_life intensity intensity_over_life dim_with_alpha",
            only_alpha)
      .when(has_no_color && is_opaque(e.color), "color", only_alpha)
      .when(has_no_color && is_opaque(e.color_over_life), "color_over_life", only_alpha)
      .when(has_no_color && is_opaque(e.color_by_speed), "color_by_speed", only_alpha)
      .when(e.liquid.has_value(),
            "texture textures_in_turn flipbook filter billboard pivot aspect width_over_life "
            "height_over_life rotation rotate_to_launch spin rotation_3d spin_3d gradient_map "
            "rotation_over_life spin_over_life stretch dissolve scroll softness lit emissive "
            "self_shadow newest_behind",
            "on a liquid, which is drawn as one surface")
      .when(e.is_pool(), "duration life life_share start_age", "on a pool, which never dies")
      .when(has_no_color && e.tint.constant() && e.tint.first().a == 1, "tint", only_alpha);
  check_idle_shape(e.shape, scene.dimensions == 2, out);
  check_idle_dissolve(e.dissolve, out);
  if (e.dissolve) {
    IdleFields(*e.dissolve, out)
        .when(true, "amount_over_length", "on sprites or meshes; a 'trail' has its own 'dissolve'");
  }
  if (e.collision) {
    const bool hands_on = std::ranges::any_of(
        e.sub_emitters, [](const SubEmitter& sub) { return sub.inherit_velocity != 0; });
    IdleFields(*e.collision, out)
        .when(e.liquid.has_value(), "each_other bounce friction dampen radius",
              "on a liquid; see its 'viscosity' and 'stickiness'")
        .when(e.piles(), "dampen", "with 'each_other'; use 'friction'")
        .when(e.collision->response != Response::bounce && !hands_on, "bounce friction",
              "without 'response: bounce'")
        .when(e.collision->response != Response::bounce, "dampen life_loss",
              "without 'response: bounce'");
  }
  if (e.liquid && e.liquid->toon) {
    if (*e.liquid->clarity > 0) {
      warn_of_unused(e.liquid->origin, {"clarity"}, "with 'toon', which is opaque", out);
    }
    IdleFields(*e.liquid->toon, out)
        .when(e.liquid->toon->outline == 0, "outline_color", "without an 'outline'");
  }
  if (e.trail) {
    check_idle_ribbon(e, out);
  }
}

void check_idle_light(const Light& light, Diagnostics& out) {
  const bool is_sun = light.type == LightType::directional;
  IdleFields(light, out)
      .when(light.type == LightType::ambient, "parent joint position orientation scale",
            "on an ambient light, which is everywhere")
      .when(light.type == LightType::point, "orientation", "on a point light")
      .when(is_sun && !light.orientation.along_path, "position",
            "on a directional light; give it a 'direction'")
      .when(is_sun && !light.shadows, "scale", "on a directional light without 'shadows'");
}

void check_idle_object(const Object& object, Diagnostics& out) {
  const auto is_mapped = [&](const Mesh& mesh) {
    return (object.texture || mesh.texture) &&
           std::ranges::any_of(mesh.vertices, [](const Vertex& v) { return v.uv != glm::vec2(0); });
  };
  IdleFields(object, out)
      .when(object.origin.has("texture_repeat") && object.file.model &&
                std::ranges::none_of(*object.file.model->rest, is_mapped),
            "texture_repeat",
            object.texture ? "on a model with no texture coordinates" : "without a 'texture'");
}

bool has_blur(const Scene& scene) {
  return std::ranges::any_of(scene.emitters, &Emitter::blur) ||
         std::ranges::any_of(scene.beams, &Beam::blur) ||
         std::ranges::any_of(scene.effects, [](const Effect& effect) {
           return effect.scene && has_blur(*effect.scene);
         });
}

}  // namespace

void warn_of_unused(const Origin& origin, std::initializer_list<const char*> fields,
                    const char* why, Diagnostics& out) {
  for (const char* field : fields) {
    if (origin.has(field)) {
      out.warning(origin.of(field), fmt::format("'{}' has no effect {}", field, why));
    }
  }
}

void warn_of_unused_here(const Scene& scene, const Origin& origin, const char* field,
                         const char* why, Diagnostics& out) {
  if (origin.of(field).file == scene.origin.where.file) {
    warn_of_unused(origin, {field}, why, out);
  }
}

void warn_of_fields_idle_in_whole(const Scene& scene, Diagnostics& out) {
  for (const char* field : {"fade", "rate"}) {
    if (!has_blur(scene)) {
      warn_of_unused_here(scene, scene.motion_blur.origin, field,
                          "without an emitter or a beam that has 'blur: true'", out);
    }
  }
  warn_of_idle_warm_up(scene, out);
}

void warn_of_overruled_fields(const Scene& scene, Diagnostics& out) {
  for (const Emitter& emitter : scene.emitters) {
    if (scene.dimensions == 2 && !emitter.flat) {
      warn_of_unused(emitter.origin, {"flat"}, "in two dimensions, where every emitter is flat",
                     out);
    }
  }
}

void warn_of_idle_fields(const Scene& scene, Diagnostics& out) {
  for (const Emitter& emitter : scene.emitters) {
    check_idle_emitter(emitter, scene, out);
  }
  for (const Beam& beam : scene.beams) {
    IdleFields(beam, out).when(!beam.jitter && !beam.origin.has("bow"), "smooth",
                               "on a straight beam");
    check_idle_ribbon(beam.drawn, out);
  }
  for (const Light& light : scene.lights) {
    check_idle_light(light, out);
  }
  for (const Object& object : scene.objects) {
    check_idle_object(object, out);
  }
  if (scene.motion_blur.shutter == 0) {
    warn_of_unused(scene.motion_blur.origin, {"samples"}, "without a 'shutter'", out);
  }
}

void warn_of_fields_left_behind(const Effect& effect, const Scene& scene, Diagnostics& out) {
  std::set<std::string, std::less<>> placed{"dimensions", "filter", "params"};
  scene.for_each_kind(
      [&](const char* kind, const auto& /*things*/) { placed.insert(kind + std::string("s")); });
  for (const Node::Entry& change : effect.set) {
    if (const std::string_view field = split(change.key, '.').front();
        !placed.contains(field) && change.value.kind != Node::Kind::null) {
      out.warning(change.where,
                  fmt::format("a placed effect's '{}' is not used; the scene's own is", field));
    }
  }
  if (!effect.scene) {
    return;
  }
  // Where the scene has a block of its own, its author has chosen.
  const Scene* written = (effect.scene->unscaled ? effect.scene->unscaled : effect.scene).get();
  std::vector<std::string> lost;
  for (const char* name : {"post", "motion_blur", "overlays"}) {
    const Field& field = *record_of<Scene>().find(name);
    if (!scene.origin.has(name) && !(field.write(written) == field.write(&scene))) {
      lost.push_back(fmt::format("'{}'", name));
    }
  }
  if (!lost.empty()) {
    out.warning(
        effect.origin.of("file"),
        fmt::format(
            "a placed effect leaves its {} behind, since that is for the whole picture; give this "
            "scene its own, even an empty one",
            join_choices(lost, "and")));
  }
}

}  // namespace pfx
