// The shape of a liquid, after Yu and Turk 2013. Each particle becomes an ellipsoid that lies as
// its neighbours do: flat in a sheet, long in a strand and small in a drop. The surface is where
// the sum of their densities passes a level. None of this folder needs GL.
#pragma once

#include <span>

#include "sim/snapshot.hpp"

namespace pfx {

/// How the liquid looks at one place.
struct Finish {
  glm::vec3 color;  ///< linear
  float murk;       ///< 1 / clarity
  float glow;
  float gloss;
  float refraction;
  float crust;  ///< above 0 there is one, and below 0 there is none
};

struct Droplet {
  glm::vec3 centre;
  glm::mat3 spread;  ///< its radii, squared, as a matrix
  float volume;
  float size;
  Finish finish;
  uint32_t source;  ///< which of the liquids
  uint32_t index;   ///< among that one's particles
};

struct LiquidSource {
  const Emitter& spec;
  const Particles& particles;
};

/// In world space. A flat liquid is given a thickness.
std::vector<Droplet> make_droplets(std::span<const LiquidSource> sources, bool is_flat, int jobs);

}  // namespace pfx
