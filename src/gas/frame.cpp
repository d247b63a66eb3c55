#include "gas/frame.hpp"

#include <cstring>
#include <glm/vector_relational.hpp>
#include <span>

#include "base/hash.hpp"
#include "base/math.hpp"

namespace pfx {
namespace {

template <class T>
auto bytes_of(T& value) {
  return std::span(&value, 1);
}

/// Calls visit(span) for each part of the encoding, in order; sized(field) comes between a field's
/// size and its values.
template <class Frame, class Visit, class Sized>
void for_parts(Frame& frame, Visit visit, Sized sized) {
  visit(bytes_of(frame.facts));
  for (auto* field : {&frame.matter, &frame.velocity, &frame.shifts[0], &frame.shifts[1],
                      &frame.dye, &frame.age}) {
    visit(bytes_of(field->corner));
    visit(bytes_of(field->step));
    visit(bytes_of(field->size));
    visit(bytes_of(field->unit));
    sized(*field);
    visit(std::span(field->values));
  }
}

template <class Visit>
void for_parts(const GasFrame& frame, Visit visit) {
  for_parts(frame, visit, [](const GasField& /*field*/) {});
}

}  // namespace

GasField GasField::of(const glm::vec3& corner, float step, const glm::ivec3& size, int jobs,
                      const Row& row) {
  GasField field{corner, step, size};
  const auto for_rows = [&](const auto& visit) {
    CellLayout(size, 0, false).for_layers(jobs, [&](int y) {
      std::vector<glm::vec3> points(size.x);
      for (int z = 0; z < size.z; ++z) {
        row(y, z, points.data());
        visit(y, z, points);
      }
    });
  };
  field.values.resize(static_cast<size_t>(size.x) * size.y * size.z);
  if (field.values.empty()) {
    return {};
  }
  std::vector<glm::vec3> largest(size.y, glm::vec3(0));
  for_rows([&](int y, int /*z*/, const std::vector<glm::vec3>& points) {
    glm::vec3 most = largest[y];
    for (const glm::vec3& point : points) {
      most = glm::max(most, glm::abs(point));
    }
    largest[y] = most;
  });
  for (const glm::vec3& most : largest) {
    field.unit = glm::max(field.unit, most / kLargestStored);
  }
  const glm::vec3 gain = 1.0F / glm::max(field.unit, 1e-30F);
  for_rows([&](int y, int z, const std::vector<glm::vec3>& points) {
    auto* out = &field.values[size.x * (z + static_cast<size_t>(size.z) * y)];
    for (int x = 0; x < size.x; ++x) {
      for (int c = 0; c < 3; ++c) {
        out[x][c] = static_cast<int16_t>(portable::nearest(points[x][c] * gain[c]));
      }
    }
  });
  return field;
}

GasField GasField::of(const glm::ivec3& corner, const CellLayout& layout,
                      const std::vector<glm::vec3>& values, int jobs) {
  return of(corner, 1, values.empty() ? glm::ivec3(0) : layout.size, jobs,
            [&](int y, int z, glm::vec3* out) {
              std::copy_n(&values[layout.at(0, y, z)], layout.size.x, out);
            });
}

glm::vec3 GasField::at(const glm::vec3& place) const {
  if (values.empty()) {
    return glm::vec3(0);
  }
  const glm::vec3 p = glm::clamp((place - corner) / step, glm::vec3(0), glm::vec3(size - 1));
  const glm::ivec3 a(p);
  const glm::ivec3 b = glm::min(a + 1, size - 1);
  const glm::vec3 t = p - glm::vec3(a);
  const auto along_x = [&](int y, int z) {
    return glm::mix(point(a.x, y, z), point(b.x, y, z), t.x);
  };
  const auto along_z = [&](int y) { return glm::mix(along_x(y, a.z), along_x(y, b.z), t.z); };
  return glm::mix(along_z(a.y), along_z(b.y), t.y);
}

glm::vec3 GasField::sharply_at(const glm::vec3& place) const {
  const glm::vec3 held = glm::clamp(place, glm::vec3(-1), glm::vec3(size));
  const glm::ivec3 low = glm::floor(held);
  const CellBox all{glm::ivec3(0), size};
  glm::vec3 most(0);
  CellBox{low, low + 2}.within(all).for_each(
      [&](int x, int y, int z) { most = glm::max(most, point(x, y, z)); });
  if (most == glm::vec3(0)) {
    return most;
  }
  const glm::vec3 t = held - glm::vec3(low);
  const glm::vec3 s = 1.0F - t;
  const std::array weights{-0.5F * t * s * s, 1.0F + t * t * (1.5F * t - 2.5F),
                           1.0F + s * s * (1.5F * s - 2.5F), -0.5F * s * t * t};
  glm::vec3 sum(0);
  CellBox{low - 1, low + 3}.within(all).for_each([&](int x, int y, int z) {
    const glm::ivec3 i = glm::ivec3(x, y, z) - low + 1;
    sum += point(x, y, z) * (weights[i.x].x * weights[i.y].y * weights[i.z].z);
  });
  return glm::clamp(sum, glm::vec3(0), most);
}

glm::vec4 GasFrame::dyed_smoke_at(const glm::vec3& place) const {
  glm::vec4 sum(0);
  for_corners(place, dye.size, [&](const glm::ivec3& p, float share) {
    sum +=
        glm::vec4(dye.point(p.x, p.y, p.z), 1) * (matter.point(p.x, p.y, p.z).x * (share + 1e-3F));
  });
  return sum;
}

uint64_t hash_gas(const GasFrame& frame, uint64_t seed) {
  for_parts(frame, [&](auto part) { seed = hash_values(part, seed); });
  return seed;
}

std::string encode_gas(const GasFrame& frame, uint64_t key) {
  std::string bytes;
  const auto append = [&](auto part) {
    bytes.append(reinterpret_cast<const char*>(part.data()), part.size_bytes());
  };
  for_parts(frame, append);
  const uint64_t hash = hash_bytes(bytes, key);
  append(bytes_of(hash));
  return bytes;
}

std::optional<GasFrame> decode_gas(std::string_view bytes, uint64_t key) {
  uint64_t hash = 0;
  if (bytes.size() < sizeof(hash)) {
    return std::nullopt;
  }
  std::memcpy(&hash, &bytes[bytes.size() - sizeof(hash)], sizeof(hash));
  bytes.remove_suffix(sizeof(hash));
  bool is_whole = hash == hash_bytes(bytes, key);
  GasFrame frame;
  for_parts(
      frame,
      [&](auto part) {
        is_whole = is_whole && part.size_bytes() <= bytes.size();
        if (is_whole && !part.empty()) {
          std::memcpy(static_cast<void*>(part.data()), bytes.data(), part.size_bytes());
          bytes.remove_prefix(part.size_bytes());
        }
      },
      [&](GasField& field) {
        const glm::dvec3 size(field.size);
        const double count = size.x * size.y * size.z;
        is_whole = is_whole && glm::all(glm::greaterThanEqual(size, glm::dvec3(0))) &&
                   field.step >= 1 && count <= static_cast<double>(bytes.size());
        field.values.resize(is_whole ? static_cast<size_t>(count) : 0);
      });
  return is_whole && bytes.empty() ? std::optional(std::move(frame)) : std::nullopt;
}

std::shared_ptr<const GasFrame> sped_up(std::shared_ptr<const GasFrame> gas, double pace) {
  if (pace == 1) {
    return gas;
  }
  const auto copy = std::make_shared<GasFrame>(*gas);
  copy->velocity.unit *= static_cast<float>(pace);
  copy->age.unit.x /= static_cast<float>(pace);
  return copy;
}

}  // namespace pfx
