#include "scene/scene.hpp"

#include <glm/common.hpp>
#include <glm/gtc/type_precision.hpp>

#include <algorithm>
#include <cmath>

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

double Scene::first_frame_of(size_t section) const {
  return std::round(fps * (section < sections.size()
                               ? std::max(sections[section].start - first_time(), 0.0)
                               : duration.value));
}

std::vector<Rgba8> Palette::order() const {
  std::vector<Rgba8> all;
  for (const Color& entry : entries) {
    const glm::u8vec4 bytes(glm::round(entry * 255.0));
    const bool is_hole = !file.empty() && bytes.a == 0;
    all.push_back({bytes.r, bytes.g, bytes.b, is_hole ? uint8_t{0} : uint8_t{255}});
  }
  return all;
}

std::vector<Rgba8> Palette::colors() const {
  std::vector<Rgba8> all = order();
  std::erase_if(all, [](const Rgba8& entry) { return entry.a == 0; });
  return all;
}

}  // namespace pfx
