#include "editor/lanes.hpp"

#include <glm/matrix.hpp>

#include "scene/track.hpp"

namespace pfx {

template <class T>
void TimelineLanes::add(const Instance<T>& instance, const char* list, size_t index,
                        const Placed* placed) {
  const World& world = *take_.world;
  Lane lane{&(*take_.things)[lanes_.size()], list, index, placed, instance.node};
  int scope = instance.scope;
  while (scope > 0 && world.scopes()[scope].parent > 0) {
    scope = world.scopes()[scope].parent;
  }
  const std::vector<Effect>& effects = world.scene().effects;
  for (size_t i = 0; i < effects.size() && scope > 0; ++i) {
    if (effects[i].scene.get() == world.scopes()[scope].scene) {
      lane = {lane.thing, "effects", i, &effects[i], world.scopes()[scope].node};
    }
  }
  lanes_.push_back(lane);
}

// In the order of Things.
TimelineLanes::TimelineLanes(const Take& take) : take_(take) {
  const World& world = *take.world;
  for (size_t i = 0; i < world.emitters().size(); ++i) {
    const Instance<Emitter>& emitter = world.emitters()[i];
    const Scene& scene = *world.scopes()[emitter.scope].scene;
    if (const auto beam = std::ranges::find(world.beams(), i, &BeamInstance::emitter);
        beam != world.beams().end()) {
      add(emitter, "beams", beam->spec - scene.beams.data(), nullptr);
    } else {
      add(emitter, "emitters", emitter.spec - scene.emitters.data(), emitter.spec);
    }
  }
  for (const Instance<Volume>& volume : world.volumes()) {
    add(volume, "volumes", volume.spec - world.scopes()[volume.scope].scene->volumes.data(),
        volume.spec);
  }
}

nlohmann::ordered_json TimelineLanes::describe() const {
  auto all = nlohmann::ordered_json::array();
  for (const Lane& lane : lanes_) {
    all.push_back({{"label", lane.thing->label}, {"list", lane.list}, {"index", lane.index}});
  }
  return all;
}

nlohmann::ordered_json TimelineLanes::at(const Snapshot& snapshot) const {
  const World& world = *take_.world;
  const CameraPose& camera = snapshot.pose.camera;
  const glm::dmat4 view(camera.view);
  const Vec2 half(take_.half_frame() * camera.half_height);
  auto all = nlohmann::ordered_json::array();
  for (size_t i = 0; i < lanes_.size(); ++i) {
    const Lane& lane = lanes_[i];
    const size_t ribbons = i < snapshot.emitters.size() ? snapshot.emitters[i].ribbons.size() : 0;
    auto& facts = all.emplace_back(
        nlohmann::ordered_json{{"amount", std::max(lane.thing->cost(snapshot), ribbons)}});
    const Transform frame = world.transform(lane.node, snapshot.time);
    const Vec3 place(view * glm::dvec4(frame.position, 1));
    const double depth = camera.orthographic ? 1 : -place.z;
    if (lane.placed == nullptr || depth <= 0) {
      continue;
    }
    const double time = world.local_time(0, snapshot.time);
    const Transform own{Vec3(0), euler_rotation(sample(lane.placed->orientation.degrees, time)),
                        sample(lane.placed->scale, time)};
    const Transform to_parent = lane.placed->parent.empty() ? Transform() : own * inverse(frame);
    const auto step = [&](const Vec3& in_view) {
      const Vec3 way = to_parent.vector(glm::transpose(glm::dmat3(view)) * in_view * (2 * depth));
      return std::array{way.x, way.y, way.z};
    };
    const Vec2 seen = (Vec2(place) / depth - Vec2(camera.shift)) / half;
    facts["at"] = {0.5 + seen.x / 2, 0.5 - seen.y / 2};
    facts["right"] = step({half.x, 0, 0});
    facts["down"] = step({0, -half.y, 0});
  }
  return all;
}

}  // namespace pfx
