// What a `time_scale` does to each kind of value. `power` is that of 1/s in the value's unit.
#pragma once

#include "scene/fields/composite_codecs.hpp"

namespace pfx {

/// pace^power, for a power from -1 to 2.
inline double pace_factor(double pace, int power) {
  return power < 0 ? 1 / pace : power == 0 ? 1 : power == 1 ? pace : pace * pace;
}

template <class C>
struct Retimed {
  static void apply(typename C::Value& value, double pace, int power) {
    using Value = typename C::Value;
    const double factor = pace_factor(pace, power);
    if constexpr (std::is_same_v<Value, double> || std::is_same_v<Value, Vec2> ||
                  std::is_same_v<Value, Vec3>) {
      value *= factor;
    } else if constexpr (std::is_same_v<Value, Range<double>> ||
                         std::is_same_v<Value, Range<Vec3>>) {
      value = {value.min * factor, value.max * factor};
    } else if constexpr (std::is_same_v<Value, MaybeAuto>) {
      value.value *= factor;
    } else if constexpr (std::is_same_v<Value, Orientation>) {
      for (auto& key : value.degrees.keys) {
        key.time *= pace_factor(pace, -1);
      }
    } else if constexpr (requires { value.has_value(); }) {
      if (value.has_value()) {
        Retimed<typename C::Inner>::apply(*value, pace, power);
      }
    } else if constexpr (requires { C::kIsList; }) {
      for (auto& item : value) {
        Retimed<typename C::Inner>::apply(item, pace, power);
      }
    } else if constexpr (requires { C::record(); }) {
      C::record()->retime(&value, pace);
    }
  }
};

template <class C, Along along>
struct Retimed<TrackOf<C, along>> {
  static void apply(Track<typename C::Value>& track, double pace, int power) {
    for (auto& key : track.keys) {
      key.time *= pace_factor(pace, along == Along::unit ? 0 : along == Along::speed ? 1 : -1);
      Retimed<C>::apply(key.value, pace, power);
    }
  }
};

}  // namespace pfx
