#include "sim/appearance.hpp"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <numeric>

#include "base/threads.hpp"
#include "sim/draw.hpp"
#include "sim/ribbons/beam.hpp"
#include "sim/ribbons/joined.hpp"
#include "sim/ribbons/trail.hpp"
#include "sim/stylist.hpp"

namespace pfx {
namespace {

constexpr size_t kDescribeTask = 32768;

bool in_reach(const glm::vec3& v) {
  return std::abs(v.x) + std::abs(v.y) + std::abs(v.z) < kFarthest;  // NaN fails too
}

void resize_columns(const Emitter& spec, size_t count, Particles& out) {
  const auto resize = [&](auto&... columns) { (columns.resize(count), ...); };
  resize(out.id, out.position, out.velocity, out.size, out.rotation, out.color, out.intensity,
         out.age, out.life);
  out.frame.resize(spec.flipbook ? count : 0);
  out.texture.resize(spec.textures.size() > 1 ? count : 0);
  out.dissolve.resize(spec.dissolve ? count : 0);
  out.axis.resize(spec.mesh ? count : 0);
  out.mottle.resize(spec.liquid ? count : 0);
  out.turns.resize(spec.turns_in_3d() ? count : 0);
}

/// Takes particles of a local space, with the motion of that space, to the world.
void move_to_world(const Program& program, double time, Particles& out) {
  const MovingFrame space = program.moving_space(time);
  for (size_t n = 0; n < out.count(); ++n) {
    const Vec3 position = space.now.point(out.position[n]);
    const glm::vec3 velocity = space.now.vector(out.velocity[n]) + space.velocity(out.position[n]);
    const bool visible = in_reach(position) && in_reach(velocity);
    out.position[n] = visible ? glm::vec3(position) : glm::vec3(0);
    out.velocity[n] = visible ? velocity : glm::vec3(0);
    out.size[n] *= visible ? 1 : 0;
  }
}

/// The arrays that tell particles' own frames from the emitter's present one. `living` has their
/// places in the pool.
void describe_frames(const Program& program, const Pool& pool, const std::vector<uint32_t>& living,
                     const Transform& emitter, Particles& out) {
  const bool is_local = program.spec->space == Space::local;
  const glm::mat3 now(emitter.rotation);
  for (size_t n = 0; n < living.size() && program.spec->billboard == Billboard::velocity; ++n) {
    const size_t i = living[n];
    const glm::vec3 last = is_local ? now * pool.heading[i] : pool.heading[i];
    const bool is_current = (is_moving(out.velocity[n]) && !pool.is_stuck(i)) || !in_reach(last);
    out.heading.push_back(is_current ? out.velocity[n] : last);
  }
  for (size_t n = 0; n < living.size() && program.oriented; ++n) {
    const glm::mat3& born = pool.orientation[living[n]];
    out.bases.push_back(is_local ? now * glm::transpose(born) : born);
  }
  if (program.scaled_by_birth && !living.empty()) {
    for (const uint32_t i : living) {
      out.scales.push_back(bounded(pool.scale[i]));
    }
    out.scale = bounded(std::accumulate(out.scales.begin(), out.scales.end(), 0.0) /
                        static_cast<double>(living.size()));
  }
}

}  // namespace

glm::vec4 color_of(const Program& program, const Pool& pool, size_t i, double time) {
  const Stylist stylist(program, pool, time);
  return stylist.color(i, stylist.moment(i, time));
}

Particles describe_particles(const Program& program, const Pool& pool, double time, int jobs) {
  const Emitter& spec = *program.spec;
  const Transform frame = program.world->transform(program.instance->node, time);
  const Stylist stylist(program, pool, time);
  std::vector<uint32_t> living;
  living.reserve(pool.count());
  for (uint32_t i = 0; i < pool.count(); ++i) {
    if (pool.death[i] > time + kInstant && in_reach(pool.position[i]) &&
        in_reach(pool.true_velocity(i))) {
      living.push_back(i);
    }
  }

  Particles out{.orientation = glm::mat3(frame.rotation), .scale = bounded(frame.scale)};
  resize_columns(spec, living.size(), out);
  parallel_for((living.size() + kDescribeTask - 1) / kDescribeTask, jobs, [&](size_t task) {
    const size_t end = std::min((task + 1) * kDescribeTask, living.size());
    for (size_t n = task * kDescribeTask; n < end; ++n) {
      const size_t i = living[n];
      const Moment m = stylist.moment(i, time);
      out.id[n] = pool.id[i];
      out.position[n] = pool.position[i];
      out.velocity[n] = pool.true_velocity(i);
      out.size[n] = stylist.size(i, m);
      out.rotation[n] = stylist.rotation(i, m);
      out.color[n] = stylist.color(i, m);
      out.intensity[n] = stylist.intensity(m, out.color[n]);
      out.age[n] = static_cast<float>(m.age);
      out.life[n] = pool.life[i];
      if (spec.flipbook) {
        out.frame[n] = stylist.frame(m);
      }
      if (!out.texture.empty()) {
        out.texture[n] = pool.texture[i];
      }
      if (spec.dissolve) {
        out.dissolve[n] = stylist.dissolve(m);
      }
      if (!out.turns.empty()) {
        out.turns[n] = stylist.turn(i, m);
      }
      if (spec.liquid) {
        out.mottle[n] = static_cast<float>(uniform(m.key, "mottle"));
      }
      if (spec.mesh) {
        out.axis[n] = program.two_dimensional ? Vec3(0, 0, 1) : draw_direction(m.key, "axis");
      }
    }
  });
  if (spec.space == Space::local) {
    move_to_world(program, time, out);
  }
  describe_frames(program, pool, living, frame, out);
  if (spec.has_trail(TrailType::chain)) {
    add_chain(program, time, out);
  } else if (spec.has_trail(TrailType::sweep)) {
    add_sweep(program, time, out);
  } else if (spec.has_trail(TrailType::beam)) {
    add_beam(program, time, out);
  } else if (spec.trail) {
    const Transform to_world = program.to_world(time);
    for (size_t i = 0; i < pool.count(); ++i) {
      const Moment m = stylist.moment(i, std::min(time, pool.death[i]));
      const glm::vec4 color = stylist.color(i, m);
      const SpinePoint head{.width = stylist.size(i, m).x,
                            .color = color,
                            .intensity = stylist.intensity(m, color),
                            .life = static_cast<float>(m.share)};
      add_ribbon(program, pool, i, time, to_world, head, out);
    }
  }
  return out;
}

void add_particle_lights(const ParticleLight& light, const Particles& particles,
                         std::vector<LightPose>& lights) {
  const auto strength = [&](size_t i) { return particles.color[i].a * particles.intensity[i]; };
  const auto brightness = [&](size_t i) {
    const glm::vec4& c = particles.color[i];
    return strength(i) * std::max({c.r, c.g, c.b});
  };
  std::vector<size_t> order(particles.count());
  std::iota(order.begin(), order.end(), size_t{0});
  const auto end = order.begin() + std::min<ptrdiff_t>(light.max_lights, std::ssize(order));
  std::partial_sort(order.begin(), end, order.end(), [&](size_t a, size_t b) {
    return std::pair(brightness(a), b) > std::pair(brightness(b), a);
  });
  std::for_each(order.begin(), end, [&](size_t i) {
    const float scale = particles.scales.empty() ? particles.scale : particles.scales[i];
    const float power = bounded(light.intensity * strength(i) * scale * scale);
    lights.push_back({.position = particles.position[i],
                      .radiance = to_linear(particles.color[i]) * power,
                      .range = bounded(light.range.value_or(0) * scale)});
  });
}

}  // namespace pfx
