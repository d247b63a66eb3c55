#pragma once

#include <array>

#include "sim/density.hpp"
#include "world/world.hpp"

namespace pfx {

struct ShapePoint {
  Vec3 position{0};
  Vec3 direction{0, 1, 0};  ///< a unit vector
  Color color{1};
};

/// A particle's turn among evenly spaced places.
struct Place {
  int64_t index = 0;
  int count = 1;
};

/// Picks birthplaces in an emitter's frame.
class ShapeSampler {
 public:
  /// Throws an input Error, which names its owner, if the shape has nothing to emit from. `flat` is
  /// as an emitter's.
  ShapeSampler(const World& world, const Shape& shape, const std::string& owner,
               bool two_dimensional, bool flat);

  /// `time` is for keyframes.
  [[nodiscard]] ShapePoint sample(uint64_t key, Place place, double time) const;

  /// Three numbers in [0, 1]. The first runs along the shape, and is the one `even` spaces.
  [[nodiscard]] Vec3 coordinates(uint64_t key, Place place) const;

 private:
  [[nodiscard]] ShapePoint round(const Vec3& u, double radius, uint64_t key) const;
  [[nodiscard]] ShapePoint cone(const Vec3& u, double radius) const;
  [[nodiscard]] ShapePoint listed(const Vec3& u, Place place) const;
  [[nodiscard]] ShapePoint box(const Vec3& u, const Vec3& size, uint64_t key) const;
  [[nodiscard]] ShapePoint tabulated(const Vec3& u, double width) const;
  /// On a mesh, and not in one of its holes.
  [[nodiscard]] ShapePoint on_mesh(Vec3 u, uint64_t key, double time) const;
  [[nodiscard]] size_t piece_at(double share) const;
  /// For a round outline or surface, which a stretch thins out in some places.
  [[nodiscard]] std::optional<DensityMap> stretched_density() const;
  void add_piece(double measure, uint32_t major, uint32_t minor);

  const World* world_;
  const Shape* shape_;
  bool two_dimensional_;
  bool flat_;
  std::optional<Vec3>
      stretch_;  ///< the shape's scale, over its largest, unless that changes no angle
  std::optional<DensityMap> density_;
  glm::dmat3 turn_;
  int clip_ = -1;
  /// A path's segments, a mesh's triangles or an image's pixels, and their running measure.
  std::vector<std::array<uint32_t, 2>> pieces_;
  std::vector<double> running_;
};

/// Whether it lies in XY.
bool is_planar(const Shape& shape, bool two_dimensional);

/// A direction within a half-angle of +Y, evenly over the cap, or over the arc in XY if flat.
Vec3 within_cone(double degrees, bool flat, double u, double turns);

}  // namespace pfx
