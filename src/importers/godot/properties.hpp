// The properties of a node or a resource, as an animation changes them.
#pragma once

#include "importers/engines/effect.hpp"

namespace pfx::importers::godot {

/// A time of the scene; or nothing, for a property that a scene cannot animate.
using When = std::optional<double>;

/// What one track of a clip does to one property. Numbers, flags and vectors all have four parts.
struct Channel {
  struct Key {
    double time;
    Color value;
    double ease = 1;
  };

  std::string property;  ///< such as "process_material:spread"
  int part = -1;         ///< the only one that it sets
  std::vector<Key> keys;
  bool steps = false;
  double period = 0;
  bool bounces = false;  ///< it plays backward in the second half of its period
  Value where;
  mutable bool is_followed = false;

  /// `before` is the value without this channel.
  [[nodiscard]] Color at(double time, Color before) const;
};

/// A number, a flag or a call such as Vector2(0, 1). Parts that it lacks are the fallback's.
Color read_parts(const Value& value, Color fallback);

class Properties {
 public:
  /// Later layers override earlier ones. There is at least one.
  Properties(std::vector<Value> layers, const std::vector<Channel>& channels,
             std::string prefix = "")
      : layers_(std::move(layers)), channels_(&channels), prefix_(std::move(prefix)) {}

  /// Those of a resource that it has under a key.
  [[nodiscard]] Properties below(const std::string& key, const Value& properties) const {
    return {{properties}, *channels_, prefix_ + key + ":"};
  }

  Value operator[](std::string_view key) const;
  /// Its name in Godot 4, unless it is given under that of Godot 3.
  [[nodiscard]] std::string_view either(std::string_view key, std::string_view old) const {
    return has(old) ? old : key;
  }
  [[nodiscard]] bool has(std::string_view key) const;
  [[nodiscard]] std::vector<const Node::Entry*> entries() const;

  [[nodiscard]] Color parts(std::string_view key, const Color& fallback, When when = {}) const;
  [[nodiscard]] Vec3 vector(std::string_view key, const Vec3& fallback, When when = {}) const {
    return parts(key, Color(fallback, 0), when);
  }
  [[nodiscard]] double number(std::string_view key, double fallback = 0, When when = {}) const {
    return parts(key, Color(fallback), when).x;
  }
  [[nodiscard]] int whole(std::string_view key, int fallback = 0) const {
    return static_cast<int>(number(key, fallback));
  }
  [[nodiscard]] bool flag(std::string_view key, bool fallback = false, When when = {}) const {
    return number(key, fallback ? 1 : 0, when) != 0;
  }

 private:
  [[nodiscard]] bool drives(const Channel& channel, std::string_view key) const {
    return channel.property.starts_with(prefix_) &&
           std::string_view(channel.property).substr(prefix_.size()) == key;
  }

  std::vector<Value> layers_;
  const std::vector<Channel>* channels_;
  std::string prefix_;
};

}  // namespace pfx::importers::godot
