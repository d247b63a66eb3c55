#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <numbers>

#include "assets/model/model.hpp"
#include "support/catch.hpp"

namespace pfx {

TEST_CASE("built-in models fill the unit cube, or a unit square") {
  for (const std::string& name : builtin_model_names()) {
    INFO(name);
    glm::vec3 low(0);
    glm::vec3 high(0);
    for (const Vertex& vertex : builtin_model(name)->rest->at(0).vertices) {
      low = glm::min(low, vertex.position);
      high = glm::max(high, vertex.position);
      REQUIRE(glm::length(vertex.normal) == Near(1, 1e-6));
      REQUIRE(glm::clamp(vertex.uv, 0.0F, 1.0F) == vertex.uv);
    }
    if (name == "rock") {  // which is chipped
      CHECK(glm::clamp(high, 0.33F, 0.5F) == high);
      CHECK(glm::clamp(low, -0.5F, -0.33F) == low);
      continue;
    }
    const bool is_card = name == "quad" || name == "ring" || name == "arc";
    const bool is_upper_half = name == "dome" || name == "arc";
    CHECK(low == -high * glm::vec3(1, is_upper_half ? 0 : 1, 1));
    CHECK(high == glm::vec3(0.5, name == "plane" ? 0 : 0.5, is_card ? 0 : 0.5));
  }
  CHECK(builtin_model("plane")->rest->at(0).vertices[0].normal == glm::vec3(0, 1, 0));
  CHECK(builtin_model("quad")->rest->at(0).vertices[0].normal == glm::vec3(0, 0, 1));
  CHECK(builtin_model("teapot") == nullptr);
}

TEST_CASE("built-in solids are closed, face outward and have their shape's volume") {
  constexpr double kPi = std::numbers::pi;
  // The shard's is a sixth of (tip - tip) . (two sides of the waist, crossed).
  const auto [name, expected] = GENERATE(table<std::string, double>({{"box", 1},
                                                                     {"sphere", kPi / 6},
                                                                     {"cylinder", kPi / 4},
                                                                     {"cone", kPi / 12},
                                                                     {"shard", 0.1512}}));
  INFO(name);
  const Mesh& mesh = builtin_model(name)->rest->at(0);
  double volume = 0;
  glm::vec3 area(0);
  for (size_t i = 0; i < mesh.indices.size(); i += 3) {
    const Vertex& a = mesh.vertices.at(mesh.indices[i]);
    const glm::vec3 face = glm::cross(mesh.vertices.at(mesh.indices[i + 1]).position - a.position,
                                      mesh.vertices.at(mesh.indices[i + 2]).position - a.position);
    REQUIRE(glm::dot(glm::normalize(face), a.normal) > 0.99);
    volume += glm::dot(a.position, face) / 6;
    area += face;
  }
  CHECK(volume / expected == Near(1, 0.01));
  CHECK(glm::length(area) == Near(0, 1e-5));
}

}  // namespace pfx
