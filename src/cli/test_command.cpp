#include <cerrno>

#include "base/os/system.hpp"
#include "base/text.hpp"
#include "cli/comparison.hpp"
#include "cli/options.hpp"

namespace pfx {
namespace {

struct TestArguments {
  Argument golden;
  bool update = false;
  bool prune = false;
  std::vector<std::string> filters;
  Argument device;
  ThresholdOptions thresholds;
  SceneOptions scene;
  ResultOptions results;
  /// The options that decide the pixels or the verdict, which an update must be given too.
  std::vector<Option> deciding;
};

std::string spell_option(const std::string& name, const std::string& value) {
  return " " + name + (value.starts_with('-') ? "=" : " ") + shell_word(value);
}

/// This run's command line with --update, for the scenes that the filters select.
std::string accept_command(const TestArguments& arguments,
                           const std::vector<std::string>& filters) {
  std::string command = shell_word(os::program_name()) + " test";
  for (const std::string& path : arguments.scene.paths) {
    command += " " + shell_word(path.starts_with('-') ? "./" + path : path);
  }
  command += spell_option("--golden", *arguments.golden);
  for (const Option& option : arguments.deciding) {
    const std::string name(split(option.names, ',').back());
    if (auto* const* flag = std::get_if<bool*>(&option.target)) {
      command += **flag ? " " + name : "";
    } else if (auto* const* single = std::get_if<Argument*>(&option.target)) {
      command += **single ? spell_option(name, ***single) : "";
    } else if (auto* const* number = std::get_if<std::optional<int>*>(&option.target)) {
      command += **number ? spell_option(name, std::to_string(***number)) : "";
    } else {
      for (const std::string& value : *std::get<std::vector<std::string>*>(option.target)) {
        command += spell_option(name, value);
      }
    }
  }
  for (const std::string& filter : filters) {
    command += spell_option("--filter", filter);
  }
  return command + " --update";
}

int test(const TestArguments& a, const Invocation& call) {
  const TestRequest request{.scenes = a.scene.request(),
                            .golden = *a.golden,
                            .filters = a.filters,
                            .thresholds = a.thresholds.thresholds(),
                            .update = a.update,
                            .prune = a.prune,
                            .pictures = a.results.report.has_value(),
                            .accept_command = std::bind_front(accept_command, std::cref(a))};
  Studio studio(parse_device(a.device, "software"), request.scenes.takes.jobs);
  return a.results.run(call, [&](Job& job) { return test_scenes(request, studio, job); });
}

}  // namespace

Command test_command() {
  const auto a = std::make_shared<TestArguments>();
  a->thresholds.declare(a->deciding);
  a->scene.declare_picture(a->deciding);
  a->scene.declare_simulation(a->deciding);
  a->deciding.push_back(device_option(a->device));
  std::vector<Option> options{
      {"PATH", "", "Scene files, or folders of them", &a->scene.paths, true},
      {"--golden", "DIR", "The folder of golden images", &a->golden, true},
      {"--update", "", "Write the goldens that fail or are missing", &a->update},
      {"--prune", "", "Remove the goldens that no scene makes", &a->prune},
      {"--filter", "TEXT", "A scene's name, a part of names, or a * pattern. Repeatable",
       &a->filters}};
  a->results.declare(options);
  options.insert(options.end(), a->deciding.begin(), a->deciding.end());
  return {"test",
          "Compare scenes with their golden images",
          {"pfxrender test scenes/ --golden golden/ --update",
           "pfxrender test scenes/ --golden golden/ --junit golden.xml --report report/"},
          options,
          [a](const Invocation& call) { return test(*a, call); }};
}

}  // namespace pfx
