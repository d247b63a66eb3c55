// The words by which files and metadata name things.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "output/sink.hpp"

namespace pfx {

std::string_view alpha_mode_word(AlphaMode alpha);
std::string_view color_space_word(ColorSpace space);

/// What a scene itself is called, among its variants.
constexpr std::string_view kBaseVariant = "base";

bool names_variants(std::string_view output);

/// A part of an output's name with every `{name}` and `{variant}` replaced. Where the output has
/// both, `{name}` is the scene's alone.
std::string expand_name(std::string_view text, const OutputName& name, bool has_variant);

/// Ascending frame numbers as --frames takes them: "3,10-12".
std::string frame_list(const std::vector<int>& frames);

}  // namespace pfx
