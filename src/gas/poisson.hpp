// Solves the Poisson equation on tiles by conjugate gradients, preconditioned with a multigrid
// V-cycle (McAdams, Sifakis and Teran 2010).
#pragma once

#include "gas/cells.hpp"

namespace pfx {

/// What a cell adds to the diagonal of each one beside it, which also says what it is. A face to
/// the open air is half as far as a neighbour's centre. A wall gives way a little, or a sealed room
/// that gas swells in would have no solution.
constexpr float kGasWeight = 1;
constexpr float kAirWeight = 2;
constexpr float kWallWeight = 1e-3F;

/// The equation of a cell of gas is diagonal * x - (the sum of x over its neighbours) = b. Other
/// cells have a diagonal of 0, and x stays 0 there.
struct PoissonLevel {
  /// The eighth of a coarser tile that a tile is.
  struct Parent {
    int tile;
    int offset;
  };

  TileSet tiles;
  std::vector<std::array<int, 6>> neighbours;
  std::vector<Parent> parents;
  CellNumbers weights;
  CellNumbers diagonal;
  CellNumbers inverse;  ///< of the diagonal, or 0
  CellNumbers b;        ///< of the finest level, the residual
  CellNumbers x;
  CellNumbers spare;
};

class Poisson {
 public:
  /// Its weights must then be filled, before solve().
  PoissonLevel& reset(const TileSet& tiles);

  /// Improves x until the residual is small beside b, which it overwrites. With `is_same`, the
  /// tiles and weights are those of the last call.
  void solve(CellNumbers& x, CellNumbers& b, bool is_same, int jobs);

 private:
  void build_levels(int jobs);
  /// Leaves in the level's x an answer to its b, and returns their dot product.
  double cycle(size_t depth, int jobs);

  std::vector<PoissonLevel> levels_{1};  ///< may be more than are in use
  size_t depth_ = 1;
  CellNumbers direction_;
};

/// The loops over one tile. Each returns the dot product that its comment names.
struct PoissonKernels {
  using Level = PoissonLevel;
  using Numbers = CellNumbers;

  /// Sets the diagonal and its inverse; the count of cells of gas
  double (*prepare)(Level&, int tile, float leak);
  /// Sets this tile's part of the coarser weights.
  void (*coarsen)(const Level& fine, int tile, Level& coarse);
  /// out = weight * b / diagonal
  void (*start)(const Level&, int tile, float weight, Numbers& out);
  /// out = x + weight * (b - A x) / diagonal; b . out
  double (*smooth)(const Level&, int tile, const Numbers& x, float weight, Numbers& out);
  /// out = b - A x; out . out, and b . b
  glm::dvec2 (*residual)(const Level&, int tile, const Numbers& b, const Numbers& x, Numbers& out);
  /// out = A x; x . out
  double (*apply)(const Level&, int tile, const Numbers& x, Numbers& out);
  /// out = out * keep + x * gain; out . out
  double (*combine)(const Level&, int tile, float keep, const Numbers& x, float gain, Numbers& out);
  /// Sets this tile's part of the coarser b, from the residual of the level's own x.
  void (*restrict_to)(const Level& fine, int tile, Level& coarse);
  /// Adds the coarser x to this tile's.
  void (*prolong)(Level& fine, int tile, const Level& coarse);
};

const PoissonKernels& poisson_kernels();

}  // namespace pfx
