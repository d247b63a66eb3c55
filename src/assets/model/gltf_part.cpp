#include <fmt/core.h>

#include <algorithm>
#include <glm/geometric.hpp>
#include <numeric>

#include "assets/model/gltf_material.hpp"

namespace pfx {
namespace {

class PartReader {
 public:
  PartReader(GltfFile& file, const tinygltf::Primitive& primitive, const std::string& name)
      : file_(file), primitive_(primitive), name_(name) {}

  ModelPart read() {
    const std::optional<AccessorData> positions = attribute("POSITION", 3, 3);
    const GltfSurface surface = read_gltf_material(file_, primitive_.material, name_);
    part_.mesh = surface.look;
    file_.spend(positions->count, sizeof(Vertex));
    part_.mesh.vertices.resize(positions->count);
    for (size_t i = 0; i < positions->count; ++i) {
      part_.mesh.vertices[i].position = positions->vector(i);
    }
    read_triangles();
    read_colors_and_uvs(surface);
    read_targets(surface);
    read_influences();
    if (const auto normals = attribute("NORMAL", 3, 3)) {
      for (size_t i = 0; i < normals->count; ++i) {
        part_.mesh.vertices[i].normal = unit_or_up(normals->vector(i));
      }
    } else {
      make_flat();
    }
    return std::move(part_);
  }

 private:
  static glm::vec3 unit_or_up(glm::dvec3 vector) {
    const double length = glm::length(vector);
    return length > 0 ? vector / length : glm::dvec3(0, 1, 0);
  }

  std::optional<AccessorData> attribute(const std::string& key, size_t min_width, size_t max_width,
                                        const std::map<std::string, int>* target = nullptr) {
    const std::map<std::string, int>& attributes =
        target != nullptr ? *target : primitive_.attributes;
    const auto found = attributes.find(key);
    if (found == attributes.end()) {
      return std::nullopt;
    }
    const std::string user = fmt::format("{} of {}", key, name_);
    AccessorData data = file_.accessor(found->second, min_width, max_width, user);
    const size_t vertices = part_.mesh.vertices.size();
    if (vertices != 0 && data.count != vertices) {
      file_.fail(fmt::format("{} has {} values for {} vertices", user, data.count, vertices));
    }
    return data;
  }

  std::vector<uint32_t> read_corners() {
    const size_t vertices = part_.mesh.vertices.size();
    std::vector<uint32_t> corners;
    const auto given = primitive_.attributes.find(kIndicesAttribute);
    if (given == primitive_.attributes.end()) {
      corners.resize(vertices);
      std::iota(corners.begin(), corners.end(), 0);
      return corners;
    }
    const AccessorData data = file_.accessor(given->second, 1, 1, "the index list of " + name_);
    corners.reserve(data.count);
    for (const double index : data.numbers) {
      if (index < 0 || index >= static_cast<double>(vertices)) {
        file_.fail(fmt::format("{} refers to vertex {}, but has only {}", name_, index, vertices));
      }
      corners.push_back(static_cast<uint32_t>(index));
    }
    return corners;
  }

  void read_triangles() {
    std::vector<uint32_t> corners = read_corners();
    std::vector<uint32_t>& indices = part_.mesh.indices;
    if (primitive_.mode == TINYGLTF_MODE_TRIANGLES) {
      if (corners.size() % 3 != 0) {
        file_.fail(fmt::format("{} has {} corners, which is not a whole number of triangles", name_,
                               corners.size()));
      }
      indices = std::move(corners);
      return;
    }
    file_.spend(corners.size(), 3 * sizeof(uint32_t));
    for (size_t i = 0; i + 2 < corners.size(); ++i) {
      if (primitive_.mode == TINYGLTF_MODE_TRIANGLE_FAN) {
        indices.insert(indices.end(), {corners[i + 1], corners[i + 2], corners[0]});
      } else {
        indices.insert(indices.end(), {corners[i], corners[i + 1 + i % 2], corners[i + 2 - i % 2]});
      }
    }
  }

  void read_colors_and_uvs(const GltfSurface& surface) {
    const std::string uv_key = fmt::format("TEXCOORD_{}", surface.uv_set);
    const auto uvs = attribute(uv_key, 2, 2);
    if (surface.look.texture && !uvs) {
      file_.fail(fmt::format("{} has a texture but no {}", name_, uv_key));
    }
    const auto colors = attribute("COLOR_0", 3, 4);
    for (size_t i = 0; i < part_.mesh.vertices.size(); ++i) {
      Vertex& vertex = part_.mesh.vertices[i];
      const glm::dvec4 own = colors ? colors->vector(i, glm::dvec4(1)) : glm::dvec4(1);
      vertex.color = glm::clamp(surface.color * own, 0.0, 1.0);
      vertex.color.a = surface.look.opacity == Opacity::opaque ? 1 : vertex.color.a;
      vertex.uv = uvs ? surface.uv_transform(uvs->vector(i)) : glm::vec2(0);
    }
  }

  void read_targets(const GltfSurface& surface) {
    const size_t count = part_.mesh.vertices.size();
    for (const std::map<std::string, int>& target : primitive_.targets) {
      file_.spend(count, sizeof(Vertex));
      const auto positions = attribute("POSITION", 3, 3, &target);
      const auto normals = attribute("NORMAL", 3, 3, &target);
      const auto uvs = attribute(fmt::format("TEXCOORD_{}", surface.uv_set), 2, 2, &target);
      const auto colors = attribute("COLOR_0", 3, 4, &target);
      std::vector<Vertex>& changes = part_.targets.emplace_back(count);
      for (size_t i = 0; i < count; ++i) {
        const auto of = [&](const auto& data) { return data ? data->vector(i) : glm::dvec4(0); };
        changes[i] = {of(positions), of(normals),
                      surface.uv_transform(of(uvs)) - surface.uv_transform(glm::dvec2(0)),
                      of(colors) * surface.color};
        changes[i].color.a = surface.look.opacity == Opacity::opaque ? 0 : changes[i].color.a;
      }
    }
  }

  void read_influences() {
    std::vector<std::pair<AccessorData, AccessorData>> sets;  // of four joints and their weights
    while (auto joints = attribute(fmt::format("JOINTS_{}", sets.size()), 4, 4)) {
      auto weights = attribute(fmt::format("WEIGHTS_{}", sets.size()), 4, 4);
      if (!weights) {
        file_.fail(fmt::format("{0} has JOINTS_{1} but no WEIGHTS_{1}", name_, sets.size()));
      }
      sets.emplace_back(std::move(*joints), std::move(*weights));
    }
    part_.influences_per_vertex = 4 * sets.size();
    for (size_t vertex = 0; vertex < part_.mesh.vertices.size() && !sets.empty(); ++vertex) {
      double total = 0;
      for (const auto& [joints, weights] : sets) {
        total += glm::dot(weights.vector(vertex), glm::dvec4(1));
      }
      for (const auto& [joints, weights] : sets) {
        for (size_t i = 4 * vertex; i < 4 * vertex + 4; ++i) {
          if (total <= 0 || weights.numbers[i] < 0) {
            file_.fail(
                fmt::format("vertex {} of {} has a negative weight, or none", vertex, name_));
          }
          // What is no joint number at all becomes one that no skin has.
          const double joint = joints.numbers[i];
          part_.influences.push_back(
              {joint >= 0 && joint < UINT32_MAX ? static_cast<uint32_t>(joint) : UINT32_MAX,
               static_cast<float>(weights.numbers[i] / total)});
        }
      }
    }
  }

  /// glTF asks for flat shading where there are no normals, so triangles stop sharing vertices.
  void make_flat() {
    const size_t per_vertex = part_.influences_per_vertex;
    file_.spend(part_.mesh.indices.size(), sizeof(Vertex) + per_vertex * sizeof(Influence));
    for (std::vector<Vertex>& target : part_.targets) {
      file_.spend(part_.mesh.indices.size(), sizeof(Vertex));
      std::vector<Vertex> changes(part_.mesh.indices.size());
      std::ranges::transform(part_.mesh.indices, changes.begin(),
                             [&](uint32_t i) { return target[i]; });
      target = std::move(changes);
    }
    part_.is_flat = true;
    std::vector<Vertex> vertices;
    std::vector<Influence> influences;
    for (uint32_t& index : part_.mesh.indices) {
      vertices.push_back(part_.mesh.vertices[index]);
      const Influence* first = part_.influences.data() + index * per_vertex;
      influences.insert(influences.end(), first, first + per_vertex);
      index = static_cast<uint32_t>(vertices.size() - 1);
    }
    for (size_t i = 0; i < vertices.size(); i += 3) {
      const glm::dvec3 corner = vertices[i].position;
      vertices[i].normal = vertices[i + 1].normal = vertices[i + 2].normal =
          unit_or_up(glm::cross(glm::dvec3(vertices[i + 1].position) - corner,
                                glm::dvec3(vertices[i + 2].position) - corner));
    }
    part_.mesh.vertices = std::move(vertices);
    part_.influences = std::move(influences);
  }

  GltfFile& file_;
  const tinygltf::Primitive& primitive_;
  const std::string& name_;
  ModelPart part_;
};

}  // namespace

ModelPart read_gltf_part(GltfFile& file, const tinygltf::Primitive& primitive,
                         const std::string& name) {
  if (primitive.mode < TINYGLTF_MODE_POINTS || primitive.mode > TINYGLTF_MODE_TRIANGLE_FAN) {
    file.fail(fmt::format("{} has the unknown mode {}", name, primitive.mode));
  }
  if (primitive.mode < TINYGLTF_MODE_TRIANGLES) {
    file.ignore("points and lines");
    return {};
  }
  // glTF says to skip one that has no positions.
  return primitive.attributes.contains("POSITION") ? PartReader(file, primitive, name).read()
                                                   : ModelPart();
}

}  // namespace pfx
