#include "sim/crowds/pool_sites.hpp"

#include <fmt/core.h>

namespace pfx {

std::vector<glm::vec3> pool_sites(const Instance<Emitter>& emitter, bool is_flat,
                                  const Limits& limits) {
  const Shape& shape = emitter.spec->shape;
  const double size = emitter.spec->size->first().min;
  const bool is_box = shape.type == ShapeType::box;
  Vec3 extent = is_box ? shape.size.first().value : Vec3(2 * shape.radius.first());
  extent.z = shape.type == ShapeType::circle ? shape.length : extent.z;
  extent = glm::abs(extent * shape.scale);
  extent.z = is_flat ? size : extent.z;
  // It reaches exactly to the sides, and its height makes up for that.
  Vec3 counts = glm::max(glm::round(extent / size), 1.0);
  Vec3 pitch = glm::max(extent / counts, 0.8 * size);
  pitch.y = size * size * size / (pitch.x * pitch.z);
  counts.y = std::max(std::round(extent.y / pitch.y), 1.0);
  enforce(limits, &Limits::particles, counts.x * counts.y * counts.z,
          fmt::format("the 'pool' of emitter '{}', at this 'size',", emitter.name),
          emitter.spec->origin.of("size"));
  if (std::min({extent.x, extent.y, extent.z}) < size / 2) {
    throw Error(
        Failure::input,
        fmt::format("the 'pool' of emitter '{}' is thinner than its 'size' of {}; give the "
                    "shape a {}",
                    emitter.name, size,
                    is_box                                        ? "larger 'size'"
                    : shape.type == ShapeType::circle && !is_flat ? "'radius' and a 'length'"
                                                                  : "larger 'radius'"),
        shape.origin.where);
  }
  const Vec3 corner(-pitch.x * counts.x / 2, -extent.y / 2, -pitch.z * counts.z / 2);
  const glm::dmat3 turn = euler_rotation(shape.orientation);
  const glm::i64vec3 whole(counts);
  std::vector<glm::vec3> sites;
  for (int64_t i = 0; i < whole.x * whole.y * whole.z; ++i) {
    const Vec3 site =
        corner + pitch * (Vec3(i % whole.x, i / (whole.x * whole.z), i / whole.x % whole.z) + 0.5);
    Vec3 out = 2.0 * site / extent;
    out.z = shape.type == ShapeType::circle ? 0 : out.z;
    if (is_box || glm::dot(out, out) <= 1) {
      sites.emplace_back(turn * site + shape.offset);
    }
  }
  return sites;
}

}  // namespace pfx
