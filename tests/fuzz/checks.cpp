#include "fuzz/checks.hpp"

#include <algorithm>
#include <cmath>

#include "loader/yaml.hpp"
#include "pipeline/take.hpp"

namespace pfx {
namespace {

/// Small enough that an instrumented run takes well under a second.
constexpr Limits kSmallLimits{.frames = 300, .ticks = 1500, .births = 5000, .particles = 3000};

bool is_finite(float number) {
  return std::isfinite(number);
}

template <int N>
bool is_finite(const glm::vec<N, float>& vector) {
  return glm::all(glm::lessThan(glm::abs(vector), glm::vec<N, float>(INFINITY)));
}

bool is_finite(const TrailPoint& point) {
  return is_finite(point.position) && is_finite(point.width) && is_finite(point.color) &&
         is_finite(point.intensity) && is_finite(point.along);
}

template <class T>
void expect_finite(const std::vector<T>& values, const std::string& name) {
  expect(std::all_of(values.begin(), values.end(), [](const T& value) { return is_finite(value); }),
         "a particle's " + name + " is not finite");
}

void check_snapshot(const Snapshot& snapshot) {
  for (const Particles& particles : snapshot.emitters) {
    expect_finite(particles.position, "position");
    expect_finite(particles.velocity, "velocity");
    expect_finite(particles.size, "size");
    expect_finite(particles.rotation, "rotation");
    expect_finite(particles.color, "color");
    expect_finite(particles.intensity, "intensity");
    expect_finite(particles.frame, "frame");
    expect_finite(particles.dissolve, "dissolve");
    expect_finite(particles.axis, "axis");
    expect_finite(particles.trail_points, "trail");
    expect(std::is_sorted(particles.id.begin(), particles.id.end()), "ids do not ascend");
    for (const Ribbon& ribbon : particles.ribbons) {
      expect(ribbon.count >= 2 && ribbon.first + ribbon.count <= particles.trail_points.size(),
             "a ribbon is outside the trail points");
    }
  }
}

}  // namespace

void expect(bool holds, const std::string& breach) {
  if (!holds) {
    throw std::logic_error(breach);
  }
}

void check_round_trip(const SceneSource& source, const Overrides& overrides) {
  SceneLoader& loader = *source.loader;
  Diagnostics warnings;
  const LoadedScene first = loader.load(source.document, overrides, warnings);
  const std::string text = to_yaml(write_scene(*first.scene));
  LoadedScene second;
  try {
    second = loader.load(loader.parse(text, source.file.path.string()), {}, warnings);
  } catch (const Error& error) {
    expect(false, "the written scene is refused: " + to_string(error.diagnostics().back()));
  }
  const std::string again = to_yaml(write_scene(*second.scene));
  expect(again == text, "the scene was written as\n" + text + "and then as\n" + again);
  expect(second.hash == first.hash, "the hash changed on reading\n" + text);
}

void check_simulation(const SceneSource& source, const Overrides& overrides) {
  Diagnostics warnings;
  const Take take =
      make_takes(
          source,
          {.overrides = overrides, .limits = kSmallLimits, .solving = {.max_resolution = 12}},
          warnings)
          .back();
  const double end = take.timing.time_of(take.timing.frame_count - 1);
  Simulation stepwise = *take.simulation;
  check_snapshot(stepwise.sample(take.timing.time_of(0)));
  check_snapshot(stepwise.sample((take.timing.time_of(0) + end) / 2));
  const Snapshot last = stepwise.sample(end);
  check_snapshot(last);
  expect(hash_particles(Simulation(*take.simulation).sample(end)) == hash_particles(last),
         "sampling changed a later frame");
}

}  // namespace pfx
