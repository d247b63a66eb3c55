// A gas at one time, as it is drawn, cached and exported.
#pragma once

#include <array>
#include <cstdint>
#include <glm/mat3x3.hpp>
#include <glm/vec4.hpp>
#include <memory>
#include <optional>
#include <string>

#include "gas/grid.hpp"

namespace pfx {

/// Three numbers at each point of a lattice, in 16 bits. Outside it they are 0.
struct GasField {
  static constexpr float kLargestStored = 32767;

  glm::vec3 corner{0};  ///< where its first point is, in cells
  float step = 1;       ///< the cells between points
  glm::ivec3 size{0};
  glm::vec3 unit{0};  ///< what a stored 1 stands for
  std::vector<std::array<int16_t, 3>> values;

  /// From row(y, z, out), which gives size.x points. It is called twice for each row.
  using Row = std::function<void(int y, int z, glm::vec3* out)>;
  static GasField of(const glm::vec3& corner, float step, const glm::ivec3& size, int jobs,
                     const Row& row);
  /// With a point for each cell; empty if there are no values.
  static GasField of(const glm::ivec3& corner, const CellLayout& layout,
                     const std::vector<glm::vec3>& values, int jobs);

  [[nodiscard]] glm::vec3 point(int x, int y, int z) const {
    const auto& value = values[x + size.x * (z + static_cast<size_t>(size.z) * y)];
    return glm::vec3(value[0], value[1], value[2]) * unit;
  }
  /// Interpolated at a place in cells, and held beyond the outermost points.
  [[nodiscard]] glm::vec3 at(const glm::vec3& place) const;
  /// By Catmull-Rom, within the range of the eight points round the place, since a linear sample
  /// would dim a fire. The place is counted in points, from the first.
  [[nodiscard]] glm::vec3 sharply_at(const glm::vec3& place) const;
};

struct GasFrame {
  /// A side's bit is 1 << (2 * axis + 1) at the high end, and half that at the low end.
  static constexpr uint32_t kAllSides = 63;

  struct Facts {
    glm::dvec3 sums{0};      ///< of smoke, heat and fuel over all cells
    glm::dmat3 turn{1};      ///< of a file's cells
    double wisp_time = 0;    ///< in patterns of their noise,
    double wisp_period = 0;  ///< and how many a loop has
    glm::ivec3 cells{0};     ///< of the whole box
    uint32_t closed_sides = 0;
    float detail_phase = 0;  ///< in turns; the first shifts start afresh at each half
    /// Only from a file, which has its own place and scale: the units that a cell is wide, and
    /// where the middle of the box is.
    float cell_size = 0;
    glm::vec3 middle{0};
    uint32_t has_box = 1;  ///< 0 if `cells` only surrounds this frame's gas
    /// The box only gives a scale and a place, and gas may lie outside it.
    uint32_t is_endless = 0;
    uint32_t wraps = 0;  ///< 1 if the sides along X are joined, plus 2 for Y
    CellBox roamed;      ///< the solver's cells that have had a bearing on it, so far
  } facts;

  GasField matter;                 ///< smoke, heat and fuel, around all that there is
  GasField velocity;               ///< in cells a second
  std::array<GasField, 2> shifts;  ///< with detail; the second is half a life older
  /// If the smoke has a colour or an age, at the same points as the matter: that colour, linear;
  /// and its age in seconds, then 1 where both are known. A frame to be drawn has only the colour,
  /// with what the age does to it.
  GasField dye;
  GasField age;

  /// The colour times the smoke, and the smoke, at a place that is counted from their first point.
  [[nodiscard]] glm::vec4 dyed_smoke_at(const glm::vec3& place) const;
  [[nodiscard]] CellBox box() const {
    return {glm::ivec3(matter.corner), glm::ivec3(matter.corner) + matter.size};
  }
};

/// The same gas, moving so many times as fast.
std::shared_ptr<const GasFrame> sped_up(std::shared_ptr<const GasFrame> gas, double pace);

constexpr size_t kMaxGasBytes = size_t{16} << 30;

/// The bytes end with a hash of themselves and the key.
std::string encode_gas(const GasFrame& frame, uint64_t key = 0);
/// Nothing if the bytes are cut short or damaged, or were made for another key.
std::optional<GasFrame> decode_gas(std::string_view bytes, uint64_t key = 0);

uint64_t hash_gas(const GasFrame& frame, uint64_t seed);

}  // namespace pfx
