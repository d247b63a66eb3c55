// A gas as rays meet it. None of this folder needs GL.
#pragma once

#include <memory>
#include <span>

#include "base/simd.hpp"
#include "gas/lattice.hpp"
#include "render/volumes/fire_ramp.hpp"
#include "sim/snapshot.hpp"

namespace pfx {

/// A value for each cell, not set at first: threads do that, as they come to it.
template <class T>
using CellArray = std::unique_ptr<T[]>;

template <class T>
CellArray<T> cell_array(const CellLayout& layout) {
  return std::make_unique_for_overwrite<T[]>(layout.count);
}

/// It covers only the part of the box that has gas, with a margin. A plane is one cell deep, and
/// its optical depths are those of going right through.
struct Medium {
  /// Cubic interpolation reads two cells each way, and the gas shows up to two cells out.
  static constexpr int kMargin = 4;
  /// Space is skipped in cubes of this many cells a side.
  static constexpr int kBlock = 4;

  /// With cells that are `coarser` times as wide as the volume's.
  Medium(const VolumeState& volume, int coarser, int jobs);

  [[nodiscard]] bool is_flat() const { return layout.axes() == 2; }
  [[nodiscard]] const Volume& spec() const { return *state.spec; }
  /// In cells.
  [[nodiscard]] int longest_side() const;

  /// The part of a row of cells that rays may read. Its ends are multiples of kLanes.
  struct Row {
    glm::ivec3 start;
    int index;  ///< of its first cell
    int count;
  };
  [[nodiscard]] Row row(int y, int z) const {
    const glm::ivec2 span = spans[y * layout.size.z + z];
    return {{span.x, y, z}, layout.at(span.x, y, z), span.y - span.x};
  }
  /// Calls fill(row, values), on several threads. All other cells get 0.
  void fill(glm::vec4* cells, int jobs,
            const std::function<void(const Row&, std::span<glm::vec4>)>& fill) const;

  VolumeState state;
  CellLayout layout;     ///< a multiple of kLanes wide
  glm::ivec3 corner{0};  ///< the box's cell that is cell 0 here
  /// All of it; but where the gas wraps round, its margin holds more of the same, and only this
  /// part is drawn.
  CellBox own;
  Transform to_world;
  FireRamp ramp;
  float flame_depth = 0;  ///< the optical depth of a cell of full flame, to its own light
  glm::vec3 color{0};     ///< of its smoke, linear
  float reddening = 0;    ///< how much more of a fire's blue its smoke takes than of the red
  bool has_smoke = false;
  bool has_fire = false;

  CellArray<glm::vec2> matter;  ///< the smoke's optical depth a cell, and the heat that shows
  /// Null, or how far from each cell the matter is read, and then how blue its flame is.
  CellArray<glm::vec4> offsets;
  CellArray<glm::vec4> colors;  ///< linear; null if all its smoke has the volume's
  /// What rays take the mean of: the light that smoke gives back, or a plane's vector.
  CellArray<glm::vec4> shade;

  /// For a step from each cell: 0 if nothing shows, 1 if a sample in every second will do, and
  /// otherwise one more than the samples that it takes.
  std::vector<uint8_t> samples;
  std::vector<glm::ivec2> spans;
  CellLayout blocks;
  std::vector<uint8_t> gaps;  ///< for each block, how many away the nearest with samples is
};

}  // namespace pfx
