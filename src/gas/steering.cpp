// The flow is steered first, and only in its larger swirls, which the smaller ones then follow.
// From there on, what the sources give takes the same way as in the goal. Older gas is replaced
// patch by patch, so that the whole is never a mean of two plumes, which would show as a loss of
// contrast.
#include "gas/steering.hpp"

namespace pfx {
namespace {

/// Shares of the whole steering.
constexpr float kFlowEnd = 0.45F;
constexpr float kMatterStart = 0.35F;
constexpr float kPatchTime = 0.2F;

/// What to take of the difference that is left, for it to fall smoothly to 0 between two times.
float share_to_take(float from, float to, float start, float end) {
  const auto left = [&](float time) { return 1 - glm::smoothstep(start, end, time); };
  return left(from) > 0 ? 1 - left(to) / left(from) : 1;
}

/// Adds to value(index) a share of what parts its mean in each block of two cells a side from the
/// goal's. weight(index) multiplies that.
template <class Value, class Weight>
void steer_field(const GasGrid& grid, const GasField& goal, float share, Value value, Weight weight,
                 int jobs) {
  constexpr int kBlocks = kTile / 2;
  const TileCut& cut = grid.tiles.cut();
  grid.tiles.for_each(jobs, [&](int tile) {
    const CellBox box = grid.tiles.box(tile);
    const CellBox part = box.within(grid.room);
    const size_t first = static_cast<size_t>(tile) * cut.cells();
    std::array<glm::vec4, size_t{kBlocks} * kBlocks * kBlocks> blocks{};
    const auto block_of = [&](const glm::ivec3& block) -> glm::vec4& {
      return blocks[block.x + kBlocks * (block.z + kBlocks * block.y)];
    };
    grid.for_cells(tile, part, [&](int offset, const glm::ivec3& place) {
      block_of((place - box.low) >> 1) += glm::vec4(value(first + offset), 1);
    });
    const glm::ivec3 corner = (box.low - glm::ivec3(glm::floor(goal.corner))) / 2;
    CellBox{glm::ivec3(0), (cut.size + 1) / 2}.for_each([&](int x, int y, int z) {
      const glm::ivec3 p = glm::clamp(corner + glm::ivec3(x, y, z), glm::ivec3(0), goal.size - 1);
      glm::vec4& block = block_of({x, y, z});
      block = (glm::vec4(goal.point(p.x, p.y, p.z), 0) - block / std::max(block.w, 1.0F)) * share;
    });
    grid.for_cells(tile, part, [&](int offset, const glm::ivec3& place) {
      value(first + offset) += glm::vec3(block_of((place - box.low) >> 1)) * weight(first + offset);
    });
  });
}

/// Calls take(cell, matter, place, share) for each cell whose matter is not the goal's.
template <class Cell, class Take>
void steer_matter(TiledCells<Cell>& grid, const GasFrame& wanted, const GasGoal& goal,
                  const GasNoise& noise, Take take, int jobs) {
  if (goal.to <= kMatterStart) {
    return;
  }
  const CellBox box = wanted.box();
  const float frequency =
      8.0F / static_cast<float>(std::max(wanted.facts.cells.x, wanted.facts.cells.y));
  grid.tiles.for_each(jobs, [&](int tile) {
    CellBox either = grid.occupied[tile];
    either.add(box.within(grid.tiles.box(tile)));
    Cell* cells = grid.tile(tile);
    grid.for_cells(tile, either, [&](int offset, const glm::ivec3& place) {
      const glm::ivec3 point = place - box.low;
      const glm::vec3 matter =
          box.has(place) ? wanted.matter.point(point.x, point.y, point.z) : glm::vec3(0);
      if (cells[offset].matter() != matter) {
        const float turn =
            std::clamp(0.5F + noise.at(glm::vec3(place) * frequency).x / 3, 0.0F, 1.0F);
        const float start = glm::mix(kMatterStart, 1 - kPatchTime, turn);
        take(cells[offset], matter, place,
             share_to_take(goal.from, goal.to, start, start + kPatchTime));
        grid.occupied[tile].add({place, place + 1});
      }
    });
  });
}

}  // namespace

float GasGoal::flow_share() const {
  return share_to_take(from, to, 0, kFlowEnd);
}

std::vector<CellBox> GasGoal::boxes(const TileCut& cut) const {
  std::vector<CellBox> found;
  const CellBox box = coarse->box();
  cut.for_tiles(box,
                [&](const glm::ivec3& /*tile*/, const CellBox& part, const glm::ivec3& /*laps*/) {
                  CellBox gas;
                  part.moved(-box.low).for_each([&](int x, int y, int z) {
                    if (coarse->matter.point(x, y, z) != glm::vec3(0)) {
                      gas.add({{x, y, z}, {x + 1, y + 1, z + 1}});
                    }
                  });
                  if (!gas.empty()) {
                    found.push_back(gas.moved(box.low));
                  }
                });
  return found;
}

void steer_gas(GasGrid& grid, const GasGoal& goal, float swelling, const GasNoise& noise,
               int jobs) {
  const GasFrame& wanted = *goal.coarse;
  const auto open = [&](size_t i) { return grid.cells[i].open; };
  steer_field(
      grid, wanted.velocity, goal.flow_share(),
      [&](size_t i) -> glm::vec3& { return grid.cells[i].velocity; }, open, jobs);
  for (int set = 0; set < 2 && !wanted.shifts[0].values.empty(); ++set) {
    const auto member = set == 0 ? &GasShifts::first : &GasShifts::second;
    steer_field(
        grid, wanted.shifts[set], goal.flow_share(),
        [&](size_t i) -> glm::vec3& { return grid.shifts[i].*member; },
        [](size_t /*i*/) { return 1.0F; }, jobs);
  }
  steer_matter<GasCell>(
      grid, wanted, goal, noise,
      [&](GasCell& cell, const glm::vec3& matter, const glm::ivec3& /*place*/, float share) {
        cell.set_load(
            glm::mix(cell.load(), glm::vec4(matter, matter.z * swelling), share * cell.open));
      },
      jobs);
}

void steer_gas(FineGrid& grid, const GasGoal& goal, const GasNoise& noise, int jobs) {
  const GasFrame& wanted = *goal.fine;
  steer_matter(
      grid, wanted, goal, noise,
      [&](FineCell& cell, const glm::vec3& matter, const glm::ivec3& place, float share) {
        const glm::ivec3 p = place - wanted.box().low;
        const bool is_dyed = !wanted.age.values.empty() && wanted.box().has(place);
        const glm::vec3 age = is_dyed ? wanted.age.point(p.x, p.y, p.z) : glm::vec3(0);
        const glm::vec3 dye = is_dyed ? wanted.dye.point(p.x, p.y, p.z) : glm::vec3(0);
        const float dyed = (matter.x + matter.z) * age.y;
        cell = {glm::mix(cell.amounts, matter, share), glm::mix(cell.dyed, dyed, share),
                glm::mix(cell.dye, dye * dyed, share), glm::mix(cell.age, age.x * dyed, share)};
      },
      jobs);
}

}  // namespace pfx
