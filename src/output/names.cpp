#include "output/names.hpp"

#include <fmt/core.h>

#include <array>

#include "base/text.hpp"

namespace pfx {

std::string_view alpha_mode_word(AlphaMode alpha) {
  return std::array{"straight", "premultiplied", "split"}.at(static_cast<size_t>(alpha));
}

std::string_view color_space_word(ColorSpace space) {
  return space == ColorSpace::srgb ? "srgb" : "linear";
}

std::string expand_name(std::string_view text, std::string_view name) {
  constexpr std::string_view kToken = "{name}";
  std::string result;
  for (size_t at = text.find(kToken); at != std::string_view::npos; at = text.find(kToken)) {
    result.append(text.substr(0, at)).append(name);
    text.remove_prefix(at + kToken.size());
  }
  return result.append(text);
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
