#include "render/native/splats.hpp"

#include <array>

#include "base/simd.hpp"
#define HWY_TARGET_INCLUDE "render/native/splat_kernels.cpp"
#include <hwy/foreach_target.h>

#include "render/native/texel_run.hpp"

HWY_BEFORE_NAMESPACE();
namespace pfx::HWY_NAMESPACE {
namespace {

/// Two numbers that change evenly over the picture, from their values at a splat's centre.
struct Ramps {
  glm::vec2 middle;
  glm::vec2 across;  ///< for a step to the right
  glm::vec2 down;
};

/// The columns in which eight rows of a splat may show.
struct Chords {
  /// They cross its ellipse. For a texture, they also keep to its box.
  HWY_INLINE Chords(const Splat& splat, int top, int left, int right, bool is_boxed) {
    if (!is_boxed && right - left <= kLanes) {
      from.fill(left);
      to.fill(right);
      return;
    }
    const glm::vec2 step(splat.across.x, splat.down.x);
    const float length = step.x * step.x + step.y * step.y;
    const Float below = centers(top) - splat.center.y;
    const Float s = below * splat.across.y;
    const Float t = below * splat.down.y;
    const Float aside = t * step.x - s * step.y;
    const Float half = sqrt(max(splat.rim * splat.rim * length - aside * aside, 0));
    const Float nearest = -(s * step.x + t * step.y);
    Float low = (nearest - half) * (1 / length);
    Float high = (nearest + half) * (1 / length);
    const auto keep_within_one = [&](const Float& start, float slope) PFX_INLINED {
      const float run = std::clamp(1 / slope, -kFarthest, kFarthest);
      low = max(low, -start * run - std::abs(run));
      high = min(high, -start * run + std::abs(run));
    };
    if (is_boxed) {
      keep_within_one(s, step.x);
      keep_within_one(t, step.y);
    }
    store(first_center(low + splat.center.x, left, right), from.data());
    store(first_center(high + splat.center.x, left, right), to.data());
  }

  static constexpr float kFarthest = 1e20F;
  LanePlaces from;
  LanePlaces to;
};

/// Calls visit(x, y, first ramp, second ramp, whether each lane is in the splat).
template <class Visit>
HWY_INLINE void for_each_vector(const Splat& splat, const Rect& part, bool is_boxed,
                                const Ramps ramps, Visit visit) {
  const int left = std::max<int>(splat.first.x, part.x);
  const int right = std::min<int>(splat.end.x, part.x + part.width);
  const int bottom = std::min<int>(splat.end.y, part.y + part.height);
  const glm::vec2 center = splat.center;
  for (int top = std::max<int>(splat.first.y, part.y); top < bottom; top += kLanes) {
    const Chords chords(splat, top, left, right, is_boxed);
    for (int y = top; y < std::min(top + kLanes, bottom); ++y) {
      const glm::vec2 middle =
          ramps.middle + ramps.down * (static_cast<float>(y) + 0.5F - center.y);
      const int to = chords.to[y - top];
      Float column = centers(chords.from[y - top]);
      for (int x = chords.from[y - top]; x < to; x += kLanes, column = column + kLanes) {
        const Float offset = column - center.x;
        visit(x, y, offset * ramps.across.x + middle.x, offset * ramps.across.y + middle.y,
              column < to);
      }
    }
  }
}

Ramps box_ramps(const Splat& splat) {
  return {glm::vec2(0), {splat.across.x, splat.down.x}, {splat.across.y, splat.down.y}};
}

/// What the loop reads is copied, so that writing to the raster cannot change it.
void paint_dots(const Brush& brush, std::span<const Splat> splats, Raster& raster, Rect part) {
  const glm::vec4 profile = brush.profile;
  const Pen pen(brush, raster);
  for (const Splat& splat : splats) {
    const Float4 color(splat.color);
    const Float distance = splat.distance;
    for_each_vector(splat, part, false, box_ramps(splat),
                    [&](int x, int y, const Float& s, const Float& t, const Bool& shows)
                        PFX_INLINED {
                          const Float texel = only(shows, round_texel(s, t, profile).w);
                          pen.paint(x, y, shade_particle(texel, color), distance);
                        });
  }
}

void paint_textured(const Brush& brush, std::span<const Splat> splats, Raster& raster, Rect part) {
  TexelRun run(brush);
  std::array<glm::ivec2, kRun> places;
  const auto paint_run = [&](const Splat& given, size_t count) HWY_ATTR __attribute__((noinline)) {
    const Pen pen(brush, raster);
    const Float4 color(given.color);
    const Float distance = given.distance;
    const auto& texels = run.read(count, [&](size_t /*vector*/) { return given.fade; });
    for (size_t i = 0; i < count; ++i) {
      pen.paint(places[i].x, places[i].y, shade_particle(texels[i], color), distance);
    }
  };
  for (const Splat& splat : splats) {
    const Ramps box = box_ramps(splat);
    const glm::vec2 middle(splat.region);
    const glm::vec2 half(splat.region.z, splat.region.w);
    size_t count = 0;
    for_each_vector(splat, part, true, {middle, box.across * half, box.down * half},
                    [&](int x, int y, const Float& u, const Float& v, const Bool& shows)
                        PFX_INLINED {
                          places[count] = {x, y};
                          run.set(count, u, v, shows);
                          if (++count == kRun) {
                            paint_run(splat, std::exchange(count, 0));
                          }
                        });
    paint_run(splat, count);
  }
}

}  // namespace
}  // namespace pfx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pfx {

void paint_splats(const Brush& brush, std::span<const Splat> splats, Raster& raster,
                  const Rect& part) {
  const auto paint =
      brush.atlas != nullptr ? PFX_DISPATCH(paint_textured) : PFX_DISPATCH(paint_dots);
  paint(brush, splats, raster, part);
}

}  // namespace pfx
#endif
