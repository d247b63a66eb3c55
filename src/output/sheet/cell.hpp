// One frame while it waits for the others: only the part that shows, and what was seen in it.
#pragma once

#include <array>

#include "output/sheet/options.hpp"
#include "output/sheet/outline.hpp"
#include "output/sink.hpp"

namespace pfx {

struct Cell {
  Rect kept;  ///< of the frame; one pixel if it is blank
  /// Cropped to `kept`. What moves is in cells for each step of the sheet.
  std::vector<Plane> planes;
  uint64_t hash = 0;  ///< of the planes
  bool blank = true;
  std::array<bool, 4> touches{};  ///< left, top, right, bottom
  Findings found;
  Polygon outline;  ///< if the sheet has them
  int reach = 0;    ///< how far the picture moves, in whole pixels

  [[nodiscard]] const Plane& plane(PlaneKind kind) const;
  [[nodiscard]] bool same_pixels(const Cell& other) const;
};

/// `step` is as from step_after().
Cell make_cell(Frame frame, const SequenceInfo& info, double step, const SheetOptions& options);

/// Warns if an animation is blank, is cut by its cells' edges, or ends too soon.
void check_cells(const SequenceInfo& info, std::span<const Cell> cells, const Location& where,
                 Diagnostics& warnings);

}  // namespace pfx
