#include "sim/volumes/bodies.hpp"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <glm/vector_relational.hpp>

namespace pfx {
namespace {

/// In cells. Nothing larger can be told from it, and single precision still finds its surface.
constexpr double kLargestShape = 1e6;

/// How the velocity changes across an object that turns and grows.
glm::mat3 velocity_gradient(const VolumeBox& box, const Instance<Object>& object,
                            const MovingFrame& frame, double time) {
  const Vec3 extent = box.world->extent(object, time);
  const Vec3 soon = box.world->extent(object, time + kProbe) - extent;
  const Vec3 later = box.world->extent(object, time + 2 * kProbe) - extent - soon;
  // Of two probes, the smaller change is not a jump.
  const Vec3 growth =
      (glm::length(soon) < glm::length(later) ? soon : later) / glm::max(extent, 1e-9) / kProbe;
  const Transform into = inverse(frame.now);
  glm::mat3 gradient(0);
  for (int axis = 0; axis < 3; ++axis) {
    const Vec3 step = into.vector(glm::dmat3(1)[axis]);
    gradient[axis] =
        box.tamed(frame.velocity(step) - frame.velocity(Vec3(0)) + frame.now.vector(step * growth));
  }
  return gradient;
}

}  // namespace

GasShape gas_shape(const VolumeBox& box, GasShape::Kind kind, const Transform& frame,
                   const Vec3& half) {
  GasShape shape{kind, glm::clamp(frame.position, -2 * kLargestShape, 2 * kLargestShape),
                 frame.rotation, glm::min(glm::abs(half) * frame.scale, kLargestShape)};
  if (box.is_flat() && box.world->scopes()[box.instance->scope].scene->dimensions == 2) {
    shape.centre.z = 0;  // there, Z is only for the order of drawing
    shape.half.z = std::max(shape.half.z, 1.0F);
  }
  return shape;
}

GasShape shape_of(const VolumeBox& box, const Instance<Object>& object, double time) {
  const ObjectType type = object.spec->type;
  Transform frame = box.to_cells(time) * box.world->transform(object.node, time);
  Vec3 half = box.world->extent(object, time) / 2.0;
  if (type == ObjectType::plane) {
    // One that lies right between two layers of cells closes the one behind it.
    frame.position -= frame.rotation[1] * 0.01;
    half.y = 0;
  }
  using Kind = GasShape::Kind;
  const Kind flat_or_round = type == ObjectType::cylinder ? Kind::cylinder : Kind::box;
  return gas_shape(box, type == ObjectType::sphere ? Kind::ellipsoid : flat_or_round, frame, half);
}

bool PointCloud::is_outside(const Vec3& low, const Vec3& high) const {
  const double margin = 2 * spacing_ + 2;
  return !glm::all(glm::greaterThan(high, Vec3(-margin)) &&
                   glm::lessThan(low, Vec3(box_.cells) + margin));
}

void PointCloud::add(Vec3 point) {
  point.z = box_.is_flat() ? 0 : point.z;
  if (!is_outside(point, point)) {
    const glm::ivec3 cube(glm::round(point / spacing_));
    points_.try_emplace({cube.y, cube.z, cube.x}, point);
  }
}

void PointCloud::add_triangle(const Vec3& a, const Vec3& b, const Vec3& c, int splits_left) {
  if (is_outside(glm::min(glm::min(a, b), c), glm::max(glm::max(a, b), c))) {
    return;
  }
  const double ab = glm::distance(a, b);
  if (ab < glm::distance(b, c) || ab < glm::distance(c, a)) {
    add_triangle(b, c, a, splits_left);  // until the longest side is first
  } else if (ab > spacing_ && splits_left > 0) {
    add_triangle(a, (a + b) / 2.0, c, splits_left - 1);
    add_triangle((a + b) / 2.0, b, c, splits_left - 1);
  } else {
    add((a + b + c) / 3.0);
  }
}

void PointCloud::add(const Instance<Object>& model, double time) {
  constexpr int kMostSplits = 40;
  const ObjectPose pose = box_.world->object_pose(model, time);
  const Transform to_cells = box_.to_cells(time);
  for (const Mesh& mesh : *pose.meshes) {
    const auto corner = [&](size_t i) {
      const glm::vec4 point(mesh.vertices[mesh.indices[i]].position, 1);
      return to_cells.point(glm::dmat4(pose.transform) * glm::dvec4(point)) *
             Vec3(1, 1, box_.is_flat() ? 0 : 1);
    };
    for (size_t i = 0; i + 2 < mesh.indices.size(); i += 3) {
      add_triangle(corner(i), corner(i + 1), corner(i + 2), kMostSplits);
    }
  }
}

std::vector<Vec3> PointCloud::points() const {
  std::vector<Vec3> all;
  all.reserve(points_.size());
  for (const auto& [cube, point] : points_) {
    all.push_back(point);
  }
  return all;
}

std::vector<const Instance<Object>*> find_obstacles(const VolumeBox& box) {
  const Volume& spec = box.spec();
  std::vector<const Instance<Object>*> found;
  for (const Instance<Object>& object : box.world->objects()) {
    const std::string& name = object.spec->name;
    const bool can_be_named = object.scope == box.instance->scope && !name.empty();
    const bool is_source =
        can_be_named && std::ranges::count(spec.sources, name, &VolumeSource::object) > 0;
    if (spec.obstacles ? can_be_named && std::ranges::count(*spec.obstacles, name) > 0
                       : object.spec->type != ObjectType::model && !is_source) {
      found.push_back(&object);
    }
  }
  return found;
}

void add_obstacle(const VolumeBox& box, const Instance<Object>& object, double time,
                  std::vector<GasObstacle>& obstacles) {
  const MovingFrame frame = box.seen_from_cells(object.node, time);
  if (frame.now.scale == 0 || box.world->extent(object, time) == Vec3(0)) {
    return;
  }
  const glm::vec3 velocity = box.tamed(frame.velocity(Vec3(0)));
  const glm::mat3 gradient = velocity_gradient(box, object, frame, time);
  if (object.spec->type != ObjectType::model) {
    obstacles.push_back({shape_of(box, object, time), velocity, gradient});
    return;
  }
  PointCloud surface(box, 1);
  surface.add(object, time);
  for (const Vec3& point : surface.points()) {
    // A cell with its six neighbours, so that the shell has no gap at a corner.
    obstacles.push_back({{.centre = glm::round(point), .half = glm::vec3(1.2F)},
                         velocity + gradient * glm::vec3(point - frame.now.position)});
  }
}

}  // namespace pfx
