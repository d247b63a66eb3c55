#include "base/threads.hpp"

#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <fstream>
#include <future>
#include <map>

namespace pfx {

int available_cores() {
  long cores = tbb::info::default_concurrency();
  // "QUOTA PERIOD" in a container with a CPU limit; "max PERIOD" does not parse, and means none.
  long quota = 0;
  long period = 0;
  if (std::ifstream("/sys/fs/cgroup/cpu.max") >> quota >> period && period > 0) {
    cores = std::min(cores, (quota + period - 1) / period);
  }
  return static_cast<int>(std::max(cores, 1L));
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
  // oneTBB prints a warning if it is asked for more threads than there are cores.
  // An arena is kept, since a solver's loops take less time than its threads need to join a new
  // one.
  thread_local std::map<int, tbb::task_arena> arenas;
  jobs = std::min(jobs, tbb::info::default_concurrency());
  arenas.try_emplace(jobs, jobs).first->second.execute([&] {
    tbb::parallel_for(size_t{0}, count, task, tbb::simple_partitioner());
  });
#endif
}

}  // namespace pfx
