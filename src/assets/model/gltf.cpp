#include "assets/model/gltf.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>

#include "assets/model/bake.hpp"
#include "assets/model/gltf_file.hpp"

namespace pfx {
namespace {

/// The largest factor by which each node, by itself, stretches an axis in any clip.
std::vector<double> node_magnifications(const Model& model) {
  std::vector<double> factors;
  for (const ModelNode& node : model.nodes) {
    const glm::dmat4 local = local_transform(node, node.placement);
    factors.push_back(
        std::max({glm::length(local[0]), glm::length(local[1]), glm::length(local[2])}));
  }
  for (const Clip& clip : model.clips) {
    for (const ClipChannel& channel : clip.channels) {
      if (channel.property != &NodePlacement::scale) {
        continue;
      }
      for (size_t i = 0; i < channel.values.size(); ++i) {
        // A tangent is a rate, and acts for a small part of the time between two keys.
        const bool is_tangent = channel.blend == ClipChannel::Blend::cubic && i % 3 != 1;
        const glm::dvec4 size = glm::abs(channel.values[i]) * (is_tangent ? clip.duration / 8 : 1);
        factors[channel.node] = std::max({factors[channel.node], size.x, size.y, size.z});
      }
    }
  }
  return factors;
}

class ModelReader {
 public:
  explicit ModelReader(GltfFile& file) : file_(file), document_(file.document()) {}

  Model read() {
    order_nodes();
    for (size_t i = 0; i < document_.skins.size(); ++i) {
      read_skin(i);
    }
    attach_meshes();
    for (size_t i = 0; i < document_.animations.size(); ++i) {
      model_.clips.push_back(read_gltf_clip(file_, i, places_));
    }
    check_magnification();
    model_.rest = std::make_shared<Meshes>(bake_meshes(model_, rest_placements(model_)));
    if (model_.rest->empty()) {
      file_.fail("the model has no triangles");
    }
    model_.ignored = file_.ignored();
    return std::move(model_);
  }

 private:
  /// Lists the nodes breadth first, so that parents come before their children.
  void order_nodes() {
    const auto count = static_cast<int>(document_.nodes.size());
    std::vector<int> parents(count, -1);
    for (int node = 0; node < count; ++node) {
      for (const int child : document_.nodes[node].children) {
        file_.check_index(count, child, "node", fmt::format("node {}", node));
        if (parents[child] != -1) {
          file_.fail(fmt::format("node {} has more than one parent", child));
        }
        parents[child] = node;
      }
    }
    for (int node = 0; node < count; ++node) {
      if (parents[node] == -1) {
        sources_.push_back(node);
      }
    }
    places_.assign(count, -1);
    for (size_t place = 0; place < sources_.size(); ++place) {
      const int node = sources_[place];
      places_[node] = static_cast<int>(place);
      model_.nodes.push_back(read_node(node));
      model_.nodes.back().parent = parents[node] == -1 ? -1 : places_[parents[node]];
      const std::vector<int>& children = document_.nodes[node].children;
      sources_.insert(sources_.end(), children.begin(), children.end());
    }
    if (const auto lost = std::ranges::find(places_, -1); lost != places_.end()) {
      file_.fail(fmt::format("the parents of node {} form a cycle", lost - places_.begin()));
    }
  }

  [[nodiscard]] ModelNode read_node(int index) const {
    const tinygltf::Node& source = document_.nodes[index];
    const std::string name = fmt::format("node {}", index);
    const auto copy = [&](const std::vector<double>& numbers, size_t size, const char* key,
                          double* out) {
      if (!numbers.empty() && numbers.size() != size) {
        file_.fail(fmt::format("the {} of {} has {} numbers instead of {}", key, name,
                               numbers.size(), size));
      }
      file_.check_numbers(numbers, name);
      std::ranges::copy(numbers, out);
    };
    ModelNode node{.name = source.name};
    NodePlacement& placement = node.placement;
    copy(source.translation, 3, "translation", glm::value_ptr(placement.translation));
    copy(source.rotation, 4, "rotation", glm::value_ptr(placement.rotation));
    copy(source.scale, 3, "scale", glm::value_ptr(placement.scale));
    if (glm::length(placement.rotation) == 0) {
      file_.fail(fmt::format("{} has a rotation of all zeros", name));
    }
    placement.rotation /= glm::length(placement.rotation);
    const size_t targets = count_morph_targets(file_, source, name);
    file_.spend(targets, sizeof(double));
    placement.weights.assign((targets + 3) / 4, glm::dvec4(0));
    if (targets > 0) {
      const auto& given =
          source.weights.empty() ? document_.meshes[source.mesh].weights : source.weights;
      file_.check_numbers(given, name);
      std::copy_n(given.begin(), std::min(given.size(), targets), &placement.weights[0].x);
    }
    if (!source.matrix.empty()) {
      glm::dmat4 matrix(1);
      copy(source.matrix, 16, "matrix", glm::value_ptr(matrix));
      node.matrix = glm::dmat4(glm::dmat4x3(matrix));  // glTF has no perspective in a node
    }
    return node;
  }

  void read_skin(size_t index) {
    const tinygltf::Skin& source = document_.skins[index];
    const std::string name = fmt::format("skin {}", index);
    Skin& skin = model_.skins.emplace_back();
    for (const int joint : source.joints) {
      skin.joints.push_back(file_.item(places_, joint, "node", name));
    }
    skin.inverse_bind.assign(skin.joints.size(), glm::dmat4(1));
    if (source.inverseBindMatrices == -1) {
      return;
    }
    const AccessorData matrices = file_.accessor(source.inverseBindMatrices, 16, 16, name);
    if (matrices.count < skin.joints.size()) {
      file_.fail(fmt::format("{} has {} matrices for {} joints", name, matrices.count,
                             skin.joints.size()));
    }
    for (size_t i = 0; i < skin.joints.size(); ++i) {
      skin.inverse_bind[i] = glm::make_mat4(&matrices.numbers[16 * i]);
    }
  }

  /// Which of the model's nodes are in the default scene: all of them, if the file has no scene.
  [[nodiscard]] std::vector<bool> shown_nodes() const {
    const bool has_scene = !document_.scenes.empty() || document_.defaultScene != -1;
    std::vector<bool> shown(model_.nodes.size(), !has_scene);
    if (has_scene) {
      const int scene = document_.defaultScene == -1 ? 0 : document_.defaultScene;
      for (const int root : file_.item(document_.scenes, scene, "scene", "the file").nodes) {
        shown[file_.item(places_, root, "node", fmt::format("scene {}", scene))] = true;
      }
    }
    for (size_t i = 0; i < shown.size(); ++i) {
      const int parent = model_.nodes[i].parent;
      shown[i] = shown[i] || (parent != -1 && shown[parent]);
    }
    return shown;
  }

  const std::vector<int>& mesh_parts(int index, const std::string& user) {
    const tinygltf::Mesh& mesh = file_.item(document_.meshes, index, "mesh", user);
    const auto [entry, is_new] = mesh_parts_.try_emplace(index);
    for (size_t i = 0; is_new && i < mesh.primitives.size(); ++i) {
      ModelPart part = read_gltf_part(file_, mesh.primitives[i], fmt::format("mesh {}", index));
      if (!part.mesh.indices.empty()) {
        entry->second.push_back(static_cast<int>(model_.parts.size()));
        model_.parts.push_back(std::move(part));
      }
    }
    return entry->second;
  }

  void attach_meshes() {
    const std::vector<bool> shown = shown_nodes();
    for (size_t i = 0; i < model_.nodes.size(); ++i) {
      const tinygltf::Node& source = document_.nodes[sources_[i]];
      if (!shown[i] || source.mesh == -1) {
        continue;
      }
      const std::string name = fmt::format("node {}", sources_[i]);
      ModelNode& node = model_.nodes[i];
      node.parts = mesh_parts(source.mesh, name);
      node.skin = source.skin;
      for (const int index : node.parts) {
        const ModelPart& part = model_.parts[index];
        file_.spend(part.mesh.vertices.size(),
                    sizeof(Vertex) + part.influences_per_vertex * sizeof(Influence));
        file_.spend(part.mesh.indices.size(), sizeof(uint32_t));
        if (node.skin != -1) {
          check_joints(part, file_.item(model_.skins, node.skin, "skin", name), name);
        }
      }
    }
  }

  void check_joints(const ModelPart& part, const Skin& skin, const std::string& name) {
    file_.spend(skin.joints.size(), sizeof(glm::dmat4));
    for (const Influence& influence : part.influences) {
      if (influence.weight != 0 && influence.joint >= skin.joints.size()) {
        file_.fail(fmt::format("the mesh of {} uses joint {}, but its skin has only {}", name,
                               influence.joint, skin.joints.size()));
      }
    }
  }

  /// Scales multiply down the hierarchy, where modest numbers could still reach infinity.
  void check_magnification() const {
    std::vector<double> factors = node_magnifications(model_);
    for (size_t i = 0; i < factors.size(); ++i) {
      const int parent = model_.nodes[i].parent;
      factors[i] *= parent == -1 ? 1 : factors[parent];
      if (factors[i] > kMaxModelNumber) {
        file_.fail(fmt::format("node {} and its parents scale by more than {:g}", sources_[i],
                               kMaxModelNumber));
      }
    }
  }

  GltfFile& file_;
  const tinygltf::Model& document_;
  Model model_;
  std::vector<int> sources_;  ///< the file's index for each of the model's nodes
  std::vector<int> places_;   ///< and the reverse
  std::map<int, std::vector<int>> mesh_parts_;
};

}  // namespace

std::shared_ptr<const Model> load_gltf(const std::filesystem::path& path,
                                       const ModelFileReader& read) {
  GltfFile file(path, read);
  return std::make_shared<Model>(ModelReader(file).read());
}

}  // namespace pfx
