#include "gas/projection.hpp"

#include <cmath>
#include <glm/geometric.hpp>
#include <numbers>

#include "support/catch.hpp"

namespace pfx {
namespace {

/// A box that is full of tiles. fill(place, cell) returns the cell's expansion.
template <class Fill>
GasGrid full_grid(const glm::ivec3& cells, Fill fill) {
  GasGrid grid;
  grid.room = {glm::ivec3(0), cells};
  TileWishes wishes({});
  wishes.add_air(grid.room);
  grid.reset(wishes.tiles());
  grid.facts.resize(grid.tiles.size());
  grid.expansion.reset(grid.tiles);
  for (int tile = 0; tile < grid.tiles.size(); ++tile) {
    grid.for_cells(tile, grid.tiles.box(tile), [&](int offset, const glm::ivec3& place) {
      grid.expansion.tile(tile)[offset] = fill(place, grid.tile(tile)[offset]);
    });
  }
  return grid;
}

/// The root mean square, over the cells inside.
double divergence_of(const GasGrid& grid) {
  double sum = 0;
  const CellBox inside = grid.room.grown(-1);
  inside.for_each([&](int x, int y, int z) {
    const double twice = grid.at({x + 1, y, z}).velocity.x - grid.at({x - 1, y, z}).velocity.x +
                         grid.at({x, y + 1, z}).velocity.y - grid.at({x, y - 1, z}).velocity.y +
                         grid.at({x, y, z + 1}).velocity.z - grid.at({x, y, z - 1}).velocity.z;
    sum += twice * twice / 4;
  });
  return std::sqrt(sum / inside.count());
}

/// A step leaves a little, which the next one takes up.
void project_thrice(GasGrid& grid) {
  for (int i = 0; i < 3; ++i) {
    Projector().run(grid, 0, 1, false, 2);
  }
}

}  // namespace

TEST_CASE("projection takes away a gradient, and leaves a swirl") {
  const auto bump = [](const glm::vec3& r) { return std::exp(-glm::dot(r, r) / 50); };
  const auto swirl = [&](const glm::vec3& r) { return glm::vec3(-r.y, r.x, 0) * bump(r); };
  const glm::vec3 middle(20, 21, 18);
  GasGrid grid = full_grid({40, 44, 37}, [&](const glm::vec3& place, GasCell& cell) {
    cell.velocity = swirl(place - middle) + (place - middle) * bump(place - middle);
    return 0.0F;
  });
  const double before = divergence_of(grid);
  project_thrice(grid);
  CHECK(divergence_of(grid) < 0.01 * before);
  float worst = 0;
  grid.room.for_each([&](int x, int y, int z) {
    worst = std::max(
        worst, glm::distance(grid.at({x, y, z}).velocity, swirl(glm::vec3(x, y, z) - middle)));
  });
  CHECK(worst < 0.03);  // the swirl's fastest is 3
}

TEST_CASE("gas that swells pushes the air out by the inverse square") {
  double flux = 0;
  GasGrid grid = full_grid({65, 65, 65}, [&](const glm::vec3& place, GasCell& /*cell*/) {
    const float expansion = std::exp(-glm::dot(place - 32.0F, place - 32.0F) / 10);
    flux += expansion;
    return expansion;
  });
  project_thrice(grid);
  CHECK(grid.at({42, 32, 32}).velocity.x ==
        Approx(flux / (4 * std::numbers::pi * 100)).epsilon(0.03));
}

}  // namespace pfx
