// glTF files that tests write for themselves.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace pfx {

/// A glTF file as pieces of JSON, which a test may edit before it asks for the bytes.
struct GltfDraft {
  std::string buffer;
  std::vector<std::string> views;
  std::vector<std::string> accessors;
  /// The other members of the top level: {"nodes", "[{...}]"}.
  std::map<std::string, std::string> members{{"asset", R"({"version": "2.0"})"}};

  /// Each returns the new item's index. `type` is such as "VEC3"; `more` is further members.
  int add_view(const std::string& bytes, const std::string& more = "");
  int add_floats(const std::string& type, const std::vector<float>& numbers);
  int add_bytes(const std::string& type, const std::vector<unsigned char>& numbers,
                const std::string& more = "");

  [[nodiscard]] std::string glb() const;
  /// The text form, which finds `buffer` at that URI.
  [[nodiscard]] std::string gltf(const std::string& buffer_uri) const;
};

/// The node "triangle" with the corners (0, 0, 0), (1, 0, 0) and (0, 1, 0), in accessor 0.
GltfDraft triangle_model();

/// A skinned strip 0.2 wide along X, as three pairs of vertices at x = 0, 1 and 2. There too are
/// the joints "shoulder" and "elbow", which share the middle pair, and the node "hand". Over 1 s
/// the clip "bend" turns the elbow by 90 degrees about Z, which takes the hand to (1, 1, 0).
GltfDraft arm_model();

}  // namespace pfx
