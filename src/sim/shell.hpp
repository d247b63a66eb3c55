// A model's triangles during one step, in a tree of boxes.
#pragma once

#include <array>

#include "assets/mesh.hpp"
#include "scene/values.hpp"

namespace pfx {

/// The point of a triangle that is nearest to another point.
struct Foot {
  Vec3 before;  ///< at the start of the step, which is when it is nearest
  Vec3 after;
  Vec3 normal;  ///< towards the other point
  double distance;
};

class Shell {
 public:
  /// At rest, and stretched along its axes.
  Shell(const Meshes& meshes, const Vec3& stretch);

  /// The same triangles in other places, at the two ends of a step.
  [[nodiscard]] Shell moved(const Meshes& before, const Vec3& stretch_before, const Meshes& after,
                            const Vec3& stretch_after) const;

  /// Calls visit(triangle) for each that may come into the box during the step.
  template <class Visit>
  void for_each_in(const glm::vec3& low, const glm::vec3& high, Visit visit) const {
    for (size_t at = 0; at < boxes_.size();) {
      const Box& box = boxes_[at];
      const bool meets = glm::all(glm::lessThanEqual(box.low, high)) &&
                         glm::all(glm::lessThanEqual(low, box.high));
      for (uint32_t i = 0; meets && i < box.count; ++i) {
        visit(box.first + i);
      }
      at = meets ? at + 1 : box.skip;
    }
  }

  /// `share` is how far into the step the triangle is taken.
  [[nodiscard]] Foot foot(uint32_t triangle, const Vec3& point, double share = 0) const;
  /// How far the triangle reaches in a direction, at the end of the step.
  [[nodiscard]] double height(uint32_t triangle, const Vec3& direction) const;

  [[nodiscard]] const Vec3& stretch() const { return stretch_; }
  /// How far it reaches from its origin, along each axis.
  [[nodiscard]] Vec3 extent() const {
    return boxes_.empty() ? glm::vec3(0) : glm::max(-boxes_[0].low, boxes_[0].high);
  }
  /// The farthest that a corner moves.
  [[nodiscard]] double travel() const { return travel_; }
  [[nodiscard]] uint64_t hash() const { return hash_; }

 private:
  /// A leaf has triangles. Another has its first half right after it, and `skip` is past both.
  struct Box {
    glm::vec3 low;
    glm::vec3 high;
    uint32_t first;
    uint32_t count;
    uint32_t skip;
  };

  void split(uint32_t first, uint32_t count);
  void fit();

  Vec3 stretch_;
  std::vector<glm::vec3> before_;
  std::vector<glm::vec3> after_;
  std::vector<std::array<uint32_t, 3>> triangles_;
  std::vector<Box> boxes_;
  double travel_ = 0;
  uint64_t hash_ = 0;
};

}  // namespace pfx
