// Which glyphs a line of text has, and where, in any script and either direction.
#pragma once

#include <glm/vec2.hpp>
#include <string_view>
#include <vector>

namespace pfx {

/// Lengths are in 64ths of a pixel, with Y up.
struct SetLine {
  struct Glyph {
    unsigned index;
    glm::ivec2 place;
  };

  std::vector<Glyph> glyphs;
  int width = 0;
};

/// Throws an input Error if `font` is no font, or lacks a letter.
SetLine set_line(std::string_view line, std::string_view font, int pixels);

}  // namespace pfx
