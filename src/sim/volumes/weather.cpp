#include "sim/volumes/weather.hpp"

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
      spacing_ = std::min(spacing_, points < 2 ? 1 : points < 4 ? 2 : 4);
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
  forces.feel = [this, time, to_cells](std::span<glm::vec3> points) {
    const Transform to_world = inverse(to_cells);
    std::ranges::for_each(points, [&](glm::vec3& point) { point = to_world.point(point); });
    feel(swirls_, *box_->world, time, points);
    std::ranges::for_each(points,
                          [&](glm::vec3& felt) { felt = box_->tamed(to_cells.vector(felt)); });
  };
  const auto probe_round = [&](const glm::vec3& centre, float reach) {
    for (const glm::vec3 way : {glm::vec3(0.31F, 0.17F, 0.11F), glm::vec3(-0.23F, 0.41F, -0.37F),
                                glm::vec3(0.13F, -0.29F, 0.43F)}) {
      forces.probes.push_back(centre + way * reach);
    }
  };
  const float side = box_->in_cells(box_->spec().longest_side());
  probe_round(glm::vec3(box_->cells) / 2.0F, side);
  for (const BoundForce& force : swirls_) {
    if (const Force& spec = *force.instance.spec; spec.type == ForceType::vortex) {
      const ActiveForce seen = activate(force, world, to_cells, time, false);
      const auto radius = static_cast<float>(spec.radius ? *spec.radius * seen.scale : side);
      forces.whirls.push_back({box_->tamed(seen.centre), seen.axis, radius});
      probe_round(seen.centre, radius);
    }
  }
  forces.feel(forces.probes);
}

}  // namespace pfx
