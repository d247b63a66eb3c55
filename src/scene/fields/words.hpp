// How each enumeration is spelt in a scene, in the order of its values.
#pragma once

#include "scene/fields/record.hpp"
#include "scene/scene.hpp"

namespace pfx {

// clang-format off
constexpr auto spelling(AlphaMode) { return "straight premultiplied split"; }
constexpr auto spelling(Billboard) { return "camera upright velocity plane horizontal"; }
constexpr auto spelling(Blend) { return "alpha additive multiply screen subtract"; }
constexpr auto spelling(ColorSpace) { return "srgb linear"; }
constexpr auto spelling(DepthSort) { return "emitter scene"; }
constexpr auto spelling(Align) { return "center left right"; }
constexpr auto spelling(Event) { return "birth death collision path spray"; }
constexpr auto spelling(Fill) { return "area radius angle"; }
constexpr auto spelling(Filter) { return "linear nearest"; }
constexpr auto spelling(Interpolation) { return "linear step smooth ease_in ease_out ease_in_out"; }
constexpr auto spelling(LightType) { return "point directional ambient"; }
constexpr auto spelling(LiquidType) { return "water blood slime lava"; }
constexpr auto spelling(ObjectType) { return "box plane sphere cylinder model"; }
constexpr auto spelling(Projection) { return "perspective orthographic"; }
constexpr auto spelling(Response) { return "bounce stick die"; }
constexpr auto spelling(RibbonEnds) { return "flat round pointed"; }
constexpr auto spelling(RibbonFacing) { return "camera plane"; }
constexpr auto spelling(Space) { return "world local"; }
constexpr auto spelling(Tiling) { return "none x y xy"; }
constexpr auto spelling(Tonemap) { return "none reinhard aces soft"; }
constexpr auto spelling(TrailType) { return "path chain sweep"; }
constexpr auto spelling(UpAxis) { return "z y"; }
// clang-format on

constexpr auto spelling(ShapeType) {
  return "point sphere circle cone box line ring torus path mesh image beam points";
}

constexpr auto spelling(ForceType) {
  return ""
#define PFX_FORCE(name, number, power, fields, help) #name " "
#include "scene/forces.def"
      ;
}

std::vector<std::string> split_words(std::string_view text);

template <class E>
const std::vector<std::string>& words_of() {
  static const std::vector<std::string> words = split_words(spelling(E{}));
  return words;
}

template <class E>
const std::string& word_for(E value) {
  return words_of<E>()[static_cast<size_t>(value)];
}

/// For the reference and the schema.
std::string describe_words(const std::vector<std::string>& words);
std::string describe_block(const Record& record);
Schema block_schema(const Record& record);

}  // namespace pfx
