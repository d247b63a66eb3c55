#include "render/particles/sprites.hpp"

#include <numbers>

#include "base/math.hpp"
#include "render/particles/billboards.hpp"

#include "base/simd.hpp"
#define HWY_TARGET_INCLUDE "render/particles/sprite_kernels.cpp"
#include <hwy/foreach_target.h>

#include "render/native/bilinear.hpp"

HWY_BEFORE_NAMESPACE();
namespace pfx::HWY_NAMESPACE {
namespace {

struct Float2 {
  Float x, y;
};

struct Quads {
  Float3 center, right, down;
};

/// Whole sprites in view space, as a SpriteStance has them until turn().
struct Cards {
  struct {
    Float3 center, right, down;
    Float2 size;
  } lanes;
  std::array<float, kLanes> degrees;

  /// Turns them by their `rotation`, and moves them off their pivot.
  HWY_INLINE void turn(const glm::vec2& to_center) {
    std::array<float, kLanes> sines;
    std::array<float, kLanes> cosines;
#pragma GCC unroll 1
    for (size_t i = 0; i < kLanes; ++i) {
      const portable::SinCos angle = portable::sin_cos_degrees(degrees[i]);
      sines[i] = angle.sin;
      cosines[i] = angle.cos;
    }
    auto& [center, right, down, size] = lanes;
    const Float3 up = down;
    down = right * load(&sines) - up * load(&cosines);
    right = right * load(&cosines) + up * load(&sines);
    center = center + (right * (size.x * to_center.x) + down * (size.y * to_center.y));
  }

  /// The part in a box, which has the sprite from 0 to 1, after scaling about the centre.
  [[nodiscard]] HWY_INLINE Quads part(const Float4& box, const Float2& scale) const {
    const auto& [center, right, down, size] = lanes;
    const Float2 middle{(box.x + box.z - 1) * 0.5F * size.x * scale.x,
                        (box.y + box.w - 1) * 0.5F * size.y * scale.y};
    return {center + right * middle.x + down * middle.y,
            right * ((box.z - box.x) * 0.5F * size.x * scale.x),
            down * ((box.w - box.y) * 0.5F * size.y * scale.y)};
  }
};

/// Eight sprites, as the steps of SpriteBuilder fill them in.
struct Sprites {
  std::array<uint32_t, kLanes> indices;
  Cards cards;
  Float4 color;
  std::array<float, kLanes> intensity;

  Bool shows;
  Float zoom;
  Float2 pixels;    ///< the size, as if it faced the view
  Float2 widening;  ///< that is in `pixels`

  Float4 box;                       ///< of the cell: all that shows
  Float4 region;                    ///< of the atlas
  std::array<float, kLanes> reach;  ///< of the cell
  std::array<float, kLanes> rim;
  std::array<glm::vec2, kLanes> next_cell;

  Quads quads;
  Float2 center;  ///< these three are in pixels
  Float2 right;
  Float2 down;

  /// Half the extent of the quad, or of an ellipse in it that is so much enlarged, if that is less.
  [[nodiscard]] HWY_INLINE Float2 half_extent(const Float& ellipse) const {
    return {min(abs(right.x) + abs(down.x), sqrt(right.x * right.x + down.x * down.x) * ellipse),
            min(abs(right.y) + abs(down.y), sqrt(right.y * right.y + down.y * down.y) * ellipse)};
  }

  template <class Visit>
  HWY_INLINE void for_each_shown(Visit visit) const {
    for (unsigned rest = bits_of(shows); rest != 0; rest &= rest - 1) {
      visit(static_cast<size_t>(std::countr_zero(rest)));
    }
  }
};

class SpriteBuilder {
 public:
  SpriteBuilder(const DrawBatch& batch, const Stage& stage)
      : batch_(batch),
        view_(*stage.view),
        billboards_(batch.material.emitter(), batch.particles, view_,
                    stage.output == Output::shadow),
        to_center_(0.5 - batch.material.emitter().pivot),
        faces_view_(billboards_.face_view(batch.indices)) {}

  /// Hands over the sprites in order, and gives the bounds of those that show. Each step goes over
  /// several vectors, so that what one writes lane by lane has landed before the next reads it.
  template <class Use>
  HWY_INLINE Bounds2 build(Use use) {
    std::array<Sprites, 8> room;
    for (size_t first = 0; first < batch_.indices.size();) {
      size_t count = 0;
      for (; count < room.size() && first < batch_.indices.size(); first += kLanes) {
        gather(batch_.indices.subspan(first), room[count++]);
      }
      for (size_t i = 0; i < count; ++i) {
        measure(room[i]);
      }
      for (size_t i = 0; i < count; ++i) {
        choose_cells(room[i]);
      }
      for (size_t i = 0; i < count; ++i) {
        place(room[i]);
        use(room[i]);
      }
    }
    Bounds2 all;
    for (size_t lane = 0; lane < kLanes; ++lane) {
      all.add(lane_of<Bounds2>(bounds_, lane));
    }
    return all;
  }

  [[nodiscard]] ParticleDetail detail(const Sprites& sprites, size_t lane) const {
    return batch_.material.detail(batch_.particles, sprites.indices[lane],
                                  lane_of<Bounds2>(sprites.box, lane), sprites.next_cell[lane]);
  }

  [[nodiscard]] Quads next_quads(const Sprites& sprites, const NextFrame& next) const {
    const Billboards coasting(batch_.material.emitter(), batch_.particles, next.view);
    const Billboards living(batch_.material.emitter(), *batch_.next, next.view);
    Cards cards;
    for (size_t lane = 0; lane < kLanes; ++lane) {
      const size_t index = sprites.indices[lane];
      const std::optional<size_t> later = find_in_next(batch_, index);
      set_lane(cards.lanes, lane,
               later ? living.stance(*later) : coasting.stance(index, next.interval));
      cards.degrees[lane] =
          later ? batch_.next->rotation[*later] : batch_.particles.rotation[index];
    }
    cards.turn(to_center_);
    return cards.part(sprites.box, sprites.widening);
  }

  [[nodiscard]] bool faces_view() const { return faces_view_; }

 private:
  /// Lanes past the end repeat the last sprite.
  HWY_INLINE void gather(std::span<const uint32_t> indices, Sprites& sprites) const {
    const Particles& particles = batch_.particles;
    auto& cards = sprites.cards.lanes;
    const bool share_axes = billboards_.share_axes();
    cards.right = billboards_.right();
    cards.down = billboards_.up();
    for (size_t lane = 0; lane < kLanes; ++lane) {
      const uint32_t index = indices[std::min(lane, indices.size() - 1)];
      sprites.indices[lane] = index;
      if (share_axes) {
        set_lane(cards.center, lane, view_.point(particles.position[index]));
        set_lane(cards.size, lane, particles.size[index]);
      } else {
        set_lane(cards, lane, billboards_.stance(index));
      }
      sprites.cards.degrees[lane] = particles.rotation[index];
      set_lane(sprites.color, lane, particles.color[index]);
      sprites.intensity[lane] = particles.intensity[index];
    }
    sprites.shows = lane_numbers() < indices.size();
  }

  HWY_INLINE void measure(Sprites& sprites) const {
    sprites.cards.turn(to_center_);
    const auto& card = sprites.cards.lanes;
    sprites.zoom = zoom_at(card.center);
    const Float2 true_pixels{card.size.x * sprites.zoom, card.size.y * sprites.zoom};
    sprites.shows = sprites.shows && true_pixels.x * true_pixels.y * sprites.color.w > 0;
    if (faces_view_ && !view_.orthographic) {
      sprites.shows = sprites.shows && -card.center.z > view_.near;
    }
    sprites.pixels = {steady_size(true_pixels.x), steady_size(true_pixels.y)};
    sprites.widening = {sprites.pixels.x / true_pixels.x, sprites.pixels.y / true_pixels.y};
    sprites.color.w = sprites.color.w / (sprites.widening.x * sprites.widening.y);
  }

  HWY_INLINE void choose_cells(Sprites& sprites) const {
    for (size_t lane = 0; lane < kLanes; ++lane) {
      auto pixels = lane_of<glm::vec2>(sprites.pixels, lane);
      if (!faces_view_) {
        const auto card = lane_of<SpriteStance>(sprites.cards.lanes, lane);
        pixels *= glm::vec2(glm::length(view_.apparent(card.position, card.right)),
                            glm::length(view_.apparent(card.position, card.up)));
      }
      const auto [cell, next] =
          batch_.material.cells(batch_.particles, sprites.indices[lane], pixels);
      Bounds2 box = cell->box;
      box.add(next->box);
      set_lane(sprites.box, lane, box);
      set_lane(sprites.region, lane, atlas_region(*cell, box));
      sprites.reach[lane] = cell->reach;
      sprites.rim[lane] = cell == next ? cell->reach : std::numbers::sqrt2_v<float>;
      sprites.next_cell[lane] = next->origin - cell->origin;
    }
  }

  HWY_INLINE void place(Sprites& sprites) {
    const Quads& quads = sprites.quads = sprites.cards.part(sprites.box, sprites.widening);
    const Float zoom = zoom_at(quads.center);
    sprites.center = {quads.center.x * zoom + view_.axis.x, view_.axis.y - quads.center.y * zoom};
    sprites.right = {quads.right.x * sprites.zoom, -quads.right.y * sprites.zoom};
    sprites.down = {quads.down.x * sprites.zoom, -quads.down.y * sprites.zoom};
    const Float2 reach{abs(sprites.right.x) + abs(sprites.down.x),
                       abs(sprites.right.y) + abs(sprites.down.y)};
    Float4 bounds{sprites.center.x - reach.x, sprites.center.y - reach.y,
                  sprites.center.x + reach.x, sprites.center.y + reach.y};
    if (!faces_view_) {
      sprites.for_each_shown([&](size_t lane) HWY_ATTR {
        const auto quad = lane_of<SpriteQuad>(quads, lane);
        const glm::vec3 half = glm::abs(quad.right) + glm::abs(quad.down);
        set_lane(bounds, lane, view_.pixel_bounds({quad.center - half, quad.center + half}));
      });
    }
    const Bool shows = sprites.shows && sprites.box.x <= sprites.box.z && bounds.z > 0 &&
                       bounds.w > 0 && bounds.x < view_.size.x && bounds.y < view_.size.y &&
                       reach.x + reach.y < kLargestParticle;
    sprites.shows = shows;
    bounds_ = {select(shows, min(bounds_.x, bounds.x), bounds_.x),
               select(shows, min(bounds_.y, bounds.y), bounds_.y),
               select(shows, max(bounds_.z, bounds.z), bounds_.z),
               select(shows, max(bounds_.w, bounds.w), bounds_.w)};
  }

  [[nodiscard]] HWY_INLINE Float zoom_at(const Float3& point) const {
    return view_.orthographic ? Float(view_.zoom) : view_.zoom / max(-point.z, view_.near);
  }

  /// A sprite so thin that it would flicker is drawn wider, and as much fainter.
  [[nodiscard]] HWY_INLINE Float steady_size(const Float& pixels) const {
    // A profile has no reduced copies. Widening it adds the variance of a pixel's area, 1/12, to
    // its own, about width^2 / 32; and from 3 pixels up its samples add up to its light within 3%.
    return batch_.material.atlas().profile() ? max(sqrt(pixels * pixels + 32.0F / 12), 3)
                                             : max(pixels, batch_.material.is_smooth() ? 1 : 0);
  }

  const DrawBatch& batch_;
  const View view_;
  Billboards billboards_;
  glm::vec2 to_center_;  ///< from the pivot, as a share of the size
  bool faces_view_;
  Float4 bounds_{glm::vec4(Bounds2().low, Bounds2().high)};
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

void list_sprites(const DrawBatch& batch, const Stage& stage, SpriteList& list) {
  const bool is_detailed = batch.material.is_detailed(stage);
  const Screens* screens = batch.material.screens(stage, batch.particles);
  SpriteBuilder builder(batch, stage);
  RasterCost cost;
  list.pixels = builder.build([&](const Sprites& sprites) HWY_ATTR {
    const Float2 half_point = sprites.half_extent(load(&sprites.reach));
    const std::array instances = lanes_as<SpriteInstance>(
        Float4(sprites.quads.center, load(&sprites.intensity)),
        Float4(sprites.quads.right, max(half_point.x, half_point.y) * 2),
        Float4(sprites.quads.down, load(&sprites.rim)), sprites.color, sprites.region);
    const Quads next =
        stage.next != nullptr ? builder.next_quads(sprites, *stage.next) : sprites.quads;
    sprites.for_each_shown([&](size_t lane) HWY_ATTR {
      const auto box = lane_of<Bounds2>(sprites.box, lane);
      cost.add(list.instances.emplace_back(instances[lane]).point_size,
               lane_of<glm::vec2>(sprites.pixels, lane) * (box.high - box.low));
      if (is_detailed) {
        list.details.push_back(builder.detail(sprites, lane));
      }
      if (screens != nullptr) {
        const auto size = lane_of<glm::vec2>(sprites.cards.lanes.size, lane);
        list.clearness.push_back(screens->at(batch.particles.position[sprites.indices[lane]],
                                             std::min(size.x, size.y) / 2));
      }
      if (stage.next != nullptr) {
        list.next_quads.push_back(lane_of<SpriteQuad>(next, lane));
      }
    });
  });
  const bool may_be_points = builder.faces_view() && !is_detailed && stage.next == nullptr &&
                             batch.material.atlas().fades_out();
  list.as_points =
      may_be_points && cost.points < cost.quads ? std::optional(cost.widest_point) : std::nullopt;
}

Bounds2 list_splats(const DrawBatch& batch, const Stage& stage, const Brush& brush,
                    std::vector<Splat>& splats) {
  const Size size = stage.view->size;
  const glm::vec2 texels(brush.atlas != nullptr ? brush.atlas->size() : Size(1));
  const bool is_linear = batch.material.space() == ColorSpace::linear;
  const glm::vec4 tint = batch.material.is_dark(stage) ? glm::vec4(0, 0, 0, 1) : glm::vec4(1);
  SpriteBuilder builder(batch, stage);
  return builder.build([&](const Sprites& sprites) HWY_ATTR {
    const auto& [x, y] = sprites.center;
    const auto& [right, down] = std::tie(sprites.right, sprites.down);
    const Float2 reach = sprites.half_extent(load(&sprites.rim));
    const auto pixel_at = [&](const Float& across, const Float& below) HWY_ATTR {
      return float_of_bits(first_center(across, 0, size.x) |
                           shifted_left<16>(first_center(below, 0, size.y)));
    };
    // The two axes are at right angles, so each one's inverse is along itself.
    const Float2 squares{right.x * right.x + right.y * right.y, down.x * down.x + down.y * down.y};
    const std::array all = lanes_as<Splat>(
        Float4(x, y, load(&sprites.rim), -sprites.quads.center.z),
        Float4(right.x / squares.x, right.y / squares.x, down.x / squares.y, down.y / squares.y),
        particle_color(sprites.color, load(&sprites.intensity), is_linear) * tint,
        sprites.region * glm::vec4(texels, texels) - glm::vec4(0.5F, 0.5F, 0, 0),
        Float4(pixel_at(x - reach.x, y - reach.y), pixel_at(x + reach.x, y + reach.y), 0, 0));
    sprites.for_each_shown([&](size_t lane) HWY_ATTR {
      splats.push_back(all[lane]);
      if (brush.crossfades) {
        const ParticleDetail detail = builder.detail(sprites, lane);
        splats.back().fade = brush.fade(detail.next_cell, detail.next_share);
      }
    });
  });
}

}  // namespace
}  // namespace pfx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pfx {

void build_sprites(const DrawBatch& batch, const Stage& stage, SpriteList& list) {
  list.instances.clear();
  list.instances.reserve(batch.indices.size());
  list.details.clear();
  list.next_quads.clear();
  list.clearness.clear();
  PFX_DISPATCH(list_sprites)(batch, stage, list);
}

Bounds2 build_splats(const DrawBatch& batch, const Stage& stage, const Brush& brush,
                     std::vector<Splat>& splats) {
  splats.clear();
  return PFX_DISPATCH(list_splats)(batch, stage, brush, splats);
}

}  // namespace pfx
#endif
