#include "importers/motion.hpp"

#include <fmt/core.h>

namespace pfx::importers {
namespace {

void negate(NumberTrack& track) {
  for (Key<Span>& key : track.keys) {
    key.value = key.value * -1;
  }
}

void mirror_track(Track<Vec3>& track) {
  for (Key<Vec3>& key : track.keys) {
    key.value.y *= -1;
  }
}

double within_turn(double degrees) {
  return degrees - 360 * std::floor(degrees / 360);
}

void mirror_shape(Shape& shape) {
  shape.offset.y *= -1;
  for (Vec3& point : shape.points) {
    point.y *= -1;
  }
  if (shape.type == ShapeType::line) {
    for (Key<Extent>& key : shape.size.keys) {
      key.value.value.y *= -1;
    }
  }
  if (shape.even || std::abs(shape.arc) < 360) {
    shape.arc_start = within_turn(-shape.arc_start);
    shape.arc *= -1;
  }
}

}  // namespace

double half_angle(const Span& degrees, const Value& field) {
  const double half = half_width(degrees);
  // Laps beyond the first favour some directions, which shows once they hold a tenth of the whole.
  if (half > 180 && std::abs(std::remainder(half, 180)) > half / 10) {
    field.warn(
        fmt::format("spans {:.5g} degrees, which favours some directions; all are made "
                    "equally likely",
                    2 * half));
  }
  return std::min(half, 180.0);
}

void aim(Emitter& emitter, const Span& degrees, const Value& field) {
  const double half = half_angle(degrees, field);
  emitter.spread = half;
  emitter.direction = Track(Direction{half < 180 ? within_turn(mean(degrees)) : 0});
}

void add_force(Emitter& emitter, const Force& force) {
  if (!same(force.strength.first(), 0.0)) {
    emitter.forces.push_back(force);
  }
}

void use_box(Shape& shape, const Vec2& size) {
  if (size != Vec2(0)) {
    shape.type = ShapeType::box;
    shape.size = Extent{{std::abs(size.x), std::abs(size.y), 0}, false};
  }
}

void mirror_y(Emitter& emitter) {
  mirror_track(emitter.position);
  mirror_track(emitter.gravity);
  mirror_shape(emitter.shape);
  if (emitter.direction) {
    emitter.direction = Track(Direction{within_turn(-*emitter.direction->first().degrees)});
  }
  for (Force& force : emitter.forces) {
    mirror_track(force.direction);
    if (force.type == ForceType::tangential || force.type == ForceType::orbit ||
        force.type == ForceType::veer) {
      negate(force.strength);
    }
  }
  negate(emitter.rotation);
  negate(emitter.spin);
}

}  // namespace pfx::importers
