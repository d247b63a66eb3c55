#include "sim/crowds/neighbors.hpp"

#include <array>
#include <glm/common.hpp>
#include <glm/vec3.hpp>
#include <numeric>

#include "base/simd.hpp"
#include "base/threads.hpp"

namespace pfx {
namespace {

/// Cells farther out than this are merged, so that three coordinates fit one number.
constexpr float kOutermostCell = 1 << 19;
constexpr int kDigitBits = 11;

}  // namespace

std::span<const int32_t> Neighbors::sort(std::span<const glm::vec4> places, float reach) {
  glm::vec4 low(HUGE_VALF);
  glm::vec4 high(-HUGE_VALF);
  for (const glm::vec4& place : places) {
    low = glm::min(low, place);
    high = glm::max(high, place);
  }
  const float per_unit = 1 / (2 * reach * high.w);
  const auto cell_of = [&](const glm::vec4& place) {
    // The offset makes truncation round down.
    return glm::i64vec3(
        glm::dvec3(glm::clamp(glm::vec3(place) * per_unit, -kOutermostCell, kOutermostCell)) +
        double{kOutermostCell});
  };
  // With an empty cell on every side, no row runs on into the next.
  const glm::i64vec3 first = places.empty() ? glm::i64vec3(0) : cell_of(low) - int64_t{1};
  const glm::i64vec3 size = places.empty() ? first : cell_of(high) - first + int64_t{2};
  Sorted& s = sorted_;
  s.row = size.x;
  s.layer = size.z > 3 ? size.x * size.y : 0;
  s.cells.resize(places.size());
  s.indices.resize(places.size());
  spare_cells_.resize(places.size());
  spare_indices_.resize(places.size());
  for (size_t i = 0; i < places.size(); ++i) {
    const glm::i64vec3 cell = cell_of(places[i]) - first;
    s.cells[i] = cell.x + cell.y * s.row + cell.z * s.layer;
  }
  std::iota(s.indices.begin(), s.indices.end(), 0);
  const uint64_t cells = size.x * size.y * (s.layer > 0 ? size.z : 1);
  for (int shift = 0; shift < 64 && cells >> shift != 0; shift += kDigitBits) {
    const auto digit = [&](uint64_t cell) { return cell >> shift & ((1 << kDigitBits) - 1); };
    std::array<uint32_t, 1 << kDigitBits> starts{};
    for (const uint64_t cell : s.cells) {
      ++starts[digit(cell)];
    }
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
    for (size_t i = 0; i < places.size(); ++i) {
      const uint32_t to = starts[digit(s.cells[i])]++;
      spare_cells_[to] = s.cells[i];
      spare_indices_[to] = s.indices[i];
    }
    s.cells.swap(spare_cells_);
    s.indices.swap(spare_indices_);
  }
  return s.indices;
}

void Neighbors::find(std::span<const glm::vec4> places, float reach, int jobs) {
  const size_t count = sort(places, reach).size();
  Sorted& s = sorted_;
  // The search reads whole vectors, and stops at a cell that is past all others.
  s.cells.push_back(UINT64_MAX);
  s.indices.resize(count + kLanes);
  for (std::vector<float>* column : {&s.x, &s.y, &s.z, &s.reach}) {
    column->resize(count + kLanes);
  }
  for (size_t n = 0; n < count; ++n) {
    const glm::vec4& place = places[s.indices[n]];
    s.x[n] = place.x;
    s.y[n] = place.y;
    s.z[n] = place.z;
    s.reach[n] = place.w * reach;
  }
  chunks_.resize((count + NeighborChunk::kSize - 1) / NeighborChunk::kSize);
  parallel_for(chunks_.size(), jobs, [&](size_t c) {
    const size_t first = c * NeighborChunk::kSize;
    chunks_[c].own =
        std::span(s.indices).subspan(first, std::min(NeighborChunk::kSize, count - first));
    search_neighbors(s, first, chunks_[c]);
  });
}

}  // namespace pfx
