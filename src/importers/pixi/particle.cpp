#include "importers/pixi/particle.hpp"

#include "importers/motion.hpp"

namespace pfx::importers {

void PixiParticle::set_color(const Value& list) {
  const ColorTrack track = read_color_list(list, ease);
  (track.constant() ? emitter.color : emitter.color_over_life) = track;
}

void PixiParticle::set_scale(const Value& list, double least_multiplier) {
  const Factored factored = factor(read_number_list(list, ease));
  scale = ordered(least_multiplier, 1) * factored.base.first().min;
  emitter.size_over_life = factored.curve;
}

void PixiParticle::set_speed(const Value& list, double least_multiplier, bool on_path) {
  NumberTrack speeds = read_number_list(list, ease);
  if (!on_path && !speeds.constant() && speeds.first().min == 0) {
    list.warn("starts at 0, so PixiJS loses the heading and the particles stay still, as here");
    speeds = Span(0);
  }
  const Factored factored = factor(speeds);
  emitter.speed = ordered(least_multiplier, 1) * factored.base.first().min;
  emitter.speed_over_life = factored.curve;
}

void PixiParticle::set_acceleration(const Value& vector, const Value& max_speed) {
  emitter.gravity = Vec3(vector["x"].number(), vector["y"].number(), 0);
  add_force(emitter, {.type = ForceType::speed_limit, .strength = Span(max_speed.number())});
}

void PixiParticle::set_blend(const Value& name) {
  const std::string word = name.word();
  emitter.blend = word == "add" || word == "add_npm"         ? Blend::additive
                  : word == "screen" || word == "screen_npm" ? Blend::screen
                  : word == "multiply"                       ? Blend::multiply
                                                             : Blend::alpha;
  if (emitter.blend == Blend::alpha && !word.empty() && !word.starts_with("normal")) {
    name.warn("is not normal, add, multiply or screen; normal is used");
  }
}

}  // namespace pfx::importers
