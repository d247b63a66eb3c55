// The vertex buffers of an ArrayMesh, as Godot stores them for the GPU.
#include <fmt/core.h>

#include <cstring>
#include <glm/common.hpp>
#include <glm/gtc/packing.hpp>
#include <glm/packing.hpp>

#include "base/math.hpp"
#include "importers/engines/model_files.hpp"
#include "importers/godot/body.hpp"

namespace pfx::importers::godot {
namespace {

/// The first bits of a surface's format, which Godot 3 and 4 share.
enum FormatBit { kPosition, kNormal, kTangent, kColor, kUv };

struct Format {
  uint64_t bits;

  [[nodiscard]] bool has(int bit) const { return (bits >> bit & 1) != 0; }
};

template <class T>
T stored_at(std::string_view bytes, size_t at) {
  T value{};
  std::memcpy(&value, bytes.data() + at, sizeof value);
  return value;
}

/// Each from 0 to 1.
template <int kCount>
glm::vec<kCount, float> shares_at(std::string_view bytes, size_t at) {
  return glm::vec<kCount, float>(stored_at<glm::vec<kCount, uint16_t>>(bytes, at)) / 65535.0F;
}

template <int kCount>
glm::vec<kCount, float> floats_at(std::string_view bytes, size_t at, bool are_halves) {
  return are_halves ? glm::unpackHalf(stored_at<glm::vec<kCount, uint16_t>>(bytes, at))
                    : stored_at<glm::vec<kCount, float>>(bytes, at);
}

glm::vec3 from_octahedron(const glm::vec2& stored) {
  const glm::vec2 f = stored * 2.0F - 1.0F;
  const float z = 1 - std::abs(f.x) - std::abs(f.y);
  return glm::normalize(glm::vec3(f - glm::sign(f) * std::max(-z, 0.0F), z));
}

/// A compressed normal is where a turn about an axis takes +Z.
glm::vec3 turned_normal(const glm::vec3& axis, float stored_angle) {
  const auto [sine, cosine] = portable::sin_cos_turns(std::abs(stored_angle - 0.5F));
  return (1 - cosine) * axis.z * axis + glm::vec3(-sine * axis.y, sine * axis.x, cosine);
}

/// Of Godot 4. Empty if it is damaged or of another kind.
std::vector<Vertex> new_vertices(const Value& surface, const Format& format, size_t count) {
  enum { kFlat = 25, kCompressed = 29, kSplit = 35 };
  const bool is_small = format.has(kCompressed);
  const std::string places = read_bytes(surface["vertex_data"]);
  const std::string extras = read_bytes(surface["attribute_data"]);
  const std::vector<Value> box = surface["aabb"].items();
  const size_t place_size = is_small ? 8 : 12;
  const size_t normal_size =
      (format.has(kNormal) ? 4 : 0) + (format.has(kTangent) && !is_small ? 4 : 0);
  const size_t uv_at = format.has(kColor) ? 4 : 0;
  const size_t uv_size = is_small ? 4 : 8;
  const size_t extra_size = extras.size() / count;
  if (surface["primitive"].whole() != 3 || format.has(kFlat) || box.size() != 6 ||
      places.size() < count * (place_size + normal_size) ||
      extra_size < uv_at + (format.has(kUv) ? uv_size : 0)) {
    return {};
  }
  const glm::vec3 corner(box[0].number(), box[1].number(), box[2].number());
  const glm::vec3 size(box[3].number(), box[4].number(), box[5].number());
  const glm::vec2 uv_scale = read_parts(surface["uv_scale"], Color(0));
  // Before 4.2 each normal follows its position.
  const size_t stride = place_size + (format.has(kSplit) ? 0 : normal_size);
  std::vector<Vertex> vertices(count, {.normal = glm::vec3(0)});
  for (size_t i = 0; i < count; ++i) {
    Vertex& vertex = vertices[i];
    vertex.position = is_small ? corner + size * shares_at<3>(places, i * stride)
                               : stored_at<glm::vec3>(places, i * stride);
    if (format.has(kNormal)) {
      const glm::vec3 stored = from_octahedron(shares_at<2>(
          places, format.has(kSplit) ? count * stride + i * normal_size : i * stride + place_size));
      vertex.normal = is_small ? turned_normal(stored, shares_at<4>(places, i * stride).w) : stored;
    }
    if (format.has(kColor)) {
      vertex.color = glm::unpackUnorm4x8(stored_at<uint32_t>(extras, i * extra_size));
    }
    if (const size_t at = i * extra_size + uv_at; format.has(kUv) && !is_small) {
      vertex.uv = stored_at<glm::vec2>(extras, at);
    } else if (format.has(kUv)) {
      const glm::vec2 shares = shares_at<2>(extras, at);
      vertex.uv = uv_scale == glm::vec2(0) ? shares : (shares - 0.5F) * uv_scale;
    }
  }
  return vertices;
}

/// Of Godot 3, whose normals have too many forms: its faces are flat, and its UVs are found from
/// the end of a vertex.
std::vector<Vertex> old_vertices(const Value& surface, const Format& format, size_t count) {
  enum { kUv2 = 5, kBones, kWeights, kFlat = 18, kWideBones };
  constexpr int kHalved = 9;  // plus a part's own bit
  const auto size_of = [&](int bit, size_t whole) {
    const bool is_halved = bit == kBones ? !format.has(kWideBones) : format.has(kHalved + bit);
    return !format.has(bit) ? 0 : is_halved ? whole / 2 : whole;
  };
  const std::string data = read_bytes(surface["array_data"]);
  const size_t stride = data.size() / count;
  const size_t from_end =
      size_of(kUv, 8) + size_of(kUv2, 8) + size_of(kBones, 8) + size_of(kWeights, 16);
  if (surface["primitive"].whole() != 4 || format.has(kFlat) ||
      stride < (format.has(kHalved) ? 8 : 12) + from_end) {
    return {};
  }
  std::vector<Vertex> vertices(count, {.normal = glm::vec3(0)});
  for (size_t i = 0; i < count; ++i) {
    vertices[i].position = floats_at<3>(data, i * stride, format.has(kHalved));
    if (format.has(kUv)) {
      vertices[i].uv = floats_at<2>(data, (i + 1) * stride - from_end, format.has(kHalved + kUv));
    }
  }
  return vertices;
}

/// Godot's triangles are clockwise.
std::optional<Mesh> read_surface(const Value& surface) {
  const Format format{static_cast<uint64_t>(parse_integer(surface["format"].text()).value_or(0))};
  const auto count = static_cast<size_t>(std::max(surface["vertex_count"].whole(), 1));
  const bool is_old = static_cast<bool>(surface["array_data"]);
  Mesh mesh{is_old ? old_vertices(surface, format, count) : new_vertices(surface, format, count)};
  mesh.two_sided = false;
  const std::string order = read_bytes(surface[is_old ? "array_index_data" : "index_data"]);
  const size_t index_size = count < (is_old ? 0x10000U : 0x10001U) ? 2 : 4;
  const size_t corners = (order.empty() ? mesh.vertices.size() : order.size() / index_size) / 3 * 3;
  for (size_t n = 0; n < corners; ++n) {
    const size_t i = n / 3 * 3 + 2 - n % 3;
    mesh.indices.push_back(order.empty()     ? static_cast<uint32_t>(i)
                           : index_size == 2 ? stored_at<uint16_t>(order, 2 * i)
                                             : stored_at<uint32_t>(order, 4 * i));
  }
  const bool is_sound = !mesh.indices.empty() &&
                        std::ranges::max(mesh.indices) < mesh.vertices.size() &&
                        std::ranges::all_of(mesh.vertices, [](const Vertex& vertex) {
                          return glm::length(vertex.position) + glm::length(vertex.uv) < 1e7F;
                        });
  return is_sound ? std::optional(std::move(mesh)) : std::nullopt;
}

}  // namespace

std::vector<Value> surfaces_of(const Value& mesh) {
  constexpr size_t kMostSurfaces = 256;
  std::vector<Value> surfaces = mesh["_surfaces"].items();
  while (surfaces.size() < kMostSurfaces && mesh[fmt::format("surfaces/{}", surfaces.size())]) {
    surfaces.push_back(mesh[fmt::format("surfaces/{}", surfaces.size())]);
  }
  return surfaces;
}

std::optional<Mesh> read_array_mesh(const Value& mesh) {
  Meshes parts;
  for (const Value& surface : surfaces_of(mesh)) {
    std::optional<Mesh> part = read_surface(surface);
    if (!part) {
      return std::nullopt;
    }
    parts.push_back(std::move(*part));
  }
  return parts.empty() ? std::nullopt : std::optional(joined(parts));
}

}  // namespace pfx::importers::godot
