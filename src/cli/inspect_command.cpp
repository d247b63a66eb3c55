#include <fmt/core.h>

#include "base/hash.hpp"
#include "cli/console.hpp"
#include "cli/options.hpp"
#include "gas/frame.hpp"
#include "jobs/find_scenes.hpp"

namespace pfx {
namespace {

struct InspectArguments {
  Argument path;
  bool particles = false;
  SceneOptions scene;
};

std::string vector_json(const glm::vec3& v) {
  return fmt::format("[{}, {}, {}]", v.x + 0.0F, v.y + 0.0F, v.z + 0.0F);  // + 0: never "-0"
}

std::string particle_json(const Particles& p, size_t i) {
  const glm::vec4& color = p.color[i];
  return fmt::format(
      R"({{"id": {}, "age": {}, "life": {}, "position": {}, "velocity": {}, "size": {}, )"
      R"("height": {}, "rotation": {}, "color": [{}, {}, {}, {}], "intensity": {}{}}})",
      p.id[i], p.age[i], p.life[i], vector_json(p.position[i]), vector_json(p.velocity[i]),
      p.size[i].x, p.size[i].y, p.rotation[i], color.r, color.g, color.b, color.a, p.intensity[i],
      p.frame.empty() ? "" : fmt::format(R"(, "frame": {})", p.frame[i]));
}

/// The integrals are in the world's units, cubed.
std::string volume_json(const std::string& name, const VolumeState& volume) {
  const GasFrame::Facts& facts = volume.gas->facts;
  const double side = volume.to_world().scale;
  const double depth = facts.cells.z == 1 ? volume.spec->depth() * volume.frame.scale : side;
  const Vec3 sums = facts.sums * (side * side * depth);
  return fmt::format(
      R"({{"name": {}, "cells": [{}, {}, {}], "smoke": {:.7g}, "heat": {:.7g}, "fuel": {:.7g}}})",
      json_string(name), facts.cells.x, facts.cells.y, facts.cells.z, sums.x, sums.y, sums.z);
}

/// Printed piece by piece, since one line may hold millions of particles.
void print_frame(const Take& take, int frame, const Snapshot& snapshot, bool with_particles) {
  print_result(fmt::format(R"({{"frame": {}, "time": {}, "hash": "{}", "emitters": [)", frame,
                           take.timing.time_of(frame), to_hex(hash_particles(snapshot))));
  for (size_t e = 0; e < snapshot.emitters.size(); ++e) {
    const Particles& particles = snapshot.emitters[e];
    print_result(fmt::format(R"({}{{"name": {}, "alive": {})", e > 0 ? ", " : "",
                             json_string(take.world->emitters()[e].name), particles.count()));
    if (with_particles) {
      print_result(R"(, "particles": [)");
      for (size_t i = 0; i < particles.count(); ++i) {
        print_result((i > 0 ? ", " : "") + particle_json(particles, i));
      }
      print_result("]");
    }
    print_result("}");
  }
  print_result(R"(], "volumes": [)");
  for (size_t v = 0; v < snapshot.volumes.size(); ++v) {
    print_result((v > 0 ? ", " : "") +
                 volume_json(take.world->volumes()[v].name, snapshot.volumes[v]));
  }
  print_result("]}\n");
}

int inspect(const InspectArguments& arguments, const Invocation& call) {
  SceneRequest request = arguments.scene.request();
  request.paths = {*arguments.path};
  if (find_scenes(*arguments.path, request.import).size() > 1) {
    throw Error(Failure::input, "'inspect' takes one scene, and this folder has several",
                file_location(*arguments.path));
  }
  Console console;
  Job job(console, call.cancellation);
  const auto inspect_scene = [&](const SceneSource& source, Diagnostics& warnings) {
    const std::vector<Take> takes = make_takes(source, job.bound(request.takes), warnings);
    const Take& take = takes.front();
    if (takes.size() > 1) {
      console.noted(fmt::format("this is '{}'; choose another with --variant", take.info.name));
    }
    Simulation simulation = take.start();
    for (const int frame : take.info.frames) {
      call.cancellation.check();
      const Snapshot snapshot = simulation.sample(take.timing.time_of(frame));
      console.wipe_bar();
      print_frame(take, frame, snapshot, arguments.particles);
    }
    simulation.rest();
  };
  job.run(call.warnings, [&] { job.for_each_scene(request, inspect_scene); });
  return job.exit_code();
}

}  // namespace

Command inspect_command() {
  const auto a = std::make_shared<InspectArguments>();
  std::vector<Option> options{{"SCENE", "", "A scene file", &a->path, true},
                              frames_option(a->scene.frames),
                              {"--particles", "", "List every particle", &a->particles}};
  a->scene.declare_simulation(options);
  return {"inspect",
          "Print the simulation's state as JSON Lines",
          {"pfxrender inspect fire.yaml", "pfxrender inspect fire.yaml --frames 30 --particles"},
          options,
          [a](const Invocation& call) { return inspect(*a, call); }};
}

}  // namespace pfx
