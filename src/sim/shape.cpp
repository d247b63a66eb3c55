#include "sim/shape.hpp"

#include <fmt/core.h>

#include <glm/geometric.hpp>

#include "assets/model/model.hpp"
#include "sim/draw.hpp"
#include "world/model_pose.hpp"

namespace pfx {
namespace {

double fraction(double x) {
  return x - std::floor(x);
}

std::array<Vertex, 3> triangle(const Mesh& mesh, size_t first) {
  return {mesh.vertices[mesh.indices[first]], mesh.vertices[mesh.indices[first + 1]],
          mesh.vertices[mesh.indices[first + 2]]};
}

std::optional<Vec3> stretch_of(const Shape& shape, bool two_dimensional) {
  Vec3 scale = shape.scale;
  scale.z = is_planar(shape, two_dimensional) ? scale.x : scale.z;
  const double largest = std::max({std::abs(scale.x), std::abs(scale.y), std::abs(scale.z)});
  const bool is_even = scale == Vec3(largest) || shape.fill == Fill::angle;
  return is_even ? std::nullopt : std::optional(scale / largest);
}

/// Normals go by the inverse of a stretch. An axis that is flattened away leaves them alone.
Vec3 stretched_normal(const Vec3& normal, Vec3 stretch) {
  for (int axis = 0; axis < 3; ++axis) {
    stretch[axis] = stretch[axis] == 0 ? 1 : stretch[axis];
  }
  return unit_or(normal / stretch, normal);
}

}  // namespace

ShapeSampler::ShapeSampler(const World& world, const Shape& shape, const std::string& owner,
                           bool two_dimensional, bool flat)
    : world_(&world),
      shape_(&shape),
      two_dimensional_(two_dimensional),
      flat_(flat),
      stretch_(stretch_of(shape, two_dimensional)),
      density_(stretched_density()),
      turn_(euler_rotation(shape.orientation)) {
  if (shape.type == ShapeType::path) {
    const auto count = static_cast<uint32_t>(shape.points.size());
    for (uint32_t i = 0; i + (shape.closed ? 0 : 1) < count; i += shape.segments ? 2 : 1) {
      add_piece(glm::length((shape.points[(i + 1) % count] - shape.points[i]) *
                            stretch_.value_or(Vec3(1))),
                i, (i + 1) % count);
    }
  } else if (shape.type == ShapeType::mesh) {
    const Meshes& meshes = *shape.mesh.model->rest;
    clip_ = *find_clip(*shape.mesh.model, shape.animation.value_or("none"));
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
                fmt::format("'shape' in {} has no {} to emit from", owner,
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
  const bool has_ends =
      shape.type == ShapeType::line || shape.type == ShapeType::beam || std::abs(shape.arc) < 360 ||
      (shape.type == ShapeType::path && !shape.closed) || (shape.type == ShapeType::cone && flat_);
  u.x = !has_ends ? index / count : count == 1 ? 0.5 : index / (count - 1);
  return u;
}

ShapePoint ShapeSampler::box(const Vec3& u, const Vec3& size, uint64_t key) const {
  Vec3 p = u - 0.5;
  if (shape_->shell) {
    const Vec3 s = glm::abs(size * stretch_.value_or(Vec3(1)));
    const Vec3 areas =
        two_dimensional_ || s.z == 0 ? Vec3(s.y, s.x, 0) : Vec3(s.y * s.z, s.x * s.z, s.x * s.y);
    const double pick = uniform(key, "shape side") * (areas.x + areas.y + areas.z);
    const int axis = pick < areas.x ? 0 : pick < areas.x + areas.y ? 1 : 2;
    p[axis] = p[axis] < 0 ? -0.5 : 0.5;
  }
  return {p * size};
}

size_t ShapeSampler::piece_at(double share) const {
  return std::upper_bound(running_.begin(), running_.end() - 1, share * running_.back()) -
         running_.begin();
}

ShapePoint ShapeSampler::on_mesh(Vec3 u, uint64_t key, double time) const {
  constexpr int kMostTries = 64;  // a surface that is nearly all hole keeps the last
  const Model& model = *shape_->mesh.model;
  for (int attempt = 0;; ++attempt) {
    const auto [mesh, first] = pieces_[piece_at(u.x)];
    const Mesh& rest = (*model.rest)[mesh];
    const auto [a, b, c] =
        clip_ < 0
            ? triangle(rest, first)
            : pose_triangle(model, clip_, world_->clip_time(model.clips[clip_], shape_->pace, time),
                            mesh, first);
    const Vec2 w = u.y + u.z > 1 ? Vec2(1 - u.y, 1 - u.z) : Vec2(u.y, u.z);
    const auto mix = [&]<class V>(const V& p, const V& q, const V& r) {
      return p + (q - p) * w.x + (r - p) * w.y;
    };
    const Salt salt = Salt("shape hole")[attempt];
    const float opacity = rest.opacity_at(
        mix(Vec2(a.uv), Vec2(b.uv), Vec2(c.uv)),
        static_cast<float>(mix(double{a.color.a}, double{b.color.a}, double{c.color.a})));
    if (uniform(key, salt) < opacity || attempt == kMostTries) {
      return {mix(Vec3(a.position), Vec3(b.position), Vec3(c.position)),
              unit_or(mix(Vec3(a.normal), Vec3(b.normal), Vec3(c.normal)), {0, 1, 0})};
    }
    u = {uniform(key, salt[0]), uniform(key, salt[1]), uniform(key, salt[2])};
  }
}

ShapePoint ShapeSampler::tabulated(const Vec3& u, double width) const {
  const Shape& shape = *shape_;
  const size_t i = piece_at(u.x);
  const auto [major, minor] = pieces_[i];
  if (shape.type == ShapeType::path) {
    const double before = i == 0 ? 0 : running_[i - 1];
    const double share = (u.x * running_.back() - before) / std::max(running_[i] - before, 1e-300);
    return {glm::mix(shape.points[major], shape.points[minor], share)};
  }
  const Image16& image = *shape.image.image;
  const Rgba16 pixel = image.at(static_cast<int>(minor), static_cast<int>(major));
  const Vec3 p(minor + u.y - image.width / 2.0, image.height / 2.0 - major - u.z, 0);
  return {p / static_cast<double>(image.width) * width,
          {0, 1, 0},
          Color(pixel.r, pixel.g, pixel.b, pixel.a) / 65535.0};
}

ShapePoint ShapeSampler::listed(const Vec3& u, Place place) const {
  const Shape& shape = *shape_;
  const int64_t count = std::ssize(shape.points);
  const int64_t i =
      shape.even && !shape.places
          ? (place.index % count + count) % count
          : std::min(static_cast<int64_t>(u.x * static_cast<double>(count) + 1e-9), count - 1);
  return {shape.points[i],
          shape.directions.empty() ? Vec3(0, 1, 0) : unit_or(shape.directions[i], {0, 1, 0}),
          shape.colors.empty() ? Color(1) : shape.colors[i]};
}

ShapePoint ShapeSampler::sample(uint64_t key, Place place, double time) const {
  const Shape& shape = *shape_;
  Vec3 u = coordinates(key, place);
  if (density_) {
    u = {(*density_)(u), u.z};
  }
  const auto size = [&] {
    return pfx::sample(shape.size, time, [&](size_t i) {
      const Extent& extent = shape.size.keys[i].value;
      return extent.uniform && shape.type != ShapeType::box ? Vec3(extent.value.x, 0, 0)
                                                            : extent.value;
    });
  };
  ShapePoint point;
  bool has_normals = false;
  switch (shape.type) {
    case ShapeType::box:
      point = box(u, size(), key);
      break;
    case ShapeType::line:
      point.position = size() * (u.x - 0.5);
      break;
    case ShapeType::path:
      point = tabulated(u, 0);
      break;
    case ShapeType::points:
      point = listed(u, place);
      break;
    case ShapeType::mesh:
      point = on_mesh(u, key, time);
      has_normals = true;
      break;
    case ShapeType::image: {
      const Vec3 extent = size();
      const Image16& image = *shape.image.image;
      point = tabulated(u, shape.has_image_size ? image.width : extent.x);
      if (extent.x != 0 && extent.y != 0) {
        point.position.y *= extent.y / extent.x * image.width / image.height;
      }
      break;
    }
    default:
      point = round(u, std::max(pfx::sample(shape.radius, time), 0.0), key);
      has_normals = shape.type != ShapeType::cone && point.position != Vec3(0);
      if (shape.length > 0 && shape.type != ShapeType::cone) {
        point.position.z = shape.length * (u.y - 0.5);
      }
  }
  if (stretch_ && has_normals) {
    point.direction = stretched_normal(point.direction, *stretch_);
  }
  point.position *= shape.scale;
  if (shape.orientation != Vec3(0)) {
    point.position = turn_ * point.position;
    point.direction = turn_ * point.direction;
  }
  point.position += shape.offset;
  point.position.z = two_dimensional_ ? 0 : point.position.z;
  return point;
}

}  // namespace pfx
