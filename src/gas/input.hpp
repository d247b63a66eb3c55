// All that the solver is told, as plain data. Lengths are in cells and times in seconds; the centre
// of cell (x, y, z) is at that point. No struct here has padding, so each is hashed as it lies.
#pragma once

#include <cstdint>
#include <glm/mat3x3.hpp>
#include <glm/vec3.hpp>
#include <vector>

namespace pfx {

/// In cells a second. It keeps the pressure finite, and nothing that fast stays in the box.
constexpr float kFastestGas = 1e5F;

/// The equations are in the scene reference, under the same names.
struct GasSettings {
  glm::ivec3 cells{1};  ///< a plane has 1 along Z
  int32_t has_floor = 0;
  uint32_t seed = 0;
  float tick_rate = 60;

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
  float burn_expansion = 0;
  float detail_rate = 0;  ///< how often a second the detail starts afresh; 0 for no detail
};

struct GasShape {
  enum class Kind : int32_t { ellipsoid, box, cylinder };

  Kind kind = Kind::ellipsoid;
  glm::vec3 centre{0};
  glm::mat3 axes{1};  ///< a rotation; a cylinder stands along its Y
  glm::vec3 half{0};
};

/// A source, or one ball of it, at the end of a tick.
struct GasStamp {
  GasShape shape;
  glm::vec3 travel{0};  ///< how far it has come in the tick
  float from = 0;       ///< the part of the tick in which it is on
  float to = 1;

  glm::vec3 matter{0};  ///< smoke, heat and fuel
  float expansion = 0;
  glm::vec3 velocity{0};
  float grip = 0;  ///< 1 if it sets the velocity, 0 if it leaves it

  float noise = 0;
  float noise_size = 4;
  float noise_phase = 0;  ///< in turns
};

struct GasObstacle {
  GasShape shape;
  glm::vec3 velocity{0};  ///< of its centre
  glm::mat3 gradient{0};  ///< what a step from there adds to that, as it turns and grows
};

/// An acceleration at every `spacing`-th cell from cell 0 on: X fastest, then Z, then Y.
struct GasForces {
  int spacing = 4;
  glm::ivec3 points{0};
  std::vector<glm::vec3> values;  ///< empty if there is none
};

struct GasWeather {
  glm::vec3 up{0, 1, 0};
  glm::vec3 wind{0};  ///< of the air outside the box
  float drag = 0;     ///< how fast the gas inside takes it up
};

/// One tick's.
struct GasInput {
  GasWeather weather;
  std::vector<GasStamp> stamps;
  std::vector<GasObstacle> obstacles;
  GasForces forces;
};

}  // namespace pfx
