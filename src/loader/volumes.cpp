// The defaults of volumes that depend on other fields, and what can be wrong between their fields.
#include <fmt/core.h>

#include "base/text.hpp"
#include "loader/steps.hpp"
#include "scene/fields/words.hpp"

namespace pfx {
namespace {

void require_named(const std::string& name, const std::vector<std::string>& known, const char* kind,
                   const Location& where, Diagnostics& out) {
  if (name.empty() || std::ranges::count(known, name) == 0) {
    out.error(where, fmt::format("there is no {} '{}'{}", kind, name, did_you_mean(name, known)));
  }
}

bool is_solid(const Shape& shape) {
  return (shape.type == ShapeType::sphere || shape.type == ShapeType::box ||
          shape.type == ShapeType::circle) &&
         !shape.shell && shape.arc == 360;
}

void check_source(const VolumeSource& source, const Scene& scene, Diagnostics& out) {
  const Origin& origin = source.origin;
  const auto count = [&](std::initializer_list<const char*> fields) {
    return std::ranges::count_if(fields, [&](const char* field) { return origin.has(field); });
  };
  if (count({"shape", "object", "emitter"}) != 1) {
    out.error(origin.where, "a source needs exactly one of 'shape', 'object' and 'emitter'");
  } else if (source.shape) {
    validate_shape(*source.shape, out);
    if (source.shape->type == ShapeType::beam) {
      out.error(origin.of("shape"),
                "a source cannot be a beam; use an 'emitter' that is born on one");
    } else if (is_solid(*source.shape)) {
      warn_of_unused(origin, {"radius"}, "on a solid shape; give the size in 'shape'", out);
    }
  } else {
    const char* kind = origin.has("object") ? "object" : "emitter";
    require_named(source.object + source.emitter,
                  origin.has("object") ? texts_of(scene.objects, &Object::name)
                                       : texts_of(scene.emitters, &Emitter::name),
                  kind, origin.of(kind), out);
    warn_of_unused(origin, {"position", "orientation"}, "without a 'shape'", out);
  }
  if (count({"smoke", "fuel"}) == 0) {
    warn_of_unused(origin, {"color"}, "without 'smoke' or 'fuel'", out);
  }
  if (count({"smoke", "heat", "fuel", "velocity", "inherit_velocity", "expansion"}) == 0) {
    out.warning(origin.where, "this source gives nothing; it needs 'smoke', 'heat' or 'fuel'");
  }
}

void check_size(const Volume& volume, Diagnostics& out) {
  const Vec3 size = volume.sides;
  constexpr double kSmallestSide = 1e-6;
  if (std::min({size.x, size.y, volume.dimensions == 2 ? size.x : size.z}) < kSmallestSide) {
    out.error(volume.origin.of("size"),
              size.z == 0 && volume.dimensions == 3
                  ? "a volume's 'size' needs a depth, or else 'dimensions: 2'"
                  : "each side of a volume's 'size' must be above 0");
  }
}

void complete_volume(Volume& volume, const Scene& scene) {
  const bool in_pixels = scene.dimensions == 2;
  default_to(volume.dimensions, scene.dimensions);
  if (volume.size) {
    volume.sides = volume.size->value;
  } else if (!volume.file) {
    volume.sides = in_pixels ? Vec3(scene.size, scene.size.x) : Vec3(2, 3, 2);
  }
  const double side = volume.longest_side();
  const double scale = in_pixels && side > 0 ? side / 3 : 1;
  const bool is_plane = volume.dimensions == 2;
  default_to(volume.buoyancy, 3.5 * scale);
  default_to(volume.turbulence.strength, 7 * scale);
  default_to(volume.turbulence.size, 0.07 * scale);
  default_to(volume.density, is_plane ? 3 / volume.depth() : 24 / scale);
  default_to(volume.fire.density, is_plane ? 2 / volume.depth() : 6 / scale);
  default_to(volume.wisps, volume.detail > 0 ? 0.7 : 0);
  Fire& fire = volume.fire;
  default_to(fire.opacity, fire.gradient ? 0.0 : 1.0);
  default_to(fire.sheets, fire.gradient || is_plane ? 0.0 : 1.0);
  const bool is_toned = fire.gradient || scene.post.tonemap != Tonemap::none;
  default_to(fire.peak, is_toned ? 0 : scene.post.bloom ? 1.6 : 1);
  default_to(volume.disturbance.size, 0.12 * scale);
  default_to(volume.burn.spread, 2 * scale);
  if (volume.color_over_age && !volume.file && !volume.origin.has("color")) {
    volume.color = Color(1);
  }
  for (VolumeSource& source : volume.sources) {
    if (source.noise.amount > 0) {
      default_to(source.noise.size, side / 20);
    }
    if (source.shape) {
      complete_shape(*source.shape);
    }
  }
  complete_forces(volume.forces, scene);
}

void validate_volume(const Volume& volume, const Scene& scene, Diagnostics& out) {
  const Origin& origin = volume.origin;
  if (volume.size) {
    check_size(volume, out);
  }
  if (volume.file) {
    warn_of_unused(
        origin, {"resolution", "upres",          "sources",   "floor",   "obstacles",   "forces",
                 "warm_up",    "buoyancy",       "weight",    "cooling", "dissipation", "vorticity",
                 "turbulence", "disturbance",    "shredding", "drag",    "bound",       "burn",
                 "detail",     "color_over_age", "wisps"},
        "with a 'file'", out);
  } else if (volume.sources.empty()) {
    out.warning(origin.where, "this volume stays empty; it needs 'sources' or a 'file'");
  }
  if (!volume.file && !volume.size) {
    warn_of_unused(origin, {"edge_fade"}, "without a 'size', since there is no box", out);
  }
  const auto any_gives = [&](const char* field) {
    return std::ranges::any_of(
        volume.sources, [&](const VolumeSource& source) { return source.origin.has(field); });
  };
  if (!volume.file && !any_gives("heat") && !any_gives("fuel")) {
    warn_of_unused(origin, {"shredding"}, "without a source of 'heat' or 'fuel'", out);
  } else if (!volume.file && volume.burn.ignition > 0 && !any_gives("heat")) {
    out.warning(volume.burn.origin.of("ignition"),
                "the fuel never catches fire; give a source more 'heat' than this 'ignition'");
  }
  if (volume.burn.ignition == 0) {
    warn_of_unused(volume.burn.origin, {"spread"}, "without an 'ignition' above 0", out);
  }
  if (volume.disturbance.strength == 0) {
    warn_of_unused(volume.disturbance.origin, {"size"}, "without a 'strength'", out);
  }
  for (const VolumeSource& source : volume.sources) {
    check_source(source, scene, out);
  }
  for (const std::string& name : volume.obstacles.value_or(std::vector<std::string>())) {
    require_named(name, texts_of(scene.objects, &Object::name), "object", origin.of("obstacles"),
                  out);
  }
  validate_cutoff(volume.cutoff, out);
  validate_forces(volume.forces, out);
  for (const Force& force : volume.forces) {
    if (!moves_gas(force.type)) {
      out.error(force.origin.of("type"),
                fmt::format("gas takes wind, turbulence and vortex forces, not '{}'",
                            word_for(force.type)));
    }
  }
  if (volume.fire.gradient) {
    warn_of_unused(volume.fire.origin, {"temperature"}, "with a 'gradient'", out);
  }
}

}  // namespace

void complete_volumes(Scene& scene) {
  name_if_alone(scene.volumes, "volume");
  for (Volume& volume : scene.volumes) {
    complete_volume(volume, scene);
  }
}

std::string only_volume(const Scene& scene) {
  return scene.volumes.size() == 1 ? scene.volumes[0].name : "";
}

bool feeds_gas(const Emitter& emitter, const Scene& scene) {
  return std::ranges::any_of(scene.volumes, [&](const Volume& volume) {
    return std::ranges::count(volume.sources, emitter.name, &VolumeSource::emitter) > 0;
  });
}

void validate_volumes(const Scene& scene, Diagnostics& out) {
  for (const Volume& volume : scene.volumes) {
    validate_volume(volume, scene, out);
  }
}

void warn_of_idle_warm_up(const Scene& scene, Diagnostics& out) {
  for (const Volume& volume : scene.volumes) {
    if (!scene.loop && !scene.prewarm.automatic && !volume.file) {
      warn_of_unused_here(scene, volume.origin, "warm_up",
                          "without 'loop: true' or 'prewarm: auto'", out);
    }
  }
}

void validate_riding(const std::vector<Force>& forces, const Scene& scene, Diagnostics& out) {
  for (const Force& force : forces) {
    if (force.type == ForceType::gas && force.volume.empty()) {
      out.error(force.origin.where,
                scene.volumes.empty()
                    ? "a 'gas' force needs a volume in this file"
                    : "this 'gas' force needs a 'volume', since there are several");
    } else if (force.type == ForceType::gas) {
      require_named(force.volume, texts_of(scene.volumes, &Volume::name), "volume",
                    force.origin.of("volume"), out);
    }
  }
}

}  // namespace pfx
