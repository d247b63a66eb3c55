#include "jobs/watcher.hpp"

#include <sys/stat.h>

#include <ctime>
#include <thread>

#include "jobs/find_scenes.hpp"
#include "pipeline/stopwatch.hpp"

namespace pfx {
namespace {

constexpr double kPollSeconds = 0.025;

int64_t nanoseconds(const timespec& time) {
  return int64_t{time.tv_sec} * 1'000'000'000 + time.tv_nsec;
}

/// The clock that the kernel stamps files with.
int64_t file_clock_now() {
  timespec now{};
  clock_gettime(CLOCK_REALTIME_COARSE, &now);
  return nanoseconds(now);
}

}  // namespace

Watcher::Watcher(std::vector<std::string> arguments, ImportOptions import)
    : arguments_(std::move(arguments)),
      import_(std::move(import)),
      seen_(look()),
      seen_at_(file_clock_now()) {}

Watcher::Stamps Watcher::look() const {
  Stamps stamps;
  const auto stamp = [&](const fs::path& path) {
    struct stat status {};
    stamps[path] = stat(path.c_str(), &status) != 0
                       ? Stamp{}
                       : Stamp{nanoseconds(status.st_ctim), static_cast<int64_t>(status.st_ino),
                               status.st_size};
  };
  for (const std::string& argument : arguments_) {
    try {
      for (const SceneFile& file : possible_scenes(argument, import_)) {
        stamp(file.path);
      }
    } catch (const Error&) {
      continue;  // the run has said why the folder cannot be read
    }
  }
  for (const fs::path& input : inputs_) {
    stamp(input);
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
    seen_at_ = file_clock_now();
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
