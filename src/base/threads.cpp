#include "base/threads.hpp"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <future>
#include <map>

#include "base/os/per_thread.hpp"
#include "base/os/system.hpp"

namespace pfx {

int available_cores() {
  const int cores = tbb::info::default_concurrency();
  return std::clamp(os::core_quota().value_or(cores), 1, cores);
}

void parallel_for(size_t count, int jobs, const std::function<void(size_t)>& task) {
  if (count <= 1 || jobs <= 1) {
    for (size_t i = 0; i < count; ++i) {
      task(i);
    }
    return;
  }
#ifdef PFX_PLAIN_THREADS
  std::vector<std::future<void>> shares;
  for (int job = 0; job < jobs; ++job) {
    shares.push_back(std::async(std::launch::async, [&, job] {
      for (size_t i = job; i < count; i += jobs) {
        task(i);
      }
    }));
  }
  std::ranges::for_each(shares, &std::future<void>::get);
#else
  // Or oneTBB's workers would end along with the last thread that used them, which on Windows can
  // deadlock: MinGW's thread library and the system's loader each hold a lock that the other needs.
  [[maybe_unused]] static const auto* const keeps_workers =
      new tbb::task_scheduler_handle(tbb::attach());
  // oneTBB prints a warning if it is asked for more threads than there are cores.
  // An arena is kept, since a solver's loops take less time than its threads need to join a new
  // one.
  auto& arenas = os::per_thread<std::map<int, tbb::task_arena>>();
  jobs = std::min(jobs, tbb::info::default_concurrency());
  arenas.try_emplace(jobs, jobs).first->second.execute([&] {
    tbb::parallel_for(size_t{0}, count, task, tbb::simple_partitioner());
  });
#endif
}

}  // namespace pfx
