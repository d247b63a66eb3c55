// From what rays have met to their pixels.
#pragma once

#include "image/color.hpp"
#include "render/volumes/march.hpp"

namespace pfx {

enum class GasContent {
  color,    ///< premultiplied
  smoke,    ///< the same, without the light of the fire
  amount,   ///< only how much is there, as alpha; the shade is not read
  vectors,  ///< the mean shade, and how much is there
  places    ///< the same, with the mean place in view space added
};

/// For each ray of a packet.
struct GasPixels {
  std::array<glm::vec4, kLanes> value;
  /// The coverage, the mean distance, how thick smoke and flame are together from 0 to 1, and the
  /// mean heat.
  std::array<glm::vec4, kLanes> reach;
};

/// The value's first three numbers after a lump, or for a plane how much is seen.
using LightSoFar = std::array<EachRay, 3>;

/// `sums` are as march() gave them. If there is one for each lump, `lights` gets as many.
GasPixels develop(const GasScene& scene, const RayPacket& rays, std::span<const GasLump> lumps,
                  std::span<const RaySums> sums, GasContent content, ColorSpace space,
                  std::vector<LightSoFar>* lights);

}  // namespace pfx
