#include "sim/crowds/crowd.hpp"

#include "assets/model/model.hpp"
#include "base/threads.hpp"
#include "sim/crowds/memo.hpp"

namespace pfx {
namespace {

// A step of the solver is short enough for all of these. Lengths are in particles.
constexpr double kLongestFall = 0.005;  ///< acceleration * step^2, which decides how it sags
constexpr double kLongestFlight = 0.75;
constexpr double kSlowestRate = 240;  ///< a second, for surface tension
constexpr double kMostSteps = 960;    ///< past this it gets softer, and stays stable

constexpr double kSag = 0.022;
constexpr double kSaggingSeconds = 0.08;

/// The particles of one emitter in flight, before they meet.
struct Flock {
  Advancer advancer;
  std::vector<Batch> batches;
  std::vector<size_t> first_members;   ///< of each batch
  std::vector<PerBatch<float>> sizes;  ///< 0 for one that is no member
};

Matter matter_of(const Program& program, double time) {
  const Emitter& spec = *program.spec;
  if (spec.liquid) {
    return {static_cast<float>(*spec.liquid->viscosity),
            static_cast<float>(*spec.liquid->surface_tension),
            static_cast<float>(*spec.liquid->stickiness), 0, 0};
  }
  const double scale = program.world->transform(program.instance->node, time).scale;
  return {0, 0, 0, static_cast<float>(*spec.collision->friction),
          static_cast<float>(spec.collision->radius * scale)};
}

/// What forces did to it over the tick becomes a steady acceleration, and a drift, both on the
/// crowd's clock.
Member member_of(const Program& program, const Batch& batch, size_t i, float size,
                 uint32_t matter) {
  const glm::vec3& before = batch.old_velocity[i];
  const glm::vec3 drift = (batch.position[i] - batch.old_position[i]) / batch.dt[i] -
                          (before + batch.velocity[i]) / 2.0F;
  const auto pace = static_cast<float>(program.spec->pace);
  return {batch.old_position[i],
          size,
          before / pace,
          batch.pool.slack[batch.first + i],
          (batch.velocity[i] - before) / (batch.dt[i] * pace * pace),
          matter,
          program.kinematic ? drift / pace : glm::vec3(0),
          static_cast<float>(draw(program.spec->collision->bounce, batch.key[i], "bounce"))};
}

Flock take_off(const CrowdPart& part, const Step& step, const SimSettings& settings,
               CrowdStep& all) {
  Flock flock{{part.program, step, settings}};
  flock.batches.reserve(part.pool.count() / kBatchSize + 1);
  for (size_t at = 0; at < part.pool.count(); at += kBatchSize) {
    flock.batches.emplace_back(part.pool, at, std::min(kBatchSize, part.pool.count() - at));
  }
  flock.sizes.resize(flock.batches.size());
  const MemberSizes size_of(part.program, part.pool, step.from);
  std::vector<std::vector<Member>> members(flock.batches.size());
  parallel_for(flock.batches.size(), settings.jobs, [&](size_t b) {
    Batch& batch = flock.batches[b];
    flock.advancer.fly(batch, false);
    members[b].reserve(batch.count);
    for (size_t i = 0; i < batch.count; ++i) {
      const float size = size_of(batch.first + i);
      if (batch.dt[i] > 0 && can_join(batch.position[i], batch.velocity[i], size) &&
          can_join(batch.old_position[i], batch.old_velocity[i], size)) {
        flock.sizes[b][i] = size;
        members[b].push_back(
            member_of(part.program, batch, i, size, static_cast<uint32_t>(all.matters.size())));
      }
    }
  });
  for (const std::vector<Member>& some : members) {
    flock.first_members.push_back(all.members.size());
    all.members.insert(all.members.end(), some.begin(), some.end());
  }
  all.matters.push_back(matter_of(part.program, step.from));
  return flock;
}

int count_substeps(const CrowdStep& step, const Firmness& firmness) {
  // By emitter, so that a still pool does not hide the drop that falls into it.
  std::vector<Vec3> sums(step.matters.size(), Vec3(0));
  for (const Member& member : step.members) {
    sums[member.matter] += Vec3(glm::length(member.acceleration) / member.size,
                                glm::length(member.velocity + member.drift) / member.size, 1);
  }
  double rate = kSlowestRate;
  for (const Vec3& sum : sums) {
    const double count = std::max(sum.z, 0.02 * static_cast<double>(step.members.size()));
    rate =
        std::max({rate, std::sqrt(sum.x / count / kLongestFall), sum.y / count / kLongestFlight});
  }
  rate = std::min(rate, kMostSteps);
  return std::max(static_cast<int>(std::ceil(rate * step.seconds - 1e-3)), 1) +
         firmness.extra_steps;
}

void watch_sag(std::span<const Outcome> outcomes, double tick_length, Firmness& firmness) {
  double squeeze = 0;
  for (const Outcome& outcome : outcomes) {
    squeeze += outcome.squeeze;
  }
  const bool sags = squeeze > kSag * static_cast<double>(outcomes.size());
  firmness.sagging_ticks = sags ? firmness.sagging_ticks + 1 : 0;
  if (firmness.sagging_ticks * tick_length >= kSaggingSeconds &&
      firmness.extra_steps < kMostSteps * tick_length) {
    firmness = {firmness.extra_steps + 1, 0};
  }
}

/// Writes a batch's outcomes to its pool, and returns its impacts.
std::vector<Impact> settle(const Program& program, const Step& step, Batch& batch,
                           const PerBatch<float>& sizes, const Member* member,
                           const Outcome* outcome) {
  const Collision& collision = *program.spec->collision;
  const auto pace = static_cast<float>(program.spec->pace);
  std::vector<Impact> impacts;
  for (size_t i = 0; i < batch.count; ++i) {
    if (sizes[i] == 0) {
      continue;
    }
    batch.position[i] = outcome->position;
    batch.velocity[i] = outcome->velocity * pace;
    batch.pool.slack[batch.first + i] = outcome->slack;
    if (program.kinematic) {
      batch.pool.motion[batch.first + i] = (outcome->velocity + member->drift) * pace;
    }
    (program.spec->liquid ? batch.churn : batch.sliding)[i] =
        outcome->stir * (program.spec->liquid || outcome->stir < 0 ? 1 : pace);
    const bool dies = collision.response == Response::die;
    if (outcome->blow >
        (dies ? 0
              : 4 * glm::length(member->acceleration) * step.tick_length * pace + 2 * sizes[i])) {
      const double time = batch.start[i] + batch.dt[i];
      impacts.push_back(
          {i, 0, time, outcome->position, (dies ? member->velocity : outcome->velocity) * pace});
      batch.death[i] =
          dies ? time : std::max(batch.death[i] - collision.life_loss * batch.life[i], time);
    }
    ++member;
    ++outcome;
  }
  return impacts;
}

}  // namespace

MemberSizes::MemberSizes(const Program& program, const Pool& pool, double time)
    : spec_(*program.spec), stylist_(program, pool, time), time_(time) {
  if (spec_.mesh) {
    // A little less than its outline, since corners fit between each other.
    unit_ = 1.85F * outline_radius(*spec_.mesh->model->rest) *
            static_cast<float>(spec_.mesh_scale.x + spec_.mesh_scale.y + spec_.mesh_scale.z) / 3;
  }
}

float MemberSizes::operator()(size_t i) const {
  if (spec_.liquid) {
    return bounded(spec_.size->first().min * stylist_.scale(i));
  }
  const glm::vec2 size = stylist_.size(i, stylist_.moment(i, time_));
  return unit_ * (size.x + size.y) / 2;
}

bool can_join(const glm::vec3& position, const glm::vec3& velocity, float size) {
  // Farther out, a float could not tell it from its neighbours.
  const float reach = 1e6F * size;
  return size > 1e-6F && size < 1e6F && glm::length(position) < reach &&
         glm::length(velocity) < reach;
}

void advance_crowd(const Crowd& crowd, std::span<const CrowdPart> parts, const Step& step,
                   const SimSettings& settings, SolveMemo& memo, Firmness& firmness) {
  CrowdStep all{.seconds = static_cast<float>(step.tick_length * crowd.pace),
                .is_flat = crowd.is_flat};
  std::vector<Flock> flocks;
  for (const CrowdPart& part : parts) {
    flocks.push_back(take_off(part, step, settings, all));
  }
  SolveMemo::Outcomes outcomes = std::make_shared<std::vector<Outcome>>();
  if (!all.members.empty()) {
    const int count = count_substeps(all, firmness);
    const double length = step.tick_length / count;
    for (int n = 0; n < count; ++n) {
      const Step substep{step.from + n * length, step.from + (n + 1) * length, step.tick, length};
      std::vector<Walls>& walls = all.walls.emplace_back();
      for (const CrowdPart& part : parts) {
        walls.emplace_back(pose_colliders(part.program, substep), length * crowd.pace,
                           crowd.is_flat);
      }
    }
    outcomes = memo.solved(all, crowd.is_liquid, [&] {
      return (crowd.is_liquid ? solve_liquid : solve_pile)(all, settings.jobs,
                                                           settings.cancellation);
    });
    watch_sag(*outcomes, step.tick_length * crowd.pace, firmness);
  }
  for (size_t p = 0; p < parts.size(); ++p) {
    Flock& flock = flocks[p];
    for (size_t b = 0; b < flock.batches.size(); ++b) {
      const size_t first = flock.first_members[b];
      flock.advancer.land(flock.batches[b], false,
                          settle(parts[p].program, step, flock.batches[b], flock.sizes[b],
                                 all.members.data() + first, outcomes->data() + first),
                          parts[p].triggers);
    }
  }
}

}  // namespace pfx
