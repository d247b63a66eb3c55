#include "scene/scene.hpp"

#include <algorithm>

#include "assets/model/model.hpp"
#include "base/text.hpp"

namespace pfx {

int find_joint(const Model& model, const std::string& name) {
  const auto node = std::ranges::find(model.nodes, name, &ModelNode::name);
  return node == model.nodes.end() ? -1 : static_cast<int>(node - model.nodes.begin());
}

std::optional<int> find_clip(const Object& object) {
  const std::vector<Clip>& clips = object.file.model->clips;
  if (!object.animation) {
    return clips.empty() ? -1 : 0;
  }
  if (const auto clip = std::ranges::find(clips, *object.animation, &Clip::name);
      clip != clips.end()) {
    return static_cast<int>(clip - clips.begin());
  }
  if (const auto number = parse_integer(*object.animation);
      number && *number >= 0 && *number < std::ssize(clips)) {
    return static_cast<int>(*number);
  }
  return *object.animation == "none" ? std::optional(-1) : std::nullopt;
}

}  // namespace pfx
