// The words by which files and metadata name things.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "output/sink.hpp"

namespace pfx {

std::string_view alpha_mode_word(AlphaMode alpha);
std::string_view color_space_word(ColorSpace space);

/// The text with every `{name}` replaced.
std::string expand_name(std::string_view text, std::string_view name);

/// Ascending frame numbers as --frames takes them: "3,10-12".
std::string frame_list(const std::vector<int>& frames);

}  // namespace pfx
