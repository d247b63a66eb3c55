// Images made ready for filtering: floats, premultiplied, so that no colour hides under alpha 0.
#pragma once

#include <functional>

#include "image/color.hpp"
#include "image/image.hpp"
#include "scene/values.hpp"

namespace pfx {

enum class TexelAlpha { premultiply, ignore };

/// A colour premultiplied in a space.
glm::vec4 premultiplied(const Color& color, ColorSpace space);

/// A copy of an image. Each texel of a reduced one is the mean of the area that it covers in its
/// parent, so the total light is kept.
struct TexelCopy {
  Size size;
  int parent = -1;  ///< an earlier copy, no smaller; only the first has none
};

using TexelRowSink = std::function<void(size_t copy, int y, std::span<const RgbaF> row)>;

/// Hands over the rows of part of an image and of its copies, each from the top, and holds no more
/// than a row of each. ColorSpace::srgb keeps the stored numbers.
void for_each_texel_row(const Image16& image, const Rect& area, ColorSpace space, TexelAlpha alpha,
                        std::span<const TexelCopy> copies, const TexelRowSink& sink);

/// The least that can hold an image's premultiplied texels. Fewer channels are faster to sample.
enum class Channels {
  none,   ///< solid white
  alpha,  ///< white wherever it shows
  grey,
  color,
};

Channels channels_of(const Image16& image);

}  // namespace pfx
