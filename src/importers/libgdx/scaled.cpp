#include "importers/libgdx/scaled.hpp"

#include <fmt/core.h>

namespace pfx::importers {
namespace {

constexpr int kLongestSeries = 768;

/// How far each of the two draws can move the value.
Vec2 reaches(const Scaled& value, double s) {
  return {half_width(value.low) * (value.relative ? 1 : 1 - s), half_width(value.high) * s};
}

}  // namespace

Span Scaled::at(double s) const {
  const double centre = mean(low) * (relative ? 1 : 1 - s) + mean(high) * s;
  const Vec2 parts = reaches(*this, s);
  const double reach =
      parts.x == 0 || parts.y == 0 ? parts.x + parts.y : std::hypot(parts.x, parts.y);
  return {centre - reach, centre + reach};
}

NumberTrack Scaled::over_life() const {
  std::vector<Key<Span>> keys;
  int low_keys = 0;
  int high_keys = 0;
  for (const Key<double>& key : scaling.keys) {
    keys.push_back({key.time, at(key.value)});
    low_keys += reaches(*this, key.value).x != 0 ? 1 : 0;
    high_keys += reaches(*this, key.value).y != 0 ? 1 : 0;
  }
  if (low_keys == 1 && high_keys == 1 && keys.size() == 2 && varies(keys[0].value) &&
      varies(keys[1].value)) {
    NumberTrack separate(keys);
    separate.per_key = true;
    return separate;
  }
  if (low_keys > 0 && high_keys > 0) {
    field.warn("draws its low and high values separately; one draw of the same spread stands in");
  }
  return make_track(keys);
}

NumberTrack Scaled::over_cycle() const {
  std::vector<Key<Span>> keys;
  for (const Key<double>& key : scaling.keys) {
    const Span value = at(key.value);
    if (varies(value) && !independent) {
      field.warn("is drawn once a cycle; its mean is used");
    }
    keys.push_back({key.time, independent ? ordered(value.min, value.max) : Span(mean(value))});
  }
  return make_track(keys);
}

bool is_active(const Value& section) {
  const bool active = section && section["active"].flag(true);
  if (!active) {
    section.ignore();
  }
  return active;
}

Span read_low(const Value& section) {
  return is_active(section)
             ? ordered(section.need("lowMin").number(), section.need("lowMax").number())
             : Span(0);
}

Scaled read_scaled(const Value& section) {
  Scaled value{.field = section, .active = is_active(section)};
  if (!value.active) {
    return value;
  }
  value.low = read_low(section);
  value.high = ordered(section.need("highMin").number(), section.need("highMax").number());
  value.relative = section.need("relative").flag();
  value.independent = section["independent"].flag();
  const std::vector<double> scaling = read_series(section, "scaling");
  const std::vector<double> timeline = read_series(section, "timeline");
  if (scaling.size() != timeline.size()) {
    section["timelineCount"].fail("must equal 'scalingCount'");
    return value;
  }
  std::vector<Key<double>> keys;
  for (size_t i = 0; i < scaling.size(); ++i) {
    keys.push_back({timeline[i], scaling[i]});
  }
  value.scaling = make_track(keys);
  value.has_timeline = keys.size() > 1;
  return value;
}

std::vector<double> read_series(const Value& section, const std::string& name) {
  const Value count_field = section.need(name + "Count");
  const double count = count_field.number(1);
  if (count < 1 || count > kLongestSeries) {
    count_field.fail(fmt::format("must be from 1 to {}", kLongestSeries));
    return {0};
  }
  std::vector<double> series(static_cast<size_t>(count));
  for (size_t i = 0; i < series.size(); ++i) {
    series[i] = section.need(name + std::to_string(i)).number();
  }
  return series;
}

}  // namespace pfx::importers
