// From a target to pixels in memory. Only the area that was drawn to is read.
#pragma once

#include "image/alpha.hpp"
#include "render/target.hpp"

namespace pfx {

Frame read_frame(Target& light, ColorSpace space, const ExportSettings& settings);

/// For a target whose blank colour is 0.
ImageF read_floats(Target& target);

/// For a target that is not with GL: what `resolve` makes of each part that was drawn to.
ImageF resolve_natively(Target& target,
                        const std::function<void(const Raster&, const Rect&, ImageF&)>& resolve);

}  // namespace pfx
