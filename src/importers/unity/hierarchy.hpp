// A prefab's game objects, with their components and their parents.
#pragma once

#include "importers/engines/placing.hpp"
#include "importers/unity/prefab.hpp"

namespace pfx::importers::unity {

/// A game object. What it lacks is an absent value.
struct Thing {
  Value object;
  Value transform;
  Value system;
  Value renderer;
  std::vector<const Part*> others;
  const Thing* parent = nullptr;

  [[nodiscard]] std::string name() const { return object["m_Name"].text(); }
  /// Itself, and those above it. Throws an input Error for a cycle.
  [[nodiscard]] std::vector<const Thing*> line() const;
  /// Where the root stands is up to the game, and is left out.
  [[nodiscard]] glm::dmat4 to_world() const;
  /// Of its system, by that one's scaling mode.
  [[nodiscard]] Placing placing() const;
  /// The root counts as active, since a script may well turn it on.
  [[nodiscard]] bool is_active() const;
};

class Hierarchy {
 public:
  Hierarchy(const Value& root, Project& project);

  /// Those that have a ParticleSystem, in the file's order.
  [[nodiscard]] std::vector<const Thing*> systems() const;
  /// The game object that a reference names, or whose component it names; or null.
  [[nodiscard]] const Thing* find(const Value& reference) const;
  /// Of scripts and animations that may act on these systems, and of what else is drawn.
  void warn_of_the_rest(const std::vector<const Thing*>& played) const;

 private:
  Value root_;
  std::vector<Part> parts_;
  std::map<int64_t, Thing> things_;
  std::map<int64_t, const Thing*> by_part_;
};

}  // namespace pfx::importers::unity
