// Sums over the neighbours of a chunk's particles. With r the distance between two of them, and h
// the sum of their sizes, each weight is a function of q = r / h, and ends at q = 1. A neighbour
// counts by its volume.
#pragma once

#include <array>
#include <glm/mat3x3.hpp>

#include "sim/crowds/neighbors.hpp"

namespace pfx {

template <class T>
using PerChunk = std::array<T, NeighborChunk::kSize>;

struct Crowding {
  glm::vec3 slope;  ///< how the density grows as the particle moves
  float density;    ///< 1 at rest, with the weight (1 - q)^3
  float squares;    ///< the sum of each neighbour's part of the slope, squared
};

/// `pair_slopes` gets, for each entry of the lists, that neighbour's part over their distance.
void sum_crowding(const NeighborChunk& chunk, const glm::vec4* places, bool is_flat,
                  float* pair_slopes, PerChunk<Crowding>& sums);

/// How far pressure moves each. `pressed` has the places, with the pressure as w.
void sum_pressure(const NeighborChunk& chunk, const glm::vec4* pressed, const float* pair_slopes,
                  PerChunk<glm::vec4>& moves);

/// The mean direction to its neighbours, which is 0 inside. w is 1 there, and less with fewer.
void sum_exposure(const NeighborChunk& chunk, const glm::vec4* places, bool is_flat,
                  PerChunk<glm::vec4>& sums);

struct Dragging {
  glm::vec4 shear;  ///< the mean velocity around it, less its own, by viscosity; w is the weight
  glm::vec4 pull;   ///< of surface tension; w is the mean square of the relative speeds
};

/// A further viscosity, between neighbours that are slower than `speed` sizes a second.
struct Calming {
  float rate;
  float speed;
};

/// A velocity has the viscosity as w. A skin (n, t) stands for the stress t I - n n^T.
void sum_dragging(const NeighborChunk& chunk, const glm::vec4* places, const glm::vec4* velocities,
                  const glm::vec4* skins, Calming calming, bool is_flat, PerChunk<Dragging>& sums);

/// How the neighbours lie around a particle, with the weight (1 - q^2)^2.
struct Scatter {
  glm::vec3 centre;    ///< their mean place, from its own
  glm::mat3 variance;  ///< about that
  glm::vec4 mean;      ///< of their values
};

/// Here h is `reach` times the sum of the sizes. A neighbour counts by its `amounts`.x.
void sum_scatter(const NeighborChunk& chunk, const glm::vec4* places, const glm::vec4* amounts,
                 const glm::vec4* values, float reach, PerChunk<Scatter>& sums);

}  // namespace pfx
