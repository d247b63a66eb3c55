// A scene with its placed effects unfolded, and where each thing is at any time.
#pragma once

#include <algorithm>
#include <functional>
#include <span>

#include "world/pose.hpp"
#include "world/transform.hpp"

namespace pfx {

struct Clip;

/// One placement of a thing from some file.
template <class T>
struct Instance {
  const T* spec = nullptr;
  std::string name;     ///< "left_torch/flame"
  int node = 0;         ///< for World::transform; a force has its file's node
  int scope = 0;        ///< the placement of the file that it comes from
  uint64_t stream = 0;  ///< of random numbers, from the seed and the name
};

struct BeamInstance {
  const Beam* spec;
  size_t emitter;  ///< that stands for it
  int from;        ///< the nodes of its ends
  int to;
};

/// One placement of a file. Scope 0 is the scene itself.
struct Scope {
  const Scene* scene = nullptr;
  int parent = -1;
  int node = 0;
  double start = 0;  ///< the simulation time of the file's time 0
  std::string prefix;
};

/// The times between which a scene's looping section plays.
struct LoopedSpan {
  double start;
  double end;
};

/// Immutable, so any thread may use it. The scene must be a loaded one, and outlive it.
class World {
 public:
  /// With a period, in seconds, keyframes, clips and flicker repeat with it. `degrees` shows the
  /// effect turned about Y, or Z in two dimensions. That is done by turning its surroundings the
  /// other way, so nothing of the effect's own can be left behind.
  explicit World(const Scene& scene, double period = 0, double degrees = 0);

  [[nodiscard]] const Scene& scene() const { return *scopes_[0].scene; }
  [[nodiscard]] double period() const { return period_; }
  /// With it time still runs straight on, but all that is endless repeats over this span.
  [[nodiscard]] const std::optional<LoopedSpan>& looped() const { return looped_; }
  /// The seconds after which rates, noise and random draws repeat: the period, the length of the
  /// looped span, or 0.
  [[nodiscard]] double cycle() const { return looped_ ? looped_->end - looped_->start : period_; }
  /// When something endless that starts at this time stops: with the looped span, or never.
  [[nodiscard]] double endless_until(double start) const;
  /// From the axes of the surroundings to the world's. The camera, the scene's own lights and
  /// whatever falls or rises go by them.
  [[nodiscard]] const glm::dmat3& surroundings() const {
    return nodes_[surroundings_].fixed->rotation;
  }
  [[nodiscard]] const std::vector<Scope>& scopes() const { return scopes_; }
  /// In drawing order, with one for each beam.
  [[nodiscard]] const std::vector<Instance<Emitter>>& emitters() const { return emitters_; }
  [[nodiscard]] const std::vector<BeamInstance>& beams() const { return beams_; }
  [[nodiscard]] const std::vector<Instance<Volume>>& volumes() const { return volumes_; }
  [[nodiscard]] const std::vector<Instance<Object>>& objects() const { return objects_; }
  [[nodiscard]] const std::vector<Instance<Light>>& lights() const { return lights_; }
  [[nodiscard]] const std::vector<Instance<Force>>& forces() const { return forces_; }

  /// The time at which a file's keyframes are read.
  [[nodiscard]] double local_time(int scope, double time) const;

  [[nodiscard]] Transform transform(int node, double time) const;
  [[nodiscard]] MovingFrame moving_frame(int node, double time) const;
  /// Of a node's origin, in world space.
  [[nodiscard]] Vec3 velocity(int node, double time) const;
  /// The time after which a node stays still: -infinity if it never moves, infinity if for ever.
  [[nodiscard]] double moves_until(int node) const { return nodes_[node].moves_until; }
  /// Whether its rotation, or its scale, may ever change.
  [[nodiscard]] bool turns(int node) const { return nodes_[node].turns; }
  [[nodiscard]] bool rescales(int node) const { return nodes_[node].rescales; }
  /// The time within a clip that has been repeating for some seconds, at `speed` times its pace.
  [[nodiscard]] double clip_time(const Clip& clip, double speed, double seconds) const;
  /// An object's full extent in its own frame.
  [[nodiscard]] Vec3 extent(const Instance<Object>& object, double time) const;

  /// Whether a placement is the other one, or was placed by it at any depth.
  [[nodiscard]] bool is_within(int scope, int outer) const;

  /// With `tile`: the steps by which the scene's own picture repeats, at time 0.
  [[nodiscard]] std::vector<Vec3> tile_steps() const;

  [[nodiscard]] Pose pose(double time) const;
  [[nodiscard]] CameraPose camera_pose(double time) const;
  [[nodiscard]] bool camera_moves() const;
  [[nodiscard]] ObjectPose object_pose(const Instance<Object>& object, double time) const;

 private:
  struct TreeNode {
    const Placed* placed = nullptr;  ///< null for the root and for a camera's mount
    int scope = 0;
    int parent = -1;
    int object = -1;  ///< with a joint: the parent's index in objects_
    int joint = -1;
    double moves_until = 0;
    bool turns = false;
    bool rescales = false;
    std::optional<Transform> fixed;  ///< if it never moves
  };

  void unfold(int scope);
  template <class T>
  void place(std::span<const T> specs, int scope, std::vector<Instance<T>>& instances);
  int add_node(const Placed& placed, int scope);
  void place_emitters(int scope);
  void attach(int node, const std::string& parent, const std::string& joint);
  void settle(int node, std::vector<bool>& settled);
  /// Without `aimed`, `along_path` is ignored: finding a path's direction must not recurse.
  [[nodiscard]] Transform compose(int node, double time, bool aimed) const;
  [[nodiscard]] Transform joint_transform(const TreeNode& node, double time) const;
  [[nodiscard]] Vec3 heading(int node, double time, const Transform& parent) const;
  [[nodiscard]] double clip_time(const Instance<Object>& object, double time) const;
  [[nodiscard]] LightPose light_pose(const Instance<Light>& light, double time) const;

  double period_;
  std::optional<LoopedSpan> looped_;
  std::shared_ptr<const Placed> turntable_;
  std::vector<Scope> scopes_;
  std::vector<TreeNode> nodes_;
  int camera_node_ = 1;
  int surroundings_ = 0;  ///< a node
  std::vector<Instance<Emitter>> emitters_;
  std::vector<BeamInstance> beams_;
  std::vector<Instance<Volume>> volumes_;
  std::vector<Instance<Object>> objects_;
  std::vector<Instance<Light>> lights_;
  std::vector<Instance<Force>> forces_;
  std::vector<Instance<Effect>> effects_;
};

/// The index of the thing that a file's placement has by that name, or -1.
template <class T>
int find_instance(const std::vector<Instance<T>>& instances, int scope, const std::string& name) {
  for (size_t i = 0; i < instances.size(); ++i) {
    if (instances[i].scope == scope && instances[i].spec->name == name) {
      return static_cast<int>(i);
    }
  }
  return -1;
}

template <class Test>
bool any_emitter(const World& world, Test test) {
  return std::ranges::any_of(world.emitters(), [&](const Instance<Emitter>& emitter) {
    return std::invoke(test, *emitter.spec);
  });
}

/// A rate a second, changed to the nearest that has a whole count, at least 1, in the period.
/// Without a period it stays as it is.
double fit_to_period(double rate, double period);

}  // namespace pfx
