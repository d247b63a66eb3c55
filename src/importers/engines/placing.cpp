#include "importers/engines/placing.hpp"

#include <array>
#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>

#include "importers/engines/tracks.hpp"

namespace pfx::importers {
namespace {

constexpr double kTiny = 1e-12;

/// Takes away what is only the error of the files' floats.
Vec3 cleaned(const Vec3& v, double step) {
  return glm::round(v / step) * step;
}

Vec3 nearest_turn(const Vec3& degrees, const Vec3& before) {
  return degrees + 360.0 * glm::round((before - degrees) / 360.0);
}

}  // namespace

bool Placing::is_stretched() const {
  return glm::distance(glm::abs(stretch), Vec3(1)) > 0.05;
}

Placing decompose(const glm::dmat4& matrix, bool flat) {
  Placing placing{Vec3(matrix[3])};
  const glm::dmat3 basis(matrix);
  const Vec3 normal = flat ? Vec3(0, 0, 1) : glm::cross(basis[0], basis[1]);
  if (glm::length(basis[0]) > kTiny && glm::length(normal) > kTiny) {
    const Vec3 x = glm::normalize(basis[0]);
    const Vec3 z = glm::normalize(normal);
    placing.rotation = {x, glm::cross(z, x), z};
  }
  Vec3 lengths;
  for (int axis = 0; axis < 3; ++axis) {
    lengths[axis] =
        std::copysign(glm::length(basis[axis]), glm::dot(basis[axis], placing.rotation[axis]));
  }
  std::array sizes{std::abs(lengths.x), std::abs(lengths.y), std::abs(lengths.z)};
  std::ranges::sort(sizes);
  placing.scale = flat ? std::sqrt(std::abs(lengths.x * lengths.y)) : sizes[1];
  if (placing.scale > kTiny) {
    placing.stretch = cleaned(lengths / placing.scale, 1.0 / 4096);
    placing.stretch.z = flat ? 1 : placing.stretch.z;
  }
  placing.scale = std::abs(placing.scale - 1) < 1e-4 ? 1 : placing.scale;
  return placing;
}

glm::dmat4 compose_matrix(const Vec3& position, const glm::dmat3& rotation, const Vec3& scale) {
  return {Color(rotation[0] * scale.x, 0), Color(rotation[1] * scale.y, 0),
          Color(rotation[2] * scale.z, 0), Color(position, 1)};
}

glm::dmat3 quaternion_rotation(const Color& quaternion) {
  return glm::mat3_cast(
      glm::normalize(glm::dquat(quaternion.w, quaternion.x, quaternion.y, quaternion.z)));
}

glm::dmat3 engine_rotation(const Vec3& radians) {
  return glm::mat3_cast(glm::angleAxis(radians.y, Vec3(0, 1, 0)) *
                        glm::angleAxis(radians.x, Vec3(1, 0, 0)) *
                        glm::angleAxis(radians.z, Vec3(0, 0, 1)));
}

Vec3 euler_degrees(const glm::dmat3& rotation, const Vec3& before) {
  const glm::dmat3& r = rotation;
  const double level = std::hypot(r[0][0], r[0][1]);
  Vec3 first = Vec3(std::atan2(r[1][2], r[2][2]), std::atan2(-r[0][2], level),
                    std::atan2(r[0][1], r[0][0])) *
               kDegreesPerRadian;
  if (level < 1e-5) {  // only the sum or the difference of X and Z counts
    const double sign = first.y > 0 ? 1 : -1;
    first.x = sign * (std::atan2(r[1][0], r[1][1]) * kDegreesPerRadian + before.z);
    first.z = before.z;
  }
  const Vec3 second = nearest_turn({first.x + 180, 180 - first.y, first.z + 180}, before);
  first = nearest_turn(first, before);
  return cleaned(glm::distance(first, before) <= glm::distance(second, before) ? first : second,
                 1.0 / 1000);
}

void place(Placed& placed, const std::vector<Placing>& placings, double length) {
  std::vector<Vec3> degrees;
  degrees.reserve(placings.size());
  for (const Placing& placing : placings) {
    degrees.push_back(euler_degrees(placing.rotation, degrees.empty() ? Vec3(0) : degrees.back()));
  }
  const auto index = [&](double time) {
    return length > 0 ? static_cast<size_t>(
                            std::lround(time / length * static_cast<double>(placings.size() - 1)))
                      : 0;
  };
  placed.position =
      fit_track([&](double t) { return cleaned(placings[index(t)].position, 1e-5); }, length);
  placed.orientation.degrees = fit_track([&](double t) { return degrees[index(t)]; }, length);
  placed.scale = fit_track([&](double t) { return placings[index(t)].scale; }, length);
}

void turn_and_stretch(Shape& shape, const glm::dmat3& rotation, const Vec3& stretch) {
  for (int axis = 0; axis < 3 && shape.type != ShapeType::point; ++axis) {
    const Vec3 moved = rotation[axis] * stretch;
    shape.scale[axis] *= std::copysign(glm::length(moved), glm::dot(moved, rotation[axis]));
  }
  shape.scale = cleaned(shape.scale, 1.0 / 4096);
  shape.offset *= stretch;
  shape.orientation = euler_degrees(rotation);
}

}  // namespace pfx::importers
