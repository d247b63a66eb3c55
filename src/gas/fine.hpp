// The grid that is drawn, where that is finer than the motion's or has colour. Nothing in it acts
// on the motion. It is carried by the coarse flow and by small noise that rides with the flow
// (after Kim, Thürey, James and Gross 2008), and is then pulled towards the coarse gas, so that the
// shape stays.
#pragma once

#include "gas/stamps.hpp"

namespace pfx {

/// What brings the fine cells within a coarse one nearer to it.
struct alignas(32) FinePull {
  glm::vec3 gain{0};
  float open = 1;
  glm::vec3 added{0};
  float unused = 0;
};

struct FineStep {
  const GasSettings& settings;
  const GasGrid& coarse;  ///< after this step
  const std::vector<GasGuide>& guides;
  const Reaction& reaction;
  glm::vec2 eddy_weights;  ///< of the two sets of shifts
  const FineGrid& from;
  FineGrid& to;
};

class FineSolver {
 public:
  explicit FineSolver(const GasSettings& settings);

  /// `more` are boxes of coarse cells that must have tiles too. on_tiles() may throw.
  void step(const FineStep& step, const GasStamps& stamps, const std::vector<CellBox>& more,
            const std::function<void(const TileSet&)>& on_tiles, int jobs);

 private:
  GasNoise eddies_;
  std::vector<FinePull> pulls_;  ///< for each coarse cell
};

/// The loops over one fine tile, of which only `part` may get gas.
struct FineKernels {
  /// Carries, burns and cools.
  void (*carry)(const FineStep&, const GasNoise& eddies, int tile, const CellBox& part);
  /// Also finds the box round the tile's gas.
  void (*pull)(const FineStep&, const std::vector<FinePull>&, const FinePull& outside, int tile,
               const CellBox& part);
};

const FineKernels& fine_kernels();

}  // namespace pfx
