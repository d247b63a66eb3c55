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
    triangle.for_spans(part_, [&](int y, int from, int to) HWY_ATTR {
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
      }
    });
  }

  HWY_INLINE void locate(Fragment& fragment, const Float3& weights) {
    const Float w = 1 / (weights.x + weights.y + weights.z);
    fragment.second = within(weights.y * w, -1, 2);
    fragment.third = within(weights.z * w, -1, 2);
    const auto& [a, b, c] = fragment.corners;
    if constexpr (kIsRibbon) {
      const auto far = [&](const FacetCorner* corner) {
        return brush_.is_orthographic ? 1 : -corner->position.z;
      };
      fragment.detail = Float3(a->detail) +
                        Float3(b->detail - a->detail) * within(weights.y * far(b), -1, 2) +
                        Float3(c->detail - a->detail) * within(weights.z * far(c), -1, 2);
    }
    auto [u, v] = fragment.local_point<kPrimitive>();
    u = u + c->scroll.x;
    v = v + c->scroll.y;
    u = c->region.x + c->region.z * (within(brush_.wraps.x ? u - floor(u) : u, 0, 1) * 2 - 1);
    v = c->region.y + c->region.w * (within(brush_.wraps.y ? v - floor(v) : v, 0, 1) * 2 - 1);
    if (brush_.atlas == nullptr) {
      shade(fragment, brush_.is_solid_white ? Float4(Float(1)) : round_texel(u, v, brush_.profile));
      return;
    }
    run_.add(u * brush_.atlas->size().x - 0.5F, v * brush_.atlas->size().y - 0.5F,
             fragment.is_inside);
    ++count_;
    if (run_.is_full()) {
      paint_run();
    }
  }

  HWY_NOINLINE void paint_run() {
    if (count_ == 0) {
      return;
    }
    const Float4* texels =
        run_.read([&](size_t i) -> const FacetCorner& { return *fragments_[i].corners[2]; });
    for (size_t i = 0; i < count_; ++i) {
      shade(fragments_[i], texels[i]);
    }
    count_ = 0;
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
    Float4 color = unhidden(brush_, fragment.x, fragment.y,
                            color_of<kPrimitive>(brush_, facets_, fragment, texel), distance);
    shows = shows && color.w > 0;
    if (nearest != nullptr && !fragment.is_see_through) {
      store(select(shows, distance, load(nearest)), nearest);
    }
    Float3 value = brush_.is_dark ? Float3(0.0F) : Float3(color);
    if (brush_.distortion) {
      value = shift_by(texel, color.w * *brush_.distortion);
    } else if (brush_.plane != FacetPlane::none) {
      color.w = plane_weight(color, !brush_.covers);
      value =
          plane_value<kPrimitive>(brush_, facets_, fragment, distance, raster_.size()) * color.w;
    }
    color = {only(shows, value.x), only(shows, value.y), only(shows, value.z),
             only(shows, color.w)};
    blend(brush_, raster_, fragment.x, fragment.y, color, distance);
  }

  const FacetBrush& brush_;
  const Facets& facets_;
  Raster& raster_;
  Rect part_;
  std::vector<float> depth_;
  TexelRun run_{brush_};
  size_t count_ = 0;
  std::array<Fragment, kRun / kLanes> fragments_;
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
