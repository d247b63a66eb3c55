// A picture that wraps round is drawn from copies of each thing, wherever they reach into the
// frame. The copies of a particle follow each other, so all keep its place in the order of drawing.
#pragma once

#include "render/view.hpp"
#include "sim/snapshot.hpp"
#include "world/world.hpp"

namespace pfx {

struct TiledSnapshots {
  Snapshot now;
  Snapshot next;  ///< with the same copies
};

/// `next` is the snapshot one frame later, if there is one.
TiledSnapshots tile_snapshots(const World& world, const FrameScale& framing, const Snapshot& now,
                              const Snapshot* next = nullptr);

}  // namespace pfx
