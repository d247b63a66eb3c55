// All that the renderer learns from the simulation: plain data of one time, in world space.
#pragma once

#include <algorithm>
#include <glm/mat3x3.hpp>

#include "world/pose.hpp"
#include "world/transform.hpp"

namespace pfx {

struct TrailPoint {
  glm::vec3 position;
  float width;
  glm::vec4 color;  ///< sRGB, straight alpha
  float intensity;
  float along;  ///< 0 at the head, 1 at the tail; a little past those on a shaped end
};

/// A run of at least two trail points, from the head to the tail. Neighbours may coincide.
struct Ribbon {
  uint64_t id;  ///< its particle's, which may have died
  uint32_t first;
  uint32_t count;
  glm::vec2 scroll{0};       ///< how far its texture has slid, in tiles
  glm::vec2 noise_shift{0};  ///< for `dissolve`
};

/// An emitter's living particles in birth order, one array an attribute. Every number is finite.
struct Particles {
  std::vector<uint64_t> id;  ///< stable over a particle's life, and ascending
  std::vector<glm::vec3> position;
  std::vector<glm::vec3> velocity;
  std::vector<glm::vec2> size;   ///< width and height, not negative, before any `stretch`
  std::vector<float> rotation;   ///< degrees
  std::vector<glm::vec4> color;  ///< sRGB, straight alpha, 0 to 1
  std::vector<float> intensity;
  std::vector<float> age;  ///< seconds
  std::vector<float> life;

  // Empty unless the emitter uses the feature.
  /// The flipbook's cell, in [0, frames). With `crossfade`, the fraction is the share of the next
  /// cell, which wraps round; without, there is no fraction.
  std::vector<float> frame;
  std::vector<uint16_t> texture;    ///< which of several textures
  std::vector<glm::vec3> dissolve;  ///< the amount, then the shift of the noise in u and v
  std::vector<glm::vec3> axis;      ///< the unit vector that a mesh turns about
  std::vector<glm::vec3> heading;  ///< the velocity, or the last one of a particle that has stopped
  /// Instead of `orientation`: a plane as it lay at birth, or how far a mesh's space has turned
  /// since.
  std::vector<glm::mat3> bases;
  std::vector<glm::mat3> turns;  ///< from `rotation_3d` and `spin_3d`
  std::vector<float> scales;     ///< the emitter's at each birth, if they may differ
  std::vector<float> mottle;     ///< of a liquid: a random number, from which its crust is made
  std::vector<TrailPoint> trail_points;
  /// For each trail point, unless the ribbon faces the camera: from there to the texture's top
  /// edge.
  std::vector<glm::vec3> trail_sides;
  std::vector<float> trail_dissolve;        ///< the amount at each trail point
  std::vector<glm::vec3> trail_velocities;  ///< of a chain's particles, at each trail point
  std::vector<Ribbon> ribbons;

  glm::mat3 orientation{1};  ///< the emitter's, for `billboard: plane`
  float scale = 1;           ///< the emitter's, or the mean of `scales`; `softness` still needs it

  [[nodiscard]] size_t count() const { return id.size(); }
  [[nodiscard]] const glm::vec3& heading_of(size_t i) const {
    return heading.empty() ? velocity[i] : heading[i];
  }
  [[nodiscard]] const glm::mat3& plane_of(size_t i) const {
    return bases.empty() ? orientation : bases[i];
  }

  /// Calls visit with a pointer to each member that has one value for each particle, or none.
  template <class Visit>
  static void for_columns(Visit visit) {
    using P = Particles;
    const auto each = [&](auto... members) { (visit(members), ...); };
    each(&P::id, &P::position, &P::velocity, &P::size, &P::rotation, &P::color, &P::intensity,
         &P::age, &P::life, &P::frame, &P::texture, &P::dissolve, &P::axis, &P::heading, &P::bases,
         &P::turns, &P::scales, &P::mottle);
  }

  /// What the hash covers. Ids are left out: they go on counting in a loop, whose periods must hash
  /// alike. Even an empty array changes a hash, so visit a new one only if it is filled.
  template <class Visit>
  void for_hashed(Visit visit) const {
    visit(position, velocity, size, rotation, color, intensity, age, life, frame, texture, dissolve,
          axis, trail_points);
    if (!trail_sides.empty()) {
      visit(trail_sides);
    }
    if (!turns.empty()) {
      visit(turns);
    }
  }
};

inline std::optional<size_t> find_particle(const Particles& particles, uint64_t id) {
  const auto found = std::ranges::lower_bound(particles.id, id);
  if (found == particles.id.end() || *found != id) {
    return std::nullopt;
  }
  return found - particles.id.begin();
}

struct GasFrame;

struct VolumeState {
  const Volume* spec = nullptr;
  double time = 0;                      ///< for its keyframes
  Transform frame;                      ///< from the volume to the world
  Transform grid;                       ///< from cells to the volume
  std::shared_ptr<const GasFrame> gas;  ///< null, like the grid, if it was not asked for
  float flows_for = HUGE_VALF;          ///< the seconds until it stands still, as a last file does
  const void* placement = nullptr;      ///< the same for all its copies in a tiled picture

  [[nodiscard]] Transform to_world() const { return frame * grid; }
};

struct Snapshot {
  double time = 0;
  Pose pose;                        ///< its lights include those that particles carry
  std::vector<Particles> emitters;  ///< one for each of World::emitters()
  std::vector<VolumeState> volumes;
};

/// A fingerprint of the particles and the gas, the same on every compiler and CPU.
uint64_t hash_particles(const Snapshot& snapshot);

}  // namespace pfx
