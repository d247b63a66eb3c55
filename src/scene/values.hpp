// The kinds of value that scene fields hold.
#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/diagnostic.hpp"
#include "image/image.hpp"

namespace pfx {

using Vec2 = glm::dvec2;
using Vec3 = glm::dvec3;
using Color = glm::dvec4;  ///< sRGB numbers with straight alpha
using Size = glm::ivec2;

/// Each particle draws a value from it, uniformly.
template <class T>
struct Range {
  T min{};
  T max{};

  Range() = default;
  Range(T value) : min(value), max(value) {}
  Range(T low, T high) : min(low), max(high) {}
};

/// Each particle draws a colour from it.
struct ColorRange {
  Color min{1};
  Color max{1};
  bool per_channel = false;   ///< a draw for each channel, rather than one along the line
  std::vector<Color> choose;  ///< if not empty, one of these instead

  ColorRange() = default;
  ColorRange(Color color) : min(color), max(color) {}
};

enum class Interpolation { linear, step, smooth, ease_in, ease_out, ease_in_out };

template <class T>
struct Key {
  double time = 0;
  T value{};
};

/// A value that changes along simulation time, a particle's age, or a trail's length.
/// There is at least one key, and their times ascend. See track.hpp for sampling.
template <class T>
struct Track {
  std::vector<Key<T>> keys;
  Interpolation interpolation = Interpolation::linear;
  bool per_key = false;  ///< a particle draws anew from each key's range
  bool clamp = false;    ///< each key's draw is clipped before mixing

  Track(T value = {}) : keys{{0, std::move(value)}} {}
  explicit Track(std::vector<Key<T>> all) : keys(std::move(all)) {}

  [[nodiscard]] bool constant() const { return keys.size() == 1; }
  [[nodiscard]] const T& first() const { return keys.front().value; }
};

using NumberTrack = Track<Range<double>>;
using VectorTrack = Track<Range<Vec3>>;
using ColorTrack = Track<ColorRange>;

/// A field whose default depends on other fields. The loader fills it in, and unlike an optional it
/// always has a value, so later layers simply read it.
template <class T>
class Resolved {
 public:
  Resolved() = default;
  template <std::convertible_to<T> U>
  Resolved(U value) : value_(std::move(value)), is_set_(true) {}

  const T& operator*() const { return value_; }
  const T* operator->() const { return &value_; }
  T& operator*() { return value_; }
  T* operator->() { return &value_; }
  bool operator==(const T& other) const { return value_ == other; }

  /// These are for what reads, writes and imports scenes.
  T& emplace() { return (*this = T()).value_; }
  [[nodiscard]] bool has_value() const { return is_set_; }

 private:
  T value_{};
  bool is_set_ = false;
};

/// A number, or `auto`.
struct MaybeAuto {
  double value = 0;
  bool automatic = false;
};

struct Orientation {
  Track<Vec3> degrees;  ///< about X, then Y, then Z
  bool along_path = false;
};

/// An angle from +X in the XY plane, or a vector.
struct Direction {
  std::optional<double> degrees;
  Vec3 vector{0};
};

/// A full extent, written as a vector or as one number for every axis that the shape has.
struct Extent {
  Vec3 value{0};
  bool uniform = true;
};

struct TextBlock;

/// Assets carry their name as written and, in a loaded scene, their content.
struct Texture {
  std::string name;
  std::shared_ptr<const Image16> image;   ///< sRGB, straight alpha
  std::shared_ptr<const TextBlock> text;  ///< if it is drawn from one
  double width = 1;                       ///< of a sprite whose `size` is 1
};

struct Model;

struct ModelFile {
  std::string name;
  std::shared_ptr<const Model> model;
};

/// Where a block and each of its fields were written.
struct Origin {
  Location where;
  std::vector<std::pair<std::string, Location>> fields;

  [[nodiscard]] bool has(std::string_view field) const;
  /// The field's place, or else the block's.
  [[nodiscard]] const Location& of(std::string_view field) const;
};

}  // namespace pfx
