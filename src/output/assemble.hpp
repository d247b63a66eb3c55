// Frames that are already on disk, as the source for any Sink.
#pragma once

#include <map>
#include <optional>

#include "base/progress.hpp"
#include "output/sink.hpp"

namespace pfx {

struct StoredSequence {
  /// `frames` lists all that the effect has, found or not; the caller may narrow it.
  SequenceInfo info;
  fs::path folder;
  /// By plane and frame number.
  std::map<std::pair<PlaneKind, int>, fs::path> files;
};

/// The numbered PNG, TGA, JPEG and EXR frames in and below a folder, as sequences sorted by name.
/// `fps` replaces the recorded rate; frames from other tools have
/// none, and need it. Frames left from earlier renders are dropped, with a warning. An input
/// Error if there is no sequence.
std::vector<StoredSequence> find_sequences(const fs::path& folder, std::optional<double> fps,
                                           Diagnostics& warnings);

/// An input Error that names every selected frame that is missing.
void check_complete(const std::vector<StoredSequence>& sequences);

/// Decodes the selected frames on `jobs` threads and writes them, in order, to a sink made from
/// sequence.info. The caller finishes the sink.
void feed_sequence(const StoredSequence& sequence, Sink& sink, int jobs = 1,
                   const OnProgress& on_progress = ignore_progress);

}  // namespace pfx
