#include "cli/summary.hpp"

#include <fmt/core.h>

#include "base/file.hpp"
#include "base/text.hpp"
#include "cli/console.hpp"
#include "cli/json.hpp"
#include "cli/options.hpp"
#include "jobs/watcher.hpp"

namespace pfx {
namespace {

double rounded(double seconds) {
  return std::round(seconds * 1e4) / 1e4;
}

Json take_json(const TakeSummary& take) {
  const BakeResult& r = take.result;
  return {{"scene", printable(path_text(take.scene))},
          {"name", printable(take.name)},
          {"files", json_of(take.files)},
          {"rendered", take.frames},
          {"skipped", take.skipped},
          {"cached", r.cached_frames},
          {"peak_particles", r.peak_particles},
          {"peak_particle_draws", r.peak_particle_draws},
          {"particle_steps", r.particle_steps},
          {"seconds", rounded(take.seconds)},
          {"stage_seconds",
           {{"fit", rounded(take.fit_seconds)},
            {"start", rounded(r.start_seconds)},
            {"simulate", rounded(r.simulate_seconds)},
            {"draw", rounded(r.draw_seconds)},
            {"write", rounded(r.write_seconds)}}}};
}

class BakeConsole : public Console {
 public:
  explicit BakeConsole(const ReportOptions& options) : Console(options.quiet), options_(options) {}

  void baked(const TakeSummary& take) override {
    wipe_bar();
    if (!options_.json && !options_.quiet) {
      print_result(fmt::format("{}: {}{}{} in {:.2f} s: {}\n", printable(take.name),
                               counted(take.frames, "frame"),
                               take.skipped > 0 ? fmt::format(" ({} skipped)", take.skipped) : "",
                               take.result.cached_frames > 0
                                   ? fmt::format(" ({} from the cache)", take.result.cached_frames)
                                   : "",
                               take.seconds, describe_files(take.files)));
    }
    if (options_.stats) {
      const BakeResult& r = take.result;
      print_message(fmt::format(
          "{}: fit {:.3f} s, start {:.3f} s, simulate {:.3f} s, draw {:.3f} s, encode and write "
          "{:.3f} s "
          "(overlapping); {} particle-steps, at most {} in {}\n",
          printable(take.name), take.fit_seconds, r.start_seconds, r.simulate_seconds,
          r.draw_seconds, r.write_seconds, r.particle_steps, counted(r.peak_particles, "particle"),
          counted(static_cast<size_t>(r.peak_particle_draws), "draw")));
    }
  }

 private:
  const ReportOptions& options_;
};

}  // namespace

void ReportOptions::declare(std::vector<Option>& options) {
  options.insert(options.end(),
                 {watch_option(watch),
                  {"--depfile", "FILE", "Write the inputs for Make or Ninja", &depfile},
                  {"--depfile-target", "FILE",
                   "What depends on them, such as a stamp; the first output", &depfile_target},
                  {"--stats", "", "Show the time spent in each stage", &stats},
                  force_option(force),
                  strict_option(strict),
                  json_option(json),
                  quiet_option(quiet)});
}

int ReportOptions::run(const BakeRequest& request, Studio& studio, const Invocation& call,
                       const std::function<std::vector<TakeSummary>(Job&)>& bake) const {
  const auto round = [&](const std::function<void(const Job&)>& after) {
    BakeConsole console(*this);
    Job job(console, call.cancellation, {strict, force});
    std::vector<TakeSummary> baked;
    job.run(call.warnings, [&] {
      baked = bake(job);
      write_depfile(request, baked, job);
    });
    console.wipe_bar();
    if (json) {
      Json scenes = Json::array();
      std::ranges::transform(baked, std::back_inserter(scenes), take_json);
      print_json({{"renderer", studio.started() ? studio.driver().renderer : ""},
                  {"scenes", scenes},
                  {"inputs", json_of(job.inputs())}},
                 job.problems());
    }
    after(job);
    return job.exit_code();
  };
  if (!watch) {
    return round([](const Job& /*job*/) {});
  }
  for (Watcher watcher(request.scenes.paths, request.scenes.import);;
       watcher.wait(call.cancellation)) {
    const int code = round([&](const Job& job) { watcher.follow(job.inputs()); });
    if (code == static_cast<int>(Failure::gl)) {
      return code;
    }
    print_message("watching for changes\n");
  }
}

}  // namespace pfx
