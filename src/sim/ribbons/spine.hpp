// From the points of any kind of ribbon to what a snapshot holds of it.
#pragma once

#include "sim/program.hpp"
#include "sim/snapshot.hpp"

namespace pfx {

/// In world space, before the curves over the length.
struct SpinePoint {
  glm::vec3 position;
  double along;
  float width;
  glm::vec4 color;
  float intensity;
  float life = 0;         ///< the share that has gone by, for `dissolve`
  glm::vec3 side{0};      ///< of a sweep: from its middle to its tip
  glm::vec3 velocity{0};  ///< of a chain: that of its particles
};

struct Spine {
  uint64_t id;
  uint64_t key;    ///< of its random numbers
  double seconds;  ///< for which its texture has been sliding
  /// From the head. The last may lie past a length of 1, to steer a smooth curve.
  std::vector<SpinePoint> points{};
  double shown = 1;         ///< it is cut off at this length, and its curves are fitted to the rest
  glm::mat3 plane{1};       ///< for `billboard: plane`
  bool is_tapered = false;  ///< to nothing at its tail, whatever its curves
};

/// Smooths, measures, colours and caps the ribbon, and adds it if it has a length.
void add_spine(const Program& program, Spine spine, Particles& out);

/// A stretch of time for which an emitter is on, and when it came on.
struct Spell {
  double from;
  double to;
  double began;
};

/// The parts of a time in which an emitter is on, by its `start` and `duration`; the latest first.
std::vector<Spell> spells_within(const World& world, const Instance<Emitter>& emitter, double from,
                                 double to);

/// The colour and intensity of a ribbon that has no particles, at a share of its life.
SpinePoint own_look(const Program& program, double time, double life);

}  // namespace pfx
