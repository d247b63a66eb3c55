#include "base/text.hpp"
#include "cli/comparison.hpp"
#include "cli/console.hpp"
#include "cli/options.hpp"

namespace pfx {
namespace {

struct TestArguments {
  std::vector<std::string> paths;
  Argument golden;
  bool update = false;
  bool prune = false;
  std::vector<std::string> filters;
  Argument device;
  ThresholdOptions thresholds;
  OpenOptions open;
  SceneOptions scene;
  PictureOptions picture;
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
  std::string command = "pfxrender test";
  for (const std::string& path : arguments.paths) {
    command += " " + shell_word(path.starts_with('-') ? "./" + path : path);
  }
  command += spell_option("--golden", *arguments.golden);
  for (const Option& option : arguments.deciding) {
    const std::string name(split(option.names, ',').back());
    if (auto* const* flag = std::get_if<bool*>(&option.target)) {
      command += **flag ? " " + name : "";
    } else if (auto* const* single = std::get_if<Argument*>(&option.target)) {
      command += **single ? spell_option(name, ***single) : "";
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

/// A path that stands for no scene becomes a case, so that the reports do not look clean.
Coverage gather_scenes(const TestArguments& arguments, const GoldenFolder& folder, Run& run,
                       Results& results) {
  Coverage coverage;
  bool all_found = true;
  for (const std::string& path : arguments.paths) {
    std::error_code error;
    try {
      std::ranges::move(find_scenes(path), std::back_inserter(coverage.scenes));
    } catch (const Error&) {
      all_found = false;
      arguments.results.run_case({path, path}, run, results, [](Case&, Diagnostics&) { throw; });
    }
    all_found = all_found && fs::exists(path, error);
    coverage.from_folders = coverage.from_folders || fs::is_directory(path, error);
  }
  coverage.from_folders = coverage.from_folders && all_found;
  coverage.scenes = folder.name_scenes(std::move(coverage.scenes));
  return coverage;
}

void settle_orphans(const GoldenFolder& folder, const Coverage& coverage, bool prune, Run& run,
                    Results& results) {
  for (const Orphan& orphan : folder.orphans(coverage)) {
    run.attempt([&](Diagnostics& warnings) {
      if (prune && orphan.ours) {
        folder.remove(orphan);
        results.pruned.push_back(orphan.path);
        return;
      }
      results.orphans.push_back(orphan.path);
      warnings.warning(file_location(orphan.path.string()),
                       orphan.ours ? "orphaned golden: no scene makes it; --prune removes it"
                                   : "orphaned image: no scene makes it, but 'pfxrender test' did "
                                     "not write it, so --prune leaves it");
    });
  }
}

int test_scenes(const TestArguments& arguments) {
  TestSettings settings{.takes = arguments.scene.take_options(),
                        .thresholds = arguments.thresholds.thresholds(),
                        .update = arguments.update,
                        .pictures = arguments.results.report.has_value()};
  arguments.picture.apply(settings.takes);
  Studio studio(parse_device(arguments.device, "software"), settings.takes.jobs);
  const GoldenFolder folder(*arguments.golden);

  Run run;
  Results results{.command = "test"};
  Coverage coverage = gather_scenes(arguments, folder, run, results);
  for (const SceneFile& file : select_scenes(coverage.scenes, arguments.filters)) {
    arguments.results.run_case({.name = file.name,
                                .file = file.path,
                                .accept_command = accept_command(arguments, {file.name})},
                               run, results, [&](Case& result, Diagnostics& warnings) {
                                 SceneSource source{file};
                                 open_scene(source, arguments.open, warnings);
                                 test_scene(studio, source, folder, settings, coverage, result,
                                            warnings);
                               });
  }
  settle_orphans(folder, coverage, arguments.prune, run, results);
  results.driver = studio.started() ? driver_name(studio) : "";
  results.accept_command = results.differ() ? accept_command(arguments, arguments.filters) : "";
  return arguments.results.finish(results, run);
}

}  // namespace

Command test_command() {
  const auto a = std::make_shared<TestArguments>();
  a->thresholds.declare(a->deciding);
  a->picture.declare(a->deciding);
  a->scene.declare(a->deciding);
  a->open.declare(a->deciding);
  a->deciding.push_back(device_option(a->device));
  std::vector<Option> options{
      {"PATH", "", "Scene files, or folders of them", &a->paths, true},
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
          [a] { return test_scenes(*a); }};
}

}  // namespace pfx
