// Images that a studio lays out itself, from the channels of the passes.
#pragma once

#include <array>
#include <optional>

#include "image/planes.hpp"

namespace pfx {

/// A channel of a plane, as that plane's own image stores it; or a constant.
struct ChannelSource {
  PlaneKind plane = nullptr;
  int channel = 0;  ///< 0 to 3 for R to A
  bool is_inverted = false;
  float constant = 0;

  bool operator==(const ChannelSource&) const = default;
};

/// Of `PLANE.r`, `1-PLANE.r` or a number from 0 to 1.
std::optional<ChannelSource> parse_channel(std::string_view text);

/// Every `PLANE.r` that there is.
std::vector<std::string> channel_names();

struct ChannelMix {
  std::string name;
  std::array<ChannelSource, 4> sources;

  bool operator==(const ChannelMix&) const = default;
};

}  // namespace pfx
