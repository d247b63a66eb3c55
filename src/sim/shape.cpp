#include "sim/shape.hpp"

#include <fmt/core.h>

#include <glm/geometric.hpp>

#include "assets/model/model.hpp"
#include "sim/draw.hpp"
#include "world/transform.hpp"

namespace pfx {
namespace {

double fraction(double x) {
  return x - std::floor(x);
}

std::array<Vertex, 3> triangle(const Mesh& mesh, size_t first) {
  return {mesh.vertices[mesh.indices[first]], mesh.vertices[mesh.indices[first + 1]],
          mesh.vertices[mesh.indices[first + 2]]};
}

double between_radii(double inner, double outer, double u, Fill fill) {
  return fill == Fill::radius ? inner + (outer - inner) * u
                              : std::sqrt(inner * inner + (outer * outer - inner * inner) * u);
}

}  // namespace

Vec3 within_cone(double degrees, bool flat, double u, double turns) {
  if (flat) {
    return on_circle(0.25 + degrees / 360 * (2 * u - 1));
  }
  // 1 - cos is formed from the half angle's sine, which keeps narrow cones precise.
  const double half_sine = on_circle(degrees / 720).y;
  const Vec3 p = on_sphere(1 - 2 * half_sine * half_sine * u, turns);
  return {p.x, p.z, -p.y};
}

ShapeSampler::ShapeSampler(const Emitter& emitter, bool two_dimensional)
    : shape_(&emitter.shape), two_dimensional_(two_dimensional), flat_(emitter.flat) {
  const Shape& shape = *shape_;
  if (shape.type == ShapeType::path) {
    const auto count = static_cast<uint32_t>(shape.points.size());
    for (uint32_t i = 0; i + (shape.closed ? 0 : 1) < count; i += shape.segments ? 2 : 1) {
      add_piece(glm::length(shape.points[(i + 1) % count] - shape.points[i]), i, (i + 1) % count);
    }
  } else if (shape.type == ShapeType::mesh) {
    const Meshes& meshes = *shape.mesh.model->rest;
    for (uint32_t m = 0; m < meshes.size(); ++m) {
      for (uint32_t i = 0; i + 2 < meshes[m].indices.size(); i += 3) {
        const auto [a, b, c] = triangle(meshes[m], i);
        add_piece(glm::length(glm::cross(Vec3(b.position - a.position) * shape.scale,
                                         Vec3(c.position - a.position) * shape.scale)),
                  m, i);
      }
    }
  } else if (shape.type == ShapeType::image) {
    const Image16& image = *shape.image.image;
    for (int y = 0; y < image.height; ++y) {
      for (int x = 0; x < image.width; ++x) {
        const uint16_t alpha = image.at(x, y).a;
        add_piece(alpha > 0 && alpha >= shape.threshold * 65535 ? 1 : 0, y, x);
      }
    }
  } else {
    return;
  }
  if (pieces_.empty()) {
    throw Error(Failure::input,
                fmt::format("'shape' in emitter '{}' has no {} to emit from", emitter.name,
                            shape.type == ShapeType::image ? "opaque pixel" : "length or area"),
                shape.origin.where);
  }
}

void ShapeSampler::add_piece(double measure, uint32_t major, uint32_t minor) {
  if (measure > 0) {
    pieces_.push_back({major, minor});
    running_.push_back(measure + (running_.empty() ? 0 : running_.back()));
  }
}

Vec3 ShapeSampler::coordinates(uint64_t key, Place place) const {
  const Shape& shape = *shape_;
  Vec3 u(uniform(key, "shape u"), uniform(key, "shape v"), uniform(key, "shape w"));
  if (!shape.even) {
    return u;
  }
  const int count = shape.places.value_or(place.count);
  const auto index = static_cast<double>((place.index % count + count) % count);
  const bool in_space =
      !flat_ && (shape.type == ShapeType::point || shape.type == ShapeType::sphere);
  if (in_space) {
    // A Fibonacci spiral: even steps in height, each a golden angle further round.
    return {fraction(index * 0.6180339887498949), (index + 0.5) / count, u.z};
  }
  if (shape.type == ShapeType::mesh || shape.type == ShapeType::image) {
    return {(index + 0.5) / count, 0.5, 0.5};
  }
  const bool has_ends = shape.type == ShapeType::line || std::abs(shape.arc) < 360 ||
                        (shape.type == ShapeType::path && !shape.closed) ||
                        (shape.type == ShapeType::cone && flat_);
  u.x = !has_ends ? index / count : count == 1 ? 0.5 : index / (count - 1);
  return u;
}

ShapePoint ShapeSampler::round(const Vec3& u, double radius, uint64_t key) const {
  const Shape& shape = *shape_;
  const double turns = (shape.arc_start + shape.arc * u.x) / 360;
  const Vec3 outward = on_circle(turns);
  const double disc = shape.shell ? 1 : between_radii(0, 1, u.z, shape.fill);
  if (shape.type == ShapeType::cone) {
    if (flat_) {
      const double across = shape.shell ? (u.x < 0.5 ? 0 : 1) : u.x;
      return {Vec3(radius * (1 - 2 * across), 0, 0), within_cone(shape.angle, true, across, 0)};
    }
    return {Vec3(outward.x, 0, -outward.y) * (radius * disc),
            within_cone(shape.angle, false, shape.shell ? 1 : u.y, turns)};
  }
  if (shape.type == ShapeType::ring || (shape.type == ShapeType::torus && two_dimensional_)) {
    const double inner = std::max(radius - shape.thickness / 2, 0.0);
    const double across = shape.shell ? std::round(u.z) : u.z;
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
  if (shape.type == ShapeType::circle || two_dimensional_ ||
      (shape.type == ShapeType::point && flat_)) {
    return {outward * (radius * disc), outward};
  }
  const Vec3 direction = on_sphere(1 - 2 * u.y, turns);
  const double depth = shape.shell || radius == 0 ? 1 : portable::pow(u.z, 1.0 / 3);
  return {direction * (radius * depth), direction};
}

ShapePoint ShapeSampler::box(const Vec3& u, const Vec3& size, uint64_t key) const {
  Vec3 p = u - 0.5;
  if (shape_->shell) {
    const Vec3 s = glm::abs(size);
    const Vec3 areas =
        two_dimensional_ || s.z == 0 ? Vec3(s.y, s.x, 0) : Vec3(s.y * s.z, s.x * s.z, s.x * s.y);
    const double pick = uniform(key, "shape side") * (areas.x + areas.y + areas.z);
    const int axis = pick < areas.x ? 0 : pick < areas.x + areas.y ? 1 : 2;
    p[axis] = p[axis] < 0 ? -0.5 : 0.5;
  }
  return {p * size};
}

ShapePoint ShapeSampler::tabulated(const Vec3& u, double width) const {
  const Shape& shape = *shape_;
  const double along = u.x * running_.back();
  const size_t i = std::upper_bound(running_.begin(), running_.end() - 1, along) - running_.begin();
  const auto [major, minor] = pieces_[i];
  if (shape.type == ShapeType::path) {
    const double before = i == 0 ? 0 : running_[i - 1];
    const double share = (along - before) / std::max(running_[i] - before, 1e-300);
    return {glm::mix(shape.points[major], shape.points[minor], share)};
  }
  if (shape.type == ShapeType::mesh) {
    const auto [a, b, c] = triangle((*shape.mesh.model->rest)[major], minor);
    const Vec2 w = u.y + u.z > 1 ? Vec2(1 - u.y, 1 - u.z) : Vec2(u.y, u.z);
    const auto mix = [&](const Vec3& p, const Vec3& q, const Vec3& r) {
      return p + (q - p) * w.x + (r - p) * w.y;
    };
    return {mix(a.position, b.position, c.position),
            unit_or(mix(a.normal, b.normal, c.normal), {0, 1, 0})};
  }
  const Image16& image = *shape.image.image;
  const Rgba16 pixel = image.at(static_cast<int>(minor), static_cast<int>(major));
  const Vec3 p(minor + u.y - image.width / 2.0, image.height / 2.0 - major - u.z, 0);
  return {p / static_cast<double>(image.width) * width,
          {0, 1, 0},
          Color(pixel.r, pixel.g, pixel.b, pixel.a) / 65535.0};
}

ShapePoint ShapeSampler::sample(uint64_t key, Place place, double time) const {
  const Shape& shape = *shape_;
  const Vec3 u = coordinates(key, place);
  const auto size = [&] {
    return pfx::sample(shape.size, time, [&](size_t i) {
      const Extent& extent = shape.size.keys[i].value;
      return extent.uniform && shape.type != ShapeType::box ? Vec3(extent.value.x, 0, 0)
                                                            : extent.value;
    });
  };
  ShapePoint point;
  switch (shape.type) {
    case ShapeType::box:
      point = box(u, size(), key);
      break;
    case ShapeType::line:
      point.position = size() * (u.x - 0.5);
      break;
    case ShapeType::path:
    case ShapeType::mesh:
      point = tabulated(u, 0);
      break;
    case ShapeType::image: {
      const Vec3 extent = size();
      const Image16& image = *shape.image.image;
      point = tabulated(u, shape.origin.has("size") ? extent.x : image.width);
      if (extent.x != 0 && extent.y != 0) {
        point.position.y *= extent.y / extent.x * image.width / image.height;
      }
      break;
    }
    default:
      point = round(u, std::max(pfx::sample(shape.radius, time), 0.0), key);
  }
  point.position = point.position * shape.scale + shape.offset;
  point.position.z = two_dimensional_ ? 0 : point.position.z;
  return point;
}

}  // namespace pfx
