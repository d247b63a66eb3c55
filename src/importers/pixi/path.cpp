// On a path, x advances at the listed speed and y is a formula in x. The path is followed by
// chords, each a heading and a speed for one part of the life.
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include "importers/motion.hpp"
#include "importers/pixi/formula.hpp"
#include "importers/pixi/particle.hpp"

namespace pfx::importers {
namespace {

constexpr int kPathChords = 50;

NumberTrack held_steps(std::vector<Key<Span>> keys) {
  keys.push_back({1, keys.back().value});
  NumberTrack track(std::move(keys));
  track.interpolation = Interpolation::step;
  return track;
}

}  // namespace

void follow_path(PixiParticle& particle) {
  Emitter& emitter = particle.emitter;
  const std::string formula = particle.path.text();
  const Span life = emitter.life.first();
  const Span speed = emitter.speed->first();
  const double stride = mean(speed) * mean(life) / kPathChords;  // of a chord at full speed
  const NumberTrack& pace = emitter.speed_over_life;
  if (stride == 0) {
    return;
  }
  std::vector<Key<Span>> headings;
  std::vector<Key<Span>> paces;
  double x = 0;
  for (int i = 0; i < kPathChords; ++i) {
    const double time = static_cast<double>(i) / kPathChords;
    const double step = stride * sample(pace, time + 0.5 / kPathChords,
                                        [&](size_t key) { return pace.keys[key].value.min; });
    const auto from = evaluate_formula(formula, x);
    const auto to = evaluate_formula(formula, x + step);
    if (!from || !to || !(std::abs(*to - *from) < 1e6 * std::abs(stride))) {
      particle.path.warn("is not a formula in x with finite values; particles fly straight");
      return;
    }
    const Vec2 chord = Vec2(step, *to - *from) / stride;
    headings.push_back({time, std::round(glm::degrees(std::atan2(chord.y, chord.x)) * 10) / 10});
    paces.push_back({time, std::round(glm::length(chord) * 1000) / 1000});
    x += step;
  }
  if (varies(life) || varies(speed)) {
    particle.path.warn("is exact for the mean life and speed; other particles follow it scaled");
  }
  if (std::abs(*evaluate_formula(formula, 0)) > 1e-6) {
    particle.path.warn("does not start at 0; it is moved so that it does");
  }
  emitter.speed_over_life = held_steps(paces);
  add_force(emitter, {.type = ForceType::veer, .strength_over_life = held_steps(headings)});
}

}  // namespace pfx::importers
