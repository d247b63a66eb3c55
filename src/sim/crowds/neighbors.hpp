// Who is near whom. Each list has a fixed order, so that sums over it never depend on threads.
#pragma once

#include <cstdint>
#include <glm/vec4.hpp>
#include <span>
#include <vector>

namespace pfx {

/// The lists of some particles that lie close together. A thread takes one at a time.
struct NeighborChunk {
  static constexpr size_t kSize = 256;

  std::span<const int32_t> own;
  std::vector<uint32_t> starts;  ///< of each one's list, and one more for the end
  /// A list has the particle itself, and is filled up with it to a whole number of vectors.
  std::vector<int32_t> others;

  [[nodiscard]] std::span<const int32_t> list(size_t n) const {
    return std::span(others).subspan(starts[n], starts[n + 1] - starts[n]);
  }
};

class Neighbors {
 public:
  /// Each place has its particle's size as w. Two are neighbours if they are nearer than `reach`
  /// times the sum of their sizes. All numbers must be finite, and the sizes above 0.
  void find(std::span<const glm::vec4> places, float reach, int jobs);

  /// Only the first step of that. Returns the indices, cell by cell.
  std::span<const int32_t> sort(std::span<const glm::vec4> places, float reach);

  [[nodiscard]] const std::vector<NeighborChunk>& chunks() const { return chunks_; }

  /// The particles in the order of their cells, for the search.
  struct Sorted {
    std::vector<uint64_t> cells;
    std::vector<int32_t> indices;
    std::vector<float> x, y, z, reach;
    uint64_t row = 0;    ///< from a cell to the next one in Y
    uint64_t layer = 0;  ///< and in Z; 0 if there is only one layer
  };

 private:
  Sorted sorted_;
  std::vector<uint64_t> spare_cells_;
  std::vector<int32_t> spare_indices_;
  std::vector<NeighborChunk> chunks_;
};

/// Fills the lists of a chunk whose particles start at `first` of the sorted ones.
void search_neighbors(const Neighbors::Sorted& sorted, size_t first, NeighborChunk& chunk);

}  // namespace pfx
