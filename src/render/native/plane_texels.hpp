// From what was drawn for a data plane to its texels. Each writes a part of `plane`.
#pragma once

#include "image/image.hpp"
#include "render/native/raster.hpp"

namespace pfx {

/// The fifth channel of `sums` is the strength.
void resolve_sums(const Raster& sums, bool is_mean, const Rect& part, ImageF& plane);

void resolve_look(const Raster& picture, bool is_emission, bool is_linear, const Rect& part,
                  ImageF& plane);

}  // namespace pfx
