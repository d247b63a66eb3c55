// The state of one emitter's particles, one array an attribute, in birth order.
#pragma once

#include <cstdint>
#include <glm/mat3x3.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <vector>

namespace pfx {

/// A slower particle has stopped: the direction of such a velocity is rounding, or soon will be.
inline bool is_moving(const glm::vec3& velocity) {
  return velocity.x * velocity.x + velocity.y * velocity.y + velocity.z * velocity.z > 1e-14F;
}

/// What friction has done to a particle's spin.
struct SpinLoss {
  double pace = 1;     ///< the share that is left
  double seconds = 0;  ///< of turning at the full pace that it has missed
};

/// The dead stay until remove_dead(), so that most ticks move no memory; `death` tells them apart.
struct Pool {
  std::vector<uint64_t> id;
  std::vector<uint64_t> key;  ///< of its random numbers
  std::vector<double> birth;
  std::vector<double> death;  ///< birth + life, or earlier if it is killed
  std::vector<float> life;
  std::vector<glm::vec3> position;  ///< in the emitter's frame with `space: local`
  std::vector<glm::vec3> velocity;

  // Empty unless the emitter needs them.
  std::vector<glm::vec3> motion;  ///< dx/dt, where curves and forces make it differ from velocity
  std::vector<glm::vec4> tint;    ///< from a parent or an image
  std::vector<float> scale;       ///< the emitter's, at birth
  std::vector<float> launch;      ///< the angle of the first velocity, in degrees
  std::vector<float> roll;        ///< by which its local space has turned about Z, in degrees
  std::vector<glm::mat3> orientation;  ///< the emitter's, at birth
  std::vector<glm::vec3> heading;      ///< its last motion, with that of a local space
  std::vector<uint16_t> texture;       ///< which of several
  std::vector<uint16_t> stuck_to;      ///< 1 + the index of a collider, or 0
  std::vector<glm::vec3> path;         ///< the same number of past positions for each particle
  std::vector<SpinLoss> spin;
  std::vector<float> slack;  ///< in a crowd; see Member
  std::vector<float> share;  ///< of a liquid's volume that shows, where a loop fades it

  template <class Visit>
  static void for_columns(Visit visit) {
    using P = Pool;
    visit(&P::id, &P::key, &P::birth, &P::death, &P::life, &P::position, &P::velocity, &P::motion,
          &P::tint, &P::scale, &P::launch, &P::roll, &P::orientation, &P::heading, &P::texture,
          &P::stuck_to, &P::path, &P::spin, &P::slack, &P::share);
  }

  [[nodiscard]] size_t count() const { return id.size(); }
  [[nodiscard]] const glm::vec3& true_velocity(size_t i) const {
    return motion.empty() ? velocity[i] : motion[i];
  }

  [[nodiscard]] bool is_stuck(size_t i) const { return !stuck_to.empty() && stuck_to[i] > 0; }

  /// Appends particles of another pool of the same emitter.
  void append(const Pool& other, size_t begin, size_t end);

  /// Removes those that died at or before the time. Returns the last of their deaths.
  double remove_dead(double time, int jobs);
};

}  // namespace pfx
