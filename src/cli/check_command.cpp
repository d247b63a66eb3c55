#include <fmt/core.h>

#include "base/text.hpp"
#include "cli/console.hpp"
#include "cli/options.hpp"
#include "cli/run.hpp"
#include "pipeline/advice.hpp"

namespace pfx {
namespace {

struct CheckArguments {
  std::vector<std::string> scenes;
  OpenOptions open;
  SceneOptions scene;
  bool strict = false;
  bool json = false;
  bool quiet = false;
};

std::string problem_json(const Diagnostic& problem) {
  const Location& where = problem.where;
  return fmt::format(R"({{"severity": "{}", "file": {}, "line": {}, "column": {}, "message": {}}})",
                     problem.severity == Severity::error ? "error" : "warning",
                     json_string(where.file ? where.file->name : ""), where.line, where.column,
                     json_string(problem.message));
}

int check(const CheckArguments& arguments) {
  const TakeOptions options = arguments.scene.take_options();
  Run run(arguments.strict);
  std::vector<std::string> valid;
  run.for_each_scene(
      arguments.scenes, arguments.open, [&](const SceneSource& source, Diagnostics& warnings) {
        const std::vector<Take> takes = make_takes(source, options, warnings);
        for (const Take& take : takes) {
          advise(take, warnings);
        }
        const Take& take = takes.front();
        if (const std::optional<std::string>& frames = take.scene->golden.frames) {
          (void)FrameSelection(*frames, take.scene->golden.origin.of("frames"))
              .frames(take.info.frame_count);
        }
        valid.push_back(json_string(source.file.path.string()));
        if (!arguments.json && !arguments.quiet) {
          print_result(fmt::format("{}: valid, {}, {}\n", printable(source.file.path.string()),
                                   counted(take.world->emitters().size(), "emitter"),
                                   counted(take.info.frames.size(), "frame")));
        }
      });
  if (arguments.json) {
    std::vector<std::string> problems;
    for (const Diagnostic& problem : run.problems()) {
      problems.push_back(problem_json(problem));
    }
    print_result(fmt::format("{{\"valid\": [{}], \"problems\": [{}]}}\n", join(valid, ", "),
                             join(problems, ", ")));
  }
  return run.exit_code();
}

}  // namespace

Command check_command() {
  const auto a = std::make_shared<CheckArguments>();
  std::vector<Option> options{{"SCENE", "", "Scene files, or folders of them", &a->scenes, true}};
  a->scene.declare(options);
  a->open.declare(options);
  options.insert(options.end(),
                 {strict_option(a->strict), json_option(a->json), quiet_option(a->quiet)});
  return {"check",
          "Validate scenes and the files that they name",
          {"pfxrender check fire.yaml", "pfxrender check scenes/ --strict"},
          options,
          [a] { return check(*a); }};
}

}  // namespace pfx
