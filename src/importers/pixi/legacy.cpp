// The layout before version 5, read as that version's upgradeConfig() reads it.
#include "importers/pixi/particle.hpp"

namespace pfx::importers {
namespace {

/// It stands inside a {start, end} pair, or beside a list.
double read_multiplier(const Value& root, const Value& list, const char* name) {
  return (list["list"] ? root[name] : list[name]).number(1);
}

Span read_min_max(const Value& pair) {
  return ordered(pair["min"].number(), pair["max"].number());
}

void read_legacy_motion(const Value& root, PixiParticle& particle) {
  const Value speed = root["speed"];
  const Value acceleration = root["acceleration"];
  const Value max_speed = root["maxSpeed"];
  const double multiplier = read_multiplier(root, speed, "minimumSpeedMultiplier");
  const Vec2 pull(acceleration["x"].number(), acceleration["y"].number());
  particle.path = root["extraData"]["path"];
  if (pull != Vec2(0)) {
    particle.emitter.speed = ordered(multiplier, 1) * read_number_list(speed, {}).first().min;
    particle.set_acceleration(acceleration, max_speed);
    particle.faces_motion = !root["noRotation"].flag();
    particle.path = {};
  } else if (speed) {
    particle.set_speed(speed, multiplier, static_cast<bool>(particle.path));
  }
  particle.angle = read_min_max(root["startRotation"]);
  particle.angle_field = root["startRotation"];
  particle.spin = read_min_max(root["rotationSpeed"]);
  particle.spin_acceleration = root["rotationAcceleration"];
  if (root["noRotation"].flag()) {
    particle.fixed_rotation = 0;
  }
}

void read_legacy_shape(const Value& root, PixiParticle& particle) {
  const Value type = root["spawnType"];
  const std::string kind = type.word();
  if (kind == "rect") {
    use_rectangle(root.need("spawnRect"), particle);
  } else if (kind == "circle" || kind == "ring") {
    const Value circle = root.need("spawnCircle");
    use_torus(circle, circle.need("r").number(), kind == "ring" ? circle["minR"].number() : 0,
              kind == "ring", particle);
  } else if (kind == "burst") {
    use_burst(root["angleStart"].number(), root["particleSpacing"], 0, particle);
  } else if (kind == "polygonalchain") {
    use_chains(root.need("spawnPolygon"), particle);
  } else if (type && kind != "point") {
    type.warn("is not point, rect, circle, ring, burst or polygonalChain; a point is used");
  }
  for (const char* name :
       {"spawnRect", "spawnCircle", "spawnPolygon", "angleStart", "particleSpacing"}) {
    root[name].ignore();  // those of the other shapes
  }
}

}  // namespace

void read_legacy(const Value& root, PixiParticle& particle) {
  if (const Value alpha = root["alpha"]) {
    particle.emitter.alpha_over_life = read_number_list(alpha, particle.ease);
  }
  if (const Value color = root["color"]) {
    particle.set_color(color);
  }
  if (const Value scale = root["scale"]) {
    particle.set_scale(scale, read_multiplier(root, scale, "minimumScaleMultiplier"));
  }
  read_legacy_motion(root, particle);
  read_legacy_shape(root, particle);
  particle.set_blend(root["blendMode"]);
  particle.emitter.textures_in_turn = root["orderedArt"].flag();
}

}  // namespace pfx::importers
