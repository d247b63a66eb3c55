// The part of ShapeSampler for spheres, circles, rings, tori and cones.
#include <glm/geometric.hpp>

#include "sim/draw.hpp"
#include "sim/shape.hpp"

namespace pfx {
namespace {

double between_radii(double inner, double outer, double u, Fill fill) {
  return fill == Fill::radius ? inner + (outer - inner) * u
                              : std::sqrt(inner * inner + (outer * outer - inner * inner) * u);
}

/// Takes 0..1 evenly to the same without its middle.
double hollowed(double u, double hollow) {
  return u * (1 - hollow) + (u < 0.5 ? 0 : hollow);
}

/// A share of the height, where the room grows as the radius to one less than `powers`. `bottom` is
/// the lower radius over the upper.
double height_in_frustum(double bottom, int powers, double u) {
  if (powers == 1 || bottom > 0.999) {
    return u;
  }
  const double low = bottom * bottom * (powers == 3 ? bottom : 1);
  return (portable::pow(low + (1 - low) * u, 1.0 / powers) - bottom) / (1 - bottom);
}

}  // namespace

bool is_planar(const Shape& shape, bool two_dimensional) {
  return two_dimensional || shape.type == ShapeType::circle || shape.type == ShapeType::ring;
}

Vec3 within_cone(double degrees, bool flat, double u, double turns) {
  if (flat) {
    return on_circle(0.25 + degrees / 360 * (2 * u - 1));
  }
  // 1 - cos is formed from the half angle's sine, which keeps narrow cones precise.
  const double half_sine = on_circle(degrees / 720).y;
  const Vec3 p = on_sphere(1 - 2 * half_sine * half_sine * u, turns);
  return {p.x, p.z, -p.y};
}

std::optional<DensityMap> ShapeSampler::stretched_density() const {
  const Shape& shape = *shape_;
  const ShapeType type = shape.type;
  const bool is_band = type == ShapeType::ring || type == ShapeType::torus;
  const bool is_round = is_band || type == ShapeType::sphere || type == ShapeType::circle ||
                        (type == ShapeType::cone && !flat_);
  const bool is_thin = is_band && shape.thickness == 0;
  const bool has_size = !shape.radius.constant() || shape.radius.first() > 0;
  if (!stretch_ || !is_round || !has_size || shape.projected || !(shape.shell || is_thin)) {
    return std::nullopt;  // a stretch keeps a filled shape even
  }
  const Vec3 s = *stretch_;
  const auto turns = [&](double u) { return (shape.arc_start + shape.arc * u) / 360; };
  if (is_planar(shape, two_dimensional_) || is_thin || type == ShapeType::cone) {
    const Vec2 axes(s.x, type == ShapeType::cone ? s.z : s.y);
    return DensityMap({1024, 1}, [&](const Vec2& u) {
      return glm::length(Vec2(on_circle(turns(u.x) + 0.25)) * axes);
    });
  }
  return DensityMap({128, 128}, [&](const Vec2& u) {
    const Vec3 normal =
        on_sphere(type == ShapeType::sphere ? 1 - 2 * u.y : on_circle(u.y).y, turns(u.x));
    return glm::length(normal * Vec3(s.y * s.z, s.x * s.z, s.x * s.y));
  });
}

ShapePoint ShapeSampler::cone(const Vec3& u, double radius) const {
  const Shape& shape = *shape_;
  const double turns = (shape.arc_start + shape.arc * u.x) / 360;
  Vec3 base;  // on the unit disc, or the line across it
  ShapePoint point;
  if (flat_) {
    const double across = shape.shell ? (u.x < 0.5 ? 0 : 1) : hollowed(u.x, shape.hollow);
    base = {1 - 2 * across, 0, 0};
    point = {base * radius, within_cone(shape.angle, true, across, 0)};
  } else {
    const Vec3 outward = on_circle(turns);
    const double disc = shape.shell ? 1 : between_radii(shape.hollow, 1, u.z, Fill::area);
    base = Vec3(outward.x, 0, -outward.y) * disc;
    point = {Vec3(outward.x, 0, -outward.y) * (radius * disc),
             within_cone(shape.angle, false, shape.shell ? 1 : u.y, turns)};
  }
  if (!shape.fan && shape.length == 0) {
    return point;
  }
  const Vec3 rim = on_circle(shape.angle / 360);
  point.direction = unit_or(base * rim.y + Vec3(0, rim.x, 0), {0, 1, 0});
  if (shape.length > 0) {
    const double top = radius + shape.length * rim.y / std::max(rim.x, 1e-6);
    const int powers = shape.fill == Fill::radius ? 1 : 3 - (flat_ ? 1 : 0) - (shape.shell ? 1 : 0);
    const double height = height_in_frustum(top > 0 ? radius / top : 1, powers, u.y);
    point.position = base * (radius + (top - radius) * height) + Vec3(0, shape.length * height, 0);
  }
  return point;
}

ShapePoint ShapeSampler::round(const Vec3& u, double radius, uint64_t key) const {
  const Shape& shape = *shape_;
  if (shape.type == ShapeType::cone) {
    return cone(u, radius);
  }
  const double turns = (shape.arc_start + shape.arc * u.x) / 360;
  const Vec3 outward = on_circle(turns);
  const double disc = shape.shell ? 1 : between_radii(shape.hollow, 1, u.z, shape.fill);
  if (shape.type == ShapeType::ring || (shape.type == ShapeType::torus && two_dimensional_)) {
    const double inner = std::max(radius - shape.thickness / 2, 0.0);
    const double across = shape.shell ? std::round(u.z) : hollowed(u.z, shape.hollow);
    return {outward * between_radii(inner, radius + shape.thickness / 2, across, shape.fill),
            outward};
  }
  if (shape.type == ShapeType::torus) {
    // The tube's outer side has more room; mirroring a share of the inner side evens that out.
    Vec3 tube = on_circle(u.y);
    const double reach = shape.thickness / 2 * disc;
    if (tube.x < 0 && uniform(key, "shape side") * radius < -tube.x * reach) {
      tube.x = -tube.x;
    }
    const Vec3 normal = outward * tube.x + Vec3(0, 0, tube.y);
    return {outward * radius + normal * reach, normal};
  }
  if (shape.type == ShapeType::circle || (two_dimensional_ && !shape.projected) ||
      (shape.type == ShapeType::point && flat_)) {
    return {outward * (radius * disc), outward};
  }
  const Vec3 direction = on_sphere(1 - 2 * u.y, turns);
  const double core = shape.hollow * shape.hollow * shape.hollow;
  const double depth = shape.shell || radius == 0 ? 1
                       : shape.fill == Fill::radius
                           ? disc
                           : portable::pow(core + (1 - core) * u.z, 1.0 / 3);
  if (shape.projected) {
    return {Vec3(Vec2(direction), 0) * (radius * depth), outward};
  }
  return {direction * (radius * depth), direction};
}

}  // namespace pfx
