#include "sim/appearance.hpp"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <numeric>

#include "base/threads.hpp"
#include "sim/draw.hpp"
#include "sim/ribbons/beam.hpp"
#include "sim/ribbons/joined.hpp"
#include "sim/ribbons/trail.hpp"

namespace pfx {
namespace {

constexpr size_t kDescribeTask = 32768;

/// Far beyond any view, and small enough that its square is finite. NaN fails the test too.
constexpr float kFarthest = 1e18F;

bool in_reach(const glm::vec3& v) {
  return std::abs(v.x) + std::abs(v.y) + std::abs(v.z) < kFarthest;
}

float bounded(double value) {
  return static_cast<float>(std::clamp(value, 0.0, static_cast<double>(kFarthest)));
}

/// The integral of a particle's curve from 0 to `until`. Two Gauss points are exact for cubics.
double integral(const NumberTrack& curve, double until, uint64_t key, Salt salt) {
  constexpr double kGaussOffset = 0.28867513459481287;
  double sum = 0;
  double from = 0;
  for (size_t i = 0; i <= curve.keys.size() && from < until; ++i) {
    const double to = i < curve.keys.size() ? std::min(curve.keys[i].time, until) : until;
    const double middle = (from + to) / 2;
    const double offset = (to - from) * kGaussOffset;
    sum += (to - from) / 2 *
           (draw(curve, middle - offset, key, salt) + draw(curve, middle + offset, key, salt));
    from = to;
  }
  return sum;
}

/// One particle at one time: what its fields are sampled with.
struct Moment {
  uint64_t key;
  double born;  ///< for keyframes
  double age;
  double life;
  double share;  ///< of its life
  double speed;
};

/// Works out particles' looks. It decides once which fields the emitter uses, so that the others
/// cost nothing.
class Stylist {
 public:
  Stylist(const Program& program, const Pool& pool, double time)
      : program_(program),
        spec_(*program.spec),
        pool_(pool),
        emitter_scale_(bounded(program.world->transform(program.instance->node, time).scale)),
        by_speed_(!always(spec_.size_by_speed, 1) || !always_white(spec_.color_by_speed)),
        reshaped_(!always(spec_.aspect, 1) || !always(spec_.width_over_life, 1) ||
                  !always(spec_.height_over_life, 1)),
        spins_(!always(spec_.spin, 0)) {}

  [[nodiscard]] Moment moment(size_t i, double time) const {
    const double since = time - pool_.birth[i];
    const double age = since > kInstant ? since : 0;
    const double life = pool_.life[i];
    return {pool_.key[i], program_.local_time(pool_.birth[i]), age,
            life,         life > 0 ? age / life : 0,           by_speed_ ? unscaled_speed(i) : 0};
  }

  [[nodiscard]] double scale(size_t i) const {
    return pool_.scale.empty() ? emitter_scale_ : pool_.scale[i];
  }

  [[nodiscard]] glm::vec4 color(size_t i, const Moment& m) const {
    Color color = draw(spec_.color, m.born, m.key, "color") *
                  draw(spec_.color_over_life, m.share, m.key, "color_over_life");
    if (by_speed_) {
      color *= draw(spec_.color_by_speed, m.speed, m.key, "color_by_speed");
    }
    if (program_.tinted) {
      color *= pool_.tint[i];
    }
    color.a *= draw(spec_.alpha_over_life, m.share, m.key, "alpha_over_life");
    return glm::clamp(glm::vec4(color), 0.0F, 1.0F);
  }

  [[nodiscard]] float intensity(const Moment& m, const glm::vec4& color) const {
    return (spec_.dim_with_alpha ? color.a : 1) *
           bounded(draw(spec_.intensity, m.born, m.key, "intensity") *
                   draw(spec_.intensity_over_life, m.share, m.key, "intensity_over_life"));
  }

  [[nodiscard]] glm::vec2 size(size_t i, const Moment& m) const {
    double width = scale(i) * draw(*spec_.size, m.born, m.key, "size") *
                   draw(spec_.size_over_life, m.share, m.key, "size_over_life");
    if (by_speed_) {
      width *= draw(spec_.size_by_speed, m.speed, m.key, "size_by_speed");
    }
    double height = width * cell_aspect(pool_.texture.empty() ? 0 : pool_.texture[i]);
    if (reshaped_) {
      width *= draw(spec_.width_over_life, m.share, m.key, "width_over_life");
      height *= draw(spec_.aspect, m.born, m.key, "aspect") *
                draw(spec_.height_over_life, m.share, m.key, "height_over_life");
    }
    return {bounded(width), bounded(height)};
  }

  [[nodiscard]] float rotation(size_t i, const Moment& m) const {
    double degrees = draw(spec_.rotation, m.born, m.key, "rotation") *
                     draw(spec_.rotation_over_life, m.share, m.key, "rotation_over_life");
    if (spins_) {
      const double seconds =
          always(spec_.spin_over_life, 1)
              ? m.age
              : m.life * integral(spec_.spin_over_life, m.share, m.key, "spin_over_life");
      degrees += draw(spec_.spin, m.born, m.key, "spin") * seconds;
    }
    if (program_.rolls) {
      degrees += pool_.roll[i];
    }
    return static_cast<float>(spec_.rotate_to_launch ? degrees + pool_.launch[i] : degrees);
  }

  [[nodiscard]] float frame(const Moment& m) const {
    const Flipbook& book = *spec_.flipbook;
    const double count = book.frame_count();
    double frame = 0;
    if (book.frame_over_life) {
      frame = draw(*book.frame_over_life, m.share, m.key, "frame_over_life") + 1e-6;
    } else if (!book.frame_time) {
      // Played once, it holds its last frame rather than fade into the first. Life is a float, so
      // the allowance is larger than an instant.
      frame = std::min(m.share * count * (1 + 1e-7) + 1e-9, count - 1);
    } else if (program_.frame_time > 0) {
      frame = (m.age + kInstant) / std::max(program_.frame_time, kInstant);
    }
    const Range<double>& first = book.start_frame;
    frame += first.min == first.max
                 ? first.min
                 : std::floor(draw({first.min, first.max + 1}, m.key, "start_frame"));
    frame = book.crossfade ? frame : std::floor(frame);
    const auto wrapped = static_cast<float>(frame - std::floor(frame / count) * count);
    return wrapped >= 0 && wrapped < count ? wrapped : 0;
  }

  [[nodiscard]] glm::vec3 dissolve(const Moment& m) const {
    const Dissolve& spec = *spec_.dissolve;
    const double amount = draw(spec.amount_over_life, m.share, m.key, "amount_over_life");
    const bool shifted = spec.texture.name.starts_with("builtin:");
    return {std::clamp(amount, 0.0, 1.0), shifted ? uniform(m.key, "dissolve u") : 0,
            shifted ? uniform(m.key, "dissolve v") : 0};
  }

 private:
  [[nodiscard]] double unscaled_speed(size_t i) const {
    const double speed = glm::length(pool_.true_velocity(i));
    return spec_.space == Space::local ? speed : scale(i) > 0 ? speed / scale(i) : 0;
  }

  [[nodiscard]] double cell_aspect(uint16_t texture) const {
    if (spec_.mesh) {
      return 1;
    }
    const Image16& image = *spec_.textures[texture].image;
    const double whole = static_cast<double>(image.height) / image.width;
    return spec_.flipbook ? whole * spec_.flipbook->columns / spec_.flipbook->rows : whole;
  }

  const Program& program_;
  const Emitter& spec_;
  const Pool& pool_;
  float emitter_scale_;
  bool by_speed_;
  bool reshaped_;
  bool spins_;
};

void resize_columns(const Emitter& spec, size_t count, Particles& out) {
  const auto resize = [&](auto&... columns) { (columns.resize(count), ...); };
  resize(out.id, out.position, out.velocity, out.size, out.rotation, out.color, out.intensity,
         out.age, out.life);
  out.frame.resize(spec.flipbook ? count : 0);
  out.texture.resize(spec.textures.size() > 1 ? count : 0);
  out.dissolve.resize(spec.dissolve ? count : 0);
  out.axis.resize(spec.mesh ? count : 0);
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
