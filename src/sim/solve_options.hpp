#pragma once

#include <glm/vec2.hpp>
#include <map>
#include <memory>
#include <optional>

#include "gas/vdb.hpp"

namespace pfx {

class GasStore;
using SequenceSurveys = std::map<uint64_t, VdbSurvey>;

struct SolveOptions {
  /// Where solved frames may be; by default a temporary folder.
  std::shared_ptr<GasStore> store;
  /// The same gas will be asked for again, so each frame is worth storing.
  bool keeps_frames = false;
  std::optional<int> max_resolution;
  /// Solves so coarsely that it takes a moment, for a first look or an estimate.
  bool is_draft = false;
  /// Gas with no box is dropped far outside what the camera sees, from so many directions, and in a
  /// frame of these half sides, in half-heights of the scene's picture. With 0 directions none is.
  int directions = 0;
  glm::vec2 half_frame{1};
  /// What is known of each sequence of files, so that all the takes of a scene look at it once.
  std::shared_ptr<SequenceSurveys> surveys = std::make_shared<SequenceSurveys>();
};

}  // namespace pfx
