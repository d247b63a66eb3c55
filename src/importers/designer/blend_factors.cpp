// With texel colour c and alpha A, and tint k with alpha a, cocos2d blends S = c A k and Starling
// S = c A k a, both with the alpha A a. A scene's blend modes take c A k a.
#include <fmt/core.h>

#include "importers/designer/designer.hpp"
#include "importers/textures/edit.hpp"

namespace pfx::importers {
namespace {

/// OpenGL's numbers.
enum Factor : int {
  kZero = 0,
  kOne = 1,
  kSourceColor = 768,
  kOneMinusSourceColor = 769,
  kSourceAlpha = 770,
  kOneMinusSourceAlpha = 771,
  kTargetAlpha = 772,
  kOneMinusTargetAlpha = 773,
  kTargetColor = 774,
  kOneMinusTargetColor = 775,
  kSaturate = 776,
};

/// How to get a pair of factors from a blend mode.
struct Recipe {
  int source;
  int target;
  Blend blend;
  bool alpha_twice = false;  ///< the texture's colour is multiplied by its alpha
  bool solid_tint = false;   ///< in cocos2d, the tint's alpha plays no part
  bool solid_quad = false;   ///< nor does the texture's, but to darken it
};

constexpr Recipe kRecipes[] = {
    {kOne, kOneMinusSourceAlpha, Blend::alpha},
    {kSourceAlpha, kOneMinusSourceAlpha, Blend::alpha, true},
    {kSourceAlpha, kOne, Blend::additive, true},
    {kOne, kOne, Blend::additive, false, true},
    {kOne, kOneMinusSourceColor, Blend::screen, false, true},
    {kOneMinusTargetColor, kOne, Blend::screen, false, true},
    {kTargetColor, kOneMinusSourceAlpha, Blend::multiply},
    {kTargetColor, kZero, Blend::multiply, true, true, true},
    {kZero, kSourceColor, Blend::multiply, true, true, true},
    {kOne, kZero, Blend::alpha, true, true, true},
};

/// Effects are made on an opaque screen, whose alpha is 1.
int read_factor(const Value& field, int fallback) {
  const auto factor = static_cast<int>(field.number(fallback));
  if (factor != kZero && factor != kOne && (factor < kSourceColor || factor > kSaturate)) {
    field.fail(fmt::format("must be an OpenGL blend factor (0, 1, 768 to 776), not {}", factor));
    return fallback;
  }
  return factor == kTargetAlpha ? kOne : factor == kOneMinusTargetAlpha ? kZero : factor;
}

Recipe nearest_recipe(int source, int target) {
  const Blend blend = target == kOne                                             ? Blend::additive
                      : target == kOneMinusSourceColor || target == kTargetColor ? Blend::screen
                                                                                 : Blend::alpha;
  return {source, target, blend, source == kSourceAlpha, source == kOne && blend != Blend::alpha};
}

bool is_translucent(const ColorTrack& track) {
  return std::any_of(track.keys.begin(), track.keys.end(),
                     [](const Key<ColorRange>& key) { return key.value.min.a < 1; });
}

Recipe choose_recipe(const Value& root, Tinting tinting, const Emitter& emitter) {
  const Value source_field = root["blendFuncSource"];
  const Value target_field = root["blendFuncDestination"];
  const int source = read_factor(source_field, kOne);
  const int target = read_factor(target_field, kOneMinusSourceAlpha);
  // Only for the very pair (1, 771) does cocos2d premultiply the tint.
  const bool needs_solid_tint = tinting == Tinting::cocos && target == kOneMinusSourceAlpha &&
                                source != kSourceAlpha && source_field.number(1) != 1;
  const bool translucent = is_translucent(emitter.color) || is_translucent(emitter.color_over_life);
  const auto* found = std::find_if(std::begin(kRecipes), std::end(kRecipes), [&](const Recipe& r) {
    return r.source == source && r.target == target;
  });
  const Recipe recipe = found == std::end(kRecipes) ? nearest_recipe(source, target) : *found;
  if (found == std::end(kRecipes) || (needs_solid_tint && translucent)) {
    source_field.warn(
        fmt::format("{} with 'blendFuncDestination' {} has no equal among the blend "
                    "modes; the nearest is used",
                    source_field.number(kOne), target_field.number(kOneMinusSourceAlpha)));
  }
  return recipe;
}

void make_solid(ColorTrack& track, Tinting tinting) {
  for (Key<ColorRange>& key : track.keys) {
    if (tinting == Tinting::starling) {
      const double alpha = std::clamp((key.value.min.a + key.value.max.a) / 2, 0.0, 1.0);
      key.value.min *= alpha;
      key.value.max *= alpha;
    }
    key.value.min.a = 1;
    key.value.max.a = 1;
  }
}

}  // namespace

void apply_blend_factors(const Value& root, Tinting tinting, std::optional<Image8> image,
                         TextureLibrary& textures, Emitter& emitter) {
  const Recipe recipe = choose_recipe(root, tinting, emitter);
  emitter.blend = recipe.blend;
  if (tinting == Tinting::cocos ? recipe.solid_tint : recipe.solid_quad) {
    make_solid(emitter.color, tinting);
    make_solid(emitter.color_over_life, tinting);
  }
  emitter.dim_with_alpha =
      tinting == Tinting::starling && recipe.source == kSourceAlpha &&
      (is_translucent(emitter.color) || is_translucent(emitter.color_over_life));
  if (!image) {
    return;
  }
  const std::string source = textures.source_of(*image);
  if (recipe.alpha_twice) {
    multiply_by_alpha(*image);
  }
  if (recipe.solid_quad) {
    for (Rgba8& pixel : image->pixels) {
      pixel.a = 255;
    }
  }
  emitter.textures = {textures.keep(*image, source)};
}

}  // namespace pfx::importers
