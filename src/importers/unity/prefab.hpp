// A prefab's objects, with those of the prefabs nested in it and their changes.
#pragma once

#include "importers/unity/project.hpp"

namespace pfx::importers::unity {

/// Unity's numbers for its classes.
enum Class : int {
  kGameObject = 1,
  kTransform = 4,
  kMeshRenderer = 23,
  kAnimator = 95,
  kTrailRenderer = 96,
  kLight = 108,
  kAnimation = 111,
  kScript = 114,
  kLineRenderer = 120,
  kSkinnedMeshRenderer = 137,
  kParticleSystem = 198,
  kParticleRenderer = 199,
  kSpriteRenderer = 212,
  kRectTransform = 224,
  kPrefabInstance = 1001,
};

/// A game object or a component. Of one that is only warned of, the body has just its owner.
struct Part {
  int type = 0;
  int64_t id = 0;
  Node body;

  [[nodiscard]] bool is_transform() const { return type == kTransform || type == kRectTransform; }
  [[nodiscard]] int64_t owner() const { return Reference(body.find("m_GameObject")).id; }
};

/// References between the parts are by their ids. `root` is the file's first line.
std::vector<Part> unfold_prefab(const Value& root, Project& project);

}  // namespace pfx::importers::unity
