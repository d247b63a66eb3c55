// Images made ready for filtering: floats, premultiplied, so that no colour hides under alpha 0.
#pragma once

#include "image/color.hpp"
#include "scene/values.hpp"

namespace pfx {

using Texels = Image<float>;

enum class TexelAlpha { premultiply, ignore };

/// A colour premultiplied in a space.
glm::vec4 premultiplied(const Color& color, ColorSpace space);

/// Part of an image in a space. ColorSpace::srgb keeps the stored numbers.
Texels to_texels(const Image16& image, const Rect& area, ColorSpace space,
                 TexelAlpha alpha = TexelAlpha::premultiply);

/// Each new texel is the mean of the area that it covers, so the total light is kept.
Texels shrunk(const Texels& source, Size size);

/// The least that can hold an image's premultiplied texels. Fewer channels are faster to sample.
enum class Channels {
  none,   ///< solid white
  alpha,  ///< white wherever it shows
  grey,
  color,
};

Channels channels_of(const Image16& image);

}  // namespace pfx
