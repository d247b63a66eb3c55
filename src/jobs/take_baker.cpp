#include "jobs/take_baker.hpp"

#include "pipeline/stopwatch.hpp"

namespace pfx {

TakeBaker::TakeBaker(std::span<const SequenceInfo> takes, const SheetOptions& options,
                     SheetBuilder& builder, Studio& studio, Job& job, Diagnostics& warnings)
    : options_{.data = with_tint(options.data_to_draw()), .has_color = options.draws_color()},
      builder_(builder),
      studio_(studio),
      job_(job),
      warnings_(warnings) {
  if (StudioPool::suits(studio, takes)) {
    pool_.emplace(studio);
  }
}

void TakeBaker::add(const Take& take) {
  constexpr size_t kMostWaiting = 16;
  const size_t index = done_.size() + waiting_.size();
  if (pool_ && StudioPool::may_take(take)) {
    waiting_.push_back(pool_->add(
        [this, take, index](Studio& own) { return bake_one(own, take, index, options_); }));
    collect(kMostWaiting);
    return;
  }
  collect(0);
  FrameOptions options = options_;
  options.on_frame = [&](int, const Snapshot&) { job_.listener().drew(take.info.name); };
  note(bake_one(studio_, take, index, options));
}

std::vector<TakeSummary> TakeBaker::finish() {
  collect(0);
  pool_.reset();
  studio_.driver();  // which a summary names, even if only the pool has drawn
  return std::move(done_);
}

TakeSummary TakeBaker::bake_one(Studio& studio, const Take& take, size_t index,
                                const FrameOptions& options) const {
  const Stopwatch watch;
  const BakeResult result = bake_changed(studio, take, *builder_.sink(index), options);
  const size_t drawn = take.info.frames.size() - result.cached_frames;
  return {take.path, take.info.name, {}, drawn, 0, result, watch.seconds()};
}

void TakeBaker::collect(size_t left) {
  for (; waiting_.size() > left; waiting_.pop_front()) {
    TakeSummary take = waiting_.front().get();
    for (size_t i = 0; i < take.frames; ++i) {
      job_.listener().drew(take.name);
    }
    note(std::move(take));
  }
}

void TakeBaker::note(TakeSummary take) {
  take.result.symptoms.report(warnings_);
  job_.listener().planned(-static_cast<ptrdiff_t>(take.result.cached_frames));
  done_.push_back(std::move(take));
}

}  // namespace pfx
