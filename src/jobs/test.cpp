#include "base/paths.hpp"
#include "jobs/comparisons.hpp"
#include "jobs/find_scenes.hpp"

namespace pfx {
namespace {

/// A path that stands for no scene becomes a case, so that the reports do not look clean.
Coverage gather_scenes(const TestRequest& request, const GoldenFolder& folder, Job& job,
                       Results& results) {
  Coverage coverage;
  bool all_found = true;
  const std::set<fs::path> recorded = folder.recorded_sources();
  for (const std::string& path : request.scenes.paths) {
    std::error_code error;
    try {
      std::vector<SceneFile> scenes = find_scenes(path, request.scenes.import);
      // An engine's effect that has goldens is still tested once a YAML scene joins its folder.
      std::ranges::copy_if(
          possible_scenes(path, {.engine_effects = true}), std::back_inserter(scenes),
          [&](const SceneFile& file) { return recorded.contains(real_name(file.path)); });
      job.note_passed_over(path, scenes);
      std::ranges::move(scenes, std::back_inserter(coverage.scenes));
    } catch (const Error&) {
      all_found = false;
      run_case({path, path}, job, results, [](Case&, Diagnostics&) { throw; });
    }
    all_found = all_found && fs::exists(path, error);
    coverage.from_folders = coverage.from_folders || fs::is_directory(path, error);
  }
  coverage.from_folders = coverage.from_folders && all_found;
  coverage.scenes = folder.name_scenes(std::move(coverage.scenes));
  return coverage;
}

/// False for a scene with a mistake, which its test then reports.
bool lacks_variants(const SceneFile& file, const SceneRequest& request, Job& job) {
  bool lacks = false;
  if (Diagnostics said_later; !request.takes.variants.empty()) {
    failure_of([&] {
      job.with_scene(file, request.import, said_later, [&](const SceneSource& source, auto&) {
        lacks = !job.has_picked(source, request.takes);
      });
    });
  }
  return lacks;
}

void settle_orphans(const GoldenFolder& folder, const Coverage& coverage, bool prune, Job& job,
                    Results& results) {
  for (const Orphan& orphan : folder.orphans(coverage)) {
    job.attempt([&](Diagnostics& warnings) {
      if (prune && orphan.ours) {
        job.files().refuse_if_input(orphan.path);
        folder.remove(orphan);
        results.pruned.push_back(orphan.path);
        return;
      }
      results.orphans.push_back(orphan.path);
      warnings.warning(file_location(orphan.path),
                       orphan.ours ? "orphaned golden: no scene makes it; --prune removes it"
                                   : "orphaned image: no scene makes it, but 'pfxrender test' did "
                                     "not write it, so --prune leaves it");
    });
  }
}

}  // namespace

Results test_scenes(const TestRequest& request, Studio& studio, Job& job) {
  const TestSettings settings{job.bound(request.scenes.takes), request.thresholds, request.update,
                              request.pictures};
  const GoldenFolder folder(request.golden);
  Results results{.command = "test"};
  Coverage coverage = gather_scenes(request, folder, job, results);
  for (const SceneFile& file : select_scenes(coverage.scenes, request.filters)) {
    if (lacks_variants(file, request.scenes, job)) {
      continue;
    }
    const auto test = [&](Case& result, Diagnostics& warnings) {
      job.with_scene(file, request.scenes.import, warnings, [&](const SceneSource& source, auto&) {
        test_scene(studio, source, folder, settings, coverage, job.files(), result, warnings);
      });
    };
    run_case({.name = file.name,
              .file = file.path,
              .accept_command = request.accept_command({file.name})},
             job, results, test);
  }
  job.check_all_picked(settings.takes);
  settle_orphans(folder, coverage, request.prune, job, results);
  // From here on only reports are written.
  for (const fs::path& golden : folder.files()) {
    job.files().protect(golden);
  }
  for (const SceneFile& scene : coverage.scenes) {
    job.files().protect(scene.path);
  }
  const bool can_accept = std::ranges::any_of(
      results.cases, [](const Case& result) { return !result.accept_command.empty(); });
  results.driver = studio.started() ? driver_name(studio) : "";
  results.accept_command = can_accept ? request.accept_command(request.filters) : "";
  return results;
}

}  // namespace pfx
