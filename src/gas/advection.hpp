// Advection: each cell takes what the flow brings to it.
#pragma once

#include "gas/solids.hpp"

namespace pfx {

/// Moves everything in `from` along its flow for `dt` seconds, into `to`, of the same size.
/// No component of a velocity may pass `speed`. Leaves `expansion` at 0.
void advect(const GasGrid& from, GasGrid& to, const GasSolids& solids, float dt, float speed,
            int jobs);

/// The largest component of the velocities of a row of cells.
float fastest_in(const GasCell* row, int count);

/// Two sets of texture coordinates that move with the gas, as offsets from where they now are.
struct alignas(32) GasShifts {
  glm::vec3 first{0};
  float unused = 0;
  glm::vec3 second{0};
  float unused_too = 0;
};

/// At every second cell.
struct ShiftGrid {
  static constexpr int kStep = 2;

  ShiftGrid() = default;
  explicit ShiftGrid(const CellLayout& gas)
      : layout((gas.size + 1) / kStep, 1, gas.axes() == 2), cells(layout.count) {}

  CellLayout layout;
  std::vector<GasShifts> cells;
};

void advect_shifts(const GasGrid& flow, const ShiftGrid& from, ShiftGrid& to, float dt, int jobs);

}  // namespace pfx
