#include "image/channels.hpp"

#include "base/text.hpp"

namespace pfx {
namespace {

constexpr std::string_view kChannelLetters = "rgba";

}  // namespace

std::optional<ChannelSource> parse_channel(std::string_view text) {
  if (const std::optional<double> number = parse_number(text)) {
    return *number >= 0 && *number <= 1
               ? std::optional(ChannelSource{.constant = static_cast<float>(*number)})
               : std::nullopt;
  }
  const std::string lower = lower_case(text);
  const std::vector<std::string_view> terms = split(lower, '-');
  const std::vector<std::string_view> parts = split(trim(terms.back()), '.');
  const bool is_inverted = terms.size() == 2 && trim(terms[0]) == "1";
  const PlaneKind plane = find_plane(parts[0]);
  if ((terms.size() > 1 && !is_inverted) || plane == nullptr || parts.size() != 2 ||
      parts[1].size() != 1 || kChannelLetters.find(parts[1]) == std::string_view::npos) {
    return std::nullopt;
  }
  return ChannelSource{plane, static_cast<int>(kChannelLetters.find(parts[1])), is_inverted};
}

std::vector<std::string> channel_names() {
  std::vector<std::string> names;
  for (const PlaneKind plane : all_planes()) {
    for (const char letter : kChannelLetters) {
      names.push_back(std::string(plane->name) + '.' + letter);
    }
  }
  return names;
}

}  // namespace pfx
