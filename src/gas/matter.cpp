#include "gas/matter.hpp"

#include <algorithm>
#include <glm/geometric.hpp>

#include "base/math.hpp"
#include "gas/shapes.hpp"

namespace pfx {
namespace {

/// Far above what any source gives. Fuel that makes fuel swell could otherwise grow without end.
constexpr float kMostMatter = 1e5F;
constexpr float kMostExpansion = 1e3F;
/// With less fuel and heat than this, unevenness would not show, and is not worth its noise.
constexpr float kEvenBelow = 0.3F;

/// The share of a cell's gas that is still in the box after a step.
float staying(const GasGrid& grid, const glm::ivec3& place, const glm::vec3& way) {
  const CellLayout& layout = grid.layout;
  const glm::vec3 end = glm::vec3(place) + way;
  const glm::vec3 shares = glm::min(end + 1.0F, glm::vec3(layout.size) - end);
  float share = 1;
  for (int axis = 0; axis < layout.axes(); ++axis) {
    if (shares[axis] < 1) {
      glm::ivec3 outside = place;
      outside[axis] = way[axis] < 0 ? -1 : layout.size[axis];
      share *= grid.cells[layout.at(outside)].open == 0 ? 1 : std::max(shares[axis], 0.0F);
    }
  }
  return share;
}

glm::vec3 blame(const GasCell& before, const GasCell& after) {
  return glm::min(glm::abs(after.matter() - before.matter()), after.matter());
}

void raise(GasCell& cell, const GasStamp& stamp, float share, const glm::vec4& noise) {
  const float amount = share * std::max(1 + noise.w, 0.0F);
  cell.set_matter(glm::max(cell.matter(), stamp.matter * amount));
  const float expansion = stamp.expansion * amount;
  cell.expansion = std::abs(expansion) > std::abs(cell.expansion) ? expansion : cell.expansion;
  if (stamp.grip > 0) {
    const glm::vec3 velocity =
        stamp.velocity + glm::vec3(noise) * (glm::length(stamp.velocity) / 2);
    cell.velocity += (velocity - cell.velocity) * share;
  }
}

}  // namespace

void conserve(const GasGrid& before, GasGrid& after, float dt, int jobs) {
  struct Balance {
    glm::dvec3 missing{0};
    glm::dvec3 blame{0};
  };
  const CellLayout& layout = before.layout;
  std::vector<Balance> layers(layout.size.y);
  layout.for_layers(jobs, [&](int layer) {
    CellBox either = before.occupied[layer];
    either.add(after.occupied[layer]);
    for (int z = either.low.z; z < either.high.z; ++z) {
      glm::vec3 missing(0);
      glm::vec3 blamed(0);
      for (int x = either.low.x; x < either.high.x; ++x) {
        const GasCell& old = before.at(x, layer, z);
        const GasCell& now = after.at(x, layer, z);
        if (old.has_gas() || now.has_gas()) {
          const float swelling = std::max(old.expansion * dt, -1.0F);
          const float kept = staying(before, {x, layer, z}, old.velocity * dt) *
                             (1 + swelling * (1 + swelling / 2));
          missing += old.matter() * kept - now.matter();
          blamed += blame(old, now);
        }
      }
      layers[layer].missing += missing;
      layers[layer].blame += blamed;
    }
  });
  Balance whole;
  for (const Balance& layer : layers) {
    whole = {whole.missing + layer.missing, whole.blame + layer.blame};
  }
  const glm::vec3 gain = glm::clamp(whole.missing / glm::max(whole.blame, 1e-30), -0.5, 0.5);
  layout.for_layers(jobs, [&](int layer) {
    after.occupied[layer].for_each([&](int x, int y, int z) {
      GasCell& cell = after.at(x, y, z);
      cell.set_matter(cell.matter() + blame(before.at(x, y, z), cell) * gain);
    });
  });
}

void react(GasGrid& grid, const GasSettings& settings, const GasNoise& noise, float dt, int jobs) {
  const auto left_of = [&](float rate) { return static_cast<float>(portable::exp(-rate * dt)); };
  const float burning = 1 - left_of(settings.burn_rate);
  const float smoke_left = left_of(settings.dissipation);
  const float heat_left = left_of(settings.cooling / 2);
  const float radiation = settings.cooling / 2 * dt;
  const float frequency = 1 / settings.turbulence_size;
  grid.layout.for_layers(jobs, [&](int layer) {
    grid.occupied[layer].for_each([&](int x, int y, int z) {
      GasCell& cell = grid.at(x, y, z);
      const bool is_uneven = settings.turbulence > 0 && cell.fuel + cell.heat > kEvenBelow;
      const glm::vec4 patch = is_uneven ? noise.at(glm::vec3(x, y, z) * frequency) : glm::vec4(0);
      const float burnt = cell.fuel * burning;
      cell.fuel -= burnt;
      cell.heat += burnt * settings.burn_heat;
      cell.smoke += burnt * settings.burn_smoke;
      cell.expansion =
          std::min(burnt * settings.burn_expansion * (1 + patch.w) / dt, kMostExpansion);
      // What swells stays hot, and the folds between turn to soot first.
      const float radiating = radiation * std::max(1 - patch.w, 0.0F);
      // The fourth power is taken implicitly, which is stable at any heat.
      cell.heat = std::min(cell.heat, kMostMatter);
      cell.heat *= heat_left / (1 + radiating * cell.heat * cell.heat * cell.heat);
      cell.smoke = std::min(cell.smoke * smoke_left, kMostMatter);
    });
  });
}

void apply_stamps(GasGrid& grid, const std::vector<GasStamp>& stamps, float from, float to,
                  GasNoise& noise) {
  const CellLayout& layout = grid.layout;
  for (const GasStamp& stamp : stamps) {
    if (to < stamp.from || from > stamp.to) {
      continue;
    }
    GasShape shape = stamp.shape;
    shape.centre -= stamp.travel * (1 - to);
    const glm::vec3 travel = stamp.travel * (to - std::max(from, stamp.from));
    const glm::vec3 per_length = travel / std::max(glm::dot(travel, travel), 1e-12F);
    if (stamp.noise > 0) {
      noise.set_phase(stamp.noise_phase);
    }
    cells_around(shape, travel, layout.inside()).for_each([&](int x, int y, int z) {
      const glm::vec3 place(x, y, z);
      const glm::vec3 offset = place - shape.centre;
      const float back = std::clamp(-glm::dot(offset, per_length), 0.0F, 1.0F);
      const float share = coverage(shape, offset + travel * back);
      if (GasCell& cell = grid.at(x, y, z); share > 0 && cell.open != 0) {
        raise(cell, stamp, share,
              stamp.noise > 0 ? noise.rough_at(place / stamp.noise_size) * stamp.noise
                              : glm::vec4(0));
        cell.velocity.z *= static_cast<float>(layout.axes() - 2);
        grid.occupied[y].add({{x, y, z}, {x + 1, y + 1, z + 1}});
      }
    });
  }
}

}  // namespace pfx
