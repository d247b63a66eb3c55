#include "gas/fine.hpp"

#include "base/math.hpp"
#include "base/random.hpp"
#include "gas/advection.hpp"

namespace pfx {
namespace {

/// A second. A weaker pull leaves sharper wisps, and a stronger one holds the shape better.
constexpr float kPullRate = 20;

/// Where the fine cells have some of an amount, they are scaled, which keeps their contrast.
FinePull pull_between(const glm::vec3& mean, const GasCell& cell, float share) {
  constexpr float kMostGain = 3;
  const glm::vec3 gain = glm::min(cell.matter() / glm::max(mean, 1e-9F), kMostGain);
  return {glm::mix(glm::vec3(1), gain, share), cell.open,
          glm::max(cell.matter() - mean * gain, 0.0F) * share};
}

void find_pulls(const FineStep& step, int tile, const FinePull& outside, float share,
                FinePull* pulls) {
  const GasGrid& coarse = step.coarse;
  const TileCut& cut = coarse.tiles.cut();
  const GasCell* cells = coarse.tile(tile);
  for (int i = 0; i < cut.cells(); ++i) {
    pulls[i] = {outside.gain, cells[i].open};
  }
  const glm::ivec3 times = glm::max(cut.axes() * step.settings.upres, 1);
  const float each = 1 / static_cast<float>(times.x * times.y * times.z);
  const CellBox& gas = coarse.occupied[tile];
  for (int y = gas.low.y; y < gas.high.y; ++y) {
    const CellBox layer{{gas.low.x, y, gas.low.z}, {gas.high.x, y + 1, gas.high.z}};
    const CellBlock<FineCell> fine(step.to.tiles, step.to.cells,
                                   {layer.low * times, layer.high * times}, {});
    coarse.for_cells(tile, layer, [&](int offset, const glm::ivec3& place) {
      if (cells[offset].has_gas()) {
        const FineCell* first = fine.cells + fine.layout.at(place * times - fine.low);
        glm::vec4 sum(0);
        CellBox{glm::ivec3(0), times}.for_each([&](int i, int j, int k) {
          const FineCell& cell = first[fine.layout.at(i, j, k)];
          sum += glm::vec4(cell.amounts, cell.dyed);
        });
        pulls[offset] = pull_between(glm::vec3(sum) * each, cells[offset], share);
      }
    });
  }
}

}  // namespace

FineSolver::FineSolver(const GasSettings& settings) : eddies_(subkey(settings.seed, "eddies")) {}

void FineSolver::step(const FineStep& step, const GasStamps& stamps,
                      const std::vector<CellBox>& more,
                      const std::function<void(const TileSet&)>& on_tiles, int jobs) {
  const GasGrid& coarse = step.coarse;
  const int upres = step.settings.upres;
  const TileCut cut = coarse.tiles.cut().finer(upres);
  const auto finer = [&](const CellBox& box) {
    const glm::ivec3 times = glm::max(cut.axes() * upres, 1);
    return box.empty() ? box : CellBox{box.low * times, box.high * times};
  };
  TileWishes wishes(cut);
  for (const std::vector<CellBox>* boxes : {&coarse.occupied, &more}) {
    for (const CellBox& box : *boxes) {
      wishes.add_gas(cut.grown(finer(box), upres / 2).within(finer(coarse.room)));
    }
  }
  TileSet tiles = wishes.tiles();
  on_tiles(tiles);
  step.to.reset(std::move(tiles));
  const TileSet& fine = step.to.tiles;
  const std::vector<CellBox> parts = wishes.near_gas(fine);
  const std::vector<GasStamps::Touches> touches = stamps.touches(fine, upres);
  const FineKernels& k = fine_kernels();
  fine.for_each(jobs, [&](int tile) {
    k.carry(step, eddies_, tile, parts[tile]);
    stamps.raise(step.to, tile, touches[tile]);
  });

  const auto share =
      static_cast<float>(upres == 1 ? 1 : 1 - portable::exp(-kPullRate * step.reaction.dt));
  const FinePull outside{glm::vec3(1 - share)};
  FineGrid::make_room(pulls_, coarse.tiles.cell_count());
  coarse.tiles.for_each(jobs, [&](int tile) {
    find_pulls(step, tile, outside, share, &pulls_[static_cast<size_t>(tile) * cut.cells()]);
  });
  fine.for_each(jobs, [&](int tile) {
    CellBox part = parts[tile];
    part.add(step.to.occupied[tile]);
    k.pull(step, pulls_, outside, tile, part);
  });
}

}  // namespace pfx
