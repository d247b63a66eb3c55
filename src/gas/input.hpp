// All that the solver is told, as plain data. Lengths are in cells and times in seconds; the centre
// of cell (x, y, z) is at that point. No struct here has padding, so each is hashed as it lies.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <glm/vec3.hpp>
#include <span>
#include <vector>

#include "gas/noise.hpp"

namespace pfx {

/// In cells a second. It keeps the pressure finite.
constexpr float kFastestGas = 1e5F;
/// In cells. Past it, single precision would no longer place gas within a cell.
constexpr int kFarthestGas = 1 << 16;

/// The equations are in the scene reference, under the same names.
struct GasSettings {
  glm::ivec3 cells{1};  ///< of the box, which starts at cell 0; a plane has 1 along Z
  int32_t has_box = 1;  ///< if not, `cells` only gives a scale, and the floor's height
  glm::ivec3 wraps{0};  ///< 1 on each axis whose sides are joined; it has whole tiles
  int32_t has_floor = 0;
  uint32_t seed = 0;
  float tick_rate = 60;
  float period = 0;  ///< after which noise repeats; 0 for never

  float buoyancy = 0;
  float weight = 0;
  float cooling = 0;
  float dissipation = 0;
  float vorticity = 0;
  float turbulence = 0;
  float turbulence_size = 4;
  float turbulence_rate = 0;
  float burn_rate = 0;
  float burn_heat = 0;
  float burn_smoke = 0;
  float ignition = 0;
  float burn_spread = 0;
  float disturbance = 0;
  float disturbance_size = 4;
  float shredding = 0;
  float drag = 0;
  glm::vec3 bound_centre{0};
  float bound_radius = 0;  ///< 0 for none
  float bound_softness = 0;

  int32_t upres = 1;
  int32_t has_detail = 0;
  int32_t has_dye = 0;  ///< whether the smoke's colour and age are carried

  [[nodiscard]] bool is_flat() const { return cells.z == 1; }
  [[nodiscard]] bool has_fine_grid() const { return upres > 1 || has_dye != 0; }
  /// From 0 where the bound begins to act to 1 at its radius.
  [[nodiscard]] float past_bound(const glm::vec3& place) const {
    return bound_radius > 0 ? glm::smoothstep(bound_radius * (0.999F - bound_softness),
                                              bound_radius, glm::distance(place, bound_centre))
                            : 0;
  }
  [[nodiscard]] bool has_shifts() const { return upres > 1 || has_detail != 0; }
};

struct GasShape {
  enum class Kind : int32_t { ellipsoid, box, cylinder };

  Kind kind = Kind::ellipsoid;
  glm::vec3 centre{0};
  glm::mat3 axes{1};  ///< a rotation; a cylinder stands along its Y
  glm::vec3 half{0};
};

/// A source, or one ball of it, for all of a tick or for a part.
struct GasStamp {
  GasShape shape;       ///< where it is at `to`
  glm::vec3 travel{0};  ///< how far it would go in a whole tick
  float from = 0;       ///< the part of the tick in which it is on
  float to = 1;

  glm::vec3 matter{0};  ///< smoke, heat and fuel
  float swelling = 0;   ///< of each unit of that fuel: `burn.expansion`
  float expansion = 0;
  glm::vec3 color{1};  ///< linear
  glm::vec3 velocity{0};
  float grip = 0;  ///< 1 if it sets the velocity, 0 if it leaves it

  float noise = 0;
  float noise_size = 4;
  NoiseTime noise_time;
};

struct GasObstacle {
  GasShape shape;
  glm::vec3 velocity{0};  ///< of its centre
  glm::mat3 gradient{0};  ///< what a step from there adds to that, as it turns and grows
};

/// One triangle of a model that is an obstacle.
struct GasWall {
  std::array<glm::vec3, 3> corners;
  glm::vec3 velocity{0};  ///< of the first corner
  glm::mat3 gradient{0};
};

/// The air round a vortex must turn with the gas, or the gas would be flung out.
struct GasWhirl {
  glm::vec3 centre{0};
  glm::vec3 axis{0, 1, 0};
  float radius = 0;
};

struct GasForces {
  /// Turns places into the accelerations there. Empty if there are none.
  std::function<void(std::span<glm::vec3>)> feel;
  int spacing = 4;                ///< the cells between the places at which it is asked: 1, 2 or 4
  std::vector<glm::vec3> probes;  ///< enough of its answers to tell it from any other
  std::vector<GasWhirl> whirls;
};

struct GasWeather {
  glm::vec3 up{0, 1, 0};
  glm::vec3 wind{0};
  float drag = 0;  ///< how fast the air takes it up
};

/// One tick's.
struct GasInput {
  GasWeather weather;
  std::vector<GasStamp> stamps;
  std::vector<GasObstacle> obstacles;
  std::vector<GasWall> walls;
  GasForces forces;
};

}  // namespace pfx
