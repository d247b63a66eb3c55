#include "importers/libgdx/cycle.hpp"
#include "importers/motion.hpp"

namespace pfx::importers {
namespace {

/// The width and the height, with a key wherever either has one.
Track<Extent> read_extent(const Value& root) {
  const NumberTrack width = read_scaled(root["Spawn Width"]).over_cycle();
  const NumberTrack height = read_scaled(root["Spawn Height"]).over_cycle();
  std::vector<double> times;
  for (const NumberTrack* track : {&width, &height}) {
    for (const Key<Span>& key : track->keys) {
      times.push_back(key.time);
    }
  }
  std::sort(times.begin(), times.end());
  times.erase(std::unique(times.begin(), times.end()), times.end());
  std::vector<Key<Extent>> keys;
  for (const double time : times) {
    const auto at = [&](const NumberTrack& track) {
      return sample(track, time, [&](size_t i) { return track.keys[i].value.min; });
    };
    keys.push_back({time, {{at(width), at(height), 0}, false}});
  }
  return make_track(keys);
}

Vec3 mean_extent(const Track<Extent>& extent) {
  Vec3 sum(0);
  for (const Key<Extent>& key : extent.keys) {
    sum += key.value.value;
  }
  return sum / static_cast<double>(extent.keys.size());
}

Shape read_ellipse(const Value& section, const Track<Extent>& extent) {
  const Vec3 usual = mean_extent(extent);
  const std::string side = section["side"].word();
  Shape shape{.type = ShapeType::circle, .shell = section["edges"].flag()};
  if (usual.x == 0 || usual.y == 0) {
    return {};
  }
  shape.scale.y = std::abs(usual.y / usual.x);
  if (shape.shell && shape.scale.y != 1) {
    shape.fill = Fill::angle;
  }
  shape.radius.keys.clear();
  for (const auto& [time, size] : extent.keys) {
    shape.radius.keys.push_back({time, std::abs(size.value.x) / 2});
    if (std::abs(size.value.x * usual.y - size.value.y * usual.x) > 0.01 * usual.x * usual.y) {
      section.warn("changes its proportions over time; their mean is used");
    }
  }
  if (shape.shell && (side == "top" || side == "bottom")) {
    shape.arc = side == "top" ? -179 : 179;
  }
  return shape;
}

Shape read_shape(const Value& root) {
  const Value section = root.need("Spawn Shape");
  const Value kind_field = section.need("shape");
  const std::string kind = kind_field.word();
  if (kind == "point" || !kind_field) {
    root["Spawn Width"].ignore();
    root["Spawn Height"].ignore();
    return {};
  }
  const Track<Extent> extent = read_extent(root);
  if (kind == "ellipse") {
    return read_ellipse(section, extent);
  }
  if (kind == "line") {
    if (!extent.constant()) {
      section.warn("is a line that grows from its end; here it grows from its mean centre");
    }
    return {.type = ShapeType::line, .size = extent, .offset = mean_extent(extent) / 2.0};
  }
  if (kind != "square") {
    kind_field.fail("must be point, line, square or ellipse");
  }
  return {.type = ShapeType::box, .size = extent};
}

Span read_offset(const Value& section) {
  section.ignore();  // it is stored with a high range and a curve, which libGDX does not use
  return read_low(section);
}

}  // namespace

void read_spawn_shape(const Value& root, Emitter& emitter) {
  emitter.shape = read_shape(root);
  const Span x = read_offset(root["X Offset"]);
  const Span y = read_offset(root["Y Offset"]);
  emitter.position = Vec3(mean(x), mean(y), 0);
  if (emitter.shape.type == ShapeType::point) {
    use_box(emitter.shape, {x.max - x.min, y.max - y.min});
  } else if (varies(x) || varies(y)) {
    root[varies(x) ? "X Offset" : "Y Offset"].warn(
        "scatters a shape that is not a point; its mean is used");
  }
}

}  // namespace pfx::importers
