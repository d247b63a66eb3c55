#include <nlohmann/json.hpp>

#include "assets/model/gltf_file.hpp"
#include "base/diagnostic.hpp"
#include "base/text.hpp"

namespace pfx {
namespace {

using GltfJson = nlohmann::json;

/// tinygltf copies `extras` by recursion, so deep JSON would overflow its stack.
constexpr int kMaxJsonDepth = 64;

template <class Visit>
void for_each_in(GltfJson& parent, const char* key, Visit visit) {
  if (parent.contains(key) && parent[key].is_array()) {
    std::for_each(parent[key].begin(), parent[key].end(), visit);
  }
}

/// tinygltf takes '+' for a space, and knows only a few media types.
void restate_uri(GltfJson& item) {
  if (!item.contains("uri") || !item["uri"].is_string()) {
    return;
  }
  auto& uri = item["uri"].get_ref<std::string&>();
  if (!uri.starts_with("data:")) {
    uri = join(texts_of(split(uri, '+'), std::identity()), "%2B");
  } else if (const size_t end = uri.find(";base64,"); end < uri.find(',')) {
    uri.replace(0, end, "data:application/octet-stream");
  }
}

/// tinygltf refuses indices that have no buffer view, but not an attribute.
void restate_indices(GltfJson& primitive) {
  if (primitive.contains("indices") && primitive.contains("attributes") &&
      primitive["attributes"].is_object()) {
    primitive["attributes"][kIndicesAttribute] = primitive["indices"];
    primitive.erase("indices");
  }
}

}  // namespace

std::string restate_gltf(std::string_view json) {
  const auto limit_depth = [](int depth, GltfJson::parse_event_t /*event*/, GltfJson& /*value*/) {
    if (depth > kMaxJsonDepth) {
      throw Error(Failure::input, "it nests more than " + std::to_string(kMaxJsonDepth) + " deep");
    }
    return true;
  };
  try {
    GltfJson root = GltfJson::parse(json, limit_depth);
    for_each_in(root, "buffers", restate_uri);
    for_each_in(root, "images", restate_uri);
    for_each_in(root, "meshes",
                [](GltfJson& mesh) { for_each_in(mesh, "primitives", restate_indices); });
    return root.dump();
  } catch (const GltfJson::exception& error) {
    throw Error(Failure::input, error.what());
  }
}

}  // namespace pfx
