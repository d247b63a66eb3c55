#include "render/volumes/march.hpp"

#include <glm/matrix.hpp>

#include "base/os/per_thread.hpp"
#include "base/simd.hpp"
#define HWY_TARGET_INCLUDE "render/volumes/march_kernels.cpp"
#include <hwy/foreach_target.h>

#include "render/volumes/rays.hpp"
#include "render/volumes/weigher.hpp"

HWY_BEFORE_NAMESPACE();
namespace pfx::HWY_NAMESPACE {
namespace {

/// In cells.
constexpr float kStep = 1.2F;
/// Behind this optical depth, a ray takes only one sample a step.
constexpr float kObscured = 2.5F;
/// Behind this, gas counts four times, so that the ray soon ends with nothing left to show.
constexpr float kBarelySeen = 4.6F;
constexpr float kOpaque = 8;

/// The Mitchell-Netravali filter hides the grid, blurs less than a B-spline, and keeps the
/// integral.
HWY_INLINE std::array<Float, 4> mitchell(const Float& t) {
  const auto inner = [](const Float& u)
                         HWY_ATTR { return (u * (21 / 18.0F) - 2) * u * u + 16 / 18.0F; };
  const auto outer = [](const Float& u) HWY_ATTR { return (u * (7 / 18.0F) - 6 / 18.0F) * u * u; };
  return {outer(1 - t), inner(t), inner(1 - t), outer(t)};
}

/// The smoke and the heat, in the lanes that are wanted.
HWY_INLINE std::array<Float, 2> matter_at(const Medium& medium, const Places& places,
                                          const EachRay& is_wanted) {
  const ptrdiff_t up = medium.layout.stride.y;
  const ptrdiff_t ahead = medium.layout.stride.z;
  std::array<EachRay, 4> wy;
  std::array<EachRay, 4> wz;
  const std::array by_y = mitchell(load(places.shares[1].data()));
  const std::array by_z = mitchell(load(places.shares[2].data()));
  for (size_t i = 0; i < 4; ++i) {
    store(by_y[i], wy[i].data());
    store(by_z[i], wz[i].data());
  }
  std::array<GasShifts, kLanes> columns;  // four cells along X
  for (int x = 0; x < kLanes; ++x) {
    Float sum = 0;
    if (is_wanted[x] > 0) {
      const glm::vec2* first = &medium.matter[places.index[x] - 1 - up - ahead];
      const auto layer = [&](const glm::vec2* row) HWY_ATTR {
        return (load(row) * wz[0][x] + load(row + ahead) * wz[1][x]) +
               (load(row + 2 * ahead) * wz[2][x] + load(row + 3 * ahead) * wz[3][x]);
      };
      sum = (layer(first) * wy[0][x] + layer(first + up) * wy[1][x]) +
            (layer(first + 2 * up) * wy[2][x] + layer(first + 3 * up) * wy[3][x]);
    }
    store(sum, &columns[x]);
  }
  const std::array w = mitchell(load(places.shares[0].data()));
  const Float4 a = load_row(columns.data(), 0);
  const Float4 b = load_row(columns.data(), 4);
  return {(a.x * w[0] + a.z * w[1]) + (b.x * w[2] + b.z * w[3]),
          (a.y * w[0] + a.w * w[1]) + (b.y * w[2] + b.w * w[3])};
}

HWY_INLINE Float4 flame_at(const FireRamp& ramp, const Float& heat) {
  const Float place = clamp(heat * (FireRamp::kSteps / FireRamp::kHottest), 0, FireRamp::kSteps);
  std::array<int32_t, kLanes> below;
  store(truncated(place), below.data());
  const auto entries = [&](int next) HWY_ATTR {
    const auto pair = [&](int x) HWY_ATTR {
      return load_halves(&ramp.entry(below[x] + next).x, &ramp.entry(below[x + 4] + next).x);
    };
    return transposed({pair(0), pair(1), pair(2), pair(3)});
  };
  return mix(entries(0), entries(1), place - floor(place));
}

class Marcher {
 public:
  HWY_INLINE Marcher(const GasScene& scene, size_t number, const RayPacket& packet,
                     std::vector<Segment>& segments)
      : medium_(*scene.media[number]),
        number_(static_cast<uint32_t>(number)),
        rays_(scene, number, packet),
        near_(scene.view.orthographic ? -kNoDistance : scene.view.near),
        far_(load(packet.far.data())),
        speed_(sqrt(dot(rays_.direction, rays_.direction))),
        cover_(0),
        dimming_(0),
        own_low_(glm::max(rays_.low, glm::vec3(medium_.own.low) - 0.5F)),
        own_high_(glm::min(rays_.high, glm::vec3(medium_.own.high) - 0.5F)),
        opacity_(static_cast<float>(*medium_.spec().fire.opacity)),
        front_(medium_.ramp.front()),
        is_blue_(medium_.spec().fire.blue > 0),
        segments_(segments) {}

  HWY_INLINE void cross_plane() {
    const Float pace = nonzero(rays_.direction.z);
    const Float distance = -rays_.origin.z / pace;
    const Float3 place = rays_.origin + rays_.direction * distance;
    const Bool hits = distance >= near_ && distance <= far_ && place.x >= own_low_.x &&
                      place.x <= own_high_.x && place.y >= own_low_.y && place.y <= own_high_.y;
    const Float at = only(hits, distance);
    add(at, at, only(hits && samples_at(rays_.at(at)) > 0, speed_ / abs(pace)),
        std::ranges::min(lanes_of(select(hits, distance, kNoDistance))), true);
  }

  HWY_INLINE void cross_box() {
    clip(rays_.origin.x, rays_.direction.x, 0);
    clip(rays_.origin.y, rays_.direction.y, 1);
    clip(rays_.origin.z, rays_.direction.z, 2);
    const Bool hits = near_ < far_;
    const float nearest = std::ranges::min(lanes_of(select(hits, near_, kNoDistance)));
    const float farthest = std::ranges::max(lanes_of(select(hits, far_, -kNoDistance)));
    if (!(nearest < farthest)) {
      return;
    }
    near_ = select(hits, near_, nearest);
    far_ = select(hits, far_, nearest);
    // Steps are counted from the camera, so that they stay put while the medium's box changes.
    const float step = kStep * static_cast<float>(medium_.to_world.scale);
    const float first = std::floor(nearest / step) * step;
    const auto count = static_cast<int>(std::min((farthest - first) / step + 1, 1e6F));
    const float block_steps = Medium::kBlock / (step * std::ranges::max(lanes_of(speed_)));
    const int parity = std::abs(std::fmod(std::floor(nearest / step), 2.0F)) > 0 ? 1 : 0;
    for (int i = 0; i < count; ++i) {
      const float from = first + static_cast<float>(i) * step;
      const Float start = clamp(from, near_, far_);
      const Float span = clamp(from + step, near_, far_) - start;
      const Float3 middle = rays_.at(start + span / 2);
      const Float wanted = only(span > 0, samples_at(middle));
      if (everywhere(wanted <= 0)) {
        i += static_cast<int>(static_cast<float>(gap_at(middle) - 1) * block_steps * 0.9F);
        continue;
      }
      const Float closely =
          min(wanted, select(dimming_ < kObscured, 4, select(dimming_ < kBarelySeen, 2, 1)));
      const Float stride = clamp(from + 2 * step, near_, far_) - start;
      if (i % 2 == parity && everywhere(closely <= 1) &&
          everywhere(only(dimming_ < kBarelySeen,
                          samples_at(rays_.at(start + (span + stride) / 2))) <= 1)) {
        add(start, start + stride, only(wanted > 0, stride * speed_), from,
            !everywhere(wanted <= 1));
        ++i;
      } else {
        const int samples = everywhere(closely <= 2) ? 1 : everywhere(closely <= 3) ? 2 : 3;
        const Float each = span / samples;
        for (int k = 0; k < samples; ++k) {
          add(start + each * k, start + each * (k + 1), only(wanted > 0, each * speed_), from,
              true);
        }
      }
      far_ = select(cover_ < kOpaque, far_, near_);
      if (everywhere(far_ <= from + step)) {
        return;
      }
    }
  }

 private:
  static HWY_INLINE Float nonzero(const Float& pace) {
    return select(equal(pace, 0), 1e-20F, pace);
  }

  HWY_INLINE void clip(const Float& origin, const Float& direction, int axis) {
    const Float a = (own_low_[axis] - origin) / nonzero(direction);
    const Float b = (own_high_[axis] - origin) / nonzero(direction);
    near_ = max(near_, min(a, b));
    far_ = min(far_, max(a, b));
  }

  static HWY_INLINE std::array<int32_t, kLanes> bytes_at(const uint8_t* bytes,
                                                         const CellLayout& layout,
                                                         const Float3& place) {
    std::array<int32_t, kLanes> found;
    store(truncated(place.x) + truncated(place.y) * Int(layout.stride.y) +
              truncated(place.z) * Int(layout.stride.z),
          found.data());
    for (int32_t& each : found) {
      each = bytes[layout.first + each];
    }
    return found;
  }

  [[nodiscard]] HWY_INLINE Float samples_at(const Float3& place) const {
    const std::array found = bytes_at(medium_.samples.data(), medium_.layout, place);
    return to_float(bits_of(load(found.data())));
  }

  /// The least of all lanes', and at least 1.
  [[nodiscard]] HWY_INLINE int gap_at(const Float3& place) const {
    return std::max(std::ranges::min(bytes_at(medium_.gaps.data(), medium_.blocks,
                                              place * (1.0F / Medium::kBlock))),
                    1);
  }

  /// `length` is in cells, and 0 in lanes that are not wanted.
  HWY_INLINE void add(const Float& start, const Float& end, Float length, float order,
                      bool is_sharp) {
    const glm::ivec3& stride = medium_.layout.stride;
    Float3 place = rays_.at((start + end) / 2);
    Float blueness = 0;
    if (medium_.offsets && is_sharp) {
      const Float4 offset = vectors_at(medium_.offsets.get(), stride, Places(place, stride));
      place = rays_.held(place + Float3(offset));
      blueness = offset.w;
    }
    const auto [thickness, heat] = matter_at(medium_, Places(place, stride), lanes_of(length));
    length = length * select(cover_ > kBarelySeen, 4, 1);
    const Float smoke = max(thickness, 0) * length;
    const bool glows = !everywhere(heat <= medium_.ramp.darkest());
    if (!glows && everywhere(smoke < 1e-6F)) {
      return;
    }
    Segment& segment = segments_.emplace_back();
    segment.order = order;
    segment.medium = number_;
    segment.glows = glows;
    store(start, segment.start.data());
    store(end, segment.end.data());
    store(smoke, segment.smoke.data());
    store(max(heat, 0), segment.heat.data());
    Float cover = smoke;
    dimming_ = dimming_ + smoke;
    if (glows) {
      const Float4 glow = flame_at(medium_.ramp, heat);
      Float3 light(glow);
      if (is_blue_) {
        // There is a dim gap between the two, or they would add up to pink.
        const Float yellow = max(1 - 1.6F * blueness, 0);
        light = light * (yellow * yellow) + Float3(medium_.ramp.blue()) * (blueness * blueness);
      }
      const Float flame = glow.w * flame_share(heat, front_) * medium_.flame_depth * length;
      // A flame hides no more than it gives, or its dim tips would show as grey. Nor does a sheet
      // dim the flames behind it by more.
      const Float bright = min(brightest(light), 1);
      const Float absorbed = flame * mix(1, max(bright, 0.2F), front_);
      cover = cover + flame * opacity_ * bright;
      dimming_ = dimming_ + absorbed;
      store(absorbed, segment.flame.data());
      store3(light * ((smoke * glow.w + flame) / (smoke + absorbed + 1e-20F)),
             segment.fire[0].data(), kLanes);
    }
    store(cover, segment.cover.data());
    cover_ = cover_ + cover;
  }

  const Medium& medium_;
  uint32_t number_;
  CellRays rays_;
  Float near_;
  Float far_;
  Float speed_;    ///< cells for each unit of distance
  Float cover_;    ///< the optical depths so far: to the background,
  Float dimming_;  ///< and to fire
  glm::vec3 own_low_;
  glm::vec3 own_high_;
  float opacity_;
  float front_;
  bool is_blue_;
  std::vector<Segment>& segments_;
};

HWY_FLATTEN void march_packet(const GasScene& scene, const RayPacket& rays, bool sums_each,
                              std::vector<GasLump>& lumps, std::vector<RaySums>& sums) {
  auto& segments = os::per_thread<std::vector<Segment>>();
  segments.clear();
  for (size_t i = 0; i < scene.media.size(); ++i) {
    const auto earlier = std::ssize(segments);
    Marcher marcher(scene, i, rays, segments);
    scene.media[i]->is_flat() ? marcher.cross_plane() : marcher.cross_box();
    // Of two planes in one place, the later one is in front, as with emitters.
    if (earlier > 0) {
      std::rotate(segments.begin(), segments.begin() + earlier, segments.end());
      std::ranges::inplace_merge(segments, segments.end() - earlier, {}, &Segment::order);
    }
  }
  Weigher weigher(scene);
  for (size_t first = 0, i = 0; i < segments.size(); ++i) {
    weigher.add(segments[i], i == first);
    // Light changes little within a step, or within a few where the gas is faint.
    const uint32_t medium = segments[i].medium;
    const bool is_last = i + 1 == segments.size();
    const float step = kStep * static_cast<float>(scene.media[medium]->to_world.scale);
    if (is_last || segments[i + 1].medium != medium ||
        segments[i + 1].order - segments[first].order >
            step * (weigher.is_lump_faint() ? 2.5F : 0.5F)) {
      lumps.push_back(weigher.end_lump(medium));
      first = i + 1;
      if (sums_each || is_last) {
        sums.push_back(weigher.sums());
      }
    }
  }
}

}  // namespace
}  // namespace pfx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pfx {

GasScene::GasScene(std::span<const Medium* const> all, const View& seen_from)
    : media(all), view(seen_from) {
  for (const Medium* medium : media) {
    to_cells.push_back(matrix_of(inverse(medium->to_world)) * glm::inverse(view.from_world));
  }
}

void march(const GasScene& scene, const RayPacket& rays, bool sums_each,
           std::vector<GasLump>& lumps, std::vector<RaySums>& sums) {
  PFX_DISPATCH(march_packet)(scene, rays, sums_each, lumps, sums);
}

}  // namespace pfx
#endif
