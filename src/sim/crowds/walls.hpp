// Objects as a crowd meets them: near each particle, a few planes. Each plane touches a convex
// piece where that is nearest, so a particle that stays before it cannot pass through at any speed.
#pragma once

#include "sim/collider.hpp"

namespace pfx {

struct Wall {
  glm::vec3 normal;
  float offset;
  glm::vec3 velocity;
  float gap;     ///< from the particle, at the start of the step; negative inside a solid
  bool is_twin;  ///< it faces much as a nearer one does, so it is more of the same surface

  /// At the end of the step.
  [[nodiscard]] float distance(const glm::vec3& point) const {
    return glm::dot(normal, point) - offset;
  }
};

/// The objects that one emitter collides with, during one step.
class Walls {
 public:
  Walls(std::vector<Collider> colliders, double seconds, bool is_flat);

  /// Appends those that may come within `reach` of a point, the nearest first.
  void add_near(const glm::vec3& point, float reach, std::vector<Wall>& walls) const;

  [[nodiscard]] uint64_t hash(uint64_t seed) const;

 private:
  struct Obstacle {
    Collider collider;
    glm::vec3 low;  ///< of a box around it, over the whole step
    glm::vec3 high;
    double travel;  ///< the farthest that a point of it moves, but for a model's own motion
  };

  std::vector<Obstacle> obstacles_;
  double seconds_;
  bool is_flat_;
};

}  // namespace pfx
