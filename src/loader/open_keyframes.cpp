#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "assets/assets.hpp"
#include "base/text.hpp"
#include "loader/steps.hpp"
#include "scene/color_names.hpp"
#include "scene/expression.hpp"
#include "scene/fields/records.hpp"

namespace pfx {
namespace {

/// A written value as plain numbers, so that 1 and 1.0, or red and "#f00", are alike.
void flatten(const Node& node, std::vector<double>& numbers) {
  if (const auto number = number_in(node.text)) {
    numbers.push_back(*number);
  } else if (const auto color = node.is_scalar() ? parse_color(node.text) : std::nullopt) {
    numbers.insert(numbers.end(), {color->r, color->g, color->b, color->a});
  }
  for (const Node& item : node.items) {
    flatten(item, numbers);
  }
  for (const Node::Entry& entry : node.entries) {
    flatten(entry.value, numbers);
  }
}

/// The value at a time, taken as linear between keys.
std::vector<double> value_at(const TrackSyntax& track, double time) {
  const auto after = std::find_if(track.keys.begin(), track.keys.end() - 1,
                                  [&](const Key<Node>& key) { return key.time >= time; });
  const auto before = after == track.keys.begin() ? after : after - 1;
  const double share =
      before == after ? 1 : std::min((time - before->time) / (after->time - before->time), 1.0);
  std::vector<double> a;
  std::vector<double> b;
  flatten(before->value, a);
  flatten(after->value, b);
  a.resize(std::max(a.size(), b.size()));
  b.resize(a.size());
  for (size_t i = 0; i < a.size(); ++i) {
    a[i] += (b[i] - a[i]) * share;
  }
  return a;
}

bool closes(const TrackSyntax& track, double period, bool is_angle) {
  const auto same = [&](double a, double b) {
    const double gap = is_angle ? std::remainder(a - b, 360) : a - b;
    return std::abs(gap) <= 1e-4 * std::max({std::abs(a), std::abs(b), 1.0});
  };
  std::vector<double> start = value_at(track, 0);
  std::vector<double> end = value_at(track, period);
  start.resize(std::max(start.size(), end.size()));
  end.resize(start.size());
  return track.interpolation == Interpolation::step ||
         std::equal(start.begin(), start.end(), end.begin(), same);
}

/// An emitter's other keyframes are read at a birth, and start again with its `repeat`.
bool acts_on_the_living(const std::string& field) {
  return field == "position" || field == "orientation" || field == "scale" || field == "gravity" ||
         field == "forces" || field == "tint";
}

void check_block(const Node& block, const Record& record, double period, Diagnostics& out) {
  for (const Node& item : block.items) {
    check_block(item, record, period, out);
  }
  for (const Node::Entry& entry : block.entries) {
    const Field* field = record.find(entry.key);
    if (field == nullptr || (block.find("repeat") != nullptr && !acts_on_the_living(entry.key))) {
      continue;
    }
    if (const Record* inner = field->type().record()) {
      check_block(entry.value, *inner, period, out);
    } else if (field->type().has_keyframes) {
      Diagnostics reported_already;
      Assets unused;
      const auto track = read_track(entry.value, Along::time, {reported_already, unused, field});
      const bool is_angle = field->facts().unit == "degrees" || field->type().is_angle;
      if (track && !closes(*track, period, is_angle)) {
        const Node* name = block.find("name");
        out.warning(entry.where,
                    fmt::format("the keyframes of '{}' in {}{} do not close, so the loop will "
                                "jump; give them the same value at 0 and at {:.6g}",
                                entry.key, record.name,
                                name != nullptr ? " '" + name->text + "'" : "", period));
      }
    }
  }
}

}  // namespace

void warn_of_open_keyframes(const Node& document, double period, Diagnostics& diagnostics) {
  check_block(document, record_of<Scene>(), period, diagnostics);
}

}  // namespace pfx
