#include "scene/fields/track_syntax.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "scene/expression.hpp"
#include "scene/fields/composite_codecs.hpp"
#include "scene/track.hpp"

namespace pfx {
namespace {

double even_place(size_t index, size_t count) {
  return count == 1 ? 0 : static_cast<double>(index) / static_cast<double>(count - 1);
}

bool read_key_map(const Node& map, Along along, TrackSyntax& track, const Reading& in) {
  const char* what = along == Along::time   ? "times in seconds"
                     : along == Along::unit ? "numbers from 0 to 1"
                     : along == Along::age  ? "ages in seconds"
                                            : "speeds";
  const double least = along == Along::time ? -Bounds::kLargest : 0;
  const double most = along == Along::unit ? 1 : Bounds::kLargest;
  bool valid = true;
  for (const Node::Entry& entry : map.entries) {
    const auto time = number_in(entry.key);
    if (time && *time >= least && *time <= most) {
      track.keys.push_back({*time, entry.value});
    } else {
      valid = in.fail(entry.where, fmt::format("must have {} as keys, not '{}'{}", what, entry.key,
                                               did_you_mean(entry.key, {"keys"})));
    }
  }
  std::stable_sort(track.keys.begin(), track.keys.end(),
                   [](const Key<Node>& a, const Key<Node>& b) { return a.time < b.time; });
  for (size_t i = 1; i < track.keys.size(); ++i) {
    if (track.keys[i].time - track.keys[i - 1].time <= kInstant) {
      valid =
          in.fail(track.keys[i].value.where, fmt::format("has two keys at {}", track.keys[i].time));
    }
  }
  return valid;
}

bool read_track_keys(const Node& keys, Along along, TrackSyntax& track, const Reading& in) {
  if (keys.is_list() && along == Along::unit) {
    for (size_t i = 0; i < keys.items.size(); ++i) {
      track.keys.push_back({even_place(i, keys.items.size()), keys.items[i]});
    }
  } else if (!keys.is_map()) {
    return in.expected(keys, along == Along::speed ? "a map from speeds to values"
                             : along == Along::age ? "a map from ages in seconds to values"
                                                   : "a map of keys, such as {0: A, 1: B}");
  } else if (!read_key_map(keys, along, track, in)) {
    return false;
  }
  return (!track.keys.empty() && track.keys.size() <= kMaxListItems) ||
         in.fail(keys.where, fmt::format("must have from 1 to {} keys", kMaxListItems));
}

Node write_keys(std::vector<Key<Node>> keys, Along along) {
  bool even = along == Along::unit;
  for (size_t i = 0; i < keys.size(); ++i) {
    even = even && keys[i].time == even_place(i, keys.size());
  }
  Node node = even ? Node::list() : Node::map();
  for (Key<Node>& key : keys) {
    if (even) {
      node.items.push_back(std::move(key.value));
    } else {
      node.add(Node::number(key.time).text, std::move(key.value));
    }
  }
  return node;
}

}  // namespace

std::optional<TrackSyntax> read_track(const Node& node, Along along, const Reading& in) {
  TrackSyntax track;
  bool valid = true;
  if (const Node* keys = node.find("keys")) {
    valid = along == Along::time
                ? in.only_keys(node, {"keys", "interpolation"})
                : in.only_keys(node, {"keys", "interpolation", "per_key", "clamp"});
    valid &= read_track_keys(*keys, along, track, in);
    if (const Node* interpolation = node.find("interpolation")) {
      valid &= Word<Interpolation>::read(*interpolation, track.interpolation, in);
    }
    if (const Node* per_key = node.find("per_key")) {
      valid &= Boolean::read(*per_key, track.per_key, in);
    }
    if (const Node* clamp = node.find("clamp")) {
      valid &= Boolean::read(*clamp, track.clamp, in);
    }
  } else if (along != Along::time && (node.is_list() || node.is_map())) {
    valid = read_track_keys(node, along, track, in);
  } else if (!node.entries.empty() && number_in(node.entries.front().key)) {
    valid = in.fail(node.where, "needs its keyframes written as {keys: {0: A, 1: B}}");
  } else {
    track.keys.push_back({0, node});
  }
  return valid ? std::optional(std::move(track)) : std::nullopt;
}

Node write_track(TrackSyntax track, Along along) {
  if (track.keys.size() == 1 && !track.clamp &&
      (along == Along::time || track.keys[0].value.is_scalar())) {
    return std::move(track.keys[0].value);
  }
  Node full = Node::map({{"keys", write_keys(std::move(track.keys), along)}});
  if (track.interpolation != Interpolation::linear) {
    full.add("interpolation", Word<Interpolation>::write(track.interpolation));
  }
  if (track.per_key) {
    full.add("per_key", Node::boolean(true));
  }
  if (track.clamp) {
    full.add("clamp", Node::boolean(true));
  }
  return along != Along::time && full.entries.size() == 1 ? full.entries[0].value : full;
}

Schema track_schema(const Schema& value, Along along) {
  Schema keys{{"type", "object"},
              {"minProperties", 1},
              {"additionalProperties", false},
              {"patternProperties", {{"^[-+.0-9eE]+$", value}}}};
  if (along == Along::unit) {
    keys = any_of_schema({keys, array_schema(value, 1)});
  }
  Schema full{{"keys", keys}, {"interpolation", words_schema(words_of<Interpolation>())}};
  if (along == Along::time) {
    return any_of_schema({value, object_schema(full, {"keys"})});
  }
  full["per_key"] = full["clamp"] = type_schema("boolean");
  const Schema bare{{"allOf", {value, {{"type", {"number", "string"}}}}}};
  return any_of_schema({bare, keys, object_schema(full, {"keys"})});
}

const char* along_name(Along along) {
  return along == Along::time   ? "time"
         : along == Along::unit ? "unit"
         : along == Along::age  ? "age"
                                : "speed";
}

std::string describe_track(const std::string& value, Along along) {
  return along == Along::time   ? value + ", keyframes"
         : along == Along::unit ? "curve of " + value
         : along == Along::age  ? "curve by age of " + value
                                : "curve by speed of " + value;
}

}  // namespace pfx
