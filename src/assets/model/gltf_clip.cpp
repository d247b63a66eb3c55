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

/// Null for what does not move a node.
glm::dvec4 NodePlacement::*property_named(const std::string& path) {
  return path == "translation" ? &NodePlacement::translation
         : path == "rotation"  ? &NodePlacement::rotation
         : path == "scale"     ? &NodePlacement::scale
                               : nullptr;
}

/// A channel for each four of the node's `count` weights.
void add_weight_channels(GltfFile& file, int output, const std::string& name, ClipChannel channel,
                         size_t count, Clip& clip) {
  const size_t rows = channel.times.size() * (channel.blend == ClipChannel::Blend::cubic ? 3 : 1);
  const AccessorData values = file.accessor(output, 1, 1, name);
  if (values.count != rows * count) {
    file.fail(fmt::format("{} has {} weights for {} times and {} morph targets", name, values.count,
                          channel.times.size(), count));
  }
  for (; 4 * channel.four < count; ++channel.four) {
    channel.values.assign(rows, glm::dvec4(0));
    for (size_t i = 4 * channel.four; i < std::min(4 * channel.four + 4, count); ++i) {
      for (size_t row = 0; row < rows; ++row) {
        channel.values[row][static_cast<int>(i % 4)] = values.numbers[row * count + i];
      }
    }
    clip.channels.push_back(channel);
  }
}

void read_keys(GltfFile& file, const tinygltf::AnimationSampler& sampler, const std::string& name,
               ClipChannel& channel) {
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

size_t count_morph_targets(const GltfFile& file, const tinygltf::Node& node,
                           const std::string& user) {
  size_t count = 0;
  if (node.mesh != -1) {
    for (const auto& primitive :
         file.item(file.document().meshes, node.mesh, "mesh", user).primitives) {
      count = std::max(count, primitive.targets.size());
    }
  }
  return count;
}

Clip read_gltf_clip(GltfFile& file, size_t index, std::span<const int> places) {
  const tinygltf::Animation& source = file.document().animations[index];
  const std::string name = fmt::format("animation {}", index);
  Clip clip{.name = source.name};
  for (const tinygltf::AnimationChannel& target : source.channels) {
    const auto& sampler = file.item(source.samplers, target.sampler, "sampler", name);
    ClipChannel channel{.property = property_named(target.target_path),
                        .blend = blend_named(file, sampler.interpolation, name),
                        .times = file.accessor(sampler.input, 1, 1, name).numbers};
    if (channel.times.front() < 0 || !std::ranges::is_sorted(channel.times)) {
      file.fail(fmt::format("the times of {} are negative or out of order", name));
    }
    clip.duration = std::max(clip.duration, channel.times.back());  // even if it moves nothing
    if (channel.property == nullptr && target.target_path != "weights") {
      file.ignore("animated materials");
      continue;
    }
    const tinygltf::Node& node = file.item(file.document().nodes, target.target_node, "node", name);
    channel.node = places[target.target_node];
    if (channel.property == nullptr) {
      if (const size_t count = count_morph_targets(file, node, name); count > 0) {
        add_weight_channels(file, sampler.output, name, std::move(channel), count, clip);
      }
      continue;
    }
    if (!node.matrix.empty()) {
      file.fail(
          fmt::format("{} moves node {}, which has a fixed matrix", name, target.target_node));
    }
    read_keys(file, sampler, name, channel);
    clip.channels.push_back(std::move(channel));
  }
  return clip;
}

}  // namespace pfx
