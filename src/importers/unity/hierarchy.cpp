#include "importers/unity/hierarchy.hpp"

#include <fmt/core.h>

#include <glm/geometric.hpp>

#include "importers/unity/values.hpp"

namespace pfx::importers::unity {
namespace {

constexpr size_t kDeepestHierarchy = 128;

Vec3 scale_of(const Thing& thing) {
  return read_vector(thing.transform["m_LocalScale"], Vec3(1));
}

glm::dmat3 rotation_of(const Thing& thing) {
  const Value q = thing.transform["m_LocalRotation"];
  return quaternion_rotation({-mirrored(read_vector(q)), q["w"].number(1)});
}

}  // namespace

std::vector<const Thing*> Thing::line() const {
  std::vector<const Thing*> all;
  for (const Thing* thing = this; thing != nullptr; thing = thing->parent) {
    if (all.size() == kDeepestHierarchy) {
      throw Error(Failure::input,
                  fmt::format("'{}' is its own parent, or lies deeper than the limit of {}", name(),
                              kDeepestHierarchy),
                  transform.where());
    }
    all.push_back(thing);
  }
  return all;
}

glm::dmat4 Thing::to_world() const {
  glm::dmat4 matrix(1);
  for (const Thing* thing : line()) {
    const Vec3 position = thing->parent != nullptr
                              ? mirrored(read_vector(thing->transform["m_LocalPosition"]))
                              : Vec3(0);
    matrix = compose_matrix(position, rotation_of(*thing), scale_of(*thing)) * matrix;
  }
  return matrix;
}

Placing Thing::placing() const {
  enum Mode { kWholeHierarchy, kOwn, kShapeOnly };
  const glm::dmat4 matrix = to_world();
  glm::dmat3 rotation(1);
  for (const Thing* above : line()) {
    rotation = rotation_of(*above) * rotation;
  }
  Vec3 scale = scale_of(*this);
  const int mode = system["scalingMode"].whole(kShapeOnly);  // as it was before 5.3
  for (int axis = 0; axis < 3 && mode != kOwn; ++axis) {
    scale[axis] = glm::dot(Vec3(matrix[axis]), rotation[axis]);
  }
  const double even = mode == kShapeOnly
                          ? 1
                          : decompose(compose_matrix(Vec3(0), glm::dmat3(1), scale), false).scale;
  return {matrix[3], rotation, even,
          even > 0 ? glm::round(scale / even * 4096.0) / 4096.0 : Vec3(1)};
}

bool Thing::is_active() const {
  return std::ranges::all_of(line(), [](const Thing* thing) {
    return thing->parent == nullptr || thing->object["m_IsActive"].flag(true);
  });
}

Hierarchy::Hierarchy(const Value& root, Project& project)
    : root_(root), parts_(unfold_prefab(root, project)) {
  const Value none = root["none"];
  for (const Part& part : parts_) {
    Thing& thing = things_
                       .try_emplace(part.type == kGameObject ? part.id : part.owner(),
                                    Thing{none, none, none, none})
                       .first->second;
    by_part_[part.id] = &thing;
    Value* slot = part.type == kGameObject         ? &thing.object
                  : part.is_transform()            ? &thing.transform
                  : part.type == kParticleSystem   ? &thing.system
                  : part.type == kParticleRenderer ? &thing.renderer
                                                   : nullptr;
    if (slot != nullptr) {
      *slot = root.view(part.body);
    } else {
      thing.others.push_back(&part);
    }
  }
  for (auto& [id, thing] : things_) {
    thing.parent = find(thing.transform["m_Father"]);
    if (thing.system && (!thing.system["InitialModule"] || !thing.transform)) {
      thing.system.fail(
          "is cut short: this ParticleSystem lacks its transform or its InitialModule");
    }
  }
}

std::vector<const Thing*> Hierarchy::systems() const {
  const auto is_removed = [](const Thing* thing) { return thing->object["removed"].flag(); };
  std::vector<const Thing*> found;
  for (const Part& part : parts_) {
    const Thing* thing = by_part_.at(part.id);
    if (thing->system.node() == &part.body && std::ranges::none_of(thing->line(), is_removed)) {
      found.push_back(thing);
    }
  }
  return found;
}

const Thing* Hierarchy::find(const Value& reference) const {
  const Reference wanted(reference);
  const auto found = by_part_.find(wanted.id);
  return wanted.id != 0 && wanted.guid.empty() && found != by_part_.end() ? found->second : nullptr;
}

void Hierarchy::warn_of_the_rest(const std::vector<const Thing*>& played) const {
  std::set<const Thing*> carriers;
  for (const Thing* thing : played) {
    std::ranges::copy(thing->line(), std::inserter(carriers, carriers.end()));
  }
  std::set<std::pair<const Thing*, bool>> said;
  std::vector<std::string> drawn;
  Value first;
  for (const Part& part : parts_) {
    const Thing* thing = by_part_.at(part.id);
    const bool is_script = part.type == kScript;
    if (is_script || part.type == kAnimator || part.type == kAnimation) {
      if (carriers.contains(thing) && said.emplace(thing, is_script).second) {
        lose(root_.view(part.body), thing->name(),
             is_script ? "its script is not run" : "its animation is not played");
      }
    } else if (part.type != kLight && std::ranges::count(thing->others, &part) > 0) {
      first = drawn.empty() ? root_.view(part.body) : first;
      drawn.push_back(thing->name());
    }
  }
  warn_of_other_drawing(first, drawn);
}

}  // namespace pfx::importers::unity
