#include "render/liquids/surface.hpp"

#include "base/simd.hpp"
#define HWY_TARGET_INCLUDE "render/liquids/trace_kernels.cpp"
#include <hwy/foreach_target.h>

#include "base/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace pfx::HWY_NAMESPACE {
namespace {

constexpr int kRows = SurfaceTile::kSide;
static_assert(kRows == kLanes, "a row of a tile is one vector");
constexpr float kNowhere = 1e30F;

/// A blot as a row of rays meets it: q is least at `middle`.
struct Chord {
  HWY_INLINE Chord(const Blot& blot, const Float& across, float down)
      : x(across - blot.centre.x),
        y(down - blot.centre.y),
        q((x * blot.flat.x + y * blot.flat.y) * x + y * y * blot.flat.z),
        middle(x * blot.lean.x + (y * blot.lean.y + blot.centre.z)) {}

  Float x;
  float y;
  Float q, middle;
};

/// What has been found along a row of rays, from the front.
struct Rays {
  Float entry, thickness, peak, peak_at;

  /// `now` is the density at `depth`, and the other two are a step and two steps nearer.
  HWY_INLINE void pass(const Float& older, const Float& last, const Float& now, float depth,
                       float step) {
    const Float high = max(last, now);
    const Float inside = clamp((high - kSurfaceLevel) / (abs(now - last) + 1e-9F), 0, 1);
    thickness = thickness + inside * step;
    entry = min(entry, select(now > kSurfaceLevel, depth - inside * step, kNowhere));
    // The top of the parabola through the three.
    const Float shift =
        clamp((now - older) / max(4 * last - 2 * (older + now), 1e-9F), -0.5F, 0.5F);
    const Float top = only(last >= older && last >= now, last + (now - older) * shift * 0.25F);
    peak_at = select(top > peak, depth + (shift - 1) * step, peak_at);
    peak = max(peak, top);
  }
};

class TileTracer {
 public:
  HWY_INLINE TileTracer(const SurfaceTile& tile, float step)
      : tile_(tile),
        step_(step),
        across_(lane_numbers() + (static_cast<float>(tile.corner.x) + 0.5F)) {
    for (Rays& rays : rays_) {
      rays = {kNowhere, 0, 0, 0};
    }
    for (std::vector<const Blot*>& row : of_rows_) {
      row.reserve(tile.blots.size());
    }
    for (const Blot* blot : tile.blots) {
      const glm::vec4 change = blot->body - tile.blots.front()->body;
      is_plain_ = is_plain_ && change.w == 0 && glm::dot(change, change) < 1e-10F;
      deepest_ = std::max(deepest_, blot->reach.z);
      const auto [top, bottom] = rows_of(*blot, kNormalWidening);
      for (int row = top; row < bottom; ++row) {
        of_rows_[row].push_back(blot);
      }
    }
  }

  /// Blots whose depths overlap are summed together; the space between such groups costs nothing.
  HWY_INLINE void trace() {
    const std::vector<const Blot*>& blots = tile_.blots;
    for (size_t first = 0, end = 0; first < blots.size(); first = end) {
      int last_slice = first_slice(*blots[first]);
      for (; end < blots.size() && first_slice(*blots[end]) <= last_slice + 1; ++end) {
        last_slice = std::max(last_slice, end_slice(*blots[end]));
      }
      trace_group(std::span(blots).subspan(first, end - first), last_slice);
    }
  }

  HWY_INLINE void finish(float murk, LiquidSurface& surface) const {
    const Size size = surface.samples();
    for (int row = 0; row < std::min(kRows, size.y - tile_.corner.y); ++row) {
      const Rays& rays = rays_[row];
      const Bool shows = rays.peak > kSurfaceLevel / 8;
      const Float peak = only(shows, rays.peak);
      std::array<Float4, LiquidSurface::kImages> found{
          Float4(Float(0)), Float4(Float(0)), Float4(Float(0)), Float4(0, rays.thickness, peak, 0)};
      if (!everywhere(peak <= 0)) {
        look_at(row, shows, select(rays.entry < kNowhere, rays.entry, rays.peak_at), murk, found);
      }
      const size_t at = static_cast<size_t>(tile_.corner.y + row) * size.x + tile_.corner.x;
      for (size_t image = 0; image < found.size(); ++image) {
        const Float4 t = transposed(found[image]);
        std::array<glm::vec4, kLanes> samples;
        store_halves(t.x, &samples[0].x, &samples[4].x);
        store_halves(t.y, &samples[1].x, &samples[5].x);
        store_halves(t.z, &samples[2].x, &samples[6].x);
        store_halves(t.w, &samples[3].x, &samples[7].x);
        std::copy_n(samples.begin(), std::min(kLanes, size.x - tile_.corner.x),
                    &surface.images[image][at]);
      }
    }
  }

 private:
  [[nodiscard]] HWY_INLINE int first_slice(const Blot& blot) const {
    return static_cast<int>(std::ceil((blot.centre.z - blot.reach.z) / step_));
  }
  [[nodiscard]] HWY_INLINE int end_slice(const Blot& blot) const {
    return static_cast<int>(std::ceil((blot.centre.z + blot.reach.z) / step_));
  }
  [[nodiscard]] float down(int row) const {
    return static_cast<float>(tile_.corner.y + row) + 0.5F;
  }

  [[nodiscard]] HWY_INLINE std::pair<int, int> rows_of(const Blot& blot, float widening) const {
    const float middle = blot.centre.y - down(0) + 1;
    return {static_cast<int>(std::clamp(middle - blot.reach.y * widening, 0.0F, float{kRows})),
            static_cast<int>(std::clamp(middle + blot.reach.y * widening, 0.0F, float{kRows}))};
  }

  HWY_INLINE void trace_group(std::span<const Blot* const> blots, int end) {
    const int first = first_slice(*blots.front());
    const size_t slices = end - first + 2;
    unsigned used_rows = 0;
    density_.assign(slices * kRows * kLanes, 0);
    for (const Blot* blot : blots) {
      const int from = first_slice(*blot);
      const int to = end_slice(*blot);
      const float scale = std::sqrt(blot->steepness);
      const Float peak = blot->peak;
      const auto [top, bottom] = rows_of(*blot, 1);
      for (int row = top; row < bottom; ++row) {
        const Chord chord(*blot, across_, down(row));
        const Float room = 1 - chord.q;
        if (everywhere(room <= 0)) {
          continue;
        }
        used_rows |= 1U << row;
        Float along = (static_cast<float>(from) * step_ - chord.middle) * scale;
        const Float stride = step_ * scale;
        float* to_slice = &density_[(row * slices + (from - first)) * kLanes];
        for (int slice = from; slice < to; ++slice, to_slice += kLanes) {
          const Float left = max(room - along * along, 0);
          store(load(to_slice) + left * left * peak, to_slice);
          along = along + stride;
        }
      }
    }
    for (size_t row = 0; row < kRows; ++row) {
      if ((used_rows >> row & 1) == 0) {
        continue;
      }
      Rays rays = rays_[row];
      Float older = 0;
      Float last = 0;
      for (size_t slice = 0; slice < slices; ++slice) {
        const Float now = load(&density_[(row * slices + slice) * kLanes]);
        rays.pass(older, last, now, static_cast<float>(first + static_cast<int>(slice)) * step_,
                  step_);
        older = last;
        last = now;
      }
      rays_[row] = rays;
    }
  }

  /// The normal and the skin come from the blots around the point where a ray enters. The body's
  /// colour comes from all along it, and less the deeper they are.
  HWY_INLINE void look_at(int row, const Bool& shows, const Float& entry, float murk,
                          std::array<Float4, LiquidSurface::kImages>& found) const {
    constexpr float kNarrowing = 1 / (kNormalWidening * kNormalWidening);
    Float4 normal(Float(0));  // w sums the weights
    Float4 skin(Float(0));
    Float4 color(Float(0));  // likewise
    Float murks = 0;
    Float amounts = 0;
    const std::array<float, kLanes> entries = lanes_of(select(shows, entry, -kNowhere));
    const float farthest = *std::ranges::max_element(entries);
    for (const Blot* blot : of_rows_[row]) {
      if (is_plain_ &&
          blot->centre.z - blot->reach.z > farthest + deepest_ * (kNormalWidening - 1)) {
        break;
      }
      const Chord chord(*blot, across_, down(row));
      const Float before = entry - chord.middle;
      const Float room = max(1 - chord.q * kNarrowing, 0);
      if (!is_plain_) {
        const Float amount = room * room * blot->peak;
        const Float veil = 1 + max(-before, 0) * murk;
        const Float seen = amount * (blot->body.w + 1e-9F) / (veil * veil * veil);
        color = color + Float4(Float3(glm::vec3(blot->body)) * seen, seen);
        murks = murks + amount * blot->body.w;
        amounts = amounts + amount;
      }
      const Float left = max(room - before * before * (blot->steepness * kNarrowing), 0);
      if (!everywhere(left <= 0)) {
        const Float weight = left * left * blot->peak;
        const Float inward = before * blot->steepness;
        const Float x = chord.x * blot->flat.x + chord.y * blot->flat.y / 2 - inward * blot->lean.x;
        const Float y =
            chord.x * (blot->flat.y / 2) + chord.y * blot->flat.z - inward * blot->lean.y;
        normal = normal + Float4(x * blot->zoom, y * blot->zoom, inward, 1) * weight;
        skin = skin + Float4(blot->skin) * weight;
      }
    }
    const Float per_weight = 1 / max(normal.w, 1e-30F);
    found[0] = {Float3(normal) * per_weight, entry};
    found[1] = is_plain_
                   ? Float4(tile_.blots.front()->body)
                   : Float4(Float3(color) / max(color.w, 1e-30F), murks / max(amounts, 1e-30F));
    found[2] = skin * per_weight;
  }

  const SurfaceTile& tile_;
  float step_;
  bool is_plain_ = true;  ///< all its blots have one colour, so those deep inside do not matter
  float deepest_ = 0;
  Float across_;
  std::array<Rays, kRows> rays_;
  std::array<std::vector<const Blot*>, kRows> of_rows_;
  std::vector<float> density_;  ///< row by row, and in each slice by slice
};

void trace(const SurfaceTile& tile, float step, float murk, LiquidSurface& surface) {
  TileTracer tracer(tile, step);
  tracer.trace();
  tracer.finish(murk, surface);
}

}  // namespace
}  // namespace pfx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pfx {

void trace_tile(const SurfaceTile& tile, float step, float murk, LiquidSurface& surface) {
  PFX_DISPATCH(trace)(tile, step, murk, surface);
}

}  // namespace pfx
#endif
