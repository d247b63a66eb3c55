#include "scene/fields/hints.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "scene/expression.hpp"
#include "scene/fields/codecs.hpp"

namespace pfx {
namespace {

struct OtherName {
  std::string_view record;
  std::string_view names;  ///< in lower case, with no underscores, and spaces between
  std::string_view advice;
};

constexpr auto kOtherNames = std::to_array<OtherName>({
    {"emitter", "lifetime startlifetime lifespan ttl", "write 'life'"},
    {"emitter", "amount count particles quantity",
     "write 'rate' for so many a second, or 'bursts: [{count: N}]' for so many at once"},
    {"emitter", "emission emissionrate rateovertime frequency", "write 'rate'"},
    {"emitter", "oneshot explosiveness", "write 'bursts: [{count: N}]' instead of a 'rate'"},
    {"emitter", "opacity alpha transparency",
     "give 'color' an alpha, as in \"#ffffff80\", or write 'alpha_over_life'"},
    {"emitter", "fade fadeout alphacurve alphaoverlifetime", "write 'alpha_over_life: [1, 0]'"},
    {"emitter", "angle",
     "write 'rotation' to turn each particle, 'direction' to aim them, or 'spread' for a cone"},
    {"emitter", "startrotation", "write 'rotation'"},
    {"emitter", "angularvelocity rotationspeed rotationoverlifetime", "write 'spin'"},
    {"emitter", "damping friction",
     "write 'drag', or for steady braking 'forces: [{type: damping, strength: N}]'"},
    {"emitter", "startspeed initialvelocity", "write 'speed'"},
    {"emitter", "startsize scaleamount radius", "write 'size'"},
    {"emitter", "startcolor modulate", "write 'color'"},
    {"emitter", "colorramp gradient coloroverlifetime", "write 'color_over_life'"},
    {"emitter", "scalecurve sizeoverlifetime", "write 'size_over_life'"},
    {"emitter", "gravitymodifier acceleration", "write 'gravity', such as [0, -9.8, 0]"},
    {"emitter", "delay startdelay", "write 'start'"},
    {"emitter", "emissionshape", "write 'shape'"},
    {"emitter", "localcoords simulationspace", "write 'space'"},
    {"emitter", "sprite image material", "write 'texture'"},
    {"emitter", "blendmode", "write 'blend'"},
    {"emitter", "noise turbulence", "write 'forces: [{type: turbulence}]'"},
    {"emitter", "loop looping", "write 'loop: true' at the top of the scene"},
    {"emitter", "prewarm preprocess", "write 'prewarm' at the top of the scene"},
    {"emitter", "text label font", "write 'texture: {text: \"128\", font: my_font.ttf}'"},
    {"emitter", "viscosity surfacetension stickiness clarity toon pool",
     "it belongs in the liquid's block, as in 'liquid: {type: water, viscosity: 0.3}'"},
    {"emitter", "speedscale simulationspeed timescale",
     "write 'time_scale' at the top of the scene"},
    {"shape", "text font", "write 'shape: {type: image, image: {text: \"GO\"}, size: WIDTH}'"},
    {"scene", "speed speedscale simulationspeed", "write 'time_scale'"},
    {"scene", "resolution width height", "write 'size: [WIDTH, HEIGHT]'"},
    {"scene", "framerate", "write 'fps'"},
    {"scene", "length frames", "write 'duration', in seconds"},
    {"scene", "looping", "write 'loop'"},
    {"scene", "particles", "write 'emitters'"},
    {"effect", "speed speedscale", "write 'time_scale'"},
    {"volume", "timescale speed", "write 'time_scale' at the top of the scene"},
    {"source", "parent", "write 'object', and the source takes that object's place and shape"},
    {"source", "density", "write 'smoke'"},
    {"source", "temperature", "write 'heat'"},
    {"volume", "ignition", "write 'burn: {ignition: HEAT}'"},
    {"volume", "gravity", "write 'weight'"},
});

/// Fields that are a tick box in other programs.
constexpr auto kSwitchedOn = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"prewarm", "auto"},
    {"trail", "{duration: 0.25}"},
    {"hard_alpha", "0.5"},
    {"collision", "{bounce: 0.5}"},
    {"bloom", "0.5"},
    {"outline", "1"},
    {"dither", "1"},
    {"cutoff", "0.5"},
    {"dissolve", "{edge: 0.1}"},
});

constexpr auto kOtherWords = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"add", "additive"},
    {"mix", "alpha"},
    {"normal", "alpha"},
    {"sub", "subtract"},
    {"mul", "multiply"},
    {"ortho", "orthographic"},
    {"orthogonal", "orthographic"},
    {"cube", "box"},
    {"rectangle", "box"},
    {"disc", "circle"},
    {"edge", "line"},
    {"donut", "torus"},
    {"global", "world"},
    {"stretched", "velocity"},
    {"sun", "directional"},
    {"omni", "point"},
    {"text", "image"},
});

}  // namespace

std::string pasting_hint(std::string_view text) {
  const auto has = [&](std::string_view sign) { return text.find(sign) != text.npos; };
  if (has("\u00A0")) {
    return "; it has a no-break space, as text from a web page does, so type the spaces again";
  }
  return has("\u201C") || has("\u201D") || has("\u201E") || text.starts_with("\u2018")
             ? "; its quotes are curly, so type plain ones (\") instead"
             : "";
}

std::string field_hint(std::string_view record, const std::string& key,
                       const std::vector<std::string>& fields) {
  if (std::string hint = pasting_hint(key); !hint.empty()) {
    return hint;
  }
  if (const size_t colon = key.find(':'); colon != key.npos) {
    return fmt::format("; put a space after the colon: '{}: {}'", key.substr(0, colon),
                       key.substr(colon + 1));
  }
  std::string plain = lower_case(key);
  std::erase(plain, '_');
  for (const OtherName& other : kOtherNames) {
    if (other.record == record && std::ranges::count(split(other.names, ' '), plain) > 0) {
      return fmt::format("; {}", other.advice);
    }
  }
  return did_you_mean(key, fields);
}

std::string word_hint(const std::string& word, const std::vector<std::string>& words) {
  for (const auto& [other, ours] : kOtherWords) {
    if (other == lower_case(word) && std::ranges::count(words, ours) > 0) {
      return fmt::format("; write '{}'", ours);
    }
  }
  if (word == "toon" && std::ranges::count(words, "slime") > 0) {
    return "; write 'liquid: {toon: true}'";
  }
  return did_you_mean(word, words);
}

std::string value_hint(const std::string& field, const Node& node) {
  if (field == "scale" && node.items.size() == 2) {
    return "; for a range of particle sizes, write 'size'";
  }
  for (const auto& [name, value] : kSwitchedOn) {
    if (name == field && truth_of(node).value_or(false)) {
      return fmt::format("; to turn it on, write '{}: {}'", name, value);
    }
  }
  return "";
}

std::string arithmetic_hint(const Node& node) {
  const std::string& text = node.text;
  if (node.where.note || text.size() < 2 ||
      text.find_first_of("+-*/($", text[0] == '-' ? 1 : 0) == text.npos) {
    return "";  // a parameter's note says what is wrong
  }
  const Evaluation found = evaluate(text);
  return fmt::format("; at '{}', {}", text.substr(std::min(found.offset, text.size() - 1), 12),
                     found.problem);
}

}  // namespace pfx
