// What the solver holds for each cell. Each kind is one vector register wide, so that a single
// interpolation moves all of it.
#pragma once

#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

#include "gas/tiles.hpp"

namespace pfx {

/// In cells. No gas goes farther in a step.
constexpr int kFarthestWay = 16;

/// Of the grid on which motion is solved.
struct alignas(32) GasCell {
  glm::vec3 velocity{0};
  float open = 1;  ///< 0 in an obstacle, whose velocity the cell then holds
  float smoke = 0;
  float heat = 0;
  float fuel = 0;
  float charge = 0;  ///< the fuel, times how much it swells the gas as it burns

  [[nodiscard]] bool has_gas() const { return smoke + heat + fuel > 0; }
  [[nodiscard]] glm::vec3 matter() const { return {smoke, heat, fuel}; }
  void set_matter(const glm::vec3& matter) {
    smoke = matter.x;
    heat = matter.y;
    fuel = matter.z;
  }
  /// The matter and the charge.
  [[nodiscard]] glm::vec4 load() const { return {smoke, heat, fuel, charge}; }
  void set_load(const glm::vec4& load) {
    set_matter(load);
    charge = load.w;
  }
};

/// Two sets of texture coordinates that move with the gas, as offsets from where they now are.
struct alignas(32) GasShifts {
  glm::vec3 first{0};
  float unused = 0;
  glm::vec3 second{0};
  float unused_too = 0;
};

/// What a step of the motion tells the finer grid.
struct alignas(32) GasGuide {
  glm::vec3 way{0};  ///< to where the cell's gas came from
  float swirl = 0;   ///< how fast the flow deforms it, a second; above 0 if there is gas
  glm::vec3 unused{0};
  float patch = 0;  ///< the noise that makes it cool unevenly
};

/// Of the grid that is drawn, if that is finer or has colour.
struct alignas(32) FineCell {
  glm::vec3 amounts{0};  ///< smoke, heat and fuel
  float dyed = 0;        ///< how much smoke the next two have been added up for
  glm::vec3 dye{0};      ///< linear
  float age = 0;

  [[nodiscard]] glm::vec3 matter() const { return amounts; }
  [[nodiscard]] bool has_gas() const { return amounts.x + amounts.y + amounts.z > 0; }
};

using FineGrid = TiledCells<FineCell>;

/// A number for each cell, after one tile that stands for all that do not exist.
class CellNumbers {
 public:
  /// Leaves the tiles that exist as they happen to be.
  void reset(const TileSet& tiles, float outside = 0) {
    each_ = tiles.cut().cells();
    // A row is also read one cell on.
    FineGrid::make_room(values_, tiles.cell_count() + each_ + 1);
    std::fill_n(values_.begin(), each_, outside);
  }

  float* tile(int number) { return &values_[static_cast<size_t>(number + 1) * each_]; }
  [[nodiscard]] const float* tile(int number) const {
    return &values_[static_cast<size_t>(number + 1) * each_];
  }

 private:
  std::vector<float> values_;
  int each_ = 0;
};

struct GasGrid : TiledCells<GasCell> {
  /// What is known of a tile.
  struct Facts {
    CellBox thick;       ///< round the gas that is more than a trace
    glm::vec3 least{0};  ///< of each component of its velocities
    glm::vec3 most{0};
    bool has_solids = false;

    /// Round where a box of its cells may come to in a step.
    [[nodiscard]] CellBox swept(const CellBox& box, float dt) const {
      const auto cells = [&](const glm::vec3& speed) {
        return glm::ivec3(glm::clamp(speed * dt, 0.0F, float{kFarthestWay}));
      };
      return box.empty() ? box : CellBox{box.low - cells(-least), box.high + cells(most)};
    }
  };

  GasCell air;            ///< outside the tiles
  CellBox room;           ///< gas that leaves it is gone
  CellNumbers expansion;  ///< the divergence that the flow is to have
  std::vector<Facts> facts;
  std::vector<GasShifts> shifts;  ///< if they are needed
  GasShifts air_shifts;

  /// Anywhere.
  [[nodiscard]] const GasCell& at(const glm::ivec3& cell) const {
    const ptrdiff_t index = tiles.index_of(cell);
    return index == TileSet::kNone ? air : cells[index];
  }
};

}  // namespace pfx
