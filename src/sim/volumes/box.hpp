// How a volume's cells lie in the world. One with no `size` has a box too, which is only a measure.
#pragma once

#include "gas/input.hpp"
#include "gas/views.hpp"
#include "sim/solve_options.hpp"
#include "world/world.hpp"

namespace pfx {

struct VolumeBox {
  VolumeBox(const World& in_world, const Instance<Volume>& volume, const SolveOptions& options);

  [[nodiscard]] const Volume& spec() const { return *instance->spec; }
  [[nodiscard]] bool is_flat() const { return cells.z == 1; }
  [[nodiscard]] double local_time(double time) const {
    return world->local_time(instance->scope, time);
  }
  /// Of a length, a speed or an acceleration in the volume's units.
  [[nodiscard]] float in_cells(double units) const {
    return static_cast<float>(units / grid.scale);
  }
  /// From the world.
  [[nodiscard]] Transform to_cells(double time) const {
    return inverse(world->transform(instance->node, time) * grid);
  }
  /// A node's frame, as the cells see it move.
  [[nodiscard]] MovingFrame seen_from_cells(int node, double time) const;
  /// Within what the solver takes, and within the plane if it is one.
  [[nodiscard]] glm::vec3 tamed(const Vec3& velocity) const;

  const World* world;
  const Instance<Volume>* instance;
  glm::ivec3 cells{1};
  glm::ivec3 wraps{0};  ///< as in GasSettings
  bool has_walls;       ///< whether gas that leaves the box is gone
  Transform grid;       ///< from cells to the volume's frame
  double tick_rate;     ///< of the gas, whatever the particles'
  bool is_draft;
  int upres;
};

/// The solver's clock runs at the volume's `pace`, so that it makes the same gas at any.
GasSettings gas_settings(const VolumeBox& box);
GasInput on_gas_clock(GasInput input, double pace);

/// What the camera sees until then, with a wide margin.
GasViews gas_views(const VolumeBox& box, const SolveOptions& options, double end);

}  // namespace pfx
