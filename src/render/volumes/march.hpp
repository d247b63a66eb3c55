// Rays go through the gas eight at a time. What they meet is found once for a view, and can then be
// shaded in any number of ways.
#pragma once

#include "render/view.hpp"
#include "render/volumes/medium.hpp"

namespace pfx {

using EachRay = std::array<float, kLanes>;

/// The media, and how a view sees them.
struct GasScene {
  GasScene(std::span<const Medium* const> all, const View& seen_from);

  std::span<const Medium* const> media;
  const View& view;
  std::vector<glm::mat4> to_cells;  ///< from view space
};

/// Rays that lie close together.
struct RayPacket {
  EachRay x;  ///< in pixels
  EachRay y;
  EachRay far;  ///< the distance at which it ends; -kNoDistance for a lane that is not used
};

constexpr float kNoDistance = 1e30F;

/// A short stretch of each ray, which is shaded at one point.
struct GasLump {
  EachRay distance;
  EachRay covered;  ///< how much of the pixel its smoke takes
  EachRay seen;     ///< the same, with the light of its fire
  size_t medium;
};

/// What each ray has met up to some distance.
struct RaySums {
  EachRay start;  ///< of the last lump
  EachRay end;
  EachRay clear;                ///< what is left of the background
  EachRay clear_fire;           ///< and of a flame, which other flames dim too
  std::array<EachRay, 3> fire;  ///< linear
  EachRay seen;
  EachRay distance;  ///< times how much is seen there, as is the heat
  EachRay heat;
};

/// Appends the lumps, front to back. If there are any, it appends the sums too: after each of them,
/// or only at the end.
void march(const GasScene& scene, const RayPacket& rays, bool sums_each,
           std::vector<GasLump>& lumps, std::vector<RaySums>& sums);

}  // namespace pfx
