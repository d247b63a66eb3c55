#include "gas/following.hpp"

#include <glm/geometric.hpp>

#include "gas/shapes.hpp"

namespace pfx {
namespace {

/// The air round the gas, in cells. It grows with the gas, so that the flow is the same at any
/// resolution.
int halo_of(const GasGrid& grid) {
  constexpr int kLeast = 4;
  constexpr int kMost = 16;
  const double share = grid.tiles.cut().is_flat() ? 1.0 : 0.12;  // of the gas's width
  double cells = 0;
  for (const GasGrid::Facts& facts : grid.facts) {
    cells += facts.thick.count();
  }
  int halo = kLeast;
  for (; halo < kMost; ++halo) {
    const double width = halo / share;
    if (width * width * (grid.tiles.cut().is_flat() ? 1 : width) > cells) {
      break;
    }
  }
  return halo;
}

}  // namespace

TileCut cut_for(const GasSettings& settings) {
  const glm::ivec3 axes(1, 1, settings.is_flat() ? 0 : 1);
  return {glm::max(axes * kTile, 1), (settings.wraps - 1) * axes,
          settings.wraps * settings.cells / kTile};
}

CellBox room_for(const GasSettings& settings) {
  const glm::ivec3 is_endless =
      (settings.has_box == 0 ? glm::ivec3(1) : settings.wraps) * cut_for(settings).axes();
  CellBox room{-kFarthestGas * is_endless, settings.cells + kFarthestGas * is_endless};
  room.low.y = settings.has_floor != 0 && settings.wraps.y == 0 ? 0 : room.low.y;
  return room;
}

GasFollower::GasFollower(const GasSettings& settings, GasViews views)
    : cut_(cut_for(settings)),
      widest_(room_for(settings)),
      views_(std::move(views)),
      side_(std::max({settings.cells.x, settings.cells.y, settings.cells.z})) {}

void GasFollower::begin_tick(const GasInput& input) {
  for (const GasStamp& stamp : input.stamps) {
    if (stamp.grip > 0 && stamp.matter == glm::vec3(0)) {
      fan_speed_ = std::max(fan_speed_, glm::length(stamp.velocity));
    }
  }
}

void GasFollower::add_whirl(const GasWhirl& whirl, const GasGrid& grid, int halo,
                            std::vector<CellBox>& air) const {
  // As the distance from the axis, and along it.
  const auto seen = [&](const CellBox& box) {
    const glm::vec3 offset = glm::vec3(box.low + box.high - 1) / 2.0F - whirl.centre;
    return glm::vec2(glm::length(glm::cross(offset, whirl.axis)), glm::dot(offset, whirl.axis));
  };
  const float widest = std::min(whirl.radius, static_cast<float>(side_));
  glm::vec2 low(0, HUGE_VALF);
  glm::vec2 high(-HUGE_VALF);
  for (const GasGrid::Facts& facts : grid.facts) {
    if (!facts.thick.empty() && seen(facts.thick).x < widest + kTile) {
      low.y = std::min(low.y, seen(facts.thick).y - kTile / 2.0F);
      high = glm::max(high, seen(facts.thick) + glm::vec2(halo + kTile / 2, kTile / 2));
    }
  }
  if (high.x < 0) {
    return;
  }
  const GasShape ball{.centre = whirl.centre + whirl.axis * ((low.y + high.y) / 2),
                      .half = glm::vec3(high.x + (high.y - low.y) / 2)};
  cut_.for_tiles(cells_around(ball, glm::vec3(0), widest_),
                 [&](const glm::ivec3& tile, const CellBox& part, const glm::ivec3& laps) {
                   if (const glm::vec2 place = seen(cut_.box_of(tile).moved(laps));
                       place == glm::clamp(place, low, high)) {
                     air.push_back(part);
                   }
                 });
}

GasNeeds GasFollower::needs(const GasGrid& grid, const GasInput& input,
                            const std::vector<CellBox>& more, float dt, bool with_air) const {
  constexpr float kDraughtShare = 0.05F;
  const int halo = halo_of(grid);
  GasNeeds needs{TileWishes(cut_), views_.all.empty() ? widest_ : grid.room};
  // Far enough that the room's sides have no bearing on the box.
  const auto make_room = [&](const CellBox& box, int margin) {
    needs.room.add(cut_.grown(box, margin + kTile + kFarthestWay).within(widest_));
  };
  std::vector<CellBox> gas = more;
  std::vector<CellBox> air;
  for (const CellBox& box : more) {
    air.push_back(cut_.grown(box, halo));
    make_room(box, halo + side_ / 2);
  }
  for (int tile = 0; tile < grid.tiles.size(); ++tile) {
    const GasGrid::Facts& facts = grid.facts[tile];
    gas.push_back(cut_.grown(facts.swept(grid.occupied[tile], dt), 1));
    air.push_back(cut_.grown(facts.swept(facts.thick, dt), halo));
    const glm::vec3 draught =
        glm::max(facts.most - grid.air.velocity, grid.air.velocity - facts.least);
    if (fan_speed_ > 0 && glm::length(draught) > kDraughtShare * fan_speed_) {
      air.push_back(cut_.grown(grid.tiles.box(tile), 1));
    }
  }
  for (const GasWhirl& whirl : input.forces.whirls) {
    add_whirl(whirl, grid, halo, air);
  }
  for (const std::vector<CellBox>* boxes : {&gas, &air}) {
    for (const CellBox& box : *boxes) {
      needs.roamed.add(box);
      make_room(views_.touch(box) ? box : CellBox(), 0);
    }
  }
  const CellBox allowed = cut_.grown(needs.room, 1);  // one more, for what closes a side
  for (const CellBox& box : gas) {
    needs.wishes.add_gas(box.within(allowed));
  }
  for (const CellBox& box : std::span(air).first(with_air ? air.size() : 0)) {
    needs.wishes.add_air(box.within(allowed));
  }
  return needs;
}

}  // namespace pfx
