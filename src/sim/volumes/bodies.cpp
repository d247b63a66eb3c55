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

/// Whether all between two corners, in cells, lies over a margin outside the box.
bool is_outside(const VolumeBox& box, const Vec3& low, const Vec3& high, double margin) {
  const Vec3 reach =
      margin + Vec3(box.has_walls ? box.wraps : glm::ivec3(1)) * double{kFarthestGas};
  return !glm::all(glm::greaterThan(high, -reach) && glm::lessThan(low, Vec3(box.cells) + reach));
}

/// Calls visit(a, b, c) with the corners of each, in cells.
template <class Visit>
void for_triangles(const VolumeBox& box, const Instance<Object>& model, double time, Visit visit) {
  const ObjectPose pose = box.world->object_pose(model, time);
  const Transform to_cells = box.to_cells(time);
  for (const Mesh& mesh : *pose.meshes) {
    const auto corner = [&](size_t i) {
      const glm::vec4 point(mesh.vertices[mesh.indices[i]].position, 1);
      return to_cells.point(glm::dmat4(pose.transform) * glm::dvec4(point));
    };
    for (size_t i = 0; i + 2 < mesh.indices.size(); i += 3) {
      visit(corner(i), corner(i + 1), corner(i + 2));
    }
  }
}

/// There, Z is only for the order of drawing.
bool is_in_flat_scene(const VolumeBox& box) {
  return box.is_flat() && box.world->scopes()[box.instance->scope].scene->dimensions == 2;
}

}  // namespace

GasShape gas_shape(const VolumeBox& box, GasShape::Kind kind, const Transform& frame,
                   const Vec3& half) {
  GasShape shape{kind, glm::clamp(frame.position, -2 * kLargestShape, 2 * kLargestShape),
                 frame.rotation, glm::min(glm::abs(half) * frame.scale, kLargestShape)};
  if (is_in_flat_scene(box)) {
    shape.centre.z = 0;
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

void PointCloud::add(Vec3 point) {
  point.z = box_.is_flat() ? 0 : point.z;
  if (!is_outside(box_, point, point, 2 * spacing_ + 2)) {
    const glm::ivec3 cube(glm::round(point / spacing_));
    points_.try_emplace({cube.y, cube.z, cube.x}, point);
  }
}

void PointCloud::add_triangle(const Vec3& a, const Vec3& b, const Vec3& c, int splits_left) {
  if (is_outside(box_, glm::min(glm::min(a, b), c), glm::max(glm::max(a, b), c),
                 2 * spacing_ + 2)) {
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
  // With no box to cut it down, a vast triangle would be split for hours.
  const int splits = box_.has_walls ? 40 : 18;
  const Vec3 axes(1, 1, box_.is_flat() ? 0 : 1);
  for_triangles(box_, model, time, [&](const Vec3& a, const Vec3& b, const Vec3& c) {
    add_triangle(a * axes, b * axes, c * axes, splits);
  });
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
                       : !is_source) {
      found.push_back(&object);
    }
  }
  return found;
}

void add_obstacle(const VolumeBox& box, const Instance<Object>& object, double time,
                  GasInput& input) {
  const MovingFrame frame = box.seen_from_cells(object.node, time);
  if (frame.now.scale == 0 || box.world->extent(object, time) == Vec3(0)) {
    return;
  }
  const glm::vec3 velocity = box.tamed(frame.velocity(Vec3(0)));
  const glm::mat3 gradient = velocity_gradient(box, object, frame, time);
  if (object.spec->type != ObjectType::model) {
    input.obstacles.push_back({shape_of(box, object, time), velocity, gradient});
    return;
  }
  const Vec3 axes(1, 1, is_in_flat_scene(box) ? 0 : 1);
  for_triangles(box, object, time, [&](const Vec3& a, const Vec3& b, const Vec3& c) {
    const auto corner = [&](const Vec3& point) {
      return glm::vec3(glm::clamp(point * axes, -kLargestShape, kLargestShape));
    };
    if (!is_outside(box, glm::min(glm::min(a, b), c) * axes, glm::max(glm::max(a, b), c) * axes,
                    3)) {
      input.walls.push_back({{corner(a), corner(b), corner(c)},
                             velocity + gradient * (corner(a) - corner(frame.now.position)),
                             gradient});
    }
  });
}

}  // namespace pfx
