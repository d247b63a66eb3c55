#include <fmt/core.h>

#include <algorithm>
#include <glm/geometric.hpp>

#include "assets/model/gltf_file.hpp"
#include "base/text.hpp"

namespace pfx {
namespace {

ClipChannel::Blend blend_named(const GltfFile& file, const std::string& word,
                               const std::string& name) {
  if (word == "STEP") {
    return ClipChannel::Blend::step;
  }
  if (word == "CUBICSPLINE") {
    return ClipChannel::Blend::cubic;
  }
  if (word != "LINEAR") {
    file.fail(fmt::format("{} has the unknown interpolation '{}'", name, printable(word)));
  }
  return ClipChannel::Blend::linear;
}

/// Null for what does not move a node: the weights of morph targets, and extensions' properties.
glm::dvec4 NodePlacement::*property_named(const std::string& path) {
  return path == "translation" ? &NodePlacement::translation
         : path == "rotation"  ? &NodePlacement::rotation
         : path == "scale"     ? &NodePlacement::scale
                               : nullptr;
}

void read_keys(GltfFile& file, const tinygltf::AnimationSampler& sampler, const std::string& name,
               ClipChannel& channel) {
  channel.blend = blend_named(file, sampler.interpolation, name);
  channel.times = file.accessor(sampler.input, 1, 1, name).numbers;
  if (channel.times.front() < 0 || !std::ranges::is_sorted(channel.times)) {
    file.fail(fmt::format("the times of {} are negative or out of order", name));
  }
  const bool is_rotation = channel.property == &NodePlacement::rotation;
  const size_t width = is_rotation ? 4 : 3;
  const size_t per_key = channel.blend == ClipChannel::Blend::cubic ? 3 : 1;
  const AccessorData values = file.accessor(sampler.output, width, width, name);
  if (values.count != per_key * channel.times.size()) {
    file.fail(
        fmt::format("{} has {} values for {} times", name, values.count, channel.times.size()));
  }
  channel.values.reserve(values.count);
  for (size_t i = 0; i < values.count; ++i) {
    glm::dvec4 value = values.vector(i);
    const bool is_tangent = i % per_key != per_key / 2;
    if (is_rotation && !is_tangent) {
      if (glm::length(value) == 0) {
        file.fail(fmt::format("{} has a rotation of all zeros", name));
      }
      value /= glm::length(value);
    }
    channel.values.push_back(value);
  }
}

}  // namespace

Clip read_gltf_clip(GltfFile& file, size_t index, std::span<const int> places) {
  const tinygltf::Animation& source = file.document().animations[index];
  const std::string name = fmt::format("animation {}", index);
  Clip clip{.name = source.name};
  for (const tinygltf::AnimationChannel& target : source.channels) {
    ClipChannel channel{.property = property_named(target.target_path)};
    if (channel.property == nullptr) {
      continue;
    }
    if (!file.item(file.document().nodes, target.target_node, "node", name).matrix.empty()) {
      file.fail(
          fmt::format("{} moves node {}, which has a fixed matrix", name, target.target_node));
    }
    channel.node = places[target.target_node];
    read_keys(file, file.item(source.samplers, target.sampler, "sampler", name), name, channel);
    clip.duration = std::max(clip.duration, channel.times.back());
    clip.channels.push_back(std::move(channel));
  }
  return clip;
}

}  // namespace pfx
