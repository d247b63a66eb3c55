#include "cli/summary.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "cli/console.hpp"
#include "cli/options.hpp"
#include "jobs/watcher.hpp"

namespace pfx {
namespace {

std::string take_json(const TakeSummary& take) {
  const BakeResult& r = take.result;
  return fmt::format(
      R"({{"scene": {}, "name": {}, "files": {}, "rendered": {}, "skipped": {}, "cached": {}, )"
      R"("peak_particles": {}, "peak_particle_draws": {}, "particle_steps": {}, "seconds": {:.4f}, )"
      R"("stage_seconds": {{"start": {:.4f}, "simulate": {:.4f}, "draw": {:.4f}, "write": {:.4f}}}}})",
      json_string(take.scene.string()), json_string(take.name), json_files(take.files), take.frames,
      take.skipped, r.cached_frames, r.peak_particles, r.peak_particle_draws, r.particle_steps,
      take.seconds, r.start_seconds, r.simulate_seconds, r.draw_seconds, r.write_seconds);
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
          "{}: start {:.3f} s, simulate {:.3f} s, draw {:.3f} s, encode and write {:.3f} s "
          "(overlapping); {} particle-steps, at most {} in {}\n",
          printable(take.name), r.start_seconds, r.simulate_seconds, r.draw_seconds,
          r.write_seconds, r.particle_steps, counted(r.peak_particles, "particle"),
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
                  strict_option(strict),
                  json_option(json),
                  quiet_option(quiet)});
}

int ReportOptions::run(const BakeRequest& request, Studio& studio, const Cancellation& cancellation,
                       const std::function<std::vector<TakeSummary>(Job&)>& bake) const {
  BakeConsole console(*this);
  const auto bake_and_tell = [&](Job& job) {
    const std::vector<TakeSummary> baked = bake(job);
    if (json) {
      print_result(fmt::format("{{\"renderer\": {}, \"scenes\": [{}]}}\n",
                               json_string(studio.started() ? studio.driver().renderer : ""),
                               join(texts_of(baked, take_json), ", ")));
    }
    write_depfile(request, baked, job);
  };
  if (!watch) {
    Job job(console, cancellation, strict);
    bake_and_tell(job);
    return job.exit_code();
  }
  for (Watcher watcher(request.scenes.paths, request.scenes.import);; watcher.wait(cancellation)) {
    Job job(console, cancellation, strict);
    job.attempt([&](Diagnostics& /*warnings*/) { bake_and_tell(job); });
    watcher.follow(job.inputs());
    flush_results();
    print_message("watching for changes\n");
  }
}

}  // namespace pfx
