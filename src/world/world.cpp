// The tree of frames: unfolding effects, parents, and transforms at a time.
#include "world/world.hpp"

#include <cmath>
#include <glm/geometric.hpp>
#include <limits>

#include "assets/model/model.hpp"
#include "base/random.hpp"
#include "scene/track.hpp"
#include "world/model_pose.hpp"

namespace pfx {
namespace {

constexpr double kForever = std::numeric_limits<double>::infinity();

template <class T>
double last_change(const Track<T>& track) {
  return track.constant() ? -kForever : track.keys.back().time;
}

/// The direction of a path at a time. Where it stands still, that of its last or first motion.
Vec3 path_tangent(const Track<Vec3>& path, double time) {
  Vec3 tangent = sample(path, time + kProbe / 64) - sample(path, time);
  if (tangent != Vec3(0) && path.interpolation != Interpolation::step) {
    return tangent;
  }
  tangent = Vec3(0);
  for (size_t i = 1; i < path.keys.size(); ++i) {
    if (path.keys[i].value != path.keys[i - 1].value &&
        (tangent == Vec3(0) || path.keys[i].time <= time + kInstant)) {
      tangent = path.keys[i].value - path.keys[i - 1].value;
    }
  }
  return tangent;
}

std::optional<LoopedSpan> looped_span(const Scene& scene) {
  const size_t index =
      std::ranges::find_if(scene.sections, &Section::loop) - scene.sections.begin();
  const auto start_of = [&](size_t section) {
    return scene.first_time() + scene.first_frame_of(section) / scene.fps;
  };
  return index < scene.sections.size()
             ? std::optional(LoopedSpan{start_of(index), start_of(index + 1)})
             : std::nullopt;
}

}  // namespace

double fit_to_period(double rate, double period) {
  return period > 0 && rate > 0 ? std::max(std::round(rate * period), 1.0) / period : rate;
}

World::World(const Scene& scene, double period, double degrees)
    : period_(period), looped_(looped_span(scene)), scopes_{{&scene}}, nodes_(2) {
  if (degrees != 0) {
    const Vec3 turn = scene.dimensions == 2 ? Vec3(0, 0, degrees) : Vec3(0, degrees, 0);
    auto turntable = std::make_shared<Placed>();
    turntable->orientation.degrees = -turn;
    turntable_ = std::move(turntable);
    surroundings_ = add_node(*turntable_, 0);
  }
  nodes_[camera_node_].parent = surroundings_;
  unfold(0);
  for (const Instance<Light>& light : lights_) {
    nodes_[light.node].parent = light.scope == 0 ? surroundings_ : nodes_[light.node].parent;
  }
  attach(camera_node_, scene.camera.parent, scene.camera.joint);
  for (size_t node = 0; node < nodes_.size(); ++node) {
    if (const Placed* placed = nodes_[node].placed) {
      attach(static_cast<int>(node), placed->parent, placed->joint);
    }
  }
  std::vector<bool> settled(nodes_.size());
  for (size_t node = 0; node < nodes_.size(); ++node) {
    settle(static_cast<int>(node), settled);
  }
}

int World::add_node(const Placed& placed, int scope) {
  nodes_.push_back({&placed, scope, scopes_[scope].node});
  return static_cast<int>(nodes_.size() - 1);
}

template <class T>
void World::place(std::span<const T> specs, int scope, std::vector<Instance<T>>& instances) {
  for (size_t i = 0; i < specs.size(); ++i) {
    const T& spec = specs[i];
    int node = scopes_[scope].node;
    if constexpr (std::is_base_of_v<Placed, T>) {
      node = add_node(spec, scope);
    }
    std::string name = scopes_[scope].prefix + (spec.name.empty() ? std::to_string(i) : spec.name);
    const uint64_t stream = subkey(scramble(static_cast<uint64_t>(scene().seed)), name);
    instances.push_back({&spec, std::move(name), node, scope, stream});
  }
}

void World::place_emitters(int scope) {
  const Scene& file = *scopes_[scope].scene;
  const size_t first = emitters_.size();
  for (const Beam& beam : file.beams) {
    beams_.push_back(
        {&beam, emitters_.size(), add_node(beam.from, scope), add_node(beam.to, scope)});
    place<Emitter>({&beam.drawn, 1}, scope, emitters_);
  }
  place<Emitter>(file.emitters, scope, emitters_);
  for (Instance<Emitter>& emitter : std::span(emitters_).subspan(first)) {
    if (const std::string& model = emitter.spec->random_as; !model.empty()) {
      emitter.stream = emitters_[find_instance(emitters_, scope, model)].stream;
    }
  }
}

void World::unfold(int scope) {
  const Scene& file = *scopes_[scope].scene;
  const size_t first = effects_.size();
  place<Effect>(file.effects, scope, effects_);
  for (size_t i = 0; i < file.effects.size(); ++i) {
    const Instance<Effect>& effect = effects_[first + i];
    scopes_.push_back({effect.spec->scene.get(), scope, effect.node,
                       scopes_[scope].start + effect.spec->start, effect.name + "/"});
    unfold(static_cast<int>(scopes_.size() - 1));
  }
  place<Object>(file.objects, scope, objects_);
  place<Light>(file.lights, scope, lights_);
  place<Force>(file.forces, scope, forces_);
  place_emitters(scope);
  place<Volume>(file.volumes, scope, volumes_);
}

void World::attach(int node, const std::string& parent, const std::string& joint) {
  if (parent.empty()) {
    return;
  }
  TreeNode& child = nodes_[node];
  child.object = find_instance(objects_, child.scope, parent);
  if (child.object < 0) {
    child.parent = emitters_[find_instance(emitters_, child.scope, parent)].node;
    return;
  }
  child.parent = objects_[child.object].node;
  if (!joint.empty()) {
    child.joint = find_joint(*objects_[child.object].spec->file.model, joint);
  }
}

void World::settle(int node, std::vector<bool>& settled) {
  if (settled[node]) {
    return;
  }
  settled[node] = true;
  TreeNode& self = nodes_[node];
  self.moves_until = -kForever;
  if (const Placed* placed = self.placed) {
    self.moves_until = scopes_[self.scope].start +
                       std::max({last_change(placed->position), last_change(placed->scale),
                                 last_change(placed->orientation.degrees)});
    self.turns = placed->orientation.along_path || !placed->orientation.degrees.constant();
    self.rescales = !placed->scale.constant();
  }
  if (self.joint >= 0) {
    const Object& object = *objects_[self.object].spec;
    const double size_changes = scopes_[self.scope].start + last_change(object.size);
    self.moves_until =
        *find_clip(object) >= 0 ? kForever : std::max(self.moves_until, size_changes);
    self.turns |= *find_clip(object) >= 0;
  }
  if (self.parent >= 0) {
    settle(self.parent, settled);
    self.moves_until = std::max(self.moves_until, nodes_[self.parent].moves_until);
    self.turns |= nodes_[self.parent].turns;
    self.rescales |= nodes_[self.parent].rescales;
  }
  if (self.moves_until == -kForever) {
    self.fixed = compose(node, 0, true);
  } else if (period_ > 0) {
    self.moves_until = kForever;
  }
}

bool World::is_within(int scope, int outer) const {
  while (scope > outer) {
    scope = scopes_[scope].parent;
  }
  return scope == outer;
}

double World::endless_until(double start) const {
  return looped_ && start < looped_->end - kInstant ? looped_->end : kForever;
}

double World::local_time(int scope, double time) const {
  time -= scopes_[scope].start;
  return period_ > 0 ? time - std::floor((time + kInstant) / period_) * period_ : time;
}

Transform World::transform(int node, double time) const {
  return compose(node, time, true);
}

Transform World::compose(int node, double time, bool aimed) const {
  const TreeNode& self = nodes_[node];
  if (self.fixed) {
    return *self.fixed;
  }
  Transform parent = self.parent < 0 ? Transform() : compose(self.parent, time, aimed);
  if (self.joint >= 0) {
    parent = parent * joint_transform(self, time);
  }
  if (self.placed == nullptr) {
    return parent;
  }
  const Placed& placed = *self.placed;
  const double t = local_time(self.scope, time);
  const glm::dmat3 rotation = placed.orientation.along_path && aimed
                                  ? rotation_from_y(heading(node, time, parent))
                                  : euler_rotation(sample(placed.orientation.degrees, t));
  return parent *
         Transform{sample(placed.position, t), rotation, std::max(sample(placed.scale, t), 0.0)};
}

Transform World::joint_transform(const TreeNode& node, double time) const {
  const Instance<Object>& object = objects_[node.object];
  const glm::dmat4 joint = node_transform(*object.spec->file.model, node.joint,
                                          *find_clip(*object.spec), clip_time(object, time));
  // The model's own scales stay with it: exporters often leave a factor of 100 in a skeleton.
  const Vec3 y = unit_or(Vec3(joint[1]), {0, 1, 0});
  const Vec3 z = unit_or(glm::cross(Vec3(joint[0]), y), rotation_from_y(y)[2]);
  return {Vec3(joint[3]) * extent(object, time), {glm::cross(y, z), y, z}};
}

Vec3 World::heading(int node, double time, const Transform& parent) const {
  const TreeNode& self = nodes_[node];
  if (!self.placed->position.constant()) {
    return unit_or(path_tangent(self.placed->position, local_time(self.scope, time)), {0, 1, 0});
  }
  if (self.moves_until == -kForever) {
    return {0, 1, 0};
  }
  time = std::min(time, self.moves_until - kProbe);
  const Vec3 motion =
      compose(node, time + kProbe, false).position - compose(node, time, false).position;
  return unit_or(inverse(parent).vector(motion), {0, 1, 0});
}

MovingFrame World::moving_frame(int node, double time) const {
  return {transform(node, time), transform(node, time + kProbe),
          transform(node, time + 2 * kProbe)};
}

Vec3 World::velocity(int node, double time) const {
  if (nodes_[node].fixed) {
    return Vec3(0);
  }
  return moving_frame(node, time).velocity(Vec3(0));
}

Vec3 World::extent(const Instance<Object>& object, double time) const {
  const Track<Extent>& size = object.spec->size;
  Vec3 extent = sample(size, local_time(object.scope, time), [&](size_t i) {
    const Vec3& value = size.keys[i].value.value;
    const bool is_flat_pair = object.spec->type == ObjectType::plane && value.z == 0;
    return is_flat_pair ? Vec3(value.x, 0, value.y) : value;
  });
  if (object.spec->type == ObjectType::plane) {
    extent.y = 1;  // it has no thickness to scale, and its normal must survive
  }
  return glm::max(extent, 0.0);
}

double World::clip_time(const Instance<Object>& object, double time) const {
  const int clip = *find_clip(*object.spec);
  return clip < 0 ? 0
                  : clip_time(object.spec->file.model->clips[clip], object.spec->animation_speed,
                              local_time(object.scope, time));
}

double World::clip_time(const Clip& clip, double speed, double seconds) const {
  if (clip.duration <= 0) {
    return 0;
  }
  const double cycles =
      std::copysign(fit_to_period(std::abs(speed) / clip.duration, cycle()), speed) * seconds;
  return (cycles - std::floor(cycles)) * clip.duration;
}

}  // namespace pfx
