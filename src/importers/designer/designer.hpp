// Particle Designer's model, which property lists and .pex files share.
#pragma once

#include "importers/curves.hpp"
#include "importers/formats.hpp"

namespace pfx::importers {

/// Where the runtimes differ.
struct Dialect {
  double smallest_size = 0;
  bool minus_one_holds = false;  ///< an end size or radius of -1 keeps the start's
  bool clamps_colors = false;    ///< at birth, rather than when they are drawn
  bool whole_orbits = false;     ///< radii and orbit speed are truncated
  bool backwards = false;        ///< gravity mode's every step is taken in reverse
  YAxis y_axis = YAxis::up;
};

/// `mean` plus or minus `variance`, with 0 for either if it is absent.
Span read_varied(const Value& root, const std::string& mean, const std::string& variance = "");

/// All but emission and the texture.
Emitter read_designer_particle(const Value& root, const Dialect& dialect);

/// Sets `life` to the part of the range in which particles are ever seen, and returns its share.
double set_visible_life(Emitter& emitter, const Span& life);

/// Sets the rate, or the lower one that keeps an endless emitter's pool full.
void set_capped_rate(Emitter& emitter, double rate);

/// For which blend factors a runtime multiplies a particle's tint by its alpha.
enum class Tinting {
  cocos,     ///< only for (1, 771)
  starling,  ///< for all
};

/// Sets the blend mode and the texture, and bakes what else OpenGL's factors do into the texture
/// and the colours. Without an image the texture stays the built-in one.
void apply_blend_factors(const Value& root, Tinting tinting, std::optional<Image8> image,
                         TextureLibrary& textures, Emitter& emitter);

/// The image given with --texture, if any.
std::optional<Image8> replacement_for(const Value& name, const TextureLibrary& textures);

}  // namespace pfx::importers
