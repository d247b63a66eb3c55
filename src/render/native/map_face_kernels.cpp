#include "render/native/map_faces.hpp"

#include "base/simd.hpp"
#define HWY_TARGET_INCLUDE "render/native/map_face_kernels.cpp"
#include <hwy/foreach_target.h>

#include "render/shading/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace pfx::HWY_NAMESPACE {
namespace {

void draw_distances(std::span<const Triangle> triangles, const glm::vec3& distances,
                    bool is_orthographic, Raster& raster, const Rect& area) {
  for (const Triangle& triangle : triangles) {
    // Of the distance, or in perspective of its inverse.
    const glm::vec3 plane =
        glm::mat3(triangle.weights[0], triangle.weights[1], triangle.weights[2]) *
        (is_orthographic ? distances : glm::vec3(1));
    const float slope = std::abs(plane.x) + std::abs(plane.y);
    for (int y = triangle.first_row(area); y < triangle.end_row(area); ++y) {
      const auto [from, to] = triangle.span(y, area);
      const float start =
          (static_cast<float>(y) + 0.5F - triangle.corners[0].y) * plane.y + plane.z;
      for (int x = from; x < to; x += kLanes) {
        const Float value = (centers(x) - triangle.corners[0].x) * plane.x + start;
        const Float gap = is_orthographic ? value : 1 / max(value, 1e-20F);
        const Float distance = pushed_back(gap, is_orthographic ? Float(slope) : gap * gap * slope);
        const Float old = load(raster.row(y) + x);
        store(select(centers(x) < to && distance < old, distance, old), raster.row(y) + x);
      }
    }
  }
}

/// The samples of eight texels, in one row of what was drawn.
template <int kFineness>
HWY_INLINE void load_samples(const float* row, Float* samples) {
  if constexpr (kFineness == 4) {
    std::ranges::copy(load_interleaved(row), samples);
  } else if constexpr (kFineness == 2) {
    samples[0] = load_firsts(row);
    samples[1] = load_firsts(row + 1);
  } else {
    samples[0] = load(row);
  }
}

template <int kFineness>
void store_texels(const DrawnFace& face, const Rect& area, Size corner, Raster& map) {
  constexpr int kCount = kFineness * kFineness;
  const int right = area.x + area.width;
  const int last_vector = face.solids->size().x / kFineness - kLanes;
  for (int y = area.y; y < area.y + area.height; ++y) {
    for (int next = area.x; next < right; next += kLanes) {
      const int x = std::min(next, last_vector);
      Float samples[16];
      const auto load_all = [&](const Raster& raster, int channel) HWY_ATTR {
        for (int row = 0; row < kFineness; ++row) {
          load_samples<kFineness>(
              raster.row(y * kFineness + row, channel) + ptrdiff_t{x} * kFineness,
              samples + ptrdiff_t{row} * kFineness);
        }
      };
      const auto sum_of = [&](int channel) HWY_ATTR {
        load_all(*face.translucent, channel);
        Float sum = 0;
        for (int i = 0; i < kCount; ++i) {
          sum = sum + samples[i];
        }
        return sum;
      };
      Float4 sums = Float(0);
      if (face.translucent != nullptr) {
        sums.x = sum_of(0);
        sums.z = sums.w = sum_of(3);
      }
      load_all(*face.solids, 0);
      store4(map_texel(two_layers(samples, kCount), sums, kCount),
             map.row(corner.y + y) + (corner.x + x), map.stride());
    }
  }
}

void store_any(const DrawnFace& face, const Rect& area, Size corner, Raster& map) {
  (face.fineness == 4   ? store_texels<4>
   : face.fineness == 2 ? store_texels<2>
                        : store_texels<1>)(face, area, corner, map);
}

}  // namespace
}  // namespace pfx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pfx {

void draw_nearest(std::span<const Triangle> triangles, const glm::vec3& distances,
                  bool is_orthographic, Raster& raster, const Rect& area) {
  PFX_DISPATCH(draw_distances)(triangles, distances, is_orthographic, raster, area);
}

void store_face(const DrawnFace& face, const Rect& area, Size corner, Raster& map) {
  PFX_DISPATCH(store_any)(face, area, corner, map);
}

}  // namespace pfx
#endif
