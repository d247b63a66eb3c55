// How much of one light is left at any point in or behind one cloud: a deep shadow map (Lokovic
// and Veach 2000) on a regular grid. The grid's place and spacing are moments of the cloud, so they
// change as smoothly as it does.
#pragma once

#include "render/shadows/clouds.hpp"

namespace pfx {

class DeepMap {
 public:
  /// `strength` multiplies each puff's opacity.
  DeepMap(const Cloud& cloud, const LightPose& light, float strength);

  /// The mean share that reaches a ball. A puff of the cloud does not dim itself.
  [[nodiscard]] float reaching(const glm::vec3& position, float radius) const;

 private:
  /// A ball as the light sees it: Z is the distance along its rays.
  struct Spot {
    glm::vec3 place;
    float radius;  ///< across the rays, in the measure of X and Y
    float opacity = 0;
    float thickness = 0;  ///< the radius along the rays
  };

  [[nodiscard]] Spot seen(const glm::vec3& position, float radius) const;
  [[nodiscard]] std::vector<Spot> spots_of(const Cloud& cloud, float strength) const;
  /// False if the spots stop no light.
  bool lay_grid(const std::vector<Spot>& spots);
  [[nodiscard]] float widened(float radius) const;
  /// How much a point light's map squeezes a spot towards its middle, and stretches it round it.
  [[nodiscard]] float squeeze(const glm::vec2& place) const;
  void add(const Spot& spot, const PuffProfile& profile);
  [[nodiscard]] float read(const glm::vec3& cell) const;
  [[nodiscard]] size_t index(int x, int y, int z) const {
    return (static_cast<size_t>(z) * size_.y + y) * size_.x + x;
  }

  bool is_point_;
  glm::vec3 origin_{0};
  glm::mat3 axes_{1};
  glm::vec3 corner_{0};  ///< the place of the first cell
  glm::vec3 spacing_{1};
  glm::ivec3 size_{0};
  std::vector<float> left_;  ///< after each cell
};

}  // namespace pfx
