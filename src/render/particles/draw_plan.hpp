// Which particles are drawn, where to, and in what order and batches. No GL.
#pragma once

#include "render/view.hpp"
#include "sim/snapshot.hpp"
#include "world/world.hpp"

namespace pfx {

/// A larger emitter takes several draws, so that the buffers for them stay small.
constexpr size_t kMaxParticlesInDraw = size_t{1} << 19;

/// What a draw leaves in its target.
enum class Output {
  color,       ///< premultiplied light and coverage
  blur_layer,  ///< the same, and the strength in a second texture
  backdrop,    ///< the background, as darkened by what is drawn over it
  shift,       ///< how far distortion moves the picture, in pixels right and down
  plane,       ///< a data plane's value times a weight, and the total weight in a second texture
  shadow,      ///< the depth plane as a light sees it, of what casts shadows
  surfaces,    ///< objects before they are lit; see native/surfaces.hpp
};

struct ParticleDraw {
  enum class Kind {
    ribbons,
    segments,  ///< of ribbons, each by the index of the trail point at which it starts
    heads,     ///< sprites or meshes
    liquid,    ///< one surface for its emitter and the liquids_with() it
    warp,      ///< the shifts drawn since the last one move the picture
    cut,       ///< what its emitter has drawn since the last one, to a layer, gets its hard edge
  };

  Kind kind;
  size_t emitter;
  Output output;
  size_t first = 0;  ///< of the plan's indices
  size_t count = 0;
};

struct DrawPlan {
  std::vector<ParticleDraw> draws;
  std::vector<uint32_t> indices;  ///< each into its draw's emitter
};

/// The emitters that belong in an output: the blurred ones in the blur layer and not in the colour.
/// `has_backdrop` says that the background is kept out of the picture.
DrawPlan plan_draws(const World& world, const Snapshot& snapshot, const View& view, Output output,
                    bool has_backdrop, Look look = Look::color);

/// The liquids of an output that form one surface with this one, in order and with itself.
std::vector<size_t> liquids_with(const World& world, size_t emitter, Output output);

/// Whether it comes from a file of two dimensions.
bool is_flat(const World& world, size_t emitter);

/// Whether it changes the colour of the background, and not only covers or moves it.
bool recolors_backdrop(const Emitter& emitter);

/// Whether it is drawn to a layer first.
bool is_cut(const Emitter& emitter);

/// Whether it adds light of its own.
bool glows(const Emitter& emitter);

/// With any other blending, the order makes no difference.
bool covers(const Emitter& emitter);

}  // namespace pfx
