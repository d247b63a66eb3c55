#include "scene/scene.hpp"

#include <algorithm>

#include "assets/model/model.hpp"
#include "base/text.hpp"

namespace pfx {

int find_joint(const Model& model, const std::string& name) {
  const auto node = std::ranges::find(model.nodes, name, &ModelNode::name);
  return node == model.nodes.end() ? -1 : static_cast<int>(node - model.nodes.begin());
}

std::optional<int> find_clip(const Model& model, const std::string& name) {
  const std::vector<Clip>& clips = model.clips;
  if (const auto clip = std::ranges::find(clips, name, &Clip::name); clip != clips.end()) {
    return static_cast<int>(clip - clips.begin());
  }
  if (const auto number = parse_integer(name);
      number && *number >= 0 && *number < std::ssize(clips)) {
    return static_cast<int>(*number);
  }
  return name == "none" ? std::optional(-1) : std::nullopt;
}

std::optional<int> find_clip(const Object& object) {
  const Model& model = *object.file.model;
  return object.animation ? find_clip(model, *object.animation) : model.clips.empty() ? -1 : 0;
}

}  // namespace pfx
