#pragma once

#include "render/particles/facet_painter.hpp"

namespace pfx {

/// Draws an emitter's ribbons, back to front by their heads. Returns the number of draw calls.
int draw_ribbons(const Material& material, const Particles& particles, const Particles* next,
                 const Stage& stage);

/// A strip on the device.
struct RibbonBuffers {
  gl::Buffer vertices;
  gl::Buffer details;
  gl::Buffer clearness;  ///< if there are screens

  void upload(const RibbonStrip& strip, const Screens* screens, const View& view);
};

/// An emitter's ribbons in one picture, to be drawn a few segments at a time.
class RibbonSegments {
 public:
  /// The batch's indices are not used.
  RibbonSegments(const DrawBatch& batch, const Stage& stage);

  /// The indices are of trail points. Returns the number of draw calls.
  int draw(const DrawBatch& batch, const Stage& stage);

 private:
  RibbonBuffers buffers_;
  std::optional<FacetMesh> facets_;  ///< if native code can draw them
  Rect area_;
  /// For each trail point. It is 0, where no segment starts, for one that is passed over.
  std::vector<uint32_t> first_vertex_;
};

}  // namespace pfx
