// Decodes the files of a sequence, ahead of their turn.
#pragma once

#include <deque>
#include <future>

#include "gas/store.hpp"
#include "gas/vdb.hpp"
#include "scene/volume.hpp"
#include "sim/volumes/volume_run.hpp"

namespace pfx {

class GasFileReader {
 public:
  /// Throws an input Error if a file is of no use.
  GasFileReader(const VolumeFile& spec, const SimSettings& settings);

  [[nodiscard]] const VdbSurvey& survey() const { return survey_; }

  /// It is quickest if the numbers ascend.
  std::shared_ptr<const GasFrame> read(size_t number);
  void rest();

 private:
  using Frames = std::vector<std::shared_ptr<const GasFrame>>;

  /// Files that one process reads. It gives none if any of them is bad.
  struct Batch {
    size_t first;
    size_t end;
    std::shared_future<Frames> frames;
  };

  [[nodiscard]] uint64_t key_of(const SequenceFile& file) const;
  [[nodiscard]] Frames decode(size_t first, size_t end) const;
  void start_batch(size_t first);

  std::span<const SequenceFile> files_;
  double most_cells_;
  size_t most_batches_;
  VdbSurvey survey_;
  std::shared_ptr<GasStore> store_;  ///< if the files will be asked for again
  std::deque<std::pair<size_t, std::shared_ptr<const GasFrame>>> kept_;
  std::deque<Batch> batches_;
};

}  // namespace pfx
