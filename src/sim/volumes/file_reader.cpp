#include "sim/volumes/file_reader.hpp"

#include <fmt/core.h>

#include "base/hash.hpp"

namespace pfx {
namespace {

/// Those before and after a frame, and its own, which a shutter needs in turn.
constexpr size_t kFilesKept = 3;
constexpr int kMostBatches = 4;
constexpr size_t kLongestBatch = 10;
/// Of a batch, when it is decoded, if its files are like the last.
constexpr size_t kBatchCells = 8'000'000;

/// If a file was replaced meanwhile, that is the cause of whatever else went wrong.
template <class Read>
auto read_unchanged(std::span<const SequenceFile> files, Read read) {
  try {
    auto result = read();
    std::ranges::for_each(files, check_unchanged);
    return result;
  } catch (const Error&) {
    std::ranges::for_each(files, check_unchanged);
    throw;
  }
}

VdbSurvey survey_of(const VolumeFile& spec, SequenceSurveys& known) {
  const VdbChoices choices{spec.up ? std::optional(spec.up == UpAxis::z) : std::nullopt,
                           spec.smoke.value_or(""), spec.heat.value_or(""),
                           spec.velocity.value_or("")};
  uint64_t key = hash_bytes(
      choices.smoke, hash_bytes(choices.heat, spec.up ? 1 + static_cast<uint64_t>(*spec.up) : 0));
  key = hash_bytes(choices.velocity, key);
  std::vector<VdbFile> files;
  for (const SequenceFile& file : spec.path.files) {
    key = hash_bytes(to_hex(file.hash), key);
    files.push_back({file.path, file.domain});
  }
  if (!known.contains(key)) {
    known[key] = read_unchanged(spec.path.files, [&] { return survey_vdb(files, choices); });
  }
  VdbSurvey survey = known.at(key);
  survey.facts.velocity_scale = spec.velocity_scale;
  return survey;
}

std::shared_ptr<GasStore> store_for(const SolveOptions& options) {
  if (options.store && (options.keeps_frames || options.store->lasts())) {
    return options.store;
  }
  return options.keeps_frames ? std::make_shared<GasStore>() : nullptr;
}

}  // namespace

GasFileReader::GasFileReader(const VolumeFile& spec, const SimSettings& settings)
    : files_(spec.path.files),
      most_cells_(settings.limits.cells),
      most_batches_(std::clamp(settings.jobs, 2, kMostBatches)),
      survey_(survey_of(spec, *settings.solving.surveys)),
      store_(store_for(settings.solving)) {}

uint64_t GasFileReader::key_of(const SequenceFile& file) const {
  return hash_bytes(encode_survey(survey_), hash_bytes(fmt::format("{}", most_cells_), file.hash));
}

GasFileReader::Frames GasFileReader::decode(size_t first, size_t end) const {
  const std::span files = files_.subspan(first, end - first);
  std::vector<VdbFile> paths;
  for (const SequenceFile& file : files) {
    paths.push_back({file.path, file.domain});
  }
  Frames frames;
  for (GasFrame& frame :
       read_unchanged(files, [&] { return read_vdb(paths, survey_, most_cells_); })) {
    if (store_) {
      store_->add(key_of(files[frames.size()]), frame);
    }
    frames.push_back(std::make_shared<GasFrame>(std::move(frame)));
  }
  return frames;
}

void GasFileReader::start_batch(size_t first) {
  const size_t cells = kept_.front().second->matter.values.size() + 1;
  const size_t end =
      std::min(first + std::clamp<size_t>(kBatchCells / cells, 1, kLongestBatch), files_.size());
  batches_.push_back({first, end, std::async(std::launch::async, [this, first, end] {
                        try {
                          return decode(first, end);
                        } catch (const Error&) {
                          return Frames();  // each is read again in its turn, to say which
                        }
                      })});
}

std::shared_ptr<const GasFrame> GasFileReader::read(size_t number) {
  for (const auto& [known, frame] : kept_) {
    if (known == number) {
      return frame;
    }
  }
  std::erase_if(batches_, [&](const Batch& batch) { return batch.end <= number; });
  std::shared_ptr<const GasFrame> frame;
  if (!batches_.empty() && batches_.front().first <= number) {
    const Frames& frames = batches_.front().frames.get();
    frame = frames.empty() ? nullptr : frames.at(number - batches_.front().first);
  }
  const std::shared_ptr<const GasFrame> stored =
      !frame && store_ ? store_->find(key_of(files_[number])) : nullptr;
  frame = frame ? frame : stored ? stored : decode(number, number + 1).at(0);
  const bool goes_on = !stored && !kept_.empty() && number == kept_.front().first + 1;
  kept_.emplace_front(number, frame);
  kept_.resize(std::min(kept_.size(), kFilesKept));
  while (goes_on && batches_.size() < most_batches_) {
    const size_t first = batches_.empty() ? number + 1 : batches_.back().end;
    if (first == files_.size()) {
      break;
    }
    start_batch(first);
  }
  return frame;
}

void GasFileReader::rest() {
  kept_.clear();
  batches_.clear();
}

}  // namespace pfx
