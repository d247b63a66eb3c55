// Text as an image. HarfBuzz chooses and places the glyphs, and FreeType fills them.
#pragma once

#include <glm/vec4.hpp>
#include <string>

#include "image/image.hpp"

namespace pfx {

enum class Align { center, left, right };

struct Lettering {
  std::string text;     ///< UTF-8; a line feed starts a new line
  int resolution = 96;  ///< the font's size, in pixels
  double outline = 0;   ///< as a share of that
  glm::dvec4 color{1};
  glm::dvec4 outline_color{0, 0, 0, 1};
  Align align = Align::center;
};

/// The bytes of DejaVu Sans Bold.
std::string_view usual_font();

/// The middle of the lines is the middle of the image. `font` is the bytes of a font file. Throws
/// an input Error.
Image16 draw_lettering(const Lettering& lettering, std::string_view font, int longest_side);

}  // namespace pfx
