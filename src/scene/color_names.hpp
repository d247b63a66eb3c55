#pragma once

#include "scene/values.hpp"

namespace pfx {

/// "#rgb", "#rgba", "#rrggbb", "#rrggbbaa" or a CSS name, in any letter case.
std::optional<Color> parse_color(std::string_view text);

std::vector<std::string> color_names();

}  // namespace pfx
