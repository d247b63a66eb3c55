#include "render/volumes/sweep.hpp"

#include "base/simd.hpp"
#define HWY_TARGET_INCLUDE "render/volumes/sweep_kernels.cpp"
#include <hwy/foreach_target.h>

#include "gas/rows.hpp"
#include "render/shading/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace pfx::HWY_NAMESPACE {
namespace {

/// All of a light. The least is 1, so that nothing turns denormal.
constexpr float kWhole = 0x1p60F;

/// What eight cells take from their neighbours on the light's side.
struct Shares {
  /// `way` is to the light, with no signs. `depth` is that of a plane, in cells.
  HWY_INLINE Shares(const Float3& way, float depth) {
    const Float per_sum = 1 / (way.x + way.y + way.z / depth + 1e-20F);
    of = Float3(way.x, way.y, way.z / depth) * per_sum;
    own = 1e-20F * per_sum * kWhole;
    half_length = sqrt(dot(way, way)) * per_sum / (2 * depth);
  }

  Float3 of;
  Float own;  ///< in the light's own cell
  Float half_length;
};

/// Each lane becomes added + kept * the lane before it, which is below it for a kWay of 1.
template <int kWay>
HWY_INLINE Float chained(Float added, Float kept, float first) {
  const auto doubled = [&]<int kBy>() HWY_ATTR {
    kept = only(kept > 1 / kWhole, kept);
    added = added + kept * slid<kWay * kBy>(added, 0);
    kept = kept * slid<kWay * kBy>(kept, 1);
  };
  doubled.template operator()<1>();
  doubled.template operator()<2>();
  doubled.template operator()<4>();
  return added + kept * first;
}

class Sweeper {
 public:
  HWY_INLINE Sweeper(const Medium& medium, const glm::vec4& light, float weight, bool adds,
                     float* shares)
      : medium_(medium),
        light_(light),
        depth_(medium.is_flat() ? static_cast<float>(medium.longest_side()) / 10 : 1),
        parallel_(Float3(glm::abs(vec3(light))), depth_),
        gain_(weight / kWhole),
        adds_(adds),
        shares_(shares),
        width_(medium.layout.size.x),
        leaving_(static_cast<size_t>(width_) * (medium.layout.size.z + 2), kWhole) {}

  HWY_INLINE void run() {
    const int first = first_along(1);
    std::vector<float> at_light = leaving_;
    for (int y = first; y < medium_.layout.size.y; ++y) {
      sweep_layer(y);
      if (y == first) {
        at_light = leaving_;
      }
    }
    leaving_ = at_light;
    for (int y = first - 1; y >= 0; --y) {
      sweep_layer(y);
    }
  }

 private:
  /// Cells from this one on have the light behind them on the axis.
  [[nodiscard]] int first_along(int axis) const {
    const auto count = static_cast<float>(medium_.layout.size[axis]);
    return static_cast<int>(light_.w == 0 ? (light_[axis] > 0 ? count : 0)
                                          : std::clamp(light_[axis] + 0.5F, 0.0F, count));
  }

  HWY_INLINE void sweep_layer(int y) {
    const int first = first_along(2);
    const int count = medium_.layout.size.z;
    for (int i = 0; i < count; ++i) {
      const bool is_past = first + i < count;
      sweep_row(y, is_past ? first + i : count - 1 - i, is_past ? -width_ : width_);
    }
  }

  HWY_INLINE void sweep_row(int y, int z, int towards_z) {
    row_ = medium_.row(y, z);
    float* leaving = &leaving_[static_cast<size_t>(z + 1) * width_];
    const int first = first_along(0);
    // The eight cells round the light go both ways. The first way leaves those behind it alone.
    for (int x = first / kLanes * kLanes; x < width_ && first < width_; x += kLanes) {
      sweep_cells<1>(x, leaving + x, towards_z, x > first ? leaving[x - 1] : kWhole, first);
    }
    for (int x = (first - 1) / kLanes * kLanes; x >= 0 && first > 0; x -= kLanes) {
      sweep_cells<-1>(x, leaving + x, towards_z, x + kLanes < width_ ? leaving[x + kLanes] : kWhole,
                      first);
    }
  }

  [[nodiscard]] HWY_INLINE Shares shares_at(int x) const {
    if (light_.w == 0) {
      return parallel_;
    }
    // In the light's own row or layer, nothing comes from the side.
    const auto way = [&](int axis, const Float& cell) HWY_ATTR {
      const Float apart = abs(light_[axis] - cell);
      return only(apart > 0.5F, apart);
    };
    return {{way(0, lane_numbers() + x), way(1, row_.start.y), way(2, row_.start.z)}, depth_};
  }

  /// `leaving` holds the last layer's, and gets this one's.
  template <int kWay>
  HWY_INLINE void sweep_cells(int x, float* leaving, int towards_z, float beside, int first) {
    const int index = row_.index + x - row_.start.x;
    const bool is_read = x >= row_.start.x && x < row_.start.x + row_.count;
    const Float above = load(leaving);
    const Float ahead = load(leaving + towards_z);
    if (!is_read && everywhere(min(min(above, ahead), beside) > 0.9999F * kWhole)) {
      return;
    }
    const Shares shares = shares_at(x);
    const Float half =
        is_read ? attenuation(load_firsts(&medium_.matter[index]) * shares.half_length) : Float(1);
    Float seen = shares.of.y * above + shares.of.z * ahead + shares.own;
    Float left = max(seen * half * half, 1);
    const Float columns = lane_numbers() + x;
    const Bool is_own = kWay > 0 ? columns >= first : columns < first;
    if (light_.x != 0 || light_.w != 0) {
      left = chained<kWay>(select(is_own, left, above), only(is_own, shares.of.x * half * half),
                           beside);
      seen = seen + shares.of.x * slid<kWay>(left, beside);
    }
    store(left, leaving);
    if (is_read) {
      const Float share = seen * half * gain_;
      // Only a point light, which never adds, has cells that are not this way's own.
      store(adds_                             ? load(shares_ + index) + share
            : kWay > 0 || x + kLanes <= first ? share
                                              : select(is_own, share, load(shares_ + index)),
            shares_ + index);
    }
  }

  const Medium& medium_;
  glm::vec4 light_;
  float depth_;  ///< a plane shadows itself as if it were this many cells deep
  Shares parallel_;
  float gain_;
  bool adds_;
  float* shares_;
  int width_;
  std::vector<float> leaving_;  ///< the light that has passed each cell of a layer, with a border
  Medium::Row row_{};
};

HWY_FLATTEN void sweep_light(const Medium& medium, const glm::vec4& place, float weight, bool adds,
                             float* shares) {
  Sweeper(medium, place, weight, adds, shares).run();
}

/// Light that scatters on is faked by weaker copies that are dimmed less (Wrenninge, Kulla and
/// Lundqvist 2013). It has met the smoke more often, so it has more of its hue.
HWY_FLATTEN void add_lights(const Medium& medium, const Medium::Row& row,
                            std::span<const SweptLight> lights, const SmokeResponse& response,
                            bool adds, glm::vec4* out) {
  const auto bounce = static_cast<float>(medium.spec().bounce);
  for (int x = 0; x < row.count; x += kLanes) {
    const int index = row.index + x;
    const Float3 place(lane_numbers() + (row.start.x + x), row.start.y, row.start.z);
    Float3 direct(0.0F);
    Float3 scattered(0.0F);
    for (size_t i = 0; i < lights.size(); ++i) {
      const SweptLight& swept = lights[i];
      Float share = load(swept.shares + index);
      for (; swept.is_sky && i + 1 < lights.size() && lights[i + 1].is_sky; ++i) {
        share = share + load(lights[i + 1].shares + index);
      }
      Float strength = swept.outer != nullptr ? load(swept.outer + index) : Float(1);
      Float forward = -glm::dot(vec3(swept.light.place), response.to_eye);
      if (swept.light.place.w > 0) {
        const Arrival arrival = arriving(swept.light, place, 1);
        strength = strength * arrival.share;
        forward = -dot(arrival.towards, Float3(response.to_eye));
      }
      forward = max(forward, 0);
      const Float rim = 1 + forward * forward * forward * (swept.is_sky ? 0 : response.rim);
      direct = direct + Float3(swept.light.radiance) * (strength * share * rim);
      const Float twice = sqrt(sqrt(share));
      scattered = scattered + Float3(swept.light.radiance) *
                                  (strength * (0.7F * twice + 0.3F * sqrt(sqrt(twice)) - share));
    }
    Float3 color =
        albedo(medium.colors ? Float3(load_vectors(&medium.colors[index])) : Float3(medium.color),
               response.is_white);
    const Float palest = max(brightest(color), 1e-6F);
    Float3 light = color * (direct + scattered * (color * (bounce / palest)));
    if (response.most_albedo > 0) {
      const Float over = palest / response.most_albedo;
      light = light / sqrt(sqrt(1 + over * over * over * over));
      const Float most = max(brightest(light), 1e-6F);
      light = light * (rolled_off(most, 0.97F) / most);
    }
    store_vectors({adds ? light + Float3(load_vectors(out + x)) : light, 0}, out + x);
  }
}

}  // namespace
}  // namespace pfx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pfx {

void sweep(const Medium& medium, const glm::vec4& place, float weight, bool adds, float* shares) {
  PFX_DISPATCH(sweep_light)(medium, place, weight, adds, shares);
}

void add_swept(const Medium& medium, const Medium::Row& row, std::span<const SweptLight> lights,
               const SmokeResponse& response, bool adds, glm::vec4* out) {
  PFX_DISPATCH(add_lights)(medium, row, lights, response, adds, out);
}

}  // namespace pfx
#endif
