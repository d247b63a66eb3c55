#pragma once

#include "sim/collider.hpp"
#include "sim/program.hpp"

namespace pfx {

/// A particle of a batch has hit something. Resting and sliding are no hits.
struct Impact {
  size_t particle;
  int number;  ///< among its impacts in this step
  double time;
  glm::vec3 position;
  glm::vec3 velocity;  ///< as it leaves; as it came if it dies or sticks
};

std::vector<Collider> pose_colliders(const Program& program, const Step& step);

/// Corrects a batch that has been advanced as if there were no objects, and its Pool::motion.
void collide(const Program& program, const std::vector<Collider>& colliders, const Step& step,
             Batch& batch, std::vector<Impact>& impacts);

}  // namespace pfx
