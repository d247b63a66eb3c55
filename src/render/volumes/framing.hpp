// How much of a gas a view needs, so that a picture costs by its pixels.
#pragma once

#include "render/view.hpp"
#include "render/volumes/medium.hpp"
#include "world/world.hpp"

namespace pfx {

/// How many cells along each axis can be drawn as one, since they are smaller than a pixel. A
/// rough picture only tells where the gas is.
int coarsening_for(const VolumeState& volume, const View& view, bool is_rough);

/// How many pixels apart the rays can be: gas is seldom as sharp as a supersampled picture.
int ray_spacing(std::span<const Medium* const> media, const View& view, int supersample);

/// Rectangles that hold all the pixels to which particles may be drawn.
std::vector<Rect> particle_areas(const World& world, const Snapshot& snapshot, const View& view);

}  // namespace pfx
