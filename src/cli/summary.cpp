#include "cli/summary.hpp"

#include <fmt/core.h>

#include <set>

#include "base/text.hpp"
#include "cli/console.hpp"
#include "cli/options.hpp"

namespace pfx {
namespace {

/// A file name as both Make and Ninja read it.
std::string depfile_word(const fs::path& path) {
  std::string word;
  for (const char c : path.lexically_normal().string()) {
    if (c == '\n') {
      throw Error(Failure::input, "a depfile cannot name a file with a line break in its name");
    }
    word += c == '$' ? "$" : c == ' ' || c == '#' || c == ':' ? "\\" : "";
    word += c;
  }
  return word;
}

std::string take_json(const TakeSummary& take) {
  const BakeResult& r = take.result;
  return fmt::format(
      R"({{"scene": {}, "name": {}, "files": {}, "rendered": {}, "skipped": {}, )"
      R"("peak_particles": {}, "peak_particle_draws": {}, "particle_steps": {}, "seconds": {:.4f}, )"
      R"("stage_seconds": {{"start": {:.4f}, "simulate": {:.4f}, "draw": {:.4f}, "write": {:.4f}}}}})",
      json_string(take.scene.string()), json_string(take.name), json_files(take.files), take.frames,
      take.skipped, r.peak_particles, r.peak_particle_draws, r.particle_steps, take.seconds,
      r.start_seconds, r.simulate_seconds, r.draw_seconds, r.write_seconds);
}

}  // namespace

void ReportOptions::declare(std::vector<Option>& options) {
  options.insert(options.end(),
                 {{"--depfile", "FILE", "Write the inputs for Make or Ninja", &depfile},
                  {"--stats", "", "Show the time spent in each stage", &stats},
                  strict_option(strict),
                  json_option(json),
                  quiet_option(quiet)});
}

std::string describe_files(const std::vector<fs::path>& files) {
  if (files.size() > 3) {
    return printable(fmt::format("{} ... {}", files.front().string(), files.back().string()));
  }
  return printable(join({files.begin(), files.end()}, ", "));
}

std::string json_files(const std::vector<fs::path>& files) {
  std::vector<std::string> names;
  names.reserve(files.size());
  for (const fs::path& file : files) {
    names.push_back(json_string(file.string()));
  }
  return "[" + join(names, ", ") + "]";
}

void Summary::add(TakeSummary take) {
  if (!options_.json && !options_.quiet) {
    print_result(fmt::format("{}: {}{} in {:.2f} s: {}\n", printable(take.name),
                             counted(take.frames, "frame"),
                             take.skipped > 0 ? fmt::format(" ({} skipped)", take.skipped) : "",
                             take.seconds, describe_files(take.files)));
  }
  if (options_.stats) {
    const BakeResult& r = take.result;
    print_message(fmt::format(
        "{}: start {:.3f} s, simulate {:.3f} s, draw {:.3f} s, encode and write {:.3f} s "
        "(overlapping); {} particle-steps, at most {} in {}\n",
        printable(take.name), r.start_seconds, r.simulate_seconds, r.draw_seconds, r.write_seconds,
        r.particle_steps, counted(r.peak_particles, "particle"),
        counted(static_cast<size_t>(r.peak_particle_draws), "draw")));
  }
  takes_.push_back(std::move(take));
}

void Summary::finish(Studio& studio, const std::vector<fs::path>& inputs, bool succeeded) const {
  if (options_.json) {
    std::vector<std::string> scenes;
    scenes.reserve(takes_.size());
    for (const TakeSummary& take : takes_) {
      scenes.push_back(take_json(take));
    }
    print_result(fmt::format("{{\"renderer\": {}, \"scenes\": [{}]}}\n",
                             json_string(studio.started() ? studio.driver().renderer : ""),
                             join(scenes, ", ")));
  }
  if (!options_.depfile || !succeeded || takes_.empty()) {
    return;
  }
  // Ninja wants the first target to be the rule's own, and refuses any that it does not know, so
  // the first file stands for them all. Each input gets an empty rule, so that Make survives its
  // removal.
  std::string rule = depfile_word(takes_.front().files.front()) + ":";
  std::string empty_rules;
  for (const fs::path& input : std::set(inputs.begin(), inputs.end())) {
    if (std::error_code error; fs::exists(input, error)) {
      rule += " " + depfile_word(input);
      empty_rules += depfile_word(input) + ":\n";
    }
  }
  write_file(*options_.depfile, rule + "\n" + empty_rules);
}

}  // namespace pfx
