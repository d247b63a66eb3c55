// Eight pixels of a particle's triangle, and what shaders/particle.frag.glsl works out for them.
#if defined(PFX_NATIVE_FRAGMENT) == defined(HWY_TARGET_TOGGLE)
#ifdef PFX_NATIVE_FRAGMENT
#undef PFX_NATIVE_FRAGMENT
#else
#define PFX_NATIVE_FRAGMENT
#endif

#include "render/native/facets.hpp"
#include "render/native/map_lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace pfx::HWY_NAMESPACE {

struct Fragment {
  Float second;  ///< that corner's share
  Float third;
  Float3 detail;  ///< of a ribbon, on which it is even on the screen
  Bool is_inside;
  std::array<const FacetCorner*, 3> corners;
  int x;
  int y;
  bool is_see_through;

  template <class Value, class Given>
  [[nodiscard]] HWY_INLINE Value between(const Given& a, const Given& b, const Given& c) const {
    return Value(a) + Value(b - a) * second + Value(c - a) * third;
  }

  template <class Value, class Given>
  [[nodiscard]] HWY_INLINE Value between(Given FacetCorner::*member) const {
    return between<Value>(corners[0]->*member, corners[1]->*member, corners[2]->*member);
  }

  /// Of one of the lists that stand beside the corners.
  [[nodiscard]] HWY_INLINE Float3 between(const FacetCorners& all,
                                          const std::vector<glm::vec3>& list) const {
    const FacetCorner* first = all.list.data();
    return between<Float3>(list[corners[0] - first], list[corners[1] - first],
                           list[corners[2] - first]);
  }

  /// From 0 to 1 over the corners' `region`.
  template <Primitive kPrimitive>
  [[nodiscard]] HWY_INLINE std::pair<Float, Float> local_point() const {
    const auto& [a, b, c] = corners;
    return {between<Float>(a->local.x, b->local.x, c->local.x),
            kPrimitive == Primitive::ribbon ? across_ribbon(detail.x, detail.y)
                                            : between<Float>(a->local.y, b->local.y, c->local.y)};
  }
};

HWY_INLINE Float noise_at(const Raster& noise, const Float& u, const Float& v) {
  const auto wrapped = [](const Float& place, int count) HWY_ATTR {
    const Float texels = (place - floor(place)) * count - 0.5F;
    return select(texels < 0, texels + count, texels);
  };
  return Bilinear(noise, wrapped(u, noise.size().x - 1), wrapped(v, noise.size().y - 1)).of(0);
}

/// Of the ball that fills a sprite, along the sprite's own axes.
HWY_INLINE Float3 round_normal(const Fragment& fragment) {
  const auto place = fragment.between<Float3>(&FacetCorner::detail);
  return ball_normal(place.x, place.y);
}

HWY_INLINE Float3 on_ball(const glm::mat4x3& ball, const Float3& normal) {
  return Float3(ball[0]) * normal.x + Float3(ball[1]) * normal.y + Float3(ball[2]) * normal.z +
         Float3(ball[3]);
}

HWY_INLINE Float3 mesh_normal(const FacetBrush& brush, const Fragment& fragment) {
  const auto& [a, b, c] = fragment.corners;
  const glm::vec3 face = glm::cross(b->position - a->position, c->position - a->position);
  const bool looks_back = brush.is_orthographic ? face.z < 0 : glm::dot(face, a->position) > 0;
  return shown_normal(fragment.between<Float3>(&FacetCorner::detail), looks_back ? -face : face);
}

HWY_INLINE Float3 light_on_sprite(const FacetBrush& brush, const Facets& facets,
                                  const Fragment& fragment) {
  const auto position = fragment.between<Float3>(&FacetCorner::position);
  const Float3 normal = round_normal(fragment);
  const glm::mat4x3* balls = &facets.balls[fragment.corners[2]->first_light];
  Float3 sum = on_ball(balls[0], normal);
  for (size_t i = 0; i < brush.maps.size(); ++i) {
    if (balls[i + 1][3] != glm::vec3(0)) {
      const Receiver at =
          receiver_in<2>(brush.maps[i], position, unit(way_to(brush.lights[i], position)));
      sum = sum - on_ball(balls[i + 1], normal) * stopped_share<2, false>(brush.maps[i], at);
    }
  }
  return sum;
}

HWY_INLINE Float3 light_on_mesh(const FacetBrush& brush, const float* clearness,
                                const Float3& position, const Float3& normal) {
  Float3 sum = brush.ambient;
  for (size_t i = 0; i < brush.lights.size(); ++i) {
    Float share = share_on_surface(brush.lights[i], position, normal);
    if (i < brush.dimmed) {
      share = share * clearness[i];
    }
    if (i < brush.maps.size()) {
      share = share * (1 - stopped_share<4, false>(
                               brush.maps[i], receiver_in<4>(brush.maps[i], position, normal)));
    }
    sum = sum + brush.lights[i].radiance * share;
  }
  return sum;
}

HWY_INLINE Float4 shade_mesh(const FacetBrush& brush, const Facets& facets,
                             const Fragment& fragment, Float4 color) {
  const auto position = fragment.between<Float3>(&FacetCorner::position);
  const Float3 normal = mesh_normal(brush, fragment);
  if (brush.is_lit) {
    const float* clearness = facets.clearness.data() + fragment.corners[2]->first_light;
    color = lit_particle(color, light_on_mesh(brush, clearness, position, normal), brush.is_white,
                         brush.is_linear);
  }
  return brush.fresnel ? with_rim(color, position, normal, *brush.fresnel) : color;
}

/// Before objects hide any of it.
template <Primitive kPrimitive>
HWY_INLINE Float4 color_of(const FacetBrush& brush, const Facets& facets, const Fragment& fragment,
                           const Float4& texel) {
  Float4 color = shade_particle(texel, kPrimitive == Primitive::sprite
                                           ? Float4(fragment.corners[2]->color)
                                           : fragment.between<Float4>(&FacetCorner::color));
  if (kPrimitive == Primitive::mesh && (brush.is_lit || brush.fresnel)) {
    color = shade_mesh(brush, facets, fragment, color);
  } else if (kPrimitive == Primitive::sprite && brush.is_lit) {
    color = lit_particle(color, light_on_sprite(brush, facets, fragment), brush.is_white,
                         brush.is_linear);
  }
  color = brush.is_dark ? Float4(0.0F, color.w) : color;
  if (const std::optional<FacetDissolve>& dissolve = brush.dissolve) {
    const auto [u, v] = fragment.local_point<kPrimitive>();
    const Float3 cut = fragment.between(*facets.corners, facets.corners->cuts);
    color = dissolved(color, noise_at(*dissolve->noise, u + cut.y, v + cut.z), cut.x,
                      dissolve->widths, dissolve->rim);
  }
  if constexpr (kPrimitive == Primitive::ribbon) {
    color = color * ribbon_overlap(fragment.detail.x, fragment.detail.y);
    color = brush.fades_in ? color * ribbon_fade(fragment.detail.z) : color;
  }
  return color;
}

/// As the files of shaders/planes/ have it.
template <Primitive kPrimitive>
HWY_INLINE Float3 plane_value(const FacetBrush& brush, const Facets& facets,
                              const Fragment& fragment, const Float& distance, Size size) {
  const FacetCorners& all = *facets.corners;
  if (brush.plane == FacetPlane::motion) {
    return motion_between(fragment.between(all, all.now), fragment.between(all, all.next),
                          static_cast<float>(size.x), static_cast<float>(size.y));
  }
  if (brush.plane == FacetPlane::normal) {
    return kPrimitive == Primitive::mesh
               ? mesh_normal(brush, fragment)
               : unit(on_ball(facets.balls[fragment.corners[2]->first_light],
                              round_normal(fragment)));
  }
  return {distance, 1, 1};
}

}  // namespace pfx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
