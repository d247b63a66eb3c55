// Version 5's layout: a list of behaviours.
#include <fmt/core.h>

#include <map>

#include "importers/pixi/particle.hpp"

namespace pfx::importers {
namespace {

constexpr size_t kMostAnimationFrames = 1024;

Span read_span(const Value& config, const char* low, const char* high) {
  return ordered(config.need(low).number(), config.need(high).number());
}

PixiAnimation read_animation(const Value& field) {
  const double framerate = field["framerate"].number();
  PixiAnimation animation{field, {}, framerate == 0 ? 60 : framerate, field["loop"].flag()};
  for (const Value& frame : field.need("textures").items()) {
    const auto count =
        static_cast<size_t>(frame.is_map() ? std::max(frame["count"].number(), 1.0) : 1);
    if (animation.frames.size() + count > kMostAnimationFrames) {
      field.fail(fmt::format("passes the limit of {} frames", kMostAnimationFrames));
      break;
    }
    animation.frames.insert(animation.frames.end(), count,
                            frame.is_map() ? frame.need("texture") : frame);
  }
  return animation;
}

void read_spawn_shape(const Value& config, PixiParticle& particle) {
  const Value type = config.need("type");
  const Value data = config.need("data");
  if (type.word() == "rect") {
    use_rectangle(data, particle);
  } else if (type.word() == "torus" || type.word() == "circle") {
    use_torus(data, data.need("radius").number(), data["innerRadius"].number(),
              data["affectRotation"].flag(), particle);
  } else if (type.word() == "polygonalchain") {
    use_chains(data, particle);
  } else if (type) {
    type.fail("must be rect, torus, circle or polygonalChain");
  }
}

void add_angle(const Value& config, const char* low, const char* high, PixiParticle& particle) {
  const Span angle = read_span(config, low, high);
  particle.angle = {particle.angle.min + angle.min, particle.angle.max + angle.max};
  particle.angle_field = config[high];
}

using Config = const Value&;
using ReadBehavior = void (*)(Config, PixiParticle&);

/// By type, in lower case.
const std::map<std::string, ReadBehavior> kBehaviors{
    {"alpha",
     [](Config c, PixiParticle& p) {
       p.emitter.alpha_over_life = read_number_list(c.need("alpha"), p.ease);
     }},
    {"alphastatic",
     [](Config c, PixiParticle& p) { p.emitter.alpha_over_life = Span(c.need("alpha").number()); }},
    {"color", [](Config c, PixiParticle& p) { p.set_color(c.need("color")); }},
    {"colorstatic",
     [](Config c, PixiParticle& p) {
       p.emitter.color = ColorRange(read_hex_color(c.need("color")));
     }},
    {"scale",
     [](Config c, PixiParticle& p) { p.set_scale(c.need("scale"), c["minMult"].number(1)); }},
    {"scalestatic", [](Config c, PixiParticle& p) { p.scale = read_span(c, "min", "max"); }},
    {"movespeed",
     [](Config c, PixiParticle& p) {
       p.set_speed(c.need("speed"), c["minMult"].number(1), false);
     }},
    {"movespeedstatic",
     [](Config c, PixiParticle& p) { p.emitter.speed = read_span(c, "min", "max"); }},
    {"moveacceleration",
     [](Config c, PixiParticle& p) {
       p.emitter.speed = read_span(c, "minStart", "maxStart");
       p.set_acceleration(c.need("accel"), c["maxSpeed"]);
       p.faces_motion = c["rotate"].flag();
     }},
    {"movepath",
     [](Config c, PixiParticle& p) {
       p.set_speed(c.need("speed"), c["minMult"].number(1), true);
       p.path = c.need("path");
     }},
    {"rotation",
     [](Config c, PixiParticle& p) {
       add_angle(c, "minStart", "maxStart", p);
       p.spin = read_span(c, "minSpeed", "maxSpeed");
       p.spin_acceleration = c["accel"];
     }},
    {"rotationstatic", [](Config c, PixiParticle& p) { add_angle(c, "min", "max", p); }},
    {"norotation", [](Config c, PixiParticle& p) { p.fixed_rotation = c["rotation"].number(); }},
    {"blendmode", [](Config c, PixiParticle& p) { p.set_blend(c["blendMode"]); }},
    {"spawnpoint", [](Config /*c*/, PixiParticle& p) { p.emitter.shape = {}; }},
    {"spawnshape", read_spawn_shape},
    {"spawnburst",
     [](Config c, PixiParticle& p) {
       use_burst(c["start"].number(), c["spacing"], c["distance"].number(), p);
     }},
    {"texturesingle", [](Config c, PixiParticle& p) { p.textures = {c["texture"]}; }},
    {"texturerandom", [](Config c, PixiParticle& p) { p.textures = c["textures"].items(); }},
    {"textureordered",
     [](Config c, PixiParticle& p) {
       p.textures = c["textures"].items();
       p.emitter.textures_in_turn = true;
     }},
    {"animatedsingle",
     [](Config c, PixiParticle& p) { p.animations = {read_animation(c.need("anim"))}; }},
    {"animatedrandom",
     [](Config c, PixiParticle& p) {
       for (const Value& animation : c.need("anims").items()) {
         p.animations.push_back(read_animation(animation));
       }
     }},
};

}  // namespace

void read_behaviors(const Value& list, PixiParticle& particle) {
  bool moves = false;
  for (const Value& behavior : list.items()) {
    const Value type = behavior.need("type");
    const auto known = kBehaviors.find(type.word());
    if (known == kBehaviors.end()) {
      type.warn(fmt::format("is '{}', an unknown behaviour, which is left out", type.text()));
      behavior.ignore();
    } else if (known->first.starts_with("move") && std::exchange(moves, true)) {
      type.warn("is a second kind of movement, which is left out");
      behavior.ignore();
    } else {
      const bool optional = known->first == "spawnpoint" || known->first == "norotation";
      known->second(optional ? behavior["config"] : behavior.need("config"), particle);
    }
  }
}

}  // namespace pfx::importers
