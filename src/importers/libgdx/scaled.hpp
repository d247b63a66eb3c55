// libGDX's ranged and scaled values.
#pragma once

#include "importers/curves.hpp"
#include "importers/syntax/value.hpp"

namespace pfx::importers {

/// A value is low + (high - low) * s, or low + high * s if it is relative, where low and high are
/// separate draws and s follows a curve. An inactive one is 0.
struct Scaled {
  Value field;
  bool active = false;
  Span low;
  Span high;
  bool relative = false;
  bool independent = false;  ///< drawn for each particle, rather than once a cycle
  Track<double> scaling{1};
  bool has_timeline = false;  ///< several keys, even if level: libGDX then updates it each frame

  /// With both draws at play, the uniform range of the same mean and variance. Its ends are those
  /// of one draw, so they may be in either order.
  [[nodiscard]] Span at(double s) const;

  /// Over a particle's life. Warns if the draws cannot be kept apart.
  [[nodiscard]] NumberTrack over_life() const;

  /// Over an emitter's cycle. Warns if it is drawn once a cycle, and gives the mean instead.
  [[nodiscard]] NumberTrack over_cycle() const;
};

bool is_active(const Value& section);

/// lowMin to lowMax, or 0 if the section is inactive.
Span read_low(const Value& section);

Scaled read_scaled(const Value& section);

/// NAMECount, then NAME0, NAME1...
std::vector<double> read_series(const Value& section, const std::string& name);

}  // namespace pfx::importers
