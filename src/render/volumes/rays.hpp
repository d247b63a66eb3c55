// A packet's rays in a medium's cells, for kernels. Highway reads this file again for each
// instruction set; hence the guard that toggles.
#if defined(PFX_VOLUMES_RAYS) == defined(HWY_TARGET_TOGGLE)
#ifdef PFX_VOLUMES_RAYS
#undef PFX_VOLUMES_RAYS
#else
#define PFX_VOLUMES_RAYS
#endif

#include "gas/rows.hpp"
#include "render/shading/lanes.hpp"
#include "render/volumes/march.hpp"

HWY_BEFORE_NAMESPACE();
namespace pfx::HWY_NAMESPACE {

/// The points origin + direction * distance, in view space.
struct ViewRays {
  HWY_INLINE ViewRays(const View& view, const RayPacket& packet) {
    const Float x = (load(packet.x.data()) - view.axis.x) / view.zoom;
    const Float y = (view.axis.y - load(packet.y.data())) / view.zoom;
    origin = view.orthographic ? Float3(x, y, 0) : Float3(0.0F);
    direction = view.orthographic ? Float3(0, 0, -1) : Float3(x, y, -1);
  }

  Float3 origin;
  Float3 direction;
};

/// The same in the cells of one medium.
struct CellRays : ViewRays {
  HWY_INLINE CellRays(const GasScene& scene, size_t number, const RayPacket& packet)
      : ViewRays(scene.view, packet),
        low(1, 1, scene.media[number]->is_flat() ? 0 : 1),
        high(glm::vec3(scene.media[number]->layout.size - 1) - 1.01F * low) {
    const glm::mat4& m = scene.to_cells[number];
    const auto turned = [&](const Float3& v) HWY_ATTR {
      return Float3(vec3(m[0])) * v.x + Float3(vec3(m[1])) * v.y + Float3(vec3(m[2])) * v.z;
    };
    origin = turned(origin) + Float3(vec3(m[3]));
    direction = turned(direction);
  }

  /// Within what may be read. A lane that is not a number goes to the low corner.
  [[nodiscard]] HWY_INLINE Float3 held(const Float3& p) const {
    const auto along = [&](const Float& value, int axis) HWY_ATTR {
      return select(value > low[axis], min(value, high[axis]), low[axis]);
    };
    return {along(p.x, 0), along(p.y, 1), along(p.z, 2)};
  }
  [[nodiscard]] HWY_INLINE Float3 at(const Float& distance) const {
    return held(origin + direction * distance);
  }

  glm::vec3 low;
  glm::vec3 high;
};

}  // namespace pfx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
