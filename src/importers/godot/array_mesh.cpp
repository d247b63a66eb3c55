// The vertex buffers of an ArrayMesh, as Godot 4 stores them for the GPU.
#include <cstring>
#include <glm/common.hpp>

#include "importers/godot/system.hpp"

namespace pfx::importers::godot {
namespace {

constexpr int kTriangles = 3;

/// The bits of a surface's format.
enum FormatBit { kNormal = 1, kTangent, kColor, kUv, kFlat = 25, kCompressed = 29, kSplit = 35 };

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

glm::vec3 from_octahedron(const glm::vec2& stored) {
  const glm::vec2 f = stored * 2.0F - 1.0F;
  const float z = 1 - std::abs(f.x) - std::abs(f.y);
  return glm::normalize(glm::vec3(f - glm::sign(f) * std::max(-z, 0.0F), z));
}

/// False if it is damaged or of another kind. Godot's triangles are clockwise.
bool add_surface(const Value& surface, Mesh& mesh, bool& has_normals) {
  const auto format = static_cast<uint64_t>(parse_integer(surface["format"].text()).value_or(0));
  const auto has = [&](FormatBit bit) { return (format >> bit & 1) != 0; };
  const std::string places = read_bytes(surface["vertex_data"]);
  const std::string extras = read_bytes(surface["attribute_data"]);
  const std::string order = read_bytes(surface["index_data"]);
  const std::vector<Value> box = surface["aabb"].items();
  const auto count = static_cast<size_t>(std::max(surface["vertex_count"].whole(), 1));
  const size_t place_size = has(kCompressed) ? 8 : 12;
  const size_t normal_size = (has(kNormal) ? 4 : 0) + (has(kTangent) && !has(kCompressed) ? 4 : 0);
  const size_t uv_at = has(kColor) ? 4 : 0;
  const size_t extra_size = extras.size() / count;
  if (surface["primitive"].whole() != kTriangles || has(kFlat) || box.size() != 6 ||
      places.size() < count * (place_size + normal_size) ||
      extra_size < uv_at + (!has(kUv)          ? 0
                            : has(kCompressed) ? 4
                                               : 8)) {
    return false;
  }
  const glm::vec3 corner(box[0].number(), box[1].number(), box[2].number());
  const glm::vec3 size(box[3].number(), box[4].number(), box[5].number());
  const glm::vec2 uv_scale = read_parts(surface["uv_scale"], Color(0));
  // Before 4.2 each normal follows its position. Compressed ones are a turn, and are found anew.
  const size_t stride = place_size + (has(kSplit) ? 0 : normal_size);
  has_normals = has_normals && has(kNormal) && !has(kCompressed);
  const size_t first = mesh.vertices.size();
  for (size_t i = 0; i < count; ++i) {
    Vertex& vertex = mesh.vertices.emplace_back();
    vertex.position = has(kCompressed) ? corner + size * shares_at<3>(places, i * stride)
                                       : stored_at<glm::vec3>(places, i * stride);
    if (has_normals) {
      vertex.normal = from_octahedron(shares_at<2>(
          places, has(kSplit) ? count * stride + i * normal_size : i * stride + place_size));
    }
    if (const size_t at = i * extra_size + uv_at; has(kUv) && !has(kCompressed)) {
      vertex.uv = stored_at<glm::vec2>(extras, at);
    } else if (has(kUv)) {
      const glm::vec2 shares = shares_at<2>(extras, at);
      vertex.uv = uv_scale == glm::vec2(0) ? shares : (shares - 0.5F) * uv_scale;
    }
    if (!(glm::length(vertex.position) + glm::length(vertex.uv) < 1e7F)) {
      return false;
    }
  }
  const size_t index_size = count <= 0x10000 ? 2 : 4;
  const size_t corners = (order.empty() ? count : order.size() / index_size) / 3 * 3;
  for (size_t n = 0; n < corners; ++n) {
    const size_t i = n / 3 * 3 + 2 - n % 3;
    const size_t index = order.empty()     ? i
                         : index_size == 2 ? stored_at<uint16_t>(order, 2 * i)
                                           : stored_at<uint32_t>(order, 4 * i);
    if (index >= count) {
      return false;
    }
    mesh.indices.push_back(static_cast<uint32_t>(first + index));
  }
  return true;
}

}  // namespace

std::optional<Mesh> read_array_mesh(const Value& mesh) {
  Mesh result;
  bool has_normals = true;
  for (const Value& surface : mesh["_surfaces"].items()) {
    if (!add_surface(surface, result, has_normals)) {
      return std::nullopt;
    }
  }
  for (size_t i = 0; i < result.vertices.size() && !has_normals; ++i) {
    result.vertices[i].normal = glm::vec3(0);
  }
  return result.indices.empty() ? std::nullopt : std::optional(std::move(result));
}

}  // namespace pfx::importers::godot
