// Where a node's particles are born, and how they are launched.
#include <fmt/core.h>

#include <glm/geometric.hpp>

#include "importers/godot/system.hpp"

namespace pfx::importers::godot {
namespace {

constexpr size_t kMostPoints = 1024;

enum class Source { point, sphere, shell, box, points, directed, ring };

Source source_of(const System& system) {
  const int given = system.process.whole("emission_shape");
  const bool is_old = system.is_gpu
                          ? system.material.type == "ParticlesMaterial" && system.node.is_old
                          : system.node.is_old;
  const int number = is_old && given > 0 ? given + 1 : given;
  if (number < 0 || number > static_cast<int>(Source::ring)) {
    system.lose(system.process["emission_shape"],
                "its emission shape is unknown, so a point stands in");
    return Source::point;
  }
  return static_cast<Source>(number);
}

Vec3 unit_vector(const Vec3& v, const Vec3& fallback) {
  return glm::length(v) > 1e-9 ? glm::normalize(v) : fallback;
}

/// A CPU node has an array, and a process material an image.
std::vector<Color> read_list(const System& system, const char* array, const char* image,
                             size_t width) {
  if (system.is_gpu) {
    std::vector<Color> pixels = read_pixels(system, system.process[image]);
    pixels.resize(std::min<size_t>(pixels.size(),
                                   std::max(system.process.whole("emission_point_count", 1), 0)));
    return pixels;
  }
  const Value given = system.process[array];
  const std::vector<double> numbers = given ? packed_numbers(*given.node()) : std::vector<double>();
  std::vector<Color> list(numbers.size() / width, Color(0));
  for (size_t i = 0; i < list.size(); ++i) {
    std::copy_n(&numbers[i * width], width, &list[i].x);
  }
  return list;
}

/// A launch in the frame of a point's normal.
Vec3 along_normal(const System& system, const Vec3& launch, const Vec3& normal) {
  if (system.is_flat) {
    return {normal.x * launch.x + normal.y * launch.y, normal.y * launch.x - normal.x * launch.y,
            0};
  }
  const Vec3 tangent = unit_vector(
      glm::cross(std::abs(normal.z) < 0.999 ? Vec3(0, 0, 1) : Vec3(0, 1, 0), normal), {1, 0, 0});
  return glm::dmat3(tangent, unit_vector(glm::cross(tangent, normal), {0, 1, 0}), normal) * launch;
}

void read_points(const System& system, bool is_directed, Shape& shape) {
  const size_t width = system.is_2d ? 2 : 3;
  const std::vector<Color> points =
      read_list(system, "emission_points", "emission_point_texture", width);
  const std::vector<Color> normals =
      read_list(system, "emission_normals", "emission_normal_texture", width);
  const std::vector<Color> colors =
      read_list(system, "emission_colors", "emission_color_texture", 4);
  if (points.empty()) {
    system.lose(system.process["emission_shape"],
                "it has no emission points that can be read, so one point stands in");
    return;
  }
  shape.type = ShapeType::points;
  const Vec3 launch = system.process.vector("direction", {1, 0, 0});
  const size_t count = std::min(points.size(), kMostPoints);
  if (count < points.size()) {
    system.lose(
        system.process["emission_shape"],
        fmt::format("{} of its {} emission points are kept, evenly chosen", count, points.size()));
  }
  for (size_t n = 0; n < count; ++n) {
    const size_t i = n * points.size() / count;
    shape.points.push_back(system.upright(points[i]));
    if (is_directed && normals.size() == points.size()) {
      const Vec3 direction = system.upright(along_normal(system, launch, normals[i]));
      shape.directions.push_back(
          glm::round(unit_vector(direction * system.usual.stretch, {1, 0, 0}) * 100.0) / 100.0);
    }
    if (colors.size() == points.size()) {
      shape.colors.push_back(snap_color(glm::clamp(colors[i], 0.0, 1.0)));
    }
  }
}

/// Returns its rotation.
glm::dmat3 read_ring(const System& system, Shape& shape) {
  const Properties& p = system.process;
  const double outer = std::max(p.number("emission_ring_radius", 1), 0.0);
  shape.type = ShapeType::circle;
  shape.radius = outer;
  shape.hollow =
      outer > 0 ? std::clamp(p.number("emission_ring_inner_radius") / outer, 0.0, 1.0) : 0;
  shape.fill = system.node.is_old ? Fill::radius : Fill::area;
  if (!system.is_gpu && system.is_2d) {
    return glm::dmat3(1);
  }
  shape.length = std::max(p.number("emission_ring_height", 1), 0.0);
  if (p.number("emission_ring_cone_angle", 90) != 90) {
    system.lose(p["emission_ring_cone_angle"],
                "its ring narrows like a cone, and a cylinder stands in");
  }
  const Vec3 given = p.vector("emission_ring_axis", {0, 0, 1});
  const Vec3 axis = unit_vector(system.is_2d ? given * Vec3(1, -1, 1) : given, {0, 0, 1});
  const Vec3 side = unit_vector(glm::cross(Vec3(0, 1, 0), axis), {1, 0, 0});
  shape.length =
      system.is_2d && axis.x == 0 && axis.y == 0 ? 0 : shape.length;  // it is along the view
  return {side, glm::cross(axis, side), axis};
}

void read_launch(const System& system, Emitter& emitter) {
  const Properties& p = system.process;
  const auto aimed = [&](When when) {
    const Vec3 given = system.upright(p.vector("direction", {1, 0, 0}, when));
    return unit_vector(system.is_flat ? Vec3(given.x, given.y, 0) : given, {1, 0, 0}) *
           system.usual.stretch;
  };
  const auto spread = [&](When when) {
    return std::min(std::abs(p.number("spread", 45, when)), 180.0);
  };
  // A wide spread meets the stretch of every axis.
  const double gain = 1 + (glm::length(aimed({})) - 1) * std::max(1 - spread({}) / 90, 0.0);
  emitter.speed = system.parameter("initial_velocity", gain, 1).base;
  emitter.flat = system.is_flat && !system.is_2d;
  if (is_always(*emitter.speed, 0)) {
    return;
  }
  if (emitter.shape.directions.empty()) {
    emitter.direction = system.keyed([&](When when) {
      const Vec3 v = unit_vector(aimed(when), {1, 0, 0});
      return system.is_flat ? Direction{std::atan2(v.y, v.x) * kDegreesPerRadian}
                            : Direction{std::nullopt, v};
    });
  }
  emitter.spread = system.keyed(spread);
  const double height = 1 - std::clamp(p.number("flatness"), 0.0, 1.0);
  if (!system.is_flat && spread({}) > 0 && (spread({}) * height < 150 || !system.node.is_old)) {
    // Godot pulls launches towards the level, by about this much.
    emitter.vertical_spread = system.keyed([&](When when) {
      const double degrees = spread(when) * height;
      const double share = std::min({degrees / 60, 1.0, (180 - degrees) / 45});
      return degrees * (1 - 0.12 * share * share);
    });
  }
}

}  // namespace

void read_shape(const System& system, Emitter& emitter) {
  const Properties& p = system.process;
  Shape& shape = emitter.shape;
  glm::dmat3 rotation(1);
  const Source source = source_of(system);
  if (source == Source::sphere || source == Source::shell) {
    const bool is_disc = system.is_2d && !system.is_gpu && source == Source::sphere;
    shape.type = is_disc ? ShapeType::circle : ShapeType::sphere;
    shape.radius = system.keyed(
        [&](When when) { return std::abs(p.number("emission_sphere_radius", 1, when)); });
    shape.shell = source == Source::shell;
    shape.fill = shape.shell ? Fill::area : Fill::radius;
    shape.projected = system.is_flat && !is_disc;
  } else if (source == Source::box) {
    shape.type = ShapeType::box;
    shape.size = system.keyed([&](When when) {
      const Vec3 half =
          p.vector(p.either("emission_box_extents", "emission_rect_extents"), Vec3(1), when);
      return Extent{glm::abs(half) * Vec3(2, 2, system.is_flat ? 0 : 2), false};
    });
  } else if (source == Source::points || source == Source::directed) {
    read_points(system, source == Source::directed, shape);
  } else if (source == Source::ring) {
    rotation = read_ring(system, shape);
  }
  shape.offset = system.upright(p.vector("emission_shape_offset", Vec3(0)));
  const Vec3 offset = shape.offset * system.usual.stretch;
  turn_and_stretch(shape, rotation,
                   system.usual.stretch * p.vector("emission_shape_scale", Vec3(1)));
  shape.offset = offset;
  read_launch(system, emitter);
}

}  // namespace pfx::importers::godot
