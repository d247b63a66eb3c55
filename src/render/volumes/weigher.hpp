// How much of each sample along a ray is seen, for kernels. Highway reads this file again for each
// instruction set; hence the guard that toggles.
#if defined(PFX_VOLUMES_WEIGHER) == defined(HWY_TARGET_TOGGLE)
#ifdef PFX_VOLUMES_WEIGHER
#undef PFX_VOLUMES_WEIGHER
#else
#define PFX_VOLUMES_WEIGHER
#endif

#include "render/shading/lanes.hpp"
#include "render/volumes/march.hpp"

HWY_BEFORE_NAMESPACE();
namespace pfx::HWY_NAMESPACE {

/// One sample of each ray.
struct Segment {
  Segment() {
  }  // NOLINT(modernize-use-equals-default): clearing it would take a twentieth of the time

  EachRay start;  ///< distances from the camera
  EachRay end;
  EachRay smoke;  ///< optical depths: of the smoke,
  EachRay flame;  ///< of the flame to its own light,
  EachRay cover;  ///< and of both to what lies behind
  EachRay heat;
  std::array<EachRay, 3> fire;  ///< the linear light of the part that smoke and flame stop
  float order;
  uint32_t medium;
  bool glows;  ///< if not, `flame` and `fire` are not set
};

/// Adds up segments, front to back.
class Weigher {
 public:
  HWY_INLINE explicit Weigher(const GasScene& scene)
      : scene_(scene),
        clear_(1),
        clear_fire_(1),
        clear_smoke_(1),
        plain_(0.0F),
        rolled_(0.0F),
        seen_(0),
        distance_(0),
        heat_(0),
        lump_(0.0F),
        start_(0),
        end_(0) {}

  HWY_INLINE void add(const Segment& segment, bool starts_lump) {
    const Float smoke = load(segment.smoke.data());
    const Float passed = attenuation(smoke);
    const Float covered = clear_ * (1 - passed);
    Float seen = covered;
    if (segment.glows) {
      const Float through = passed * attenuation(load(segment.flame.data()));
      const Medium& medium = *scene_.media[segment.medium];
      const Float veil = mix(1, clear_smoke_, medium.reddening);
      const Float3 fire = load3(segment.fire[0].data(), kLanes) * Float3(1, sqrt(veil), veil) *
                          (clear_fire_ * (1 - through));
      const std::optional<float>& peak = medium.ramp.peak();
      (peak ? rolled_ : plain_) = (peak ? rolled_ : plain_) + fire;
      peak_ = std::max(peak_, peak.value_or(0));
      seen = seen + min(brightest(fire), 1);
      clear_fire_ = max(clear_fire_ * through, 1e-12F);
      clear_ = max(clear_ * attenuation(load(segment.cover.data())), 1e-12F);
    } else {
      clear_fire_ = max(clear_fire_ * passed, 1e-12F);
      clear_ = max(clear_ * passed, 1e-12F);
    }
    clear_smoke_ = max(clear_smoke_ * passed, 1e-12F);
    start_ = starts_lump ? load(segment.start.data()) : start_;
    end_ = load(segment.end.data());
    const Float middle = (load(segment.start.data()) + end_) / 2;
    lump_ = lump_ + Float3(middle * seen, covered, seen);
    heat_ = heat_ + load(segment.heat.data()) * seen;
  }

  [[nodiscard]] HWY_INLINE bool is_lump_faint() const { return everywhere(lump_.z < 0.03F); }

  HWY_INLINE GasLump end_lump(size_t medium) {
    const GasLump lump{lanes_of(lump_.x / max(lump_.z, 1e-30F)), lanes_of(lump_.y),
                       lanes_of(lump_.z), medium};
    distance_ = distance_ + lump_.x;
    seen_ = seen_ + lump_.z;
    lump_ = 0.0F;
    return lump;
  }

  [[nodiscard]] HWY_INLINE RaySums sums() const {
    const Float3 fire = peak_ > 0 ? plain_ + rolled_off(rolled_, peak_) : plain_;
    return {lanes_of(start_),
            lanes_of(end_),
            lanes_of(clear_),
            lanes_of(clear_fire_),
            {lanes_of(fire.x), lanes_of(fire.y), lanes_of(fire.z)},
            lanes_of(seen_),
            lanes_of(distance_),
            lanes_of(heat_)};
  }

 private:
  const GasScene& scene_;
  Float clear_;
  Float clear_fire_;
  Float clear_smoke_;
  Float3 plain_;   ///< the fire that has no peak,
  Float3 rolled_;  ///< and that which has
  float peak_ = 0;
  Float seen_;
  Float distance_;
  Float heat_;
  Float3 lump_;  ///< as in GasLump, but the distance is times what is seen
  Float start_;
  Float end_;
};

}  // namespace pfx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
