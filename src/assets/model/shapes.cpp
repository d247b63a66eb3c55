// The built-in models. Triangles wind counter-clockwise as seen from outside.
#include <algorithm>
#include <array>
#include <glm/geometric.hpp>
#include <mutex>

#include "assets/model/model.hpp"
#include "base/math.hpp"
#include "base/random.hpp"
#include "base/text.hpp"

namespace pfx {
namespace {

constexpr uint32_t kRoundSegments = 48;

/// A unit square that faces `right` x `up`, with its texture upright.
void add_face(Mesh& mesh, glm::vec3 centre, glm::vec3 right, glm::vec3 up) {
  const auto first = static_cast<uint32_t>(mesh.vertices.size());
  for (const glm::vec2 uv : {glm::vec2(0, 1), glm::vec2(1, 1), glm::vec2(1, 0), glm::vec2(0, 0)}) {
    mesh.vertices.push_back(
        {centre + (uv.x - 0.5F) * right + (0.5F - uv.y) * up, glm::cross(right, up), uv});
  }
  for (const uint32_t corner : {0, 1, 2, 0, 2, 3}) {
    mesh.indices.push_back(first + corner);
  }
}

/// A point of an outline that is turned about Y, as (distance from the axis, height).
struct ProfilePoint {
  glm::vec2 position;
  glm::vec2 normal;
  float v;
};

/// The outline runs from top to bottom. The texture's seam is at the back, on -Z.
void add_lathed(Mesh& mesh, const std::vector<ProfilePoint>& profile) {
  for (size_t ring = 0; ring < profile.size(); ++ring) {
    const ProfilePoint& point = profile[ring];
    for (uint32_t segment = 0; segment <= kRoundSegments; ++segment) {
      const float u = static_cast<float>(segment) / kRoundSegments;
      const auto turn = portable::sin_cos_turns(u - 0.5F);
      const auto turned = [&](glm::vec2 p) {
        return glm::vec3(p.x * turn.sin, p.y, p.x * turn.cos);
      };
      const auto here = static_cast<uint32_t>(mesh.vertices.size());
      mesh.vertices.push_back({turned(point.position), turned(point.normal), {u, point.v}});
      if (ring == 0 || segment == 0) {
        continue;
      }
      const uint32_t above = here - kRoundSegments - 1;
      if (point.position.x > 0) {
        mesh.indices.insert(mesh.indices.end(), {here - 1, here, above});
      }
      if (profile[ring - 1].position.x > 0) {
        mesh.indices.insert(mesh.indices.end(), {here - 1, above, above - 1});
      }
    }
  }
}

Mesh box_mesh() {
  Mesh mesh;
  for (const float side : {1.0F, -1.0F}) {
    add_face(mesh, {0, 0, side / 2}, {side, 0, 0}, {0, 1, 0});
    add_face(mesh, {side / 2, 0, 0}, {0, 0, -side}, {0, 1, 0});
    add_face(mesh, {0, side / 2, 0}, {1, 0, 0}, {0, 0, -side});
  }
  return mesh;
}

Mesh plane_mesh() {
  Mesh mesh;
  add_face(mesh, {0, 0, 0}, {1, 0, 0}, {0, 0, -1});
  return mesh;
}

Mesh quad_mesh() {
  Mesh mesh;
  add_face(mesh, {0, 0, 0}, {1, 0, 0}, {0, 1, 0});
  return mesh;
}

/// From the top down, through one in `kParts` of a sphere's height.
template <uint32_t kParts>
Mesh sphere_mesh() {
  constexpr uint32_t kRings = kRoundSegments / 2 / kParts;
  std::vector<ProfilePoint> profile;
  for (uint32_t ring = 0; ring <= kRings; ++ring) {
    const float v = static_cast<float>(ring) / kRings;
    const auto [sin, cos] = portable::sin_cos_turns(v / (2 * kParts));
    profile.push_back({{sin / 2, cos / 2}, {sin, cos}, v});
  }
  Mesh mesh;
  add_lathed(mesh, profile);
  return mesh;
}

/// The flat end of a cylinder or cone, at y = `side` / 2. The texture lies on it as on a box's.
void add_cap(Mesh& mesh, float side) {
  const size_t first = mesh.vertices.size();
  const ProfilePoint centre{{0, side / 2}, {0, side}, 0};
  const ProfilePoint rim{{0.5F, side / 2}, {0, side}, 0};
  add_lathed(mesh, side > 0 ? std::vector{centre, rim} : std::vector{rim, centre});
  for (size_t i = first; i < mesh.vertices.size(); ++i) {
    Vertex& vertex = mesh.vertices[i];
    vertex.uv = {0.5F + vertex.position.x, 0.5F + side * vertex.position.z};
  }
}

Mesh tube_mesh() {
  Mesh mesh;
  add_lathed(mesh, {{{0.5F, 0.5F}, {1, 0}, 0}, {{0.5F, -0.5F}, {1, 0}, 1}});
  return mesh;
}

/// One in `kParts` of a flat ring in the XY plane, half as wide as its radius. U runs clockwise
/// from -X, and V inward.
template <uint32_t kParts>
Mesh ring_mesh() {
  constexpr uint32_t kSegments = 2 * kRoundSegments / kParts;
  Mesh mesh;
  for (uint32_t segment = 0; segment <= kSegments; ++segment) {
    const float u = static_cast<float>(segment) / kSegments;
    const auto [sin, cos] = portable::sin_cos_turns(u / kParts);
    for (const float v : {0.0F, 1.0F}) {
      mesh.vertices.push_back({glm::vec3(-cos, sin, 0) * (0.5F - v / 4), {0, 0, 1}, {u, v}});
    }
    if (const uint32_t i = 2 * segment; segment > 0) {
      mesh.indices.insert(mesh.indices.end(), {i - 2, i - 1, i + 1, i - 2, i + 1, i});
    }
  }
  return mesh;
}

Mesh cylinder_mesh() {
  Mesh mesh = tube_mesh();
  add_cap(mesh, 1);
  add_cap(mesh, -1);
  return mesh;
}

Mesh cone_mesh() {
  const glm::vec2 normal = glm::normalize(glm::vec2(2, 1));
  Mesh mesh;
  add_lathed(mesh, {{{0, 0.5F}, normal, 0}, {{0.5F, -0.5F}, normal, 1}});
  add_cap(mesh, -1);
  return mesh;
}

/// Two uneven tetrahedra, base to base, with flat faces.
Mesh shard_mesh() {
  const std::array<glm::vec3, 3> waist{
      {{-0.5F, -0.2F, 0.1F}, {0.3F, -0.05F, 0.5F}, {0.5F, -0.25F, -0.5F}}};
  Mesh mesh;
  const auto add_triangle = [&](glm::vec3 a, glm::vec3 b, glm::vec3 c) {
    const glm::vec3 normal = glm::normalize(glm::cross(b - a, c - a));
    for (const glm::vec3 corner : {a, b, c}) {
      mesh.indices.push_back(static_cast<uint32_t>(mesh.vertices.size()));
      mesh.vertices.push_back({corner, normal, {0.5F + corner.x, 0.5F - corner.y}});
    }
  };
  for (size_t i = 0; i < waist.size(); ++i) {
    const glm::vec3 next = waist[(i + 1) % waist.size()];
    add_triangle(waist[i], next, {0, 0.5F, -0.05F});
    add_triangle(next, waist[i], {0.12F, -0.5F, 0.05F});
  }
  return mesh;
}

/// A ball with flat sides chipped off it. Each triangle of an icosahedron is cut in four.
Mesh rock_mesh() {
  constexpr float kGolden = 1.618034F;
  constexpr int kChips = 14;
  const auto chipped = [](const glm::vec3& direction) {
    const glm::vec3 way = glm::normalize(direction);
    float radius = 0.56F;
    for (uint64_t chip = 0; chip < kChips; ++chip) {
      const uint64_t key = subkey(7, chip);
      const glm::vec3 normal =
          glm::normalize(glm::vec3(uniform(key, "x"), uniform(key, "y"), uniform(key, "z")) - 0.5F);
      const auto depth = static_cast<float>(0.33 + 0.14 * uniform(key, "depth"));
      radius = std::min(radius, depth / std::max(glm::dot(way, normal), 1e-3F));
    }
    return glm::clamp(way * radius, -0.5F, 0.5F);
  };
  Mesh mesh;
  const auto add_triangle = [&](glm::vec3 a, glm::vec3 b, glm::vec3 c) {
    const std::array corners{chipped(a), chipped(b), chipped(c)};
    const glm::vec3 normal =
        glm::normalize(glm::cross(corners[1] - corners[0], corners[2] - corners[0]));
    for (const glm::vec3& corner : corners) {
      mesh.indices.push_back(static_cast<uint32_t>(mesh.vertices.size()));
      mesh.vertices.push_back({corner, normal, {0.5F + corner.x, 0.5F - corner.y}});
    }
  };
  std::vector<glm::vec3> points;
  for (int i = 0; i < 12; ++i) {
    glm::vec3& point = points.emplace_back(0);
    point[i % 3] = (i & 1) != 0 ? 1 : -1;
    point[(i + 1) % 3] = i < 6 ? kGolden : -kGolden;
  }
  const auto are_joined = [](const glm::vec3& a, const glm::vec3& b) {
    return glm::distance(a, b) < 2.1F;
  };
  for (size_t i = 0; i < points.size(); ++i) {
    for (size_t j = i + 1; j < points.size(); ++j) {
      for (size_t k = i + 1; k < points.size(); ++k) {
        const auto [a, b, c] = std::array{points[i], points[j], points[k]};
        if (are_joined(a, b) && are_joined(b, c) && are_joined(c, a) && j != k &&
            glm::dot(glm::cross(b - a, c - a), a) > 0) {
          add_triangle(a, a + b, a + c);
          add_triangle(b, b + c, b + a);
          add_triangle(c, c + a, c + b);
          add_triangle(a + b, b + c, c + a);
        }
      }
    }
  }
  return mesh;
}

struct ShapeRecipe {
  std::string_view name;
  Mesh (*build)();
};

constexpr auto kShapeRecipes = std::to_array<ShapeRecipe>({
    {"box", box_mesh},
    {"plane", plane_mesh},
    {"quad", quad_mesh},
    {"sphere", sphere_mesh<1>},
    {"cylinder", cylinder_mesh},
    {"cone", cone_mesh},
    {"shard", shard_mesh},
    {"rock", rock_mesh},
    {"dome", sphere_mesh<2>},
    {"tube", tube_mesh},
    {"ring", ring_mesh<1>},
    {"arc", ring_mesh<2>},
});

std::shared_ptr<const Model> shape_model(const ShapeRecipe& recipe) {
  auto model = std::make_shared<Model>();
  model->parts.push_back({.mesh = recipe.build()});
  model->nodes.push_back({.name = std::string(recipe.name), .parts = {0}});
  model->rest = std::make_shared<Meshes>(1, model->parts.front().mesh);
  return model;
}

}  // namespace

std::shared_ptr<const Model> builtin_model(std::string_view name) {
  struct Slot {
    std::once_flag built;
    std::shared_ptr<const Model> model;
  };
  static std::array<Slot, kShapeRecipes.size()> slots;

  const auto* recipe = std::ranges::find(kShapeRecipes, name, &ShapeRecipe::name);
  if (recipe == kShapeRecipes.end()) {
    return nullptr;
  }
  Slot& slot = slots[recipe - kShapeRecipes.data()];
  std::call_once(slot.built, [&] { slot.model = shape_model(*recipe); });
  return slot.model;
}

std::vector<std::string> builtin_model_names() {
  return texts_of(kShapeRecipes, &ShapeRecipe::name);
}

}  // namespace pfx
