// Colliders and attractors, which act on every GPU node that asks for them.
#include "base/math.hpp"
#include "importers/godot/system.hpp"

namespace pfx::importers::godot {
namespace {

constexpr size_t kMostColliders = 2048;

Object& add_hidden(ObjectType type, const Placing& placing, const Vec3& size,
                   std::vector<Object>& objects) {
  Object& object = objects.emplace_back();
  place(object, {placing}, 0);
  object.type = type;
  object.size = Extent{glm::abs(size), false};
  object.visible = false;
  return object;
}

/// At a height of 0, unless that is not below the births.
void add_floor(double births, std::vector<Object>& objects) {
  constexpr double kEndless = 10'000;
  add_hidden(ObjectType::plane, {{0, births > 0.1 ? 0 : births - 1, 0}}, {kEndless, 0, kEndless},
             objects)
      .name = "floor";
}

/// A thin box along each edge of an occluder.
void add_walls(const System& system, const TreeNode& node, std::vector<Object>& objects) {
  constexpr double kThickness = 2;
  const Value shape = system.resolve(node.properties()["occluder"]).properties;
  if (!shape["polygon"] || !node.properties().flag("sdf_collision", true)) {
    return;
  }
  const std::vector<double> numbers = packed_numbers(*shape["polygon"].node());
  const size_t count = numbers.size() / 2;
  const glm::dmat4 to_world = node.to_world(true, {});
  const auto corner = [&](size_t i) {
    return Vec3(to_world * Color(numbers[i % count * 2], -numbers[i % count * 2 + 1], 0, 1));
  };
  for (size_t i = 0;
       i + (shape["closed"].flag(true) ? 0 : 1) < count && objects.size() <= kMostColliders; ++i) {
    const Vec3 along = corner(i + 1) - corner(i);
    add_hidden(ObjectType::box,
               {corner(i) + along / 2.0, engine_rotation({0, 0, std::atan2(along.y, along.x)})},
               {std::hypot(along.x, along.y) + kThickness, kThickness, 100 * kThickness}, objects);
  }
}

/// False if it is of a kind that a scene does not have.
bool add_collider(const TreeNode& node, std::vector<Object>& objects) {
  const bool is_box = node.type.ends_with("Box3D");
  if (!is_box && !node.type.ends_with("Sphere3D")) {
    lose(node.layers.front(), node.name, "only boxes and spheres are collided with");
    return false;
  }
  const Placing placing = decompose(node.to_world(false, {}), false);
  const Properties p = node.properties();
  const Vec3 size = is_box ? p.vector("size", p.vector("extents", Vec3(1)) * 2.0)
                           : Vec3(2 * p.number("radius", 1));
  add_hidden(is_box ? ObjectType::box : ObjectType::sphere, placing, size * placing.stretch,
             objects);
  return true;
}

void add_attractor(const System& system, const TreeNode& node, Emitter& emitter) {
  const Properties p = node.properties();
  const int64_t mask = parse_integer(p["cull_mask"].text()).value_or(-1);
  if ((mask & parse_integer(system.own["layers"].text()).value_or(1)) == 0) {
    return;
  }
  if (!node.type.ends_with("Sphere3D") || p.number("directionality") != 0 ||
      p.number("attenuation", 1) != 1) {
    lose(node.layers.front(), node.name,
         "a sphere that pulls to its centre, and fades evenly, stands in for this attractor");
  }
  const Placing placing = decompose(node.to_world(false, {}), false);
  const double scale = std::max(system.usual.scale, 1e-3);
  const double strength = p.number("strength", 1) * system.pace({}) * system.pace({}) / scale;
  if (Force* force = add_force(emitter, ForceType::attractor, {Span(strength)})) {
    force->position = (placing.position - system.usual.position) * system.usual.rotation / scale;
    force->radius =
        std::max(p.number("radius", p.vector("size", Vec3(2)).x / 2) * placing.scale / scale, 1e-3);
  }
}

Collision collision_of(const System& system, int mode) {
  constexpr int kUsualFps = 30;
  const Properties& p = system.process;
  Collision collision;
  const double scale = p.flag("collision_use_scale") ? mean(system.range("scale", 1, {})) : 1;
  collision.radius = std::abs(system.own.number("collision_base_size", system.is_2d ? 1 : 0.01) *
                              scale * system.unit());
  if (mode != 1) {
    collision.response = Response::die;
    return collision;
  }
  collision.bounce = std::clamp(p.number("collision_bounce"), 0.0, 1.0);
  // It is taken in each step of contact. What does not bounce slides, and then the steps count.
  const int fps = system.own.whole("fixed_fps", kUsualFps);
  const double steps =
      collision.bounce.max > 0 ? 1 : (fps > 0 ? fps : 60) * system.pace({}) / kUsualFps;
  const double kept = 1 - std::clamp(p.number("collision_friction"), 0.0, 1.0);
  collision.dampen = kept > 0 ? 1 - portable::pow(kept, steps) : 1;
  return collision;
}

}  // namespace

void read_surroundings(const System& system, const Tree& tree, std::vector<Object>& objects,
                       Emitter& emitter) {
  const Properties& p = system.process;
  const int mode = p.whole("collision_mode");
  const bool needs_colliders = mode != 0 && objects.empty();
  const bool is_attracted = system.is_gpu && p.flag("attractor_interaction_enabled", true);
  bool lacks_some = false;
  for (const TreeNode* node : tree.nodes()) {
    if (needs_colliders && node->type.starts_with("GPUParticlesCollision")) {
      lacks_some = !add_collider(*node, objects) || lacks_some;
    } else if (needs_colliders && node->type == "LightOccluder2D") {
      add_walls(system, *node, objects);
    } else if (is_attracted && node->type.starts_with("GPUParticlesAttractor")) {
      add_attractor(system, *node, emitter);
    }
    if (needs_colliders && objects.size() > kMostColliders) {
      throw Error(Failure::input, "the scene passes the limit of 2048 colliders and their edges",
                  node->layers.front().where());
    }
  }
  if (mode != 0 && !system.is_2d && (objects.empty() || lacks_some)) {
    system.lose(p["collision_mode"],
                "what it collides with in the game is not here, so a floor stands in");
    add_floor((system.usual.position + emitter.shape.offset).y, objects);
  }
  if (mode != 0 && objects.empty()) {
    system.lose(p["collision_mode"], "the scene has no LightOccluder2D for it to collide with");
  } else if (mode != 0) {
    emitter.collision = collision_of(system, mode);
  }
}

}  // namespace pfx::importers::godot
