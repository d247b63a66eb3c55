#include "golden/timeline.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "image/compare.hpp"

namespace pfx {
namespace {

constexpr double kMiddleLeeway = 0.1;  ///< in frames
constexpr double kShareLeeway = 0.02;

bool is_within(double a, double b, double least_leeway) {
  return std::abs(a - b) <= std::max(least_leeway, kShareLeeway * std::max(a, b));
}

/// What follows a thing's name, or nothing.
std::string describe_thing(const Presence& then, const Presence& now) {
  if (then.first != now.first || then.last != now.last) {
    return fmt::format("showed in frames {} to {}, and now shows in {} to {}", then.first,
                       then.last, now.first, now.last);
  }
  if (!std::ranges::equal(then.color, now.color, [](double a, double b) {
        return is_within(a, b, Thresholds().tolerance);
      })) {
    const auto words = [](const auto& c) {
      return fmt::format("({:.0f}, {:.0f}, {:.0f}, {:.0f})", c[0], c[1], c[2], c[3]);
    };
    return fmt::format("had the mean colour {}, and now has {}, as premultiplied RGBA",
                       words(then.color), words(now.color));
  }
  if (std::abs(then.middle - now.middle) > kMiddleLeeway) {
    return fmt::format("comes {:.1f} frames {} than it did", std::abs(then.middle - now.middle),
                       now.middle > then.middle ? "later" : "earlier");
  }
  return is_within(then.area, now.area, 0)
             ? ""
             : fmt::format("covers {:.0f}% of the area that it did", 100 * now.area / then.area);
}

/// A thing that only has a new name is no change.
std::string describe_things(std::map<std::string, Presence> then,
                            std::map<std::string, Presence> now) {
  for (const bool by_name : {true, false}) {
    std::erase_if(then, [&](const auto& old) {
      const auto is_same = [&](const auto& other) {
        return describe_thing(old.second, other.second).empty();
      };
      const auto match = by_name ? now.find(old.first) : std::ranges::find_if(now, is_same);
      const bool is_found = match != now.end() && is_same(*match);
      if (is_found) {
        now.erase(match);
      }
      return is_found;
    });
  }
  if (!then.empty()) {
    const auto& [name, old] = *then.begin();
    return name + " " +
           (now.contains(name)
                ? describe_thing(old, now.at(name))
                : fmt::format("showed in frames {} to {}, and is gone", old.first, old.last));
  }
  return now.empty() ? ""
                     : fmt::format("{} is new, in frames {} to {}", now.begin()->first,
                                   now.begin()->second.first, now.begin()->second.last);
}

}  // namespace

std::string describe_change(const Timeline& then, const Timeline& now, bool with_things) {
  if (then.fps != now.fps) {
    return fmt::format("'fps' was {} and is {}", then.fps, now.fps);
  }
  if (then.frame_count != now.frame_count) {
    return fmt::format("the 'duration' was {} frames and is {}", then.frame_count, now.frame_count);
  }
  if (then.loop != now.loop) {
    return fmt::format("'loop' was {} and is {}", then.loop, now.loop);
  }
  return with_things && !then.frames.empty() && !now.frames.empty()
             ? describe_things(then.things, now.things)
             : "";
}

}  // namespace pfx
