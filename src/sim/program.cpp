#include "sim/program.hpp"

#include <fmt/core.h>

#include "assets/model/model.hpp"
#include "sim/budget.hpp"
#include "sim/crowds/memo.hpp"
#include "sim/crowds/pool_sites.hpp"
#include "sim/draw.hpp"
#include "sim/ribbons/trail.hpp"

namespace pfx {
namespace {

/// How long before time 0 an endless emitter starts.
double warm_up_time(const Program& program, double lead_in) {
  // The lead-in changes with the frame rate, and in a crowd the least change moves everything.
  const double needed = program.reach + (program.is_crowded ? 0 : lead_in);
  if (!program.spec->max_particles || program.is_crowded || program.world->period() > 0) {
    return needed;
  }
  // A capped pool fills in waves that take some lives to even out, and who gets in depends on when
  // it began. That time is generous and coarse, so that trails, blur and fps do not move it.
  double time = 4 * largest(program.spec->life) + 4;
  while (time < needed) {
    time *= 2;
  }
  return time;
}

void find_colliders(Program& program) {
  const std::vector<std::string>& with = program.spec->collision->with;
  for (const Instance<Object>& object : program.world->objects()) {
    const bool named = object.scope == program.instance->scope &&
                       std::find(with.begin(), with.end(), object.spec->name) != with.end();
    if (!with.empty() && !named) {
      continue;
    }
    BoundObject& bound = program.colliders.emplace_back(BoundObject{&object});
    if (object.spec->type == ObjectType::model) {
      const double scale = program.world->transform(object.node, 0).scale;
      bound.shell = std::make_shared<Shell>(*object.spec->file.model->rest,
                                            program.world->extent(object, 0) * scale);
    }
  }
}

void link_children(std::vector<Program>& all, Program& parent) {
  if (parent.spec->sub_emitters.empty()) {
    return;
  }
  const auto& emitters = parent.world->emitters();
  // A file's emitters are neighbours, in the file's order.
  const std::vector<Emitter>& siblings =
      parent.world->scopes()[parent.instance->scope].scene->emitters;
  const size_t first = (parent.instance - emitters.data()) - (parent.spec - siblings.data());
  for (const SubEmitter& sub : parent.spec->sub_emitters) {
    size_t child = first;
    while (emitters[child].spec->name != sub.emitter) {
      ++child;
    }
    const auto twins = std::count_if(parent.children.begin(), parent.children.end(), [&](auto& l) {
      return l.emitter == child && l.spec->event == sub.event;
    });
    const uint64_t stream = subkey(subkey(emitters[child].stream, static_cast<uint64_t>(sub.event)),
                                   static_cast<uint64_t>(twins));
    parent.children.push_back({&sub, child, stream});
    all[child].tinted |= sub.inherit_color;
  }
}

/// A flipbook follows the particle's age, so it only needs to fit if one life spans the loop.
void fit_flipbook(Program& program, Diagnostics& notes) {
  const Flipbook& book = *program.spec->flipbook;
  const double period = program.world->cycle();
  program.frame_time = book.frame_time.value_or(0);
  if (program.frame_time > 0 && period > 0 && largest(program.spec->life) >= period - kInstant) {
    const double frames = book.frame_count();
    program.frame_time = 1 / (frames * fit_to_period(1 / (frames * *book.frame_time), period));
    note_nudge(*program.instance, "frame_time", *book.frame_time, program.frame_time,
               book.origin.of("frame_time"), notes);
  }
}

Program make_program(const World& world, const Instance<Emitter>& emitter, Diagnostics& notes) {
  const Emitter& spec = *emitter.spec;
  const bool flat = world.scopes()[emitter.scope].scene->dimensions == 2;
  Program program{
      &world, &emitter, &spec, flat,
      ShapeSampler(world, spec.shape, fmt::format("emitter '{}'", spec.name), flat, spec.flat)};
  program.forces = bind_forces(world, spec.forces,
                               {nullptr, "", emitter.node, emitter.scope, emitter.stream}, flat);
  const std::string& beam_name = spec.has_trail(TrailType::beam) ? spec.name : spec.shape.beam;
  for (const BeamInstance& beam : world.beams()) {
    if (world.emitters()[beam.emitter].scope == emitter.scope &&
        beam.spec->drawn.name == beam_name) {
      program.beam = &beam;
    }
  }
  if (spec.collision) {
    find_colliders(program);
  }
  if (spec.flipbook) {
    fit_flipbook(program, notes);
  }
  const bool is_local = spec.space == Space::local;
  const bool turns = world.turns(emitter.node);
  const bool turns_with_it = turns && is_local && spec.billboard == Billboard::camera;
  program.rolls = turns_with_it && !spec.mesh;
  program.oriented =
      (turns_with_it && spec.mesh) || (turns && !is_local && spec.billboard == Billboard::plane);
  program.scaled_by_birth = !is_local && world.rescales(emitter.node);
  program.head_start = spec.is_pool() ? 0 : std::min(largest(spec.start_age), largest(spec.life));
  program.tinted = spec.shape.type == ShapeType::image || !spec.shape.colors.empty();
  program.repeat = repeat_time(world, spec);
  program.kinematic = !always(spec.speed_over_life, 1) ||
                      std::any_of(program.forces.begin(), program.forces.end(), carries_particles);
  program.brakes = spec.collision && *spec.collision->friction > 0 && !spec.liquid &&
                   (!always(spec.spin, 0) || spec.spin_3d);
  return program;
}

bool is_ballistic(const Program& program) {
  const Emitter& spec = *program.spec;
  return !program.is_crowded && !program.brakes && program.forces.empty() &&
         program.colliders.empty() && !spec.trail && spec.sub_emitters.empty() &&
         !program.kinematic && !program.rolls && !program.scaled_by_birth &&
         spec.billboard != Billboard::velocity && always(spec.drag, spec.drag.first().min);
}

/// Appends an emitter after its descendants, and works out its reach from theirs.
void visit_children_first(Programs& programs, size_t index, std::vector<bool>& seen) {
  if (seen[index]) {
    return;
  }
  seen[index] = true;
  Program& program = programs.all[index];
  double after_death = program.linger();
  for (const ChildLink& link : program.children) {
    visit_children_first(programs, link.emitter, seen);
    after_death = std::max(after_death, programs.all[link.emitter].reach);
  }
  program.reach = (program.spec->is_pool() ? 0 : largest(program.spec->life)) + after_death;
  programs.order.push_back(index);
}

void schedule(Program& program, const SimSettings& settings, double tick_rate, Diagnostics& notes) {
  const World& world = *program.world;
  const Emitter& spec = *program.spec;
  ScheduleContext context{tick_rate};
  if (world.period() > 0 || world.scene().prewarm.automatic) {
    context.warm_from = -warm_up_time(program, settings.lead_in);
  }
  if (spec.rate_over_distance > 0) {
    const double start = world.scopes()[program.instance->scope].start + spec.start;
    context.horizon = settings.end.value_or(
        std::min(world.moves_until(program.instance->node),
                 spec.repeat ? kNever : start + spec.duration.value_or(kNever)));
    enforce(settings.limits, &Limits::ticks, (context.horizon - start) * tick_rate,
            fmt::format("'rate_over_distance' in emitter '{}'", spec.name),
            spec.origin.of("rate_over_distance"));
  }
  program.schedules = make_schedules(world, *program.instance, context, notes);
}

void find_crowds(Programs& programs) {
  for (const size_t index : programs.order) {
    Program& program = programs.all[index];
    program.is_crowded = program.spec->liquid || program.spec->piles();
    program.is_chaotic |= program.is_crowded;
    for (const ChildLink& link : program.children) {
      programs.all[link.emitter].is_chaotic |= program.is_chaotic;
    }
    if (!program.is_crowded) {
      continue;
    }
    const Crowd own{program.spec->liquid.has_value(), program.two_dimensional, program.spec->pace};
    const auto found = std::ranges::find_if(programs.crowds, [&](const Crowd& crowd) {
      return crowd.is_liquid == own.is_liquid && crowd.is_flat == own.is_flat &&
             crowd.pace == own.pace;
    });
    (found != programs.crowds.end() ? *found : programs.crowds.emplace_back(own))
        .emitters.push_back(index);
  }
}

/// A liquid's many particles need not even collide, unless that decides a life or a birth.
void loosen(Program& program) {
  const Emitter& spec = *program.spec;
  if (spec.liquid && program.children.empty() && spec.collision->response != Response::die &&
      spec.collision->life_loss == 0) {
    program.colliders.clear();
  }
}

/// A pool comes before all that may fall into it, and has a moment to settle.
void schedule_pool(Program& program, double begin, const Limits& limits) {
  constexpr double kSettling = 0.4;
  const World& world = *program.world;
  const double start = world.scopes()[program.instance->scope].start + program.spec->start;
  const double time = start > 0 && world.period() == 0
                          ? start
                          : std::min(start, begin) - kSettling / program.spec->pace;
  program.pool_sites = pool_sites(*program.instance, program.two_dimensional, limits);
  program.schedules = {{.field = "size",
                        .stream = program.instance->stream,
                        .count = static_cast<int>(program.pool_sites.size()),
                        .start = time,
                        .rate = 1,
                        .events = 1,
                        .begin = time}};
}

}  // namespace

double Program::birth_time(double time) const {
  if (repeat == 0) {
    return local_time(time);
  }
  const double since = time - world->scopes()[instance->scope].start - spec->start;
  return spec->start + since - std::floor((since + kInstant) / repeat) * repeat;
}

std::vector<bool> Programs::with_causes(std::vector<bool> emitters) const {
  for (std::vector<bool> before; before != emitters;) {
    before = emitters;
    for (size_t i = order.size(); i-- > 0;) {
      for (const ChildLink& link : all[order[i]].children) {
        emitters[order[i]] = emitters[order[i]] || emitters[link.emitter];
      }
    }
    for (const Crowd& crowd : crowds) {
      const bool is_needed =
          std::ranges::any_of(crowd.emitters, [&](size_t i) { return bool{emitters[i]}; });
      std::ranges::for_each(crowd.emitters, [&](size_t i) { emitters[i] = is_needed; });
    }
  }
  return emitters;
}

Programs compile(const World& world, const SimSettings& settings, Diagnostics& notes) {
  Programs programs;
  programs.tick_rate = fit_to_period(world.scene().tick_rate, world.cycle());
  for (const Instance<Emitter>& emitter : world.emitters()) {
    programs.all.push_back(make_program(world, emitter, notes));
  }
  for (Program& program : programs.all) {
    link_children(programs.all, program);
  }
  std::vector<bool> seen(programs.all.size());
  for (size_t i = programs.all.size(); i-- > 0;) {
    visit_children_first(programs, i, seen);
  }
  std::reverse(programs.order.begin(), programs.order.end());
  if (settings.has_loose_crowds) {
    std::ranges::for_each(programs.all, loosen);
  } else {
    find_crowds(programs);
  }
  programs.memo = std::make_shared<SolveMemo>(settings.solving, world.period() > 0);

  double crowds_begin = 0;
  for (Program& program : programs.all) {
    program.ballistic = is_ballistic(program);
    schedule(program, settings, programs.tick_rate, notes);
    for (const Schedule& source : program.schedules) {
      programs.begin = std::min(programs.begin, source.begin);
      crowds_begin = program.is_crowded ? std::min(crowds_begin, source.begin) : crowds_begin;
    }
  }
  for (Program& program : programs.all) {
    if (program.spec->is_pool()) {
      schedule_pool(program, crowds_begin, settings.limits);
      programs.begin = std::min(programs.begin, program.schedules.front().begin);
    }
  }
  fit_trails(programs, settings, notes);
  check_budget(programs, settings);
  return programs;
}

}  // namespace pfx
