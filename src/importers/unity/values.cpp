#include "importers/unity/values.hpp"

#include <fmt/core.h>

#include <glm/common.hpp>

#include "base/text.hpp"
#include "importers/engines/effect.hpp"

namespace pfx::importers::unity {
namespace {

enum State { kConstant, kCurve, kTwoCurves, kTwoConstants, kRandomColor };

double read_slope(const Value& slope) {
  return slope.text().ends_with("Infinity") ||
                 std::abs(parse_number(slope.text()).value_or(0)) > 1e6
             ? HUGE_VAL
             : slope.number();
}

Spline read_keys(const Value& curve, double scale) {
  std::vector<Value> keys = curve["m_Curve"].items();
  keys.resize(curve["m_Curve"].limited(keys.size(), kMaxEngineKeys, "keys"));
  Spline spline;
  for (const Value& key : keys) {
    const auto scaled = [&](const char* slope) {
      return std::isinf(read_slope(key[slope])) ? HUGE_VAL : read_slope(key[slope]) * scale;
    };
    spline.points.push_back({key["time"].number(), key["value"].number() * scale, scaled("inSlope"),
                             scaled("outSlope")});
  }
  std::ranges::stable_sort(spline.points, {}, &Spline::Point::time);
  return spline;
}

Spline level(double value) {
  return {{{0, value}}};
}

/// A life may be endless.
double read_scalar(const Value& value, double fallback) {
  constexpr double kEndless = 1e6;
  return value.text() == "Infinity" || parse_number(value.text()).value_or(0) > kEndless
             ? kEndless
             : value.number(fallback);
}

}  // namespace

Vec3 read_vector(const Value& value, const Vec3& fallback) {
  return {value["x"].number(fallback.x), value["y"].number(fallback.y),
          value["z"].number(fallback.z)};
}

Color read_rgba(const Value& value, const Color& fallback) {
  if (const std::optional<int64_t> packed = parse_integer(value["rgba"].text())) {
    return Color(*packed & 255, *packed >> 8 & 255, *packed >> 16 & 255, *packed >> 24 & 255) /
           255.0;
  }
  return glm::max(Color(value["r"].number(fallback.r), value["g"].number(fallback.g),
                        value["b"].number(fallback.b), value["a"].number(fallback.a)),
                  0.0);
}

Amount::Amount(const Value& value, double fallback) {
  const double scalar = read_scalar(value.is_map() ? value["scalar"] : value, fallback);
  const int state = value.is_map() ? value["minMaxState"].whole() : kConstant;
  low_ = high_ = level(scalar);
  if (state == kCurve || state == kTwoCurves) {
    high_ = read_keys(value["maxCurve"], scalar);
    low_ = state == kCurve ? high_ : read_keys(value["minCurve"], scalar);
  } else if (state == kTwoConstants && value["minScalar"]) {
    low_ = level(read_scalar(value["minScalar"], 0));
  } else if (state == kTwoConstants) {
    low_ = level(read_keys(value["minCurve"], scalar).at(0));
    high_ = level(read_keys(value["maxCurve"], scalar).at(0));
  }
}

double Amount::average() const {
  constexpr int kSamples = 16;
  double sum = 0;
  for (int i = 0; i < kSamples; ++i) {
    sum += mean(at((i + 0.5) / kSamples));
  }
  return sum / kSamples;
}

NumberTrack Amount::curve(double gain) const {
  const bool is_level = low_.points.size() < 2 && high_.points.size() < 2;
  return fit_track([&](double x) { return Span(at(x).min * gain, at(x).max * gain); },
                   is_level ? 0 : 1);
}

Paint::Gradient Paint::read_gradient(const Value& value) {
  constexpr int kSlots = 8;
  constexpr double kWhole = 65535;
  const bool steps = value["m_Mode"].whole() == 1;
  const auto read = [&](const char* count, const char* time) {
    std::vector<Key<Color>> keys;
    double before = 0;
    for (int i = 0; i < std::clamp(value[count].whole(1), 1, kSlots); ++i) {
      const double own = value[fmt::format("{}{}", time, i)].number() / kWhole;
      // A fixed key holds up to its time, and a scene's step from its time on.
      keys.push_back(
          {steps ? std::exchange(before, own) : own, read_rgba(value[fmt::format("key{}", i)])});
    }
    Track<Color> track = make_track(keys);
    track.interpolation = steps ? Interpolation::step : Interpolation::linear;
    return track;
  };
  Gradient gradient{read("m_NumColorKeys", "ctime")};
  const Track<Color> alphas = read("m_NumAlphaKeys", "atime");
  gradient.alphas.keys.clear();
  gradient.alphas.interpolation = alphas.interpolation;
  for (const Key<Color>& key : alphas.keys) {
    gradient.alphas.keys.push_back({key.time, key.value.a});
  }
  return gradient;
}

Paint::Paint(const Value& value) {
  // For colours, state 2 is two constants and state 3 two gradients.
  const int state = value["minMaxState"].whole();
  const auto read = [&](const char* color, const char* gradient) {
    const Color plain = read_rgba(value[color]);
    return state == 0 || state == 2 ? Gradient{plain, plain.a} : read_gradient(value[gradient]);
  };
  high_ = read("maxColor", "maxGradient");
  low_ = state == 2 || state == 3 ? read("minColor", "minGradient") : high_;
  picks_ = state == kRandomColor;
}

ColorRange Paint::at(double share) const {
  constexpr int kChoices = 16;
  if (picks_) {
    std::vector<Color> colors;
    colors.reserve(kChoices);
    for (int i = 0; i < kChoices; ++i) {
      colors.push_back(high_.at((i + 0.5) / kChoices));
    }
    return choice_of(std::move(colors));
  }
  ColorRange range(low_.at(share));
  range.max = high_.at(share);
  return range;
}

ColorRange tinted(ColorRange range, const Color& tint) {
  range.min *= tint;
  range.max *= tint;
  for (Color& color : range.choose) {
    color *= tint;
  }
  return range;
}

}  // namespace pfx::importers::unity
