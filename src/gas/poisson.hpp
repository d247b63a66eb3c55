// Solves the Poisson equation by conjugate gradients, preconditioned with a multigrid V-cycle
// (McAdams, Sifakis and Teran 2010).
#pragma once

#include <span>

#include "gas/solids.hpp"

namespace pfx {

/// The equation of a cell is diagonal * x - (the sum of x over its neighbours) = b. The border and
/// closed cells have a diagonal of 0, and x and b stay 0 there. So a layer is one plain loop.
struct PoissonLevel {
  CellLayout layout;
  std::vector<float> diagonal;
  // Of the coarser levels; the finest uses its caller's memory.
  std::vector<float> x;
  std::vector<float> b;
  std::vector<float> spare;
};

class Poisson {
 public:
  /// How many arrays of layout().count floats solve() needs as scratch, filled with 0.
  static constexpr size_t kScratchArrays = 3;

  explicit Poisson(const CellLayout& gas);

  /// Takes x as 0 on the box's open faces, and its gradient as 0 on those of closed cells.
  void set_solids(const GasSolids& solids, const CellLayout& gas);

  /// Improves x until the residual is small beside b. It overwrites b.
  void solve(float* x, float* b, float* scratch, int jobs);

  [[nodiscard]] const CellLayout& layout() const { return levels_.front().layout; }
  [[nodiscard]] const std::vector<float>& diagonal() const { return levels_.front().diagonal; }

 private:
  /// Returns the dot product of b and the new x.
  double cycle(size_t depth, const float* b, float* x, float* spare, int jobs);

  std::vector<PoissonLevel> levels_;
};

/// The loops over one layer. Each returns the dot product that its comment names.
struct PoissonKernels {
  /// out = weight * b / diagonal
  void (*start)(const PoissonLevel&, int y, const float* b, float weight, float* out);
  /// out = x + weight * (b - A x) / diagonal; b . out
  double (*smooth)(const PoissonLevel&, int y, const float* b, const float* x, float weight,
                   float* out);
  /// out = b - A x; out . out
  double (*residual)(const PoissonLevel&, int y, const float* b, const float* x, float* out);
  /// out = A x; x . out
  double (*apply)(const PoissonLevel&, int y, const float* x, float* out);
  /// out = out * keep + x * gain; out . out
  double (*combine)(const PoissonLevel&, int y, float keep, const float* x, float gain, float* out);
  /// Layer y of the coarse level's b, from the fine residual.
  void (*restrict_to)(const PoissonLevel& fine, int y, const float* residual, PoissonLevel& coarse);
  /// Adds the coarse level's x to layer y of the fine one's.
  void (*prolong)(const PoissonLevel& fine, int y, const PoissonLevel& coarse, float* x);
};

const PoissonKernels& poisson_kernels();

}  // namespace pfx
