#include "support/small_models.hpp"

#include <fmt/core.h>

#include <cstdint>

#include "base/text.hpp"

namespace pfx {
namespace {

int add_accessor(GltfDraft& draft, const std::string& type, int component_type, size_t numbers,
                 const std::string& bytes, const std::string& more) {
  const size_t width = type == "SCALAR" ? 1 : type == "MAT4" ? 16 : type.back() - '0';
  draft.accessors.push_back(
      fmt::format(R"({{"bufferView": {}, "type": "{}", "componentType": {}, "count": {}{}}})",
                  draft.add_view(bytes), type, component_type, numbers / width,
                  more.empty() ? "" : ", " + more));
  return static_cast<int>(draft.accessors.size()) - 1;
}

std::string little_endian(size_t number) {
  const auto word = static_cast<uint32_t>(number);
  return {reinterpret_cast<const char*>(&word), sizeof word};
}

}  // namespace

int GltfDraft::add_view(const std::string& bytes, const std::string& more) {
  views.push_back(fmt::format(R"({{"buffer": 0, "byteOffset": {}, "byteLength": {}{}}})",
                              buffer.size(), bytes.size(), more.empty() ? "" : ", " + more));
  buffer += bytes;
  buffer.resize((buffer.size() + 3) / 4 * 4);
  return static_cast<int>(views.size()) - 1;
}

int GltfDraft::add_floats(const std::string& type, const std::vector<float>& numbers) {
  const std::string bytes(reinterpret_cast<const char*>(numbers.data()), 4 * numbers.size());
  return add_accessor(*this, type, 5126, numbers.size(), bytes, "");
}

int GltfDraft::add_bytes(const std::string& type, const std::vector<unsigned char>& numbers,
                         const std::string& more) {
  return add_accessor(*this, type, 5121, numbers.size(), {numbers.begin(), numbers.end()}, more);
}

std::string GltfDraft::gltf(const std::string& buffer_uri) const {
  std::string json = fmt::format(
      R"({{"buffers": [{{"byteLength": {}{}}}], "bufferViews": [{}], "accessors": [{}])",
      buffer.size(), buffer_uri.empty() ? "" : R"(, "uri": ")" + buffer_uri + '"',
      join(views, ", "), join(accessors, ", "));
  for (const auto& [key, value] : members) {
    json += fmt::format(R"(, "{}": {})", key, value);
  }
  return json + "}";
}

std::string GltfDraft::glb() const {
  std::string json = gltf("");
  json.resize((json.size() + 3) / 4 * 4, ' ');
  const std::string chunks = little_endian(json.size()) + "JSON" + json +
                             little_endian(buffer.size()) + std::string("BIN\0", 4) + buffer;
  return "glTF" + little_endian(2) + little_endian(12 + chunks.size()) + chunks;
}

GltfDraft triangle_model() {
  GltfDraft draft;
  draft.add_floats("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0});
  draft.members["meshes"] = R"([{"primitives": [{"attributes": {"POSITION": 0}}]}])";
  draft.members["nodes"] = R"([{"name": "triangle", "mesh": 0}])";
  return draft;
}

GltfDraft arm_model() {
  GltfDraft draft;
  draft.add_floats("VEC3",
                   {0, 0.1F, 0, 0, -0.1F, 0, 1, 0.1F, 0, 1, -0.1F, 0, 2, 0.1F, 0, 2, -0.1F, 0});
  draft.add_floats("VEC3", {0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1});
  draft.add_bytes("VEC4", {0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0});
  draft.add_bytes("VEC4", {255, 0,   0, 0, 255, 0,   0, 0, 127, 127, 0, 0,
                           127, 127, 0, 0, 0,   255, 0, 0, 0,   255, 0, 0},
                  R"("normalized": true)");
  draft.add_floats("MAT4", {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0,  0, 0, 1,  //
                            1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -1, 0, 0, 1});
  draft.add_floats("SCALAR", {0, 1});
  draft.add_floats("VEC4", {0, 0, 0, 1, 0, 0, 0.70710678F, 0.70710678F});
  draft.members["meshes"] = R"([{"primitives": [{"mode": 5,
      "attributes": {"POSITION": 0, "NORMAL": 1, "JOINTS_0": 2, "WEIGHTS_0": 3}}]}])";
  draft.members["nodes"] = R"([{"name": "hand", "translation": [1, 0, 0]},
      {"name": "elbow", "translation": [1, 0, 0], "children": [0]},
      {"name": "shoulder", "children": [1]},
      {"name": "arm", "mesh": 0, "skin": 0}])";
  draft.members["skins"] = R"([{"joints": [2, 1], "inverseBindMatrices": 4}])";
  draft.members["animations"] = R"([{"name": "bend", "samplers": [{"input": 5, "output": 6}],
      "channels": [{"sampler": 0, "target": {"node": 1, "path": "rotation"}}]}])";
  return draft;
}

}  // namespace pfx
