// Small takes side by side. Within one, threads spend longer waking each other than they save.
#pragma once

#include <future>
#include <thread>

#include "base/threads.hpp"
#include "pipeline/take.hpp"
#include "render/studio.hpp"

namespace pfx {

/// Threads that each have a studio of their own, with one job.
class StudioPool {
 public:
  /// Whether these takes are small and many enough.
  static bool suits(const Studio& studio, std::span<const SequenceInfo> takes);
  /// Whether a take is also light enough to be in memory beside others.
  static bool may_take(const Take& take);

  explicit StudioPool(const Studio& model);
  /// Waits for the tasks that it was given.
  ~StudioPool() { tasks_.close(); }

  /// Waits while all are busy.
  template <class Work>
  auto add(Work work) {
    std::packaged_task<std::invoke_result_t<Work, Studio&>(Studio&)> task(std::move(work));
    auto result = task.get_future();
    tasks_.push(Task(std::move(task)));
    return result;
  }

 private:
  using Task = std::packaged_task<void(Studio&)>;

  void serve(DeviceChoice device);

  BoundedQueue<Task> tasks_{4};
  std::vector<std::jthread> threads_;
};

}  // namespace pfx
