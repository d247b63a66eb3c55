#pragma once

#include "gas/solver.hpp"
#include "support/catch.hpp"

namespace pfx {

/// A solver that gets the same input at every tick.
struct Tank {
  explicit Tank(const GasSettings& settings, int jobs = 1) : solver(settings, {jobs}) {}

  void run(const GasInput& input, int count = 1) {
    for (int i = 0; i < count; ++i, ++ticks) {
      solver.begin_tick(input, ticks / 60.0);
      solver.finish_tick();
    }
  }

  /// The smoke within a box, and its centre.
  [[nodiscard]] std::pair<double, glm::dvec3> smoke(const CellBox& box) const {
    double mass = 0;
    glm::dvec3 moment(0);
    box.for_each([&](int x, int y, int z) {
      const double amount = solver.grid().at({x, y, z}).smoke;
      mass += amount;
      moment += glm::dvec3(x, y, z) * amount;
    });
    return {mass, moment / mass};
  }
  [[nodiscard]] std::pair<double, glm::dvec3> smoke() const {
    return smoke(solver.grid().gas_box());
  }

  GasSolver solver;
  int ticks = 0;
};

inline GasStamp ball_of(const glm::vec3& matter, const glm::vec3& centre, float radius) {
  return {.shape = {.centre = centre, .half = glm::vec3(radius)}, .matter = matter};
}

inline GasObstacle block_at(const glm::vec3& centre, const glm::vec3& half) {
  return {{.kind = GasShape::Kind::box, .centre = centre, .half = half}};
}

}  // namespace pfx
