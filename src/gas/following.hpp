// Which tiles a step needs: those that hold gas or may get some, and enough air round them for the
// gas to push aside. Beyond them the pressure is that of the open air.
#pragma once

#include "gas/cells.hpp"
#include "gas/input.hpp"
#include "gas/views.hpp"

namespace pfx {

/// With a box, cell 0 is the second of its tile, so that a floor needs no tiles of its own.
TileCut cut_for(const GasSettings& settings);

/// The box; or without one, all but what is below a floor.
CellBox room_for(const GasSettings& settings);

/// What a step needs.
struct GasNeeds {
  TileWishes wishes;
  CellBox room;    ///< as in GasGrid; it only grows
  CellBox roamed;  ///< round all that was wished for, before the room set a limit
};

class GasFollower {
 public:
  /// Gas is dropped far outside the views, unless a source has been near.
  GasFollower(const GasSettings& settings, GasViews views);

  /// Takes note of a tick's sources.
  void begin_tick(const GasInput& input);

  /// For a step of `dt` from this grid. `more` are boxes in which gas will appear. A step that is
  /// only looked at needs no air.
  [[nodiscard]] GasNeeds needs(const GasGrid& grid, const GasInput& input,
                               const std::vector<CellBox>& more, float dt, bool with_air) const;

 private:
  void add_whirl(const GasWhirl& whirl, const GasGrid& grid, int halo,
                 std::vector<CellBox>& air) const;

  TileCut cut_;
  CellBox widest_;
  GasViews views_;
  int side_;             ///< the box's longest
  float fan_speed_ = 0;  ///< of the fastest source so far that only blows
};

}  // namespace pfx
