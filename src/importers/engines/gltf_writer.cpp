#include "importers/engines/gltf_writer.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <nlohmann/json.hpp>

#include "base/base64.hpp"

namespace pfx::importers {

std::string write_gltf(const Mesh& mesh) {
  constexpr int kFloats = 5126;
  constexpr int kWholeNumbers = 5125;
  std::string bytes(reinterpret_cast<const char*>(mesh.vertices.data()),
                    std::span(mesh.vertices).size_bytes());
  const size_t vertices_size = bytes.size();
  bytes.append(reinterpret_cast<const char*>(mesh.indices.data()),
               std::span(mesh.indices).size_bytes());
  glm::vec3 low(HUGE_VALF);
  glm::vec3 high(-HUGE_VALF);
  for (const Vertex& vertex : mesh.vertices) {
    low = glm::min(low, vertex.position);
    high = glm::max(high, vertex.position);
  }
  nlohmann::ordered_json file{{"asset", {{"version", "2.0"}, {"generator", "pfxrender"}}},
                              {"scene", 0}};
  file["scenes"][0]["nodes"][0] = 0;
  file["nodes"][0]["mesh"] = 0;
  file["materials"][0]["doubleSided"] = mesh.two_sided;
  file["accessors"].push_back({{"bufferView", 1},
                               {"componentType", kWholeNumbers},
                               {"count", mesh.indices.size()},
                               {"type", "SCALAR"}});
  nlohmann::ordered_json part{{"indices", 0}, {"material", 0}};
  const auto add = [&](const char* name, size_t offset, const char* type) {
    part["attributes"][name] = file["accessors"].size();
    file["accessors"].push_back({{"bufferView", 0},
                                 {"byteOffset", offset},
                                 {"componentType", kFloats},
                                 {"count", mesh.vertices.size()},
                                 {"type", type}});
  };
  add("POSITION", offsetof(Vertex, position), "VEC3");
  file["accessors"].back().update(
      {{"min", {low.x, low.y, low.z}}, {"max", {high.x, high.y, high.z}}});
  add("TEXCOORD_0", offsetof(Vertex, uv), "VEC2");
  if (std::ranges::count(mesh.vertices, glm::vec3(0), &Vertex::normal) == 0) {
    add("NORMAL", offsetof(Vertex, normal), "VEC3");
  }
  if (std::ranges::count(mesh.vertices, glm::vec4(1), &Vertex::color) < std::ssize(mesh.vertices)) {
    add("COLOR_0", offsetof(Vertex, color), "VEC4");
  }
  file["meshes"][0]["primitives"].push_back(part);
  file["bufferViews"].push_back(
      {{"buffer", 0}, {"byteLength", vertices_size}, {"byteStride", sizeof(Vertex)}});
  file["bufferViews"].push_back(
      {{"buffer", 0}, {"byteOffset", vertices_size}, {"byteLength", bytes.size() - vertices_size}});
  file["buffers"].push_back(
      {{"byteLength", bytes.size()},
       {"uri", "data:application/octet-stream;base64," + encode_base64(bytes)}});
  return file.dump(1) + '\n';
}

}  // namespace pfx::importers
