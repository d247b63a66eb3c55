// Curl noise in spectral form. The curl of a sum of plane waves is a sum of waves that each push at
// right angles to their own direction, so the field has no divergence by construction. Unlike
// lattice noise it needs no table look-ups, and repeats in a loop once its frequencies fit.
#include <glm/geometric.hpp>

#include "sim/draw.hpp"
#include "sim/forces/force.hpp"

namespace pfx {
namespace {

constexpr int kWavesPerOctave = 8;

/// Gives a wave a whole number of cycles in each step of a tiled picture, and keeps its push at
/// right angles.
void fit_to_tiles(Wave& wave, const std::vector<Vec3>& steps, double scale) {
  Vec3 number = wave.number;
  for (const Vec3& step : steps) {
    const double cycles = glm::dot(number, step) / scale;
    number += step * ((std::round(cycles) - cycles) * scale / glm::dot(step, step));
  }
  if (glm::length(number) < 1e-6 * glm::length(wave.number)) {  // it was longer than the tile
    number = steps.front() * (scale / glm::dot(steps.front(), steps.front()));
  }
  const Vec3 push = wave.push;
  wave.number = number;
  wave.push = unit_or(glm::cross(glm::cross(number, push), number), Vec3(0)) * glm::length(push);
}

/// At each midpoint. The field stays put when the emitter moves, so it is only scaled, not placed.
Planar curl_noise(const ActiveForce& force, const Batch& batch) {
  Planar at{};
  Planar sum{};
  for (size_t i = 0; i < batch.count; ++i) {
    const float scale = force.scale_for(batch, i);
    const float shrink = scale > 0 ? 1 / scale : 0;
    for (int axis = 0; axis < 3; ++axis) {
      at[axis][i] = batch.midpoint[i][axis] * shrink;
    }
  }
  for (const Wave& wave : force.bound->waves) {
    const double turns = wave.phase + wave.frequency * force.time;
    add_wave(wave, static_cast<float>(turns - std::floor(turns)), at, batch.count, sum);
  }
  return sum;
}

}  // namespace

std::vector<Wave> make_waves(const World& world, const Instance<Force>& force,
                             bool two_dimensional) {
  const Force& spec = *force.spec;
  std::vector<Wave> waves;
  double mean_square = 0;
  for (int i = 0; i < spec.octaves * kWavesPerOctave; ++i) {
    const uint64_t key = subkey(force.stream, static_cast<uint64_t>(i));
    const double detail = 1 << (i / kWavesPerOctave);
    // One wave to each slice of the directions, so that a few cover them evenly.
    const double slice = (i % kWavesPerOctave + uniform(key, "slice")) / kWavesPerOctave;
    const Vec3 heading = two_dimensional ? on_circle(slice / 2)
                                         : on_sphere(slice, i * 0.618 + uniform(key, "turn") / 4);
    const Vec3 other = two_dimensional ? Vec3(0, 0, 1) : draw_direction(key, "push");
    const double frequency = spec.evolution * std::sqrt(detail) * (0.5 + uniform(key, "frequency"));
    waves.push_back({heading * (detail / *spec.size * (1 + 0.6 * uniform(key, "length"))),
                     unit_or(glm::cross(heading, other), Vec3(0)) / detail, uniform(key, "phase"),
                     fit_to_period(frequency, world.cycle()) * (i % 2 == 0 ? 1 : -1)});
    mean_square += 0.5 / (detail * detail);
  }
  const std::vector<Vec3> steps = world.tile_steps();
  const double scale = world.transform(force.node, 0).scale;
  for (Wave& wave : waves) {
    if (!steps.empty() && scale > 0) {
      fit_to_tiles(wave, steps, scale);
    }
    wave.push /= static_cast<float>(std::sqrt(mean_square));
  }
  return waves;
}

namespace {

void stir(const ActiveForce& force, const PerBatch<float>& strength, Batch& batch) {
  const Planar noise = curl_noise(force, batch);
  for (size_t i = 0; i < batch.count; ++i) {
    batch.acceleration[i] += glm::vec3(noise[0][i], noise[1][i], noise[2][i]) *
                             (strength[i] * force.scale_for(batch, i));
  }
}

void wander(const ActiveForce& force, const PerBatch<float>& strength, Batch& batch) {
  const Planar noise = curl_noise(force, batch);
  for (size_t i = 0; i < batch.count; ++i) {
    const glm::vec3 velocity = glm::vec3(noise[0][i], noise[1][i], noise[2][i]) *
                               (strength[i] * force.scale_for(batch, i));
    batch.position[i] += velocity * batch.dt[i];
    batch.carried[i] += velocity;
  }
}

}  // namespace

const ForceKernels turbulence_force{.before = stir};
const ForceKernels noise_drift_force{.after = wander, .carries = true};

}  // namespace pfx
