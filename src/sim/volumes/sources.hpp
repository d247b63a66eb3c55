// A volume's sources as the solver's stamps.
#pragma once

#include "sim/shape.hpp"
#include "sim/snapshot.hpp"
#include "sim/volumes/box.hpp"

namespace pfx {

class BoundSource {
 public:
  /// Throws an input Error if its shape has nothing to give from.
  BoundSource(const VolumeBox& box, const VolumeSource& spec);

  /// The index of the emitter whose particles it needs, or -1.
  [[nodiscard]] int emitter() const { return emitter_; }
  /// When it first comes on, unless it is warmed up, and when it is last on.
  [[nodiscard]] double start() const;
  [[nodiscard]] double end() const;

  /// For the tick that ends at this time. `particles` gives that time's, and is only called if need
  /// be.
  void add_stamps(double time, const std::function<const Particles&(size_t emitter)>& particles,
                  std::vector<GasStamp>& stamps) const;

 private:
  /// All but the place and motion; nothing if it is off.
  [[nodiscard]] std::optional<GasStamp> values_at(double time) const;
  /// Completes a stamp, for a shape in these axes that moves at this velocity, in cells.
  [[nodiscard]] GasStamp placed(GasStamp stamp, const GasShape& shape, const glm::dmat3& axes,
                                const Vec3& motion) const;
  void add_shape(const GasStamp& values, double time, std::vector<GasStamp>& stamps) const;
  void add_object(const GasStamp& values, double time, std::vector<GasStamp>& stamps) const;
  void add_particles(const GasStamp& values, double time, const Particles& particles,
                     std::vector<GasStamp>& stamps) const;
  void add_balls(const GasStamp& values, const std::vector<Vec3>& points, const MovingFrame& frame,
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
