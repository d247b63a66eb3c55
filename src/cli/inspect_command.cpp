#include <fmt/core.h>

#include "base/hash.hpp"
#include "cli/console.hpp"
#include "cli/json.hpp"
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

/// Writes each number with the few digits that single precision needs.
using FloatJson = nlohmann::basic_json<nlohmann::ordered_map, std::vector, std::string, bool,
                                       int64_t, uint64_t, float>;

FloatJson particle_json(const Particles& p, size_t i) {
  const auto list = [](const glm::vec3& v) -> FloatJson {
    return {v.x + 0.0F, v.y + 0.0F, v.z + 0.0F};  // + 0: never "-0"
  };
  const glm::vec4& color = p.color[i];
  FloatJson json = FloatJson::object();
  json["id"] = p.id[i];
  json["age"] = p.age[i];
  json["life"] = p.life[i];
  json["position"] = list(p.position[i]);
  json["velocity"] = list(p.velocity[i]);
  json["size"] = p.size[i].x;
  json["height"] = p.size[i].y;
  json["rotation"] = p.rotation[i];
  json["color"] = {color.r, color.g, color.b, color.a};
  json["intensity"] = p.intensity[i];
  if (!p.frame.empty()) {
    json["frame"] = p.frame[i];
  }
  return json;
}

/// The integrals are in the world's units, cubed.
Json volume_json(const std::string& name, const VolumeState& volume) {
  const GasFrame::Facts& facts = volume.gas->facts;
  const double side = volume.to_world().scale;
  const double depth = facts.cells.z == 1 ? volume.spec->depth() * volume.frame.scale : side;
  const Vec3 sums = facts.sums * (side * side * depth);
  return {{"name", name},
          {"cells", {facts.cells.x, facts.cells.y, facts.cells.z}},
          {"smoke", sums.x},
          {"heat", sums.y},
          {"fuel", sums.z}};
}

/// Prints an object with a list as its last member. That may hold millions of particles, so its
/// items print themselves, one at a time.
void print_with_list(Json object, const char* key, size_t count,
                     const std::function<void(size_t)>& print_item) {
  object[key] = Json::array();
  const std::string text = object.dump();
  print_result(text.substr(0, text.size() - 2));
  for (size_t i = 0; i < count; ++i) {
    print_result(i > 0 ? "," : "");
    print_item(i);
  }
  print_result(text.substr(text.size() - 2));
}

void print_frame(const Take& take, int frame, const Snapshot& snapshot, bool with_particles) {
  Json line{{"frame", frame},
            {"time", take.timing.time_of(frame)},
            {"hash", to_hex(hash_particles(snapshot))},
            {"volumes", Json::array()}};
  for (size_t v = 0; v < snapshot.volumes.size(); ++v) {
    line["volumes"].push_back(volume_json(take.world->volumes()[v].name, snapshot.volumes[v]));
  }
  print_with_list(line, "emitters", snapshot.emitters.size(), [&](size_t e) {
    const Particles& particles = snapshot.emitters[e];
    const Json emitter{{"name", take.world->emitters()[e].name}, {"alive", particles.count()}};
    if (with_particles) {
      print_with_list(emitter, "particles", particles.count(),
                      [&](size_t i) { print_result(particle_json(particles, i).dump()); });
    } else {
      print_result(emitter.dump());
    }
  });
  print_result("\n");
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
    simulation.gas().rest();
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
