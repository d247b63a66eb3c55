#include <fmt/core.h>

#include "base/text.hpp"
#include "cli/console.hpp"
#include "cli/json.hpp"
#include "cli/options.hpp"
#include "loader/yaml.hpp"
#include "pipeline/advice.hpp"

namespace pfx {
namespace {

struct CheckArguments {
  SceneOptions scene;
  bool strict = false;
  bool print = false;
  bool json = false;
  bool quiet = false;
};

/// One YAML document, with all that was included, set and defaulted.
std::string resolved_yaml(const Take& take) {
  Scene scene = *take.scene;
  scene.variants.clear();
  scene.matrix.clear();
  return fmt::format("--- # {}\n{}", Json(printable(take.info.name)).dump(),
                     to_yaml(write_scene(scene)));
}

int check(const CheckArguments& arguments, const Invocation& call) {
  if (arguments.print && arguments.json) {
    throw Error(Failure::input, "give --print or --json, not both");
  }
  const SceneRequest request = arguments.scene.request();
  Console console(arguments.quiet);
  Job job(console, call.cancellation, {arguments.strict});
  std::vector<fs::path> valid;
  const auto check_scene = [&](const SceneSource& source, Diagnostics& warnings) {
    const std::vector<Take> takes = make_takes(source, job.bound(request.takes), warnings);
    for (const Take& take : takes) {
      advise(take, warnings);
      console.wipe_bar();
      if (arguments.print) {
        print_result(resolved_yaml(take));
      }
    }
    const Take& take = takes.front();
    if (const std::optional<std::string>& frames = take.scene->golden.frames) {
      (void)FrameSelection(*frames, take.scene->golden.origin.of("frames"))
          .frames(take.info.frame_count);
    }
    valid.push_back(source.file.path);
    if (!arguments.json && !arguments.quiet && !arguments.print) {
      print_result(fmt::format(
          "{}: valid, {}, {}\n", printable(path_text(source.file.path)),
          counted(take.world->emitters().size() - take.world->beams().size(), "emitter"),
          counted(take.info.frames.size(), "frame")));
    }
  };
  job.run(call.warnings, [&] { job.for_each_scene(request, check_scene); });
  console.wipe_bar();
  if (arguments.json) {
    print_json({{"valid", json_of(valid)}}, job.problems());
  }
  return job.exit_code();
}

}  // namespace

Command check_command() {
  const auto a = std::make_shared<CheckArguments>();
  std::vector<Option> options{
      {"SCENE", "", "Scene files, or folders of them", &a->scene.paths, true}};
  options.push_back(
      {"--print", "", "Print the resolved scene, or each of its variants", &a->print});
  a->scene.declare_simulation(options);
  options.insert(options.end(),
                 {strict_option(a->strict), json_option(a->json), quiet_option(a->quiet)});
  return {"check",
          "Validate scenes and the files that they name",
          {"pfxrender check fire.yaml", "pfxrender check scenes/ --strict"},
          options,
          [a](const Invocation& call) { return check(*a, call); }};
}

}  // namespace pfx
