// How keyframes and curves are written, whatever their values.
#pragma once

#include "scene/fields/record.hpp"

namespace pfx {

constexpr size_t kMaxListItems = 4096;

/// What a track's keys are.
enum class Along { time, unit, speed, age };

struct TrackSyntax {
  std::vector<Key<Node>> keys;
  Interpolation interpolation = Interpolation::linear;
  bool per_key = false;
  bool clamp = false;
};

std::optional<TrackSyntax> read_track(const Node& node, Along along, const Reading& in);
Node write_track(TrackSyntax track, Along along);
Schema track_schema(const Schema& value, Along along);
/// As its enumerator is spelt.
const char* along_name(Along along);
std::string describe_track(const std::string& value, Along along);

}  // namespace pfx
