#include "render/native/facets.hpp"

#include "base/simd.hpp"
#define HWY_TARGET_INCLUDE "render/native/facet_kernels.cpp"
#include <hwy/foreach_target.h>

#include "render/native/map_lanes.hpp"
#include "render/native/texel_run.hpp"

HWY_BEFORE_NAMESPACE();
namespace pfx::HWY_NAMESPACE {
namespace {

/// A vector of pixels in one triangle.
struct Fragment {
  Float second;  ///< that corner's share
  Float third;
  Float3 detail;
  Bool is_inside;
  std::array<const FacetCorner*, 3> corners;
  int x;
  int y;
  bool is_see_through;

  template <class Value, class Member>
  [[nodiscard]] HWY_INLINE Value between(Member FacetCorner::*member) const {
    const Member& first = corners[0]->*member;
    return Value(first) + Value(corners[1]->*member - first) * second +
           Value(corners[2]->*member - first) * third;
  }
};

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
    const FacetCorner* all = facets_.corners->data();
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
    // A sliver's corners move when they are snapped, so its shares may be anything.
    const auto within = [](const Float& value, float low, float high)
                            HWY_ATTR { return select(value > low, min(value, high), low); };
    const Float w = 1 / (weights.x + weights.y + weights.z);
    fragment.second = within(weights.y * w, -1, 2);
    fragment.third = within(weights.z * w, -1, 2);
    const auto& [a, b, c] = fragment.corners;
    Float u = a->local.x + (b->local.x - a->local.x) * fragment.second +
              (c->local.x - a->local.x) * fragment.third;
    Float v = a->local.y + (b->local.y - a->local.y) * fragment.second +
              (c->local.y - a->local.y) * fragment.third;
    if constexpr (kIsRibbon) {  // these are even on the screen
      const auto far = [&](const FacetCorner* corner) {
        return brush_.is_orthographic ? 1 : -corner->position.z;
      };
      fragment.detail = Float3(a->detail) +
                        Float3(b->detail - a->detail) * within(weights.y * far(b), -1, 2) +
                        Float3(c->detail - a->detail) * within(weights.z * far(c), -1, 2);
      v = across_ribbon(fragment.detail.x, fragment.detail.y);
    }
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

  [[nodiscard]] HWY_INLINE Float3 light_on_sprite(const Fragment& fragment,
                                                  const Float3& position) const {
    const Float3 place = fragment.between<Float3>(&FacetCorner::detail);
    const Float3 normal = ball_normal(place.x, place.y);
    const auto on_ball = [&](const glm::mat4x3& m) HWY_ATTR {
      return Float3(m[0]) * normal.x + Float3(m[1]) * normal.y + Float3(m[2]) * normal.z +
             Float3(m[3]);
    };
    const glm::mat4x3* balls = &facets_.balls[fragment.corners[2]->first_light];
    Float3 sum = on_ball(balls[0]);
    for (size_t i = 0; i < brush_.maps.size(); ++i) {
      if (balls[i + 1][3] != glm::vec3(0)) {
        const Receiver at =
            receiver_in<2>(brush_.maps[i], position, unit(way_to(brush_.lights[i], position)));
        sum = sum - on_ball(balls[i + 1]) * stopped_share<2, false>(brush_.maps[i], at);
      }
    }
    return sum;
  }

  [[nodiscard]] HWY_INLINE Float3 light_on_mesh(const Fragment& fragment, const Float3& position,
                                                const Float3& normal) const {
    Float3 sum = brush_.ambient;
    for (size_t i = 0; i < brush_.lights.size(); ++i) {
      Float share = share_on_surface(brush_.lights[i], position, normal);
      if (i < brush_.dimmed) {
        share = share * facets_.clearness[fragment.corners[2]->first_light + i];
      }
      if (i < brush_.maps.size()) {
        share = share * (1 - stopped_share<4, false>(
                                 brush_.maps[i], receiver_in<4>(brush_.maps[i], position, normal)));
      }
      sum = sum + brush_.lights[i].radiance * share;
    }
    return sum;
  }

  [[nodiscard]] HWY_INLINE Float4 shade_mesh(const Fragment& fragment, Float4 color) const {
    const auto& [a, b, c] = fragment.corners;
    const glm::vec3 face = glm::cross(b->position - a->position, c->position - a->position);
    const bool looks_back = brush_.is_orthographic ? face.z < 0 : glm::dot(face, a->position) > 0;
    const Float3 position = fragment.between<Float3>(&FacetCorner::position);
    const Float3 normal =
        shown_normal(fragment.between<Float3>(&FacetCorner::detail), looks_back ? -face : face);
    if (brush_.is_lit) {
      color = lit_particle(color, light_on_mesh(fragment, position, normal), brush_.is_white,
                           brush_.is_linear);
    }
    return brush_.fresnel ? with_rim(color, position, normal, *brush_.fresnel) : color;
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
    Float4 color = shade_particle(texel, kPrimitive == Primitive::sprite
                                             ? Float4(c->color)
                                             : fragment.between<Float4>(&FacetCorner::color));
    if constexpr (kIsRibbon) {
      color = color * ribbon_overlap(fragment.detail.x, fragment.detail.y);
      color = brush_.fades_in ? color * ribbon_fade(fragment.detail.z) : color;
    } else if (kPrimitive == Primitive::mesh && (brush_.is_lit || brush_.fresnel)) {
      color = shade_mesh(fragment, color);
    } else if (brush_.is_lit) {
      color = lit_particle(
          color, light_on_sprite(fragment, fragment.between<Float3>(&FacetCorner::position)),
          brush_.is_white, brush_.is_linear);
    }
    color = unhidden(brush_, fragment.x, fragment.y, color, distance);
    shows = shows && color.w > 0;
    const Float alpha = only(shows, color.w);
    if (nearest != nullptr && !fragment.is_see_through) {
      store(select(shows, distance, load(nearest)), nearest);
    }
    color = brush_.distortion ? Float4(shift_by(texel, alpha * *brush_.distortion), alpha)
            : brush_.is_depth ? Float4(distance * alpha, alpha, alpha, alpha)
            : brush_.is_dark
                ? Float4(0.0F, alpha)
                : Float4(only(shows, color.x), only(shows, color.y), only(shows, color.z), alpha);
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
