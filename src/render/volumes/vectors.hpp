// What the planes show of a gas. Each sets the shade to a vector in view space.
#pragma once

#include "render/view.hpp"
#include "render/volumes/medium.hpp"

namespace pfx {

/// Away from where the gas gets thicker or hotter.
void shade_normals(Medium& medium, const View& view, int jobs);

/// What takes a cell's place in this view to where its gas will be in the next, after `interval`
/// seconds. `next` is the volume's frame by then.
void shade_motion(Medium& medium, const View& view, const View& next_view, const Transform& next,
                  float interval, int jobs);

}  // namespace pfx
