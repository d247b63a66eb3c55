#pragma once

#include "jobs/job.hpp"
#include "output/sheet/builder.hpp"
#include "pipeline/studio_pool.hpp"

namespace pfx {

/// Bakes a sheet's takes, side by side where that pays, and tells the job of each in their order.
class TakeBaker {
 public:
  TakeBaker(std::span<const SequenceInfo> takes, const SheetOptions& options, SheetBuilder& builder,
            Studio& studio, Job& job, Diagnostics& warnings);

  void add(const Take& take);
  std::vector<TakeSummary> finish();

 private:
  TakeSummary bake_one(Studio& studio, const Take& take, size_t index,
                       const FrameOptions& options) const;
  /// Until only so many are left with the pool.
  void collect(size_t left);
  void note(TakeSummary take);

  FrameOptions options_;
  SheetBuilder& builder_;
  Studio& studio_;
  Job& job_;
  Diagnostics& warnings_;
  std::vector<TakeSummary> done_;
  std::deque<std::future<TakeSummary>> waiting_;
  std::optional<StudioPool> pool_;  ///< last, so that its tasks end first
};

}  // namespace pfx
