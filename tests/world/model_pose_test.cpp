#include "world/model_pose.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <numbers>

#include "assets/model/gltf.hpp"
#include "support/catch.hpp"
#include "support/small_models.hpp"

namespace pfx {
namespace {

std::shared_ptr<const Model> model_of(const GltfDraft& draft) {
  return load_gltf("m.glb", [&](const std::filesystem::path&) { return draft.glb(); });
}

glm::dvec3 node_position(const Model& model, const std::string& name, int clip, double time) {
  const auto node = std::ranges::find(model.nodes, name, &ModelNode::name) - model.nodes.begin();
  return node_transform(model, static_cast<int>(node), clip, time)[3];
}

/// The triangle, with one property keyed at 0.1 s and 2.1 s.
std::shared_ptr<const Model> keyed_triangle(const std::string& path, const std::string& blend,
                                            const std::vector<float>& values) {
  GltfDraft draft = triangle_model();
  draft.add_floats("SCALAR", {0.1F, 2.1F});
  draft.add_floats(path == "rotation" ? "VEC4" : "VEC3", values);
  draft.members["animations"] =
      R"([{"samplers": [{"input": 1, "output": 2, "interpolation": ")" + blend +
      R"("}], "channels": [{"sampler": 0, "target": {"node": 0, "path": ")" + path + R"("}}]}])";
  return model_of(draft);
}

}  // namespace

TEST_CASE("a joint turns at an even pace and carries its children") {
  const auto arm = model_of(arm_model());
  CHECK(arm->clips.at(0).name == "bend");
  CHECK(arm->clips.at(0).duration == 1);
  for (const double time : {0.0, 0.1, 0.25, 0.8, 1.0}) {
    const double angle = time * std::numbers::pi / 2;
    const glm::dvec3 expected(1 + std::cos(angle), std::sin(angle), 0);
    CHECK(glm::distance(node_position(*arm, "hand", 0, time), expected) < 1e-6);
  }
  CHECK(node_position(*arm, "hand", -1, 0.5) == glm::dvec3(2, 0, 0));
}

TEST_CASE("skinned vertices follow their joints by weight") {
  const auto arm = model_of(arm_model());
  CHECK(pose_meshes(*arm, -1, 1) == arm->rest);
  CHECK(arm->rest->at(0).vertices[4].position == glm::vec3(2, 0.1F, 0));
  const std::vector<Vertex> bent = pose_meshes(*arm, 0, 1)->at(0).vertices;
  CHECK(glm::distance(bent[0].position, {0, 0.1F, 0}) < 1e-6);
  CHECK(glm::distance(bent[2].position, {0.95F, 0.05F, 0}) < 1e-6);
  CHECK(glm::distance(bent[4].position, {0.9F, 1, 0}) < 1e-6);
  CHECK(glm::distance(bent[2].normal, {0, 0, 1}) < 1e-6);
}

TEST_CASE("linear and step keys hold outside their range") {
  const auto linear = keyed_triangle("translation", "LINEAR", {1, 0, 0, 5, 0, 0});
  CHECK(node_position(*linear, "triangle", 0, 0).x == 1);
  CHECK(node_position(*linear, "triangle", 0, 0.6).x == Near(2, 1e-6));
  CHECK(node_position(*linear, "triangle", 0, 9).x == 5);
  const auto step = keyed_triangle("scale", "STEP", {1, 1, 1, 5, 1, 1});
  CHECK(pose_meshes(*step, 0, 2.09)->at(0).vertices[1].position.x == 1);
  CHECK(pose_meshes(*step, 0, 2.1)->at(0).vertices[1].position.x == 5);
}

TEST_CASE("cubic keys reproduce a cubic") {
  // x = s^3 + s for s from 0 to 2, whose slopes there are 1 and 13.
  const auto model = keyed_triangle("translation", "CUBICSPLINE",
                                    {99, 0, 0, 0, 0, 0, 1, 0, 0, 13, 0, 0, 10, 0, 0, 99, 0, 0});
  for (const double s : {0.0, 0.5, 1.3, 2.0}) {
    CHECK(node_position(*model, "triangle", 0, 0.1 + s).x == Near(s * s * s + s, 1e-5));
  }
}

TEST_CASE("a rotation takes the short way round") {
  const auto model = keyed_triangle("rotation", "LINEAR", {0, 0, 0, 1, 0, 0, -1, -1});
  const glm::vec3 corner = pose_meshes(*model, 0, 1.1)->at(0).vertices[1].position;
  CHECK(glm::distance(corner, glm::normalize(glm::vec3(1, 1, 0))) < 1e-6);
}

}  // namespace pfx
