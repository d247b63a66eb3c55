// A volume's sources as the solver's stamps.
#pragma once

#include "sim/shape.hpp"
#include "sim/snapshot.hpp"
#include "sim/volumes/box.hpp"

namespace pfx {

/// An emitter's particles at the end of a tick, and at its start if those are known.
struct FedParticles {
  const Particles& now;
  const Particles* before;
};

class BoundSource {
 public:
  /// Throws an input Error if its shape has nothing to give from.
  BoundSource(const VolumeBox& box, const VolumeSource& spec);

  /// The index of the emitter whose particles it needs, or -1.
  [[nodiscard]] int emitter() const { return emitter_; }
  /// When it first comes on, unless it is warmed up, and when it is last on.
  [[nodiscard]] double start() const;
  [[nodiscard]] double end() const;

  /// For the tick that ends at this time. `particles` is only called if need be.
  void add_stamps(double time, const std::function<FedParticles(size_t emitter)>& particles,
                  std::vector<GasStamp>& stamps) const;

 private:
  /// All but the place and motion; nothing if it is off.
  [[nodiscard]] std::optional<GasStamp> values_at(double time) const;
  /// Of a shape or an object, in cells: where it is, and how it moved just before.
  [[nodiscard]] Transform place_at(double time) const;
  [[nodiscard]] MovingFrame motion_before(double time) const;
  /// Completes a stamp, for a shape in these axes that moves at this velocity, in cells.
  [[nodiscard]] GasStamp placed(GasStamp stamp, const GasShape& shape, const glm::dmat3& axes,
                                const Vec3& motion) const;
  /// What a shape or an object is at one time.
  [[nodiscard]] std::vector<GasStamp> stamps_at(const GasStamp& values, double time) const;
  [[nodiscard]] std::vector<GasShape> shapes_of_shape(double time) const;
  [[nodiscard]] std::vector<GasShape> shapes_of_object(double time) const;
  /// The straight pieces into which a tick must be cut, for these to fill all that they sweep.
  [[nodiscard]] int pieces_for(const std::vector<GasStamp>& stamps, double from, double to) const;
  void add_particles(const GasStamp& values, double time, const FedParticles& particles,
                     std::vector<GasStamp>& stamps) const;
  /// In cells.
  [[nodiscard]] double radius() const;

  const VolumeBox* box_;
  const VolumeSource* spec_;
  int object_ = -1;
  int emitter_ = -1;
  std::optional<ShapeSampler> sampler_;  ///< for a shape that is not solid
};

}  // namespace pfx
