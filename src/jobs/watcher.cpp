#include "jobs/watcher.hpp"

#include <thread>

#include "jobs/find_scenes.hpp"
#include "pipeline/stopwatch.hpp"

namespace pfx {
namespace {

constexpr double kPollSeconds = 0.025;

}  // namespace

Watcher::Watcher(std::vector<std::string> arguments, ImportOptions import)
    : arguments_(std::move(arguments)),
      import_(std::move(import)),
      seen_(look()),
      seen_at_(os::file_clock_now()) {}

Watcher::Stamps Watcher::look() const {
  Stamps stamps;
  for (const std::string& argument : arguments_) {
    try {
      for (const SceneFile& file : possible_scenes(argument, import_)) {
        stamps[file.path] = os::stamp_of(file.path);
      }
    } catch (const Error&) {
      continue;  // the run has said why the folder cannot be read
    }
  }
  for (const fs::path& input : inputs_) {
    stamps[input] = os::stamp_of(input);
  }
  return stamps;
}

void Watcher::follow(const std::vector<fs::path>& inputs) {
  inputs_ = inputs;
  Stamps stamps = look();
  for (auto& [path, stamp] : stamps) {
    if (const auto known = seen_.find(path); known != seen_.end()) {
      stamp = known->second;
    } else if (stamp[0] >= seen_at_) {
      stamp = {};  // perhaps saved after it was read
    }
  }
  seen_ = std::move(stamps);
}

void Watcher::wait(const Cancellation& cancellation) {
  for (bool saved = false;;) {
    cancellation.check();
    const Stopwatch watch;
    seen_at_ = os::file_clock_now();
    Stamps now = look();
    if (saved && now == seen_) {
      return;
    }
    saved = saved || now != seen_;
    seen_ = std::move(now);
    // However large a folder is, looking at it takes at most a tenth of the time.
    std::this_thread::sleep_for(
        std::chrono::duration<double>(std::max(kPollSeconds, 10 * watch.seconds())));
  }
}

}  // namespace pfx
