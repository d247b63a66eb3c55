// How each of an emitter's sprites stands in a view.
#pragma once

#include <glm/geometric.hpp>

#include "render/particles/batch.hpp"

namespace pfx {

/// A sprite in view space, before its `rotation`. Its axes are unit vectors.
struct SpriteStance {
  glm::vec3 position;
  glm::vec3 right;
  glm::vec3 up;
  glm::vec2 size;
};

/// Turns an emitter's particles as its `billboard` says.
class Billboards {
 public:
  Billboards(const Emitter& emitter, const Particles& particles, const View& view,
             bool is_for_light = false)
      : particles_(particles),
        view_(view),
        follows_velocity_(emitter.billboard == Billboard::velocity),
        stretch_(static_cast<float>(emitter.stretch)) {
    if (emitter.billboard == Billboard::plane) {
      has_own_planes_ = !particles.bases.empty();
      right_ = view.vector(particles.orientation[0]);
      up_ = view.vector(particles.orientation[1]);
    } else if (emitter.billboard == Billboard::horizontal) {
      right_ = view.vector({1, 0, 0});
      up_ = view.vector({0, 0, -1});
    } else if (is_for_light) {
      faces_eye_ = !view.orthographic;
    } else if (emitter.billboard == Billboard::upright) {
      up_ = view.vector(view.upright);
      const glm::vec3 across(up_.y, -up_.x, 0);
      right_ = glm::length(across) > 1e-6F ? glm::normalize(across) : right_;
    }
  }

  [[nodiscard]] bool face_view(std::span<const uint32_t> indices) const {
    if (!particles_.turns.empty()) {
      return false;
    }
    if (!has_own_planes_) {
      return right_.z == 0 && up_.z == 0 && !faces_eye_;
    }
    return std::ranges::all_of(indices, [&](uint32_t index) {
      const glm::mat3& plane = particles_.bases[index];
      return view_.vector(plane[0]).z == 0 && view_.vector(plane[1]).z == 0;
    });
  }

  /// If so, they differ only in place and size.
  [[nodiscard]] bool share_axes() const {
    return !has_own_planes_ && !faces_eye_ && !follows_velocity_ && particles_.turns.empty();
  }
  [[nodiscard]] const glm::vec3& right() const { return right_; }
  [[nodiscard]] const glm::vec3& up() const { return up_; }

  /// As it will be after coasting for `seconds`.
  [[nodiscard]] SpriteStance stance(size_t index, float seconds = 0) const {
    glm::vec3 position = particles_.position[index];
    if (seconds != 0) {
      position += particles_.velocity[index] * seconds;
    }
    position = view_.point(position);
    glm::vec2 size = particles_.size[index];
    glm::vec3 right = right_;
    glm::vec3 up = up_;
    if (has_own_planes_) {
      right = view_.vector(particles_.bases[index][0]);
      up = view_.vector(particles_.bases[index][1]);
    } else if (faces_eye_) {
      const glm::mat3 turn =
          rotation_from_y(unit_or(position * glm::mat3(view_.from_world), {0, 1, 0}));
      const glm::vec3 ray = view_.vector(turn[1]);
      const auto across = [&](const glm::vec3& v) { return v - ray * glm::dot(v, ray); };
      up = view_.vector(turn[2]);
      if (follows_velocity_) {
        up = unit_or(across(view_.vector(particles_.heading_of(index))), up);
        size.y += stretch_ * glm::length(across(view_.vector(particles_.velocity[index])));
      }
      right = glm::cross(ray, up);
    } else if (follows_velocity_) {
      const auto on_screen = [&](const glm::vec3& v) {
        return view_.apparent(position, view_.vector(v));
      };
      const glm::vec2 heading = on_screen(particles_.heading_of(index));
      if (const float length = glm::length(heading); length > 1e-12F) {
        up = {heading / length, 0};
        right = {up.y, -up.x, 0};
        size.y += stretch_ * glm::length(on_screen(particles_.velocity[index]));
      }
    }
    if (!particles_.turns.empty()) {
      const glm::mat3 axes = glm::mat3(right, up, glm::cross(right, up)) * particles_.turns[index];
      right = axes[0];
      up = axes[1];
    }
    return {position, right, up, size};
  }

 private:
  const Particles& particles_;
  const View& view_;
  bool follows_velocity_;
  bool has_own_planes_ = false;
  /// Towards a point light, and not the face of its map, or a shadow would break between two faces.
  bool faces_eye_ = false;
  float stretch_;
  glm::vec3 right_{1, 0, 0};
  glm::vec3 up_{0, 1, 0};
};

/// Whether all its sprites lie squarely across the view.
inline bool faces_view(const DrawBatch& batch, const Stage& stage) {
  return Billboards(batch.material.emitter(), batch.particles, *stage.view)
      .face_view(batch.indices);
}

}  // namespace pfx
