#include "assets/model/gltf.hpp"

#include <webp/encode.h>

#include <array>
#include <cmath>
#include <glm/geometric.hpp>

#include "base/diagnostic.hpp"
#include "image/encode.hpp"
#include "support/catch.hpp"
#include "support/small_models.hpp"

namespace pfx {
namespace {

using ModelFiles = std::map<std::string, std::string>;

/// Loads "models/m" from memory, so any other way to a file would fail.
std::shared_ptr<const Model> load_model_bytes(const std::string& bytes, ModelFiles files = {}) {
  files["models/m"] = bytes;
  return load_gltf("models/m", [&](const std::filesystem::path& path) {
    if (!files.contains(path.generic_string())) {
      throw Error(Failure::input, "no such file", file_location(path.string()));
    }
    return files.at(path.generic_string());
  });
}

Mesh first_mesh(const GltfDraft& draft) {
  return load_model_bytes(draft.glb())->rest->at(0);
}

std::string model_error(const std::string& bytes) {
  try {
    load_model_bytes(bytes);
  } catch (const Error& error) {
    CHECK(error.failure() == Failure::input);
    return to_string(error.diagnostics().at(0));
  }
  return "no error";
}

GltfDraft with_member(GltfDraft draft, const std::string& key, const std::string& json) {
  draft.members[key] = json;
  return draft;
}

GltfDraft with_primitive(const GltfDraft& draft, const std::string& members) {
  return with_member(draft, "meshes", R"([{"primitives": [{)" + members + "}]}]");
}

GltfDraft textured_triangle() {
  GltfDraft draft = triangle_model();
  draft.add_floats("VEC2", {0, 0, 1, 0, 0, 1});
  draft.members["textures"] = R"([{"source": 0}])";
  draft.members["materials"] = R"([{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}])";
  return with_primitive(draft, R"("attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 0)");
}

bool close_to(glm::vec3 a, glm::vec3 b) {
  return glm::distance(a, b) < 1e-6;
}

}  // namespace

TEST_CASE("glTF buffers are binary, external or data URIs") {
  const GltfDraft draft = triangle_model();
  const std::string bytes = GENERATE_REF(
      draft.glb(), draft.gltf("the%20data.bin"),
      draft.gltf(
          "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"));
  const Mesh mesh = load_model_bytes(bytes, {{"models/the data.bin", draft.buffer}})->rest->at(0);
  CHECK(mesh.indices == std::vector<uint32_t>{0, 1, 2});
  CHECK(mesh.vertices[1].position == glm::vec3(1, 0, 0));
  CHECK(mesh.vertices[2].position == glm::vec3(0, 1, 0));
  CHECK(mesh.vertices[2].normal == glm::vec3(0, 0, 1));
}

TEST_CASE("glTF nodes scale, rotate and translate inside their parents") {
  const Mesh mesh = first_mesh(with_member(triangle_model(), "nodes", R"([
      {"mesh": 0, "scale": [2, 1, 1], "rotation": [0, 1, 0, 1], "translation": [0, 3, 0]},
      {"children": [0], "matrix": [-1,0,0,0, 0,1,0,0, 0,0,1,0, 10,0,0,1]}])"));
  CHECK(close_to(mesh.vertices[1].position, {10, 3, -2}));
  CHECK(close_to(mesh.vertices[1].normal, {-1, 0, 0}));
}

TEST_CASE("only a glTF file's default scene is drawn") {
  GltfDraft draft = triangle_model();
  draft.members["nodes"] =
      R"([{"mesh": 0}, {"mesh": 0}, {"children": [1], "translation": [0, 0, 7]}])";
  draft.members["scenes"] = R"([{"nodes": [0]}, {"nodes": [2]}])";
  const auto model = load_model_bytes(with_member(draft, "scene", "1").glb());
  REQUIRE(model->rest->size() == 1);
  CHECK(model->rest->at(0).vertices[0].position.z == 7);
}

TEST_CASE("glTF strips and fans become triangles that wind alike") {
  GltfDraft draft = triangle_model();
  draft.add_floats("VEC3", std::vector<float>(12, 1));
  const std::string attributes = R"("attributes": {"POSITION": 1, "NORMAL": 1}, "mode": )";
  CHECK(first_mesh(with_primitive(draft, attributes + "5")).indices ==
        std::vector<uint32_t>{0, 1, 2, 1, 3, 2});
  CHECK(first_mesh(with_primitive(draft, attributes + "6")).indices ==
        std::vector<uint32_t>{1, 2, 0, 2, 3, 0});
}

TEST_CASE("glTF accessors may be strided and sparse") {
  GltfDraft draft = triangle_model();
  draft.add_view({1, 2, 3, 99, 4, 5, 6, 99, 7, 8, 9}, R"("byteStride": 4)");
  draft.add_view({2, -1, -2, -3});
  draft.accessors[0] = R"({"bufferView": 1, "type": "VEC3", "componentType": 5120, "count": 3,
      "sparse": {"count": 1, "indices": {"bufferView": 2, "componentType": 5121},
                 "values": {"bufferView": 2, "byteOffset": 1}}})";
  const Mesh mesh = first_mesh(draft);
  CHECK(mesh.vertices[1].position == glm::vec3(4, 5, 6));
  CHECK(mesh.vertices[2].position == glm::vec3(-1, -2, -3));
}

TEST_CASE("a glTF base colour multiplies the vertex colours") {
  GltfDraft draft = triangle_model();
  draft.add_bytes("VEC3", {255, 255, 255, 255, 51, 0, 0, 0, 0}, R"("normalized": true)");
  draft.members["materials"] =
      R"([{"pbrMetallicRoughness": {"baseColorFactor": [0.5, 0.5, 1, 1]}}])";
  const Mesh mesh = first_mesh(
      with_primitive(draft, R"("attributes": {"POSITION": 0, "COLOR_0": 1}, "material": 0)"));
  CHECK(close_to(mesh.vertices[0].color, {0.5, 0.5, 1}));
  CHECK(close_to(mesh.vertices[1].color, {0.5, 0.1, 0}));
}

TEST_CASE("a glTF texture is embedded or external, and may be transformed") {
  const std::string png = encode_png(Image8(2, 1, {255, 0, 51, 255}));
  GltfDraft draft = textured_triangle();
  draft.add_view(png);
  draft.members["images"] = GENERATE(R"([{"bufferView": 2}])", R"([{"uri": "skin.png"}])");
  draft.members["materials"] = R"([{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0,
      "extensions": {"KHR_texture_transform":
          {"offset": [0, 1], "scale": [2, 2], "rotation": 1.57079633}}}}}])";
  const Mesh mesh = load_model_bytes(draft.glb(), {{"models/skin.png", png}})->rest->at(0);
  CHECK(*mesh.texture == Image16(2, 1, {65535, 0, 13107, 65535}));
  CHECK(close_to({mesh.vertices[1].uv, 0}, {0, -1, 0}));
}

TEST_CASE("a glTF file with a bad structure is refused") {
  const auto [key, json, message] = GENERATE(table<std::string, std::string, std::string>({
      {"asset", R"({"version": "1.0"})", "glTF version 1.0 is not supported"},
      {"extensionsRequired", R"(["KHR_draco_mesh_compression"])", "KHR_draco_mesh_compression"},
      {"extras", std::string(100000, '[') + std::string(100000, ']'), "nests more than 64"},
      {"scene", "3", "the file refers to scene 3"},
      {"scenes", R"([{"nodes": [9]}])", "scene 0 refers to node 9"},
      {"scenes", R"([{"nodes": [2]}])", "no triangles"},
      {"nodes", R"([{"children": [-2]}])", "node 0 refers to node -2"},
      {"nodes", R"([{"children": [1]}, {"children": [0]}])", "form a cycle"},
      {"nodes", R"([{"children": [2]}, {"children": [2]}, {}])", "more than one parent"},
      {"nodes", R"([{"mesh": 1}, {}, {}])", "node 0 refers to mesh 1"},
      {"nodes", R"([{"mesh": 0, "skin": 1}, {}, {}])", "node 0 refers to skin 1"},
      {"nodes", R"([{"scale": [1, 2]}])", "has 2 numbers instead of 3"},
      {"nodes", R"([{"rotation": [0, 0, 0, 0]}])", "rotation of all zeros"},
      {"nodes", R"([{"translation": [1e300, 0, 0]}])", "beyond 1e+12"},
      {"nodes", R"([{"scale": [1e9, 1, 1], "children": [1]}, {"scale": [1e9, 1, 1]}, {}])",
       "scale by more than"},
      {"skins", R"([{"joints": [2, 40]}])", "skin 0 refers to node 40"},
      {"skins", R"([{"joints": [2]}])", "uses joint 1, but its skin has only 1"},
      {"skins", R"([{"joints": [0, 1, 2], "inverseBindMatrices": 4}])", "2 matrices for 3 joints"},
      {"skins", R"([{"joints": [2, 1], "inverseBindMatrices": 0}])", "wrong type for skin 0"},
  }));
  CHECK_THAT(model_error(with_member(arm_model(), key, json).glb()),
             Has("models/m: error: ") && Has(message));
}

TEST_CASE("a bad glTF primitive is refused") {
  const auto [members, message] = GENERATE(table<std::string, std::string>({
      {R"("attributes": {"NORMAL": 0})", "has no triangles"},
      {R"("attributes": {"POSITION": 70})", "refers to accessor 70"},
      {R"("attributes": {"POSITION": 0}, "mode": 9)", "unknown mode 9"},
      {R"("attributes": {"POSITION": 0}, "mode": 1)", "no triangles"},
      {R"("attributes": {"POSITION": 0}, "material": 0)", "refers to material 0"},
      {R"("attributes": {"POSITION": 0}, "indices": 1)", "vertex 3, but has only 3"},
      {R"("attributes": {"POSITION": 2})", "not a whole number of triangles"},
      {R"("attributes": {"POSITION": 0, "NORMAL": 2})", "1 values for 3 vertices"},
      {R"("attributes": {"POSITION": 3})", "not finite"},
      {R"("attributes": {"POSITION": 0, "JOINTS_0": 4})", "no WEIGHTS_0"},
      {R"("attributes": {"POSITION": 0, "JOINTS_0": 4, "WEIGHTS_0": 4})", "weight, or none"},
  }));
  GltfDraft draft = triangle_model();
  draft.add_bytes("SCALAR", {0, 1, 3});
  draft.add_floats("VEC3", {0, 0, 1});
  draft.add_floats("VEC3", std::vector<float>(9, NAN));
  draft.add_bytes("VEC4", std::vector<unsigned char>(12, 0));
  CHECK_THAT(model_error(with_primitive(draft, members).glb()), Has(message));
}

TEST_CASE("a glTF accessor that is out of range is refused") {
  const auto [members, message] = GENERATE(table<std::string, std::string>({
      {R"("bufferView": 0, "count": 4)", "past the end of its buffer view"},
      {R"("bufferView": 0, "count": 3, "byteOffset": 4)", "past the end of its buffer view"},
      {R"("bufferView": 0, "count": 3, "byteOffset": 18446744073709551612)", "past the end"},
      {R"("bufferView": 0, "count": 0)", "accessor 0 is empty"},
      {R"("bufferView": 1, "count": 3)", "buffer view 1 reaches past the end of its buffer"},
      {R"("bufferView": 2, "count": 3)", "refers to buffer 5"},
      {R"("bufferView": 3, "count": 3)", "refers to buffer view 3"},
      {R"("count": 4611686018427387904)", "too large"},
      {R"("count": 3, "sparse": {"count": 1, "values": {"bufferView": 0},
          "indices": {"bufferView": 0, "byteOffset": 12, "componentType": 5125}})",
       "sparse value for element 1065353216"},
  }));
  GltfDraft draft = triangle_model();
  draft.views.emplace_back(R"({"buffer": 0, "byteOffset": 4, "byteLength": 36})");
  draft.views.emplace_back(R"({"buffer": 5, "byteLength": 36})");
  draft.accessors[0] = R"({"type": "VEC3", "componentType": 5126, )" + members + "}";
  CHECK_THAT(model_error(draft.glb()), Has(message));
}

TEST_CASE("a bad glTF animation is refused") {
  const auto [sampler, node, message] = GENERATE(table<std::string, std::string, std::string>({
      {R"("input": 5, "output": 6)", "8", "animation 0 refers to node 8"},
      {R"("input": 7, "output": 6)", "1", "out of order"},
      {R"("input": 5, "output": 0)", "1", "wrong type"},
      {R"("input": 5, "output": 6, "interpolation": "CUBICSPLINE")", "1", "2 values for 2 times"},
      {R"("input": 5, "output": 6, "interpolation": "BOUNCE")", "1", "interpolation 'BOUNCE'"},
  }));
  GltfDraft draft = arm_model();
  draft.add_floats("SCALAR", {1, 0});
  draft.members["animations"] =
      R"([{"samplers": [{)" + sampler +
      R"(}], "channels": [{"sampler": 0, "target": {"path": "rotation", "node": )" + node + "}}]}]";
  CHECK_THAT(model_error(draft.glb()), Has(message));
}

TEST_CASE("a glTF image that is missing, remote or broken is refused") {
  const auto [image, message] = GENERATE(table<std::string, std::string>({
      {R"([{"uri": "gone.png"}])", "models/gone.png: error: no such file"},
      {R"([{"uri": "https://example.invalid/a.png"}])", "nothing is fetched from a network"},
      {R"([{"bufferView": 0}])", "models/m (image 0): error: "},
      {R"([{"bufferView": 2}])", "buffer view 2 reaches past the end"},
      {"[]", "texture 0 refers to image 0"},
  }));
  GltfDraft draft = textured_triangle();
  draft.views.emplace_back(R"({"buffer": 0, "byteLength": 1000000000})");
  CHECK_THAT(model_error(with_member(draft, "images", image).glb()), Has(message));
}

TEST_CASE("a glTF file that is cut short or damaged never crashes") {
  const std::string whole = arm_model().glb();
  for (size_t size = 0; size < whole.size(); size += 7) {
    REQUIRE_THAT(model_error(whole.substr(0, size)), Has("models/m: error: "));
  }
  int refused = 0;
  for (size_t i = 0; i < whole.size(); ++i) {
    std::string damaged = whole;
    damaged[i] = static_cast<char>(damaged[i] ^ (i % 2 == 0 ? 4 : 0x7f));
    refused += model_error(damaged) == "no error" ? 0 : 1;
  }
  CHECK(refused > 500);
}

TEST_CASE("what exporters commonly write loads, and what is left out is listed") {
  GltfDraft lit = with_member(triangle_model(), "extensionsRequired", R"(["KHR_lights_punctual"])");
  lit.members["extensionsUsed"] = lit.members["extensionsRequired"];
  lit.members["extensions"] = R"({"KHR_lights_punctual": {"lights": [{"type": "point"}]}})";
  lit.members["nodes"] = R"([{"mesh": 0, "extensions": {"KHR_lights_punctual": {"light": 0}}}])";
  CHECK(std::ranges::count(load_model_bytes(lit.glb())->ignored, "lights") == 1);
  CHECK(load_model_bytes(triangle_model().glb())->ignored.empty());

  const GltfDraft with_empty = with_member(triangle_model(), "meshes", R"([{"primitives": [
      {"attributes": {"NORMAL": 0}}, {"attributes": {"POSITION": 0}}]}])");
  CHECK(first_mesh(with_empty).indices.size() == 3);

  const GltfDraft plain = triangle_model();
  CHECK(load_model_bytes(plain.gltf("x+y%20z.bin"), {{"models/x+y z.bin", plain.buffer}})
            ->rest->size() == 1);

  GltfDraft sparse = with_primitive(plain, R"("attributes": {"POSITION": 0}, "indices": 1)");
  sparse.add_view({1, 2});
  sparse.add_view({2, 1});
  sparse.accessors.emplace_back(R"({"type": "SCALAR", "componentType": 5121, "count": 3,
      "sparse": {"count": 2, "indices": {"bufferView": 1, "componentType": 5121},
                 "values": {"bufferView": 2}}})");
  const Mesh mesh = first_mesh(sparse);
  CHECK(mesh.vertices.at(mesh.indices.at(1)).position == glm::vec3(0, 1, 0));
}

TEST_CASE("a texture may be a WebP") {
  const std::array<uint8_t, 4> pixel{10, 20, 30, 255};
  uint8_t* bytes = nullptr;
  const size_t size = WebPEncodeLosslessRGBA(pixel.data(), 1, 1, 4, &bytes);
  const std::string webp(bytes, bytes + size);
  WebPFree(bytes);
  GltfDraft draft = with_member(textured_triangle(), "images", R"([{"uri": "a.webp"}])");
  draft.members["textures"] = R"([{"extensions": {"EXT_texture_webp": {"source": 0}}}])";
  draft.members["extensionsRequired"] = R"(["EXT_texture_webp"])";
  const auto model = load_model_bytes(draft.glb(), {{"models/a.webp", webp}});
  CHECK(model->rest->at(0).texture->at(0, 0).g == 20 * 257);
  CHECK_THROWS_WITH(load_model_bytes(draft.glb(), {{"models/a.webp", webp.substr(0, 24)}}),
                    Has("damaged"));
}

}  // namespace pfx
