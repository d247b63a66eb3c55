#include "sim/ribbons/joined.hpp"

#include <glm/geometric.hpp>

#include "scene/track.hpp"
#include "sim/ribbons/spine.hpp"

namespace pfx {
namespace {

/// A whole turn of a blade has 4 degrees a step.
constexpr int kSweepSteps = 90;

}  // namespace

void add_chain(const Program& program, double time, Particles& out) {
  Spine spine{.key = program.instance->stream, .seconds = time, .plane = out.orientation};
  const size_t count = out.count();
  for (size_t rank = 0; rank < count && count > 1; ++rank) {
    const size_t i = count - 1 - rank;
    spine.points.push_back(
        {out.position[i], static_cast<double>(rank) / static_cast<double>(count - 1), out.size[i].x,
         out.color[i], out.intensity[i], out.life[i] > 0 ? out.age[i] / out.life[i] : 0});
    spine.points.back().velocity = out.velocity[i];
  }
  add_spine(program, std::move(spine), out);
}

void add_sweep(const Program& program, double time, Particles& out) {
  const Trail& trail = *program.spec->trail;
  const std::optional<double>& duration = program.spec->duration;
  for (const Spell& spell :
       spells_within(*program.world, *program.instance, time - trail.duration, time)) {
    if (spell.to - spell.from <= kInstant) {
      continue;
    }
    Spine spine{out.ribbons.size(), program.instance->stream, time};
    const double life = duration ? (time - spell.began) / (*duration + trail.duration) : 0;
    SpinePoint point = own_look(program, time, life);
    for (int step = 0; step <= kSweepSteps; ++step) {
      // Just inside its end, where a loop's keyframes may already have started again.
      const double then =
          glm::mix(spell.to - 4 * kInstant, spell.from, static_cast<double>(step) / kSweepSteps);
      const Transform frame = program.world->transform(program.instance->node, then);
      point.position = frame.point((trail.from + trail.to) / 2.0);
      point.side = frame.vector((trail.to - trail.from) / 2.0);
      point.width = 2 * glm::length(point.side);
      point.along = std::min((time - then) / (time - spell.from), 1.0);
      spine.points.push_back(point);
    }
    add_spine(program, std::move(spine), out);
  }
}

double end_of_ribbon(const Program& program) {
  const Emitter& spec = *program.spec;
  if (!spec.trail || spec.trail->needs_particles()) {
    return -kNever;
  }
  const double off = program.world->scopes()[program.instance->scope].start + spec.start +
                     spec.duration.value_or(kNever);
  return spec.has_trail(TrailType::beam)
             ? off
             : std::min(off, program.world->moves_until(program.instance->node)) +
                   spec.trail->duration;
}

}  // namespace pfx
