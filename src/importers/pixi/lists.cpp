#include "importers/pixi/lists.hpp"

#include <glm/common.hpp>

#include "scene/color_names.hpp"

namespace pfx::importers {
namespace {

double apply_ease(const Ease& pieces, double time) {
  if (pieces.empty()) {
    return time;
  }
  const auto count = static_cast<double>(pieces.size());
  const double index = std::clamp(std::floor(time * count), 0.0, count - 1);
  const Vec3& piece = pieces[static_cast<size_t>(index)];
  const double t = time * count - index;
  return piece.x + t * (2 * (1 - t) * (piece.y - piece.x) + t * (piece.z - piece.x));
}

using ReadEntry = Color (*)(const Value&);

/// Numbers are carried in a colour's first channel, so that both kinds take one path.
Track<Color> read_keys(const Value& field, ReadEntry read) {
  const Value list = field["list"];
  if (!list) {
    return Track<Color>({{0, read(field.need("start"))}, {1, read(field.need("end"))}});
  }
  std::vector<Key<Color>> keys;
  for (const Value& item : list.items()) {
    const Value time = item.need("time");
    if (!keys.empty() && time.number() < keys.back().time) {
      time.fail("must not be before the time of the key above it");
    }
    keys.push_back({time.number(), read(item.need("value"))});
  }
  if (keys.empty()) {
    list.fail("needs at least one key");
    return Color(1);
  }
  const bool stepped = field["isStepped"].flag();
  if (keys.size() > 1 && keys[1].time >= 1) {
    return Track<Color>({{0, keys[0].value}, {1, keys[1].value}});  // even if it is stepped
  }
  Track<Color> track(keys);
  track.interpolation = stepped ? Interpolation::step : Interpolation::linear;
  return track;
}

template <class T, class Convert>
Track<T> read_list(const Value& field, const Ease& ease, ReadEntry read, Convert convert) {
  const Track<Color> written = read_keys(field, read);
  const Ease own = read_ease(field["ease"]);
  std::vector<Key<T>> keys;
  if (ease.empty() && own.empty()) {
    for (const Key<Color>& key : written.keys) {
      keys.push_back({key.time, convert(key.value)});
    }
    Track<T> track = make_track(keys);
    track.interpolation = track.constant() ? Interpolation::linear : written.interpolation;
    return track;
  }
  const auto eased = [&](double time) {
    const double share = apply_ease(own, apply_ease(ease, time));
    const auto& ends = written.keys;
    // An ease that overshoots carries a plain ramp past its ends.
    const bool plain = ends.size() == 2 && ends[1].time == 1;
    return plain ? glm::mix(ends[0].value, ends[1].value, share) : sample(written, share);
  };
  for (const double time : corner_times(eased)) {
    keys.push_back({time, convert(eased(time))});
  }
  return make_track(keys);
}

}  // namespace

Ease read_ease(const Value& list) {
  Ease pieces;
  for (const Value& piece : list.items()) {
    pieces.emplace_back(piece.need("s").number(), piece.need("cp").number(),
                        piece.need("e").number());
  }
  return pieces;
}

NumberTrack read_number_list(const Value& field, const Ease& ease) {
  return read_list<Span>(
      field, ease, [](const Value& entry) { return Color(entry.number(), 0, 0, 0); },
      [](const Color& carried) { return Span(carried.r); });
}

ColorTrack read_color_list(const Value& field, const Ease& ease) {
  return read_list<ColorRange>(field, ease, read_hex_color, [](const Color& color) {
    return ColorRange(glm::round(glm::clamp(color, 0.0, 1.0) * 255.0) / 255.0);
  });
}

Color read_hex_color(const Value& field) {
  std::string digits = field.word();
  digits.erase(0, digits.starts_with('#') ? 1 : digits.starts_with("0x") ? 2 : 0);
  digits.erase(0, digits.size() == 8 ? 2 : 0);
  const auto color = digits.size() == 6 ? parse_color("#" + digits) : std::nullopt;
  if (!color && field) {
    field.fail("must be a colour of six hex digits, such as \"ff8000\"");
  }
  return color.value_or(Color(1));
}

}  // namespace pfx::importers
