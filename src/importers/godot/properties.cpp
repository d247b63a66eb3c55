#include "importers/godot/properties.hpp"

#include <glm/common.hpp>

#include "base/math.hpp"

namespace pfx::importers::godot {
namespace {

/// A key's `transition`: above 1 it eases in, below 1 out, and below 0 both ways.
double eased(double share, double power) {
  if (power < 0) {
    return share < 0.5 ? portable::pow(2 * share, -power) / 2
                       : 1 - portable::pow(2 - 2 * share, -power) / 2;
  }
  return power == 0  ? 0
         : power < 1 ? 1 - portable::pow(1 - share, 1 / power)
                     : portable::pow(share, power);
}

}  // namespace

Color Channel::at(double time, Color before) const {
  if (period > 0 && time > period) {
    time = std::fmod(time, period);
  }
  time = bounces ? std::min(time, period - time) : time;
  const auto next = std::ranges::upper_bound(keys, time + 1e-9, {}, &Key::time);
  if (next == keys.begin() && steps) {
    return before;
  }
  Color value = next == keys.begin() ? next->value : (next - 1)->value;
  if (!steps && next != keys.begin() && next != keys.end()) {
    const Key& last = *(next - 1);
    const double share = std::clamp((time - last.time) / (next->time - last.time), 0.0, 1.0);
    value = glm::mix(value, next->value, last.ease == 1 ? share : eased(share, last.ease));
  }
  if (part < 0) {
    return value;
  }
  before[part] = value.x;
  return before;
}

Color read_parts(const Value& value, Color fallback) {
  if (value.is_list()) {
    const std::vector<Value> items = value.items();
    for (int i = 0; i < std::min<ptrdiff_t>(std::ssize(items), 4); ++i) {
      fallback[i] = items[i].number();
    }
    return fallback;
  }
  if (!value) {
    return fallback;
  }
  const bool is_flag = !value.is_map() && (value.word() == "true" || value.word() == "false");
  return Color(is_flag ? (value.flag() ? 1 : 0) : value.number(fallback.x));
}

Value Properties::operator[](std::string_view key) const {
  const auto top = std::find_if(layers_.rbegin(), layers_.rend(), [&](const Value& layer) {
    return layer && layer.node()->find(key) != nullptr;
  });
  return (top != layers_.rend() ? *top : layers_.front())[key];
}

bool Properties::has(std::string_view key) const {
  return static_cast<bool>((*this)[key]) ||
         std::ranges::any_of(*channels_,
                             [&](const Channel& channel) { return drives(channel, key); });
}

std::vector<const Node::Entry*> Properties::entries() const {
  std::vector<const Node::Entry*> all;
  for (const Value& layer : layers_) {
    for (size_t i = 0; layer && i < layer.node()->entries.size(); ++i) {
      all.push_back(&layer.node()->entries[i]);
    }
  }
  return all;
}

Color Properties::parts(std::string_view key, const Color& fallback, When when) const {
  Color value = read_parts((*this)[key], fallback);
  for (const Channel& channel : *channels_) {
    if (drives(channel, key)) {
      value = channel.at(when.value_or(0), value);
      channel.is_followed = channel.is_followed || when;
    }
  }
  return value;
}

}  // namespace pfx::importers::godot
