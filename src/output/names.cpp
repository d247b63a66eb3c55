#include "output/names.hpp"

#include <fmt/core.h>

#include <array>

#include "base/text.hpp"

namespace pfx {
namespace {

constexpr std::string_view kNameToken = "{name}";
constexpr std::string_view kVariantToken = "{variant}";

}  // namespace

std::string_view alpha_mode_word(AlphaMode alpha) {
  return std::array{"straight", "premultiplied", "split"}.at(static_cast<size_t>(alpha));
}

std::string_view color_space_word(ColorSpace space) {
  return space == ColorSpace::srgb ? "srgb" : "linear";
}

bool names_variants(std::string_view output) {
  return output.find(kVariantToken) != std::string_view::npos;
}

std::string expand_name(std::string_view text, const OutputName& name, bool has_variant) {
  const size_t dropped = has_variant && !name.variant.empty() ? name.variant.size() + 1 : 0;
  std::string result;
  while (!text.empty()) {
    if (text.starts_with(kNameToken)) {
      result.append(name.whole, 0, name.whole.size() - dropped);
      text.remove_prefix(kNameToken.size());
    } else if (text.starts_with(kVariantToken)) {
      result += name.variant.empty() ? kBaseVariant : name.variant;
      text.remove_prefix(kVariantToken.size());
    } else {
      result += text.front();
      text.remove_prefix(1);
    }
  }
  return result;
}

std::string frame_list(const std::vector<int>& frames) {
  std::vector<std::string> runs;
  for (size_t first = 0, last = 0; first < frames.size(); first = ++last) {
    while (last + 1 < frames.size() && frames[last + 1] == frames[last] + 1) {
      ++last;
    }
    runs.push_back(first == last ? std::to_string(frames[first])
                                 : fmt::format("{}-{}", frames[first], frames[last]));
  }
  return join(runs, ",");
}

}  // namespace pfx
