// A gas as rays meet it. None of this folder but volume_pass needs GL.
#pragma once

#include "gas/detail.hpp"
#include "render/volumes/fire_ramp.hpp"
#include "sim/snapshot.hpp"

namespace pfx {

/// exp(-depth), for a depth of 0 or more, to within 0.0005; without a branch or a call.
inline float attenuation(float depth) {
  const float x = std::min(depth, 40.0F) / 8;
  float value = 1 / (1 + x * (1 + x * (0.5F + x * (1 / 6.0F))));
  value *= value;
  value *= value;
  return value * value;
}

/// It covers only the part of the box that has gas, with a margin. A plane is one cell deep, and
/// its optical depths are those of going right through.
struct Medium {
  /// Cubic interpolation reads two cells each way, and the gas shows up to two cells out.
  static constexpr int kMargin = 4;
  /// Space is skipped in cubes of this many cells a side.
  static constexpr int kBlock = 2;

  Medium(const VolumeState& volume, int jobs);

  [[nodiscard]] bool is_flat() const { return layout.axes() == 2; }

  const VolumeState* state;
  CellLayout layout;
  glm::ivec3 corner{0};  ///< the box's cell that is cell 0 here
  /// All of it; but where the gas wraps round, its margin holds more of the same, and only this
  /// part is drawn.
  CellBox own;
  Transform to_world;
  FireRamp ramp;
  float flame_depth = 0;  ///< the optical depth of a cell of full flame, to its own light
  bool has_smoke = false;
  bool has_fire = false;

  std::vector<glm::vec2> matter;  ///< the smoke's optical depth a cell, and the heat
  std::vector<glm::vec3> colors;  ///< linear; empty if all its smoke has the volume's
  CellLayout blocks;
  std::vector<uint8_t> samples;  ///< that a ray takes for each step in a block; 0 if nothing shows
  std::optional<GasDetail> detail;
  /// What rays take the mean of: the light that smoke gives back, or a plane's vector. It has one
  /// cell to spare at its end.
  std::vector<glm::vec3> shade;
};

}  // namespace pfx
