#include "things/thing.hpp"

#include <glm/geometric.hpp>

namespace pfx {

/// Adds those of one kind.
using ThingLister = void(const World&, std::vector<std::unique_ptr<const Thing>>&);
ThingLister list_emitters, list_volumes, list_overlays;

bool Thing::joins(const Snapshot& one, const Snapshot& other) const {
  const auto everywhere = [](const glm::vec3& /*centre*/, float /*radius*/) { return true; };
  const Color a = tally(one, everywhere).light;
  const Color b = tally(other, everywhere).light;
  return glm::distance(a, b) <= 0.01 * glm::length(a);
}

Things::Things(const World& world) {
  for (ThingLister* list : {list_emitters, list_volumes, list_overlays}) {
    list(world, all_);
  }
}

bool Things::any(bool (Thing::*question)() const) const {
  return std::ranges::any_of(all_, question);
}

void Things::bound(const Snapshot& snapshot, const VisitSphere& visit) const {
  for (const auto& thing : all_) {
    thing->bound(snapshot, visit);
  }
}

std::string Things::symptoms(const Snapshot& snapshot) const {
  std::string bytes;
  for (const auto& thing : all_) {
    bytes += thing->symptom(snapshot);
  }
  return bytes;
}

void SymptomWatch::look(const Things& things, std::string_view symptoms, int frame) {
  for (size_t i = 0; i < symptoms.size(); ++i) {
    if (symptoms[i] != 0) {
      Sighting& sighting = seen_[&things[i].origin];
      sighting.frame = std::min(sighting.frame, frame);
      sighting.symptoms = static_cast<char>(sighting.symptoms | symptoms[i]);
      sighting.warning = things[i].explain(sighting.symptoms, sighting.frame);
    }
  }
}

void SymptomWatch::report(Diagnostics& warnings) const {
  std::map<std::pair<int, std::string>, const Diagnostic*> sorted;
  for (const auto& [origin, sighting] : seen_) {
    sorted[{sighting.frame, sighting.warning.message}] = &sighting.warning;
  }
  for (const auto& [order, warning] : sorted) {
    warnings.add(*warning);
  }
}

}  // namespace pfx
