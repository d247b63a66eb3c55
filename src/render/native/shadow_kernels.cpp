// stopped_share() of shadows.glsl, which says why it is so. Each row of the tent is one vector.
#include "render/native/surfaces.hpp"

#include <array>
#include <glm/geometric.hpp>

#include "base/simd.hpp"
#define HWY_TARGET_INCLUDE "render/native/shadow_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace pfx::HWY_NAMESPACE {
namespace {

constexpr int kTaps = 4;
constexpr float kRadius = kTaps / 2.0F;
constexpr hwy::HWY_NAMESPACE::CappedTag<float, kTaps> kRow;

/// A surface as one face of a map sees it.
struct Receiver {
  Size first;        ///< the tent's top left texel, in the atlas
  glm::vec2 offset;  ///< of that texel from the point
  float distance;
  float width;  ///< of a texel there
  glm::vec2 tilt;
  float level;
  float spread;
};

/// Turns a point and its normal into the space of the face that sees it.
HWY_INLINE Size pick_face(glm::vec3& point, glm::vec3& normal) {
  const glm::vec3 size = glm::abs(point);
  const int axis = size.x >= std::max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
  const float sign = point[axis] > 0 ? -1 : 1;
  for (glm::vec3* v : {&point, &normal}) {
    *v = axis == 0 ? glm::vec3(v->y, v->z, v->x) : axis == 1 ? glm::vec3(v->z, v->x, v->y) : *v;
    *v *= glm::vec3(sign, 1, sign);
  }
  return {axis, sign < 0 ? 1 : 0};
}

HWY_INLINE std::optional<Receiver> receiver_at(const NativeMap& map, const glm::vec3& position,
                                               glm::vec3 normal) {
  const MapPlan& plan = map.plan;
  const glm::mat3 turn(map.from_view);
  glm::vec3 point = turn * position + glm::vec3(map.from_view[3]);
  normal = turn * normal;
  const Size corner =
      Size(0, map.top) + (plan.is_point ? pick_face(point, normal) * plan.face : Size(0));
  const float reach = plan.is_point ? std::max(-point.z, 1e-12F) : 1;
  const float spread = 1 / reach;
  const glm::vec2 face(plan.face);
  const glm::vec2 center = face / 2.0F + glm::vec2(point.x, -point.y) * (spread * plan.zoom);
  const bool is_inside =
      center.x >= 2 && center.y >= 2 && center.x < face.x - 2 && center.y < face.y - 2;
  if (!is_inside) {
    return std::nullopt;
  }
  const Size first(center - kRadius + 0.5F);
  const float width = reach / plan.zoom;
  return Receiver{corner + first,
                  glm::vec2(first) + 0.5F - center,
                  -point.z,
                  width,
                  glm::vec2(normal.x, -normal.y) * width,
                  plan.is_point ? -glm::dot(point, normal) * spread : normal.z,
                  plan.is_point ? spread : 0};
}

HWY_INLINE float stopped_share(const Raster& atlas, const Receiver& at) {
  const auto all = [](float value) HWY_ATTR { return Set(kRow, value); };
  std::array<float, kTaps> columns{};
  for (int x = 0; x < kTaps; x += static_cast<int>(Lanes(kRow))) {
    const auto across = Iota(kRow, static_cast<float>(x)) + all(at.offset.x);
    auto sum = all(0);
    for (int y = 0; y < kTaps; ++y) {
      const float down = at.offset.y + static_cast<float>(y);
      const float* texels = atlas.row(at.first.y + y) + at.first.x + x;
      const auto aside = (Abs(across) + all(std::abs(down))) * all(at.width);
      const auto rise = across * all(at.tilt.x) + all(down * at.tilt.y);
      const auto climb = all(at.level) - rise * all(at.spread);
      const auto clearance = all(0.5F * at.width) + aside * all(0.12F);
      const auto blocks = [&](int layer, auto least_gap) HWY_ATTR {
        const auto gap = all(at.distance) - LoadU(kRow, texels + layer * atlas.stride());
        return And(rise + gap * climb >= clearance, gap >= least_gap);
      };
      const auto stored = LoadU(kRow, texels + 3 * atlas.stride());
      const auto doubled = Floor(stored * all(0.5F)) * all(2);
      const auto near = doubled * all(1 / 32.0F);
      const auto solid =
          IfThenElseZero(blocks(0, aside), near) + IfThenElseZero(blocks(1, aside), all(1) - near);
      const auto veil = IfThenElseZero(blocks(2, all(0)), stored - doubled);
      sum += (solid + (all(1) - solid) * veil) * all(kRadius - std::abs(down));
    }
    StoreU(sum * (all(kRadius) - Abs(across)), kRow, &columns[x]);
  }
  return (columns[0] + columns[1] + (columns[2] + columns[3])) / (kTaps * kTaps);
}

void cast_part(const LitSurfaces& scene, const ShaderLight& light, const NativeMap& map,
               Raster& shares, const Rect& part) {
  const View& view = scene.view;
  const ptrdiff_t stride = scene.surfaces->stride();
  for (int y = part.y; y < part.y + part.height; ++y) {
    for (int x = part.x; x < part.x + part.width; ++x) {
      const float* in = scene.surfaces->row(y) + x;
      const glm::vec3 normal(in[4 * stride], in[5 * stride], in[6 * stride]);
      const float z = in[7 * stride];
      const glm::vec2 across = (glm::vec2(x, y) + 0.5F - view.axis) * glm::vec2(1, -1);
      const glm::vec3 position(across * ((view.orthographic ? 1 : -z) * (1 / view.zoom)), z);
      const glm::vec3 towards = glm::vec3(light.place) - position * light.place.w;
      const bool is_reached = glm::dot(normal, towards) > 0 &&
                              glm::dot(towards, towards) * light.inverse_range_squared < 1;
      const auto at = is_reached ? receiver_at(map, position, normal) : std::nullopt;
      shares.row(y)[x] = at ? stopped_share(*map.atlas, *at) : 0;
    }
  }
}

}  // namespace
}  // namespace pfx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pfx {

void cast_shadow(const LitSurfaces& scene, const ShaderLight& light, const NativeMap& map,
                 Raster& shares, const Rect& part) {
  PFX_DISPATCH(cast_part)(scene, light, map, shares, part);
}

}  // namespace pfx
#endif
