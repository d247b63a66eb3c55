#include <fmt/core.h>

#include <glm/geometric.hpp>
#include <numeric>

#include "assets/model/gltf_file.hpp"
#include "base/math.hpp"

namespace pfx {
namespace {

/// The contents of KHR_texture_transform: uv' = offset + rotation * (scale * uv).
struct UvTransform {
  glm::dvec2 offset{0};
  glm::dvec2 scale{1};
  portable::SinCos rotation{0, 1};

  [[nodiscard]] glm::vec2 operator()(glm::dvec2 uv) const {
    uv *= scale;
    return offset + glm::dvec2(rotation.cos * uv.x + rotation.sin * uv.y,
                               rotation.cos * uv.y - rotation.sin * uv.x);
  }
};

struct GltfSurface {
  glm::dvec4 color{1};
  std::shared_ptr<const Image16> texture;
  int uv_set = 0;
  UvTransform uv_transform;
};

void read_uv_transform(const GltfFile& file, const tinygltf::Value& fields, const std::string& name,
                       GltfSurface& surface) {
  const auto number = [&](const tinygltf::Value& value) {
    if (!value.IsNumber()) {
      file.fail(fmt::format("{} has a broken texture transform", name));
    }
    file.check_numbers({value.GetNumberAsDouble()}, name);
    return value.GetNumberAsDouble();
  };
  const auto pair = [&](const char* key, glm::dvec2& out) {
    if (fields.Has(key)) {
      const tinygltf::Value& list = fields.Get(key);
      const bool is_pair = list.ArrayLen() == 2;
      out = {number(is_pair ? list.Get(0) : tinygltf::Value()), number(list.Get(1))};
    }
  };
  pair("offset", surface.uv_transform.offset);
  pair("scale", surface.uv_transform.scale);
  if (fields.Has("rotation")) {
    const double turns = std::fmod(number(fields.Get("rotation")) / (2 * portable::kPi), 1.0);
    surface.uv_transform.rotation = portable::sin_cos_turns(static_cast<float>(turns));
  }
  if (fields.Has("texCoord") && fields.Get("texCoord").IsInt()) {
    surface.uv_set = fields.Get("texCoord").GetNumberAsInt();
  }
}

GltfSurface read_surface(GltfFile& file, int index, const std::string& user) {
  GltfSurface surface;
  if (index == -1) {
    return surface;
  }
  const auto& pbr =
      file.item(file.document().materials, index, "material", user).pbrMetallicRoughness;
  const std::string name = fmt::format("material {}", index);
  file.check_numbers(pbr.baseColorFactor, name);
  for (size_t i = 0; i < std::min<size_t>(pbr.baseColorFactor.size(), 3); ++i) {
    surface.color[static_cast<int>(i)] = pbr.baseColorFactor[i];
  }
  const tinygltf::TextureInfo& info = pbr.baseColorTexture;
  if (info.index != -1) {
    const auto& texture = file.item(file.document().textures, info.index, "texture", name);
    surface.texture = file.image(texture.source, fmt::format("texture {}", info.index));
    surface.uv_set = info.texCoord;
    if (const auto found = info.extensions.find("KHR_texture_transform");
        found != info.extensions.end()) {
      read_uv_transform(file, found->second, name, surface);
    }
  }
  return surface;
}

class PartReader {
 public:
  PartReader(GltfFile& file, const tinygltf::Primitive& primitive, const std::string& name)
      : file_(file), primitive_(primitive), name_(name) {}

  ModelPart read() {
    const std::optional<AccessorData> positions = attribute("POSITION", 3, 3);
    if (!positions) {
      file_.fail(fmt::format("{} has no POSITION", name_));
    }
    file_.spend(positions->count, sizeof(Vertex));
    part_.mesh.vertices.resize(positions->count);
    for (size_t i = 0; i < positions->count; ++i) {
      part_.mesh.vertices[i].position = positions->vector(i);
    }
    read_triangles();
    read_material();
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

  std::optional<AccessorData> attribute(const std::string& key, size_t min_width,
                                        size_t max_width) {
    const auto found = primitive_.attributes.find(key);
    if (found == primitive_.attributes.end()) {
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
    if (primitive_.indices == -1) {
      corners.resize(vertices);
      std::iota(corners.begin(), corners.end(), 0);
      return corners;
    }
    const AccessorData data =
        file_.accessor(primitive_.indices, 1, 1, "the index list of " + name_);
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

  void read_material() {
    const GltfSurface surface = read_surface(file_, primitive_.material, name_);
    const std::string uv_key = fmt::format("TEXCOORD_{}", surface.uv_set);
    const auto uvs = attribute(uv_key, 2, 2);
    if (surface.texture && !uvs) {
      file_.fail(fmt::format("{} has a texture but no {}", name_, uv_key));
    }
    const auto colors = attribute("COLOR_0", 3, 4);
    part_.mesh.texture = surface.texture;
    for (size_t i = 0; i < part_.mesh.vertices.size(); ++i) {
      Vertex& vertex = part_.mesh.vertices[i];
      const glm::dvec3 own = colors ? glm::dvec3(colors->vector(i)) : glm::dvec3(1);
      vertex.color = glm::clamp(surface.color * glm::dvec4(own, 1), 0.0, 1.0);
      vertex.uv = uvs ? surface.uv_transform(uvs->vector(i)) : glm::vec2(0);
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
  return primitive.mode < TINYGLTF_MODE_TRIANGLES ? ModelPart()
                                                  : PartReader(file, primitive, name).read();
}

}  // namespace pfx
