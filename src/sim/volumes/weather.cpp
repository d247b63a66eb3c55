#include "sim/volumes/weather.hpp"

#include "gas/grid.hpp"

namespace pfx {
namespace {

/// Turns places in the world into the accelerations there, and returns the drag.
float feel(const std::vector<BoundForce>& forces, const World& world, double time,
           std::span<glm::vec3> points) {
  Pool still;
  still.key.resize(kBatchSize);
  still.birth.resize(kBatchSize);
  still.death.resize(kBatchSize);
  still.life.resize(kBatchSize);
  still.position.resize(kBatchSize);
  still.velocity.resize(kBatchSize);
  std::vector<ActiveForce> active;
  active.reserve(forces.size());
  for (const BoundForce& force : forces) {
    active.push_back(activate(force, world, Transform(), time, false));
  }
  float drag = 0;
  for (size_t first = 0; first < points.size(); first += kBatchSize) {
    Batch batch(still, 0, std::min(kBatchSize, points.size() - first));
    std::copy_n(&points[first], batch.count, batch.midpoint.begin());
    batch.age.fill(0);
    batch.acceleration.fill(glm::vec3(0));
    for (const ActiveForce& force : active) {
      accumulate(force, batch);
    }
    std::copy_n(batch.acceleration.begin(), batch.count, &points[first]);
    drag = batch.drag[0];
  }
  return drag;
}

}  // namespace

Weather::Weather(const VolumeBox& box) : box_(&box) {
  const Instance<Volume>& volume = *box.instance;
  for (BoundForce& force :
       bind_forces(*box.world, box.spec().forces,
                   {nullptr, "", volume.node, volume.scope, volume.stream}, box.is_flat())) {
    const Force& spec = *force.instance.spec;
    if (spec.type == ForceType::turbulence) {
      // Four points to the finest wave.
      const float points = box.in_cells(*spec.size) / static_cast<float>(2 << spec.octaves);
      spacing_ = static_cast<int>(std::clamp(points, 1.0F, static_cast<float>(spacing_)));
    }
    if (moves_gas(spec.type)) {
      (spec.type == ForceType::wind ? winds_ : swirls_).push_back(std::move(force));
    }
  }
}

void Weather::describe(double time, GasInput& input) const {
  const World& world = *box_->world;
  const Transform to_cells = box_->to_cells(time);
  input.weather.up = box_->tamed(to_cells.rotation * world.surroundings()[1]);
  glm::vec3 push(0);
  input.weather.drag = feel(winds_, world, time, {&push, 1});
  if (input.weather.drag > 0) {
    input.weather.wind = box_->tamed(to_cells.vector(push / input.weather.drag));
  }
  if (swirls_.empty()) {
    return;
  }
  GasForces& forces = input.forces;
  forces.spacing = spacing_;
  forces.points = (box_->cells - 1) / spacing_ + glm::ivec3(2, 2, box_->is_flat() ? 1 : 2);
  const Transform to_world = inverse(to_cells);
  CellBox{glm::ivec3(0), forces.points}.for_each([&](int x, int y, int z) {
    forces.values.emplace_back(to_world.point(glm::ivec3(x, y, z) * spacing_));
  });
  feel(swirls_, world, time, forces.values);
  for (glm::vec3& value : forces.values) {
    value = box_->tamed(to_cells.vector(value));
  }
}

}  // namespace pfx
