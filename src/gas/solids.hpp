// The cells that obstacles and the floor close.
#pragma once

#include <optional>

#include "gas/cells.hpp"
#include "gas/input.hpp"

namespace pfx {

/// Gas that was in a cell when an obstacle closed it.
struct DisplacedGas {
  glm::ivec3 cell;
  glm::vec4 load;
};

/// Into the nearest open cell, where the way that the obstacle goes counts as four times as near.
void put_aside(const DisplacedGas& gas, GasGrid& grid);

class GasSolids {
 public:
  explicit GasSolids(const GasSettings& settings);

  /// Says whether they have changed.
  bool update(const GasInput& input);

  /// An obstacle or a wall, where it meets a tile.
  struct Touch {
    size_t number;  ///< walls count on from the obstacles
    CellBox part;
    glm::ivec3 laps;
  };

  /// For each tile of a step.
  struct Plan {
    std::vector<bool> is_known;  ///< it has the closed cells that it had
    std::vector<std::vector<Touch>> touches;
  };

  /// With `are_same`, the closed cells of `before` are still right.
  [[nodiscard]] Plan plan(const GasGrid& before, bool are_same, const TileSet& tiles) const;
  /// Closes the cells of a tile that has just been carried from `before`, and returns the gas that
  /// was in them.
  std::vector<DisplacedGas> close(const Plan& plan, const GasGrid& before, GasGrid& grid,
                                  int tile) const;

  /// The sides of the box through which no gas can leave, as in GasFrame.
  [[nodiscard]] uint32_t closed_sides() const { return closed_sides_; }

 private:
  [[nodiscard]] CellBox cells_of(size_t number, const CellBox& limit) const;
  /// Its velocity, if it closes the cell.
  [[nodiscard]] std::optional<glm::vec3> closes(size_t number, const glm::vec3& cell) const;
  [[nodiscard]] std::vector<std::vector<Touch>> touches(const TileSet& tiles,
                                                        const std::vector<bool>& is_known) const;
  [[nodiscard]] uint32_t find_closed_sides() const;

  GasSettings settings_;
  bool is_known_ = false;
  std::vector<GasObstacle> obstacles_;
  std::vector<GasWall> walls_;
  uint32_t closed_sides_ = 0;
};

}  // namespace pfx
