#include "render/particles/sprites.hpp"

#include <glm/geometric.hpp>
#include <numbers>
#include <numeric>

#include "base/math.hpp"

namespace pfx {
namespace {

/// A whole sprite in view space. Its axes are unit vectors.
struct Card {
  glm::vec3 center;
  glm::vec3 right;
  glm::vec3 down;
  glm::vec2 size;

  /// The part in a box, which has the sprite from 0 to 1, after scaling about the centre.
  [[nodiscard]] SpriteQuad part(const Bounds2& box, const glm::vec2& scale) const {
    const glm::vec2 middle = (box.low + box.high - 1.0F) * 0.5F * size * scale;
    const glm::vec2 half = (box.high - box.low) * 0.5F * size * scale;
    return {center + right * middle.x + down * middle.y, right * half.x, down * half.y};
  }
};

/// Turns an emitter's particles as its `billboard` says.
class Billboards {
 public:
  Billboards(const Emitter& emitter, const Particles& particles, const View& view,
             bool is_for_light = false)
      : particles_(particles),
        view_(view),
        to_center_(0.5 - emitter.pivot),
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

  /// As it will be after coasting for `seconds`.
  [[nodiscard]] Card card(size_t index, float seconds = 0) const {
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
      const glm::mat3 turned =
          glm::mat3(right, up, glm::cross(right, up)) * particles_.turns[index];
      right = turned[0];
      up = turned[1];
    }
    const auto [sin, cos] = portable::sin_cos_degrees(particles_.rotation[index]);
    Card card{position, right * cos + up * sin, right * sin - up * cos, size};
    card.center += card.right * (to_center_.x * size.x) + card.down * (to_center_.y * size.y);
    return card;
  }

 private:
  const Particles& particles_;
  const View& view_;
  glm::vec2 to_center_;  ///< from the pivot, as a share of the size
  bool follows_velocity_;
  bool has_own_planes_ = false;
  /// Towards a point light, and not the face of its map, or a shadow would break between two faces.
  bool faces_eye_ = false;
  float stretch_;
  glm::vec3 right_{1, 0, 0};
  glm::vec3 up_{0, 1, 0};
};

/// Estimates what llvmpipe would spend on points and on quads, in fragments. It shades blocks of
/// 4x4, so each edge wastes some, and the diagonal between a quad's triangles wastes twice.
struct RasterCost {
  float points = 0;
  float quads = 0;
  float widest_point = 0;

  void add(float point_size, const glm::vec2& quad_size) {
    points += (point_size + 3) * (point_size + 3) + 60;
    quads += quad_size.x * quad_size.y + 6.5F * (quad_size.x + quad_size.y) + 250;
    widest_point = std::max(widest_point, point_size);
  }
};

class SpriteBuilder {
 public:
  SpriteBuilder(const DrawBatch& batch, const Stage& stage, SpriteList& list)
      : batch_(batch),
        stage_(stage),
        view_(*stage.view),
        list_(list),
        billboards_(batch.material.emitter(), batch.particles, view_,
                    stage.output == Output::shadow),
        faces_view_(billboards_.face_view(batch.indices)),
        is_detailed_(batch.material.is_detailed(stage)),
        screens_(batch.material.screens(stage, batch.particles)),
        is_dot_(batch.material.atlas().profile().has_value()),
        smallest_(batch.material.is_smooth() ? 1 : 0) {}

  void add(size_t index) {
    const Card card = billboards_.card(index);
    const float zoom = view_.zoom_at(card.center);
    const glm::vec2 true_pixels = card.size * zoom;
    glm::vec4 color = batch_.particles.color[index];
    if (!(true_pixels.x * true_pixels.y * color.a > 0) ||
        (faces_view_ && view_.clips(card.center))) {
      return;
    }
    const glm::vec2 pixels = steady_size(true_pixels);
    const glm::vec2 widening = pixels / true_pixels;
    color.a /= widening.x * widening.y;

    const auto [cell, next_cell] =
        batch_.material.cells(batch_.particles, index, pixels * foreshortening(card));
    Bounds2 box = cell->box;
    box.add(next_cell->box);
    if (box.empty()) {
      return;
    }
    const SpriteQuad quad = card.part(box, widening);
    const glm::vec2 right = glm::vec2(quad.right) * zoom;
    const glm::vec2 down = glm::vec2(quad.down) * zoom;
    const glm::vec2 reach = glm::abs(right) + glm::abs(down);
    if (!add_bounds(quad, reach)) {
      return;
    }
    const glm::vec2 round_reach = glm::sqrt(right * right + down * down) * cell->reach;
    const glm::vec2 half_point = glm::min(reach, round_reach);
    const float point_size = 2 * std::max(half_point.x, half_point.y);
    cost_.add(point_size, pixels * (box.high - box.low));

    list_.instances.push_back({quad.center, batch_.particles.intensity[index], quad.right,
                               point_size, quad.down,
                               cell == next_cell ? cell->reach : std::numbers::sqrt2_v<float>,
                               color, atlas_region(*cell, box)});
    if (is_detailed_) {
      list_.details.push_back(
          batch_.material.detail(batch_.particles, index, box, next_cell->origin - cell->origin));
    }
    if (screens_ != nullptr) {
      list_.clearness.push_back(
          screens_->at(batch_.particles.position[index], std::min(card.size.x, card.size.y) / 2));
    }
    if (stage_.next != nullptr) {
      list_.next_quads.push_back(next_card(index).part(box, widening));
    }
  }

  [[nodiscard]] std::optional<float> as_points() const {
    const bool possible = faces_view_ && !is_detailed_ && stage_.next == nullptr &&
                          batch_.material.atlas().fades_out();
    return possible && cost_.points < cost_.quads ? std::optional(cost_.widest_point)
                                                  : std::nullopt;
  }

 private:
  /// A sprite so thin that it would flicker is drawn wider, and as much fainter.
  [[nodiscard]] glm::vec2 steady_size(const glm::vec2& pixels) const {
    // A profile has no reduced copies. Widening it adds the variance of a pixel's area, 1/12, to
    // its own, about width^2 / 32; and from 3 pixels up its samples add up to its light within 3%.
    return is_dot_ ? glm::max(glm::sqrt(pixels * pixels + 32.0F / 12), 3.0F)
                   : glm::max(pixels, smallest_);
  }

  [[nodiscard]] glm::vec2 foreshortening(const Card& card) const {
    if (faces_view_) {
      return glm::vec2(1);
    }
    return {glm::length(view_.apparent(card.center, card.right)),
            glm::length(view_.apparent(card.center, card.down))};
  }

  /// False if the quad is out of sight. `reach` is its half extent in pixels, if it faces the view.
  bool add_bounds(const SpriteQuad& quad, const glm::vec2& reach) {
    const glm::vec2 center = view_.pixel(quad.center);
    Bounds2 pixels{center - reach, center + reach};
    if (!faces_view_) {
      const glm::vec3 half = glm::abs(quad.right) + glm::abs(quad.down);
      pixels = view_.pixel_bounds({quad.center - half, quad.center + half});
    }
    const glm::vec2 limit(view_.size);
    const bool shows = pixels.high.x > 0 && pixels.high.y > 0 && pixels.low.x < limit.x &&
                       pixels.low.y < limit.y && reach.x + reach.y < kLargestParticle;
    if (shows) {
      list_.pixels.add(pixels);
    }
    return shows;
  }

  [[nodiscard]] Card next_card(size_t index) const {
    const std::optional<size_t> later = find_in_next(batch_, index);
    const Billboards billboards(batch_.material.emitter(), later ? *batch_.next : batch_.particles,
                                stage_.next->view);
    return later ? billboards.card(*later) : billboards.card(index, stage_.next->interval);
  }

  const DrawBatch& batch_;
  const Stage& stage_;
  const View& view_;
  SpriteList& list_;
  Billboards billboards_;
  bool faces_view_;
  bool is_detailed_;
  const Screens* screens_;
  bool is_dot_;
  float smallest_;  ///< in pixels
  RasterCost cost_;
};

}  // namespace

bool faces_view(const DrawBatch& batch, const Stage& stage) {
  return Billboards(batch.material.emitter(), batch.particles, *stage.view)
      .face_view(batch.indices);
}

void build_sprites(const DrawBatch& batch, const Stage& stage, SpriteList& list) {
  list.instances.clear();
  list.instances.reserve(batch.indices.size());
  list.details.clear();
  list.next_quads.clear();
  list.clearness.clear();
  list.pixels = {};
  SpriteBuilder builder(batch, stage, list);
  for (const uint32_t index : batch.indices) {
    builder.add(index);
  }
  list.as_points = builder.as_points();
}

void group_by_place(std::span<const SpriteInstance> sprites, const View& view,
                    std::vector<SpriteInstance>& grouped) {
  // A counting sort, by llvmpipe's tiles of 64 pixels and then by blocks of 16 within them.
  const Size tiles = (view.size + 63) / 64;
  const glm::vec2 last(view.size - 1);
  std::vector<uint32_t> blocks(sprites.size());
  std::vector<uint32_t> starts(static_cast<size_t>(tiles.x) * tiles.y * 16);
  for (size_t i = 0; i < sprites.size(); ++i) {
    const Size block = Size(glm::clamp(view.pixel(sprites[i].center), glm::vec2(0), last)) >> 4;
    const Size tile = block >> 2;
    blocks[i] = (tile.y * tiles.x + tile.x) * 16 + (block.y & 3) * 4 + (block.x & 3);
    ++starts[blocks[i]];
  }
  std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
  grouped.resize(sprites.size());
  for (size_t i = 0; i < sprites.size(); ++i) {
    grouped[starts[blocks[i]]++] = sprites[i];
  }
}

}  // namespace pfx
