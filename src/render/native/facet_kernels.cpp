#include "render/native/facets.hpp"

#include "base/simd.hpp"
#define HWY_TARGET_INCLUDE "render/native/facet_kernels.cpp"
#include <hwy/foreach_target.h>

#include "render/native/fragment.hpp"
#include "render/native/texel_run.hpp"

HWY_BEFORE_NAMESPACE();
namespace pfx::HWY_NAMESPACE {
namespace {

template <Primitive kPrimitive>
class FacetPainter {
 public:
  FacetPainter(const FacetBrush& brush, const Facets& facets, Raster& raster, const Rect& part)
      : brush_(brush), facets_(facets), raster_(raster), part_(part) {
    if (brush.hides_faces) {
      depth_.assign(static_cast<size_t>(part.width + kLanes) * part.height, kNothing);
    }
  }

  void paint() {
    for (size_t i = 0; i < facets_.triangles.size(); ++i) {
      const Triangle& triangle = facets_.triangles[i];
      if (triangle.bottom > part_.y && triangle.top < part_.y + part_.height) {
        paint(triangle, facets_.sources[i]);
      }
    }
    paint_run();
  }

 private:
  static constexpr bool kIsRibbon = kPrimitive == Primitive::ribbon;

  HWY_INLINE void paint(const Triangle& triangle, const Facets::Source& source) {
    const FacetCorner* all = facets_.corners->list.data();
    const std::array corners{all + source.corners[0], all + source.corners[1],
                             all + source.corners[2]};
    for (int y = triangle.first_row(part_); y < triangle.end_row(part_); ++y) {
      const auto [from, to] = triangle.span(y, part_);
      const float down = static_cast<float>(y) + 0.5F - triangle.corners[0].y;
      for (int x = from; x < to; x += kLanes) {
        const Float across = min(centers(x), static_cast<float>(to) - 0.5F) - triangle.corners[0].x;
        const auto weight = [&](const glm::vec3& plane)
                                HWY_ATTR { return across * plane.x + (down * plane.y + plane.z); };
        Fragment& fragment = fragments_[count_];
        fragment.corners = corners;
        fragment.x = x;
        fragment.y = y;
        fragment.is_see_through = source.is_see_through;
        fragment.is_inside = centers(x) < to;
        locate(fragment, {weight(triangle.weights[0]), weight(triangle.weights[1]),
                          weight(triangle.weights[2])});
        if (++count_ == fragments_.size()) {
          paint_run();
        }
      }
    }
  }

  /// A sliver's corners move when they are snapped, so its shares may be anything.
  HWY_INLINE void locate(Fragment& fragment, const Float3& weights) const {
    const Float w = 1 / (weights.x + weights.y + weights.z);
    fragment.second = within(weights.y * w, -1, 2);
    fragment.third = within(weights.z * w, -1, 2);
    if constexpr (kIsRibbon) {
      const auto& [a, b, c] = fragment.corners;
      const auto far = [&](const FacetCorner* corner) {
        return brush_.is_orthographic ? 1 : -corner->position.z;
      };
      fragment.detail = Float3(a->detail) +
                        Float3(b->detail - a->detail) * within(weights.y * far(b), -1, 2) +
                        Float3(c->detail - a->detail) * within(weights.z * far(c), -1, 2);
    }
  }

  [[nodiscard]] HWY_INLINE std::pair<Float, Float> atlas_point(const Fragment& fragment) const {
    const FacetCorner& last = *fragment.corners[2];
    const auto from_middle = [](const Float& place, bool wraps) HWY_ATTR {
      return within(wraps ? place - floor(place) : place, 0, 1) * 2 - 1;
    };
    const auto [u, v] = fragment.local_point<kPrimitive>();
    return {last.region.x + last.region.z * from_middle(u + last.scroll.x, brush_.wraps.x),
            last.region.y + last.region.w * from_middle(v + last.scroll.y, brush_.wraps.y)};
  }

  /// Each step is a short loop of its own, so that the processor can work on several at once.
  HWY_NOINLINE void paint_run() {
    const std::span fragments(fragments_.data(), std::exchange(count_, 0));
    const Float4* texels = plain_.data();
    if (brush_.atlas != nullptr) {
      const glm::vec2 size(brush_.atlas->size());
      for (size_t i = 0; i < fragments.size(); ++i) {
        const auto [u, v] = atlas_point(fragments[i]);
        run_.set(i, u * size.x - 0.5F, v * size.y - 0.5F, fragments[i].is_inside);
      }
      const auto fade_of = [&](size_t i) { return fragments[i].corners[2]->fade; };
      texels = run_.read(fragments.size(), fade_of).data();
    } else {
      for (size_t i = 0; i < fragments.size(); ++i) {
        const auto [u, v] = atlas_point(fragments[i]);
        plain_[i] = brush_.is_solid_white ? Float4(Float(1)) : round_texel(u, v, brush_.profile);
      }
    }
    for (size_t i = 0; i < fragments.size(); ++i) {
      shade(fragments[i], texels[i]);
    }
  }

  HWY_INLINE void shade(const Fragment& fragment, const Float4& texel) {
    Bool shows = fragment.is_inside && texel.w > 0;
    if (bits_of(shows) == 0) {
      return;
    }
    const auto& [a, b, c] = fragment.corners;
    const Float distance = -a->position.z + (a->position.z - b->position.z) * fragment.second +
                           (a->position.z - c->position.z) * fragment.third;
    float* nearest = nullptr;
    if (kPrimitive == Primitive::mesh && brush_.hides_faces) {
      nearest = &depth_[static_cast<size_t>(fragment.y - part_.y) * (part_.width + kLanes) +
                        fragment.x - part_.x];
      shows = shows && distance <= load(nearest);
    }
    Float4 color = pen_.unhidden(fragment.x, fragment.y,
                                 color_of<kPrimitive>(brush_, facets_, fragment, texel), distance);
    shows = shows && color.w > 0;
    if (nearest != nullptr && !fragment.is_see_through) {
      store(select(shows, distance, load(nearest)), nearest);
    }
    Float3 value(color);
    if (brush_.distortion) {
      value = shift_by(texel, color.w * *brush_.distortion);
    } else if (brush_.plane != FacetPlane::none) {
      color.w = plane_weight(color, !brush_.covers);
      value =
          plane_value<kPrimitive>(brush_, facets_, fragment, distance, raster_.size()) * color.w;
    }
    color = {only(shows, value.x), only(shows, value.y), only(shows, value.z),
             only(shows, color.w)};
    pen_.blend(fragment.x, fragment.y, color, distance);
  }

  const FacetBrush& brush_;
  const Facets& facets_;
  Raster& raster_;
  Rect part_;
  std::vector<float> depth_;
  Pen pen_{brush_, raster_};
  TexelRun run_{brush_};
  size_t count_ = 0;
  std::array<Fragment, kRun> fragments_;
  std::array<Float4, kRun> plain_;  ///< their texels, if there is no atlas
};

void paint_part(const FacetBrush& brush, const Facets& facets, Raster& raster, const Rect& part) {
  const Rect inside = overlap(part, whole_area(raster.size()));
  if (brush.primitive == Primitive::sprite) {
    FacetPainter<Primitive::sprite>(brush, facets, raster, inside).paint();
  } else if (brush.primitive == Primitive::ribbon) {
    FacetPainter<Primitive::ribbon>(brush, facets, raster, inside).paint();
  } else {
    FacetPainter<Primitive::mesh>(brush, facets, raster, inside).paint();
  }
}

}  // namespace
}  // namespace pfx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pfx {

void paint_facets(const FacetBrush& brush, const Facets& facets, Raster& raster, const Rect& part) {
  PFX_DISPATCH(paint_part)(brush, facets, raster, part);
}

}  // namespace pfx
#endif
