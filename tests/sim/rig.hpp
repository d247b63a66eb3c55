#pragma once

#include <fmt/core.h>

#include <cmath>
#include <glm/geometric.hpp>

#include "loader/scenes.hpp"
#include "sim/simulation.hpp"
#include "support/catch.hpp"

namespace pfx {

/// A scene's simulation, from YAML.
struct Rig {
  explicit Rig(std::shared_ptr<const Scene> loaded, int jobs = 1)
      : scene(std::move(loaded)),
        world(*scene, scene->loop ? scene->duration.value : 0),
        simulation(world, {.end = 20, .jobs = jobs}, notes) {}
  explicit Rig(const std::string& text, int jobs = 1) : Rig(load_text(text).scene, jobs) {}

  Particles at(double time, size_t emitter = 0) {
    return simulation.sample(time).emitters.at(emitter);
  }
  uint64_t hash(double time) { return hash_particles(simulation.sample(time)); }

  std::shared_ptr<const Scene> scene;
  World world;
  Diagnostics notes;
  Simulation simulation;
};

/// A scene of one emitter with these fields, and any other top-level ones.
inline std::string lone(const std::string& fields, const std::string& top = "") {
  return fmt::format("{{emitters: [{{{}}}], {}}}", fields, top);
}

/// The same, with one long-lived particle born at time 0.
inline std::string one(const std::string& fields, const std::string& top = "") {
  return lone("bursts: [{count: 1}], life: 10, " + fields, top);
}

inline double gap(const Vec3& a, const Vec3& b) {
  return glm::distance(a, b);
}

/// The mean over the particles of a function of their index.
template <class F>
double mean_of(const Particles& particles, F f) {
  double sum = 0;
  for (size_t i = 0; i < particles.count(); ++i) {
    sum += f(i);
  }
  return sum / static_cast<double>(particles.count());
}

}  // namespace pfx
