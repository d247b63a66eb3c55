// A file has a velocity only where it has gas, and fast gas moves farther than it is wide. So the
// velocity is first thrown forward to where the gas will be, and the gas is then fetched along it.
// Throwing the gas itself would leave holes and hot spots.
#include "sim/volumes/tween.hpp"

#include <glm/vec4.hpp>
#include <numeric>

namespace pfx {
namespace {

/// Velocities at every second cell of a box, each summed with its weight beside it.
class ThrownFlow {
 public:
  static constexpr int kStep = 2;

  explicit ThrownFlow(const CellBox& box)
      : corner_(box.low),
        layout_(box.size() / kStep + 1, 0, false),
        sums_(layout_.count, glm::vec4(0)) {}

  void add(const glm::vec3& place, const glm::vec3& velocity, float amount) {
    for_corners((place - corner_) / float{kStep}, layout_.size,
                [&](const glm::ivec3& point, float weight) {
                  sums_[layout_.at(point)] += glm::vec4(velocity, 1) * (amount * weight);
                });
  }

  /// Nothing where no gas has come near.
  [[nodiscard]] std::optional<glm::vec3> at(const glm::vec3& place) const {
    glm::vec4 sum(0);
    for_corners(
        (place - corner_) / float{kStep}, layout_.size,
        [&](const glm::ivec3& point, float weight) { sum += sums_[layout_.at(point)] * weight; });
    return sum.w > 0 ? std::optional(glm::vec3(sum) / sum.w) : std::nullopt;
  }

  [[nodiscard]] GasField field(int jobs) const {
    return GasField::of(corner_, kStep, layout_.size, jobs, [&](int y, int z, glm::vec3* out) {
      for (int x = 0; x < layout_.size.x; ++x) {
        const glm::vec4& sum = sums_[layout_.at(x, y, z)];
        out[x] = sum.w > 0 ? glm::vec3(sum) / sum.w : glm::vec3(0);
      }
    });
  }

 private:
  glm::vec3 corner_;
  CellLayout layout_;
  std::vector<glm::vec4> sums_;
};

/// A part, as the cells of the result see it.
struct SeenPart {
  const GasFrame& gas;
  Transform to_result;
  Transform from_result;
  float seconds;
  float weight;

  /// Calls visit(place, velocity, amount) for each cell with gas, where it will be.
  template <class Visit>
  void for_moved(Visit visit) const {
    CellBox{glm::ivec3(0), gas.matter.size}.for_each([&](int x, int y, int z) {
      if (const glm::vec3 matter = gas.matter.point(x, y, z); matter != glm::vec3(0)) {
        const glm::vec3 cell = gas.matter.corner + glm::vec3(x, y, z);
        const glm::vec3 velocity = to_result.vector(gas.velocity.at(cell));
        visit(glm::vec3(to_result.point(cell)) + velocity * seconds, velocity,
              (matter.x + matter.y + matter.z) * weight);
      }
    });
  }

  [[nodiscard]] glm::vec3 fetch(const glm::vec3& place, const glm::vec3& velocity) const {
    const glm::vec3 from = from_result.point(place - velocity * seconds);
    return gas.matter.sharply_at(from - gas.matter.corner) * weight;
  }

  [[nodiscard]] glm::vec4 fetch_dye(const glm::vec3& place, const glm::vec3& velocity) const {
    const glm::vec3 from = from_result.point(place - velocity * seconds);
    return gas.dyed_smoke_at(from - gas.matter.corner) * weight;
  }
};

GasField dye_after(const std::vector<SeenPart>& parts, const ThrownFlow& flow, const CellBox& box,
                   int jobs) {
  return GasField::of(box.low, 1, box.size(), jobs, [&](int y, int z, glm::vec3* out) {
    for (int x = 0; x < box.size().x; ++x) {
      const glm::vec3 place = box.low + glm::ivec3(x, y, z);
      const std::optional<glm::vec3> velocity = flow.at(place);
      glm::vec4 sum(0);
      for (size_t i = 0; velocity && i < parts.size(); ++i) {
        sum += parts[i].fetch_dye(place, *velocity);
      }
      out[x] = glm::vec3(sum) / std::max(sum.w, 1e-20F);
    }
  });
}

/// Nothing if it would have too many cells.
std::optional<CellBox> box_after(const std::vector<SeenPart>& parts, double most_cells) {
  constexpr float kFarthestCell = 1e6F;
  CellBox box;
  for (const SeenPart& part : parts) {
    part.for_moved([&](const glm::vec3& place, const glm::vec3& /*velocity*/, float /*amount*/) {
      const glm::ivec3 cell = glm::floor(glm::clamp(place, -kFarthestCell, kFarthestCell));
      box.add({cell - 1, cell + 3});
    });
  }
  if (const GasFrame::Facts& facts = parts.front().gas.facts;
      facts.has_box != 0 && facts.is_endless == 0) {
    box = box.within({glm::ivec3(0), facts.cells});
  }
  const Vec3 size = box.size();
  return !box.empty() && size.x * size.y * size.z <= most_cells ? std::optional(box) : std::nullopt;
}

}  // namespace

std::optional<PlacedGas> tween(std::span<const TweenPart> parts, double most_cells, int jobs) {
  std::vector<SeenPart> seen;
  Transform grid;
  for (const auto& [from, seconds, weight] : parts) {
    if (!from.gas->matter.values.empty() && from.grid.scale > 0) {
      grid = seen.empty() ? from.grid : grid;
      const Transform to_result = inverse(grid) * from.grid;
      seen.push_back({*from.gas, to_result, inverse(to_result), seconds, weight});
    }
  }
  const std::optional<CellBox> box = seen.empty() ? std::nullopt : box_after(seen, most_cells);
  if (!box) {
    return std::nullopt;
  }
  ThrownFlow flow(*box);
  for (const SeenPart& part : seen) {
    part.for_moved(std::bind_front(&ThrownFlow::add, &flow));
  }
  const CellLayout layout(box->size(), 0, false);
  std::vector<glm::vec3> matter(layout.count, glm::vec3(0));
  layout.for_layers(jobs, [&](int layer) {
    layout.layer(layer).for_each([&](int x, int y, int z) {
      const glm::vec3 place = box->low + glm::ivec3(x, y, z);
      const std::optional<glm::vec3> velocity = flow.at(place);
      for (size_t i = 0; velocity && i < seen.size(); ++i) {
        matter[layout.at(x, y, z)] += seen[i].fetch(place, *velocity);
      }
    });
  });

  auto gas = std::make_shared<GasFrame>(
      GasFrame{.facts = seen.front().gas.facts, .velocity = flow.field(jobs)});
  gas->matter = GasField::of(box->low, layout, matter, jobs);
  if (!seen.front().gas.dye.values.empty()) {
    gas->dye = dye_after(seen, flow, *box, jobs);
  }
  gas->facts.sums =
      std::accumulate(matter.begin(), matter.end(), Vec3(0),
                      [](const Vec3& sum, const glm::vec3& cell) { return sum + Vec3(cell); });
  if (gas->facts.has_box == 0) {  // its cells only surround its gas, and start at 0
    gas->facts.cells = layout.size;
    gas->matter.corner = gas->velocity.corner = gas->dye.corner = glm::vec3(0);
    grid = grid * Transform{box->low};
  }
  return PlacedGas{std::move(gas), grid};
}

}  // namespace pfx
