#include "gas/forces.hpp"

#include <algorithm>
#include <glm/geometric.hpp>

#include "base/math.hpp"

namespace pfx {
namespace {

/// Gas that swells this fast, a second, is stirred as much as gas with a heat of 1.
constexpr float kStirredExpansion = 5;
/// Confinement is at its full strength from this much smoke and heat on.
constexpr float kFullyConfined = 0.1F;

/// The accelerations at each lattice point along X, for the row at (y, z).
void forces_along_row(const GasForces& forces, int y, int z, std::vector<glm::vec3>& row) {
  const glm::ivec3 cell(0, y, z);
  const glm::ivec3 below = cell / forces.spacing;
  const glm::vec3 t = glm::vec3(cell % forces.spacing) / static_cast<float>(forces.spacing);
  const glm::ivec3& points = forces.points;
  row.resize(points.x);
  for (int x = 0; x < points.x; ++x) {
    const auto along_z = [&](int layer) {
      const size_t i = x + points.x * (below.z + static_cast<size_t>(points.z) * layer);
      return t.z == 0 ? forces.values[i]
                      : glm::mix(forces.values[i], forces.values[i + points.x], t.z);
    };
    row[x] = glm::mix(along_z(below.y), along_z(below.y + 1), t.y);
  }
}

}  // namespace

void push_gas(GasGrid& grid, const GasSettings& settings, const glm::vec3& up,
              const GasNoise& noise, float dt, int jobs) {
  const glm::vec3 stirring = glm::vec3(1, 1, grid.layout.axes() - 2) * (settings.turbulence * dt);
  const float frequency = 1 / settings.turbulence_size;
  grid.layout.for_layers(jobs, [&](int layer) {
    grid.occupied[layer].for_each([&](int x, int y, int z) {
      GasCell& cell = grid.at(x, y, z);
      cell.velocity += up * ((cell.heat * settings.buoyancy - cell.smoke * settings.weight) * dt);
      const float unrest = cell.heat + std::abs(cell.expansion) / kStirredExpansion;
      if (unrest > 0.01F && settings.turbulence > 0) {
        cell.velocity +=
            glm::vec3(noise.at(glm::vec3(x, y, z) * frequency)) * stirring * std::min(unrest, 1.0F);
      }
    });
  });
}

void confine_vorticity(GasGrid& grid, GasGrid& spare, float strength, float dt, int jobs) {
  const CellLayout& layout = grid.layout;
  const glm::ivec3 s = layout.stride;
  // The curl, doubled, and its length.
  auto* swirls = reinterpret_cast<glm::vec4*>(spare.cells.data());
  layout.for_layers(jobs, [&](int layer) {
    grid.near_gas(layer, 1).for_each([&](int x, int y, int z) {
      const int i = layout.at(x, y, z);
      const auto change = [&](int step) {
        return grid.cells[i + step].velocity - grid.cells[i - step].velocity;
      };
      const glm::vec3 dx = change(1);
      const glm::vec3 dy = change(s.y);
      const glm::vec3 dz = change(s.z);
      const glm::vec3 curl(dy.z - dz.y, dz.x - dx.z, dx.y - dy.x);
      swirls[i] = {curl, glm::length(curl)};
    });
  });
  // The still air outside would count as a swirl, and keep the gas from leaving.
  const CellBox inner{layout.border, layout.size - layout.border};
  layout.for_layers(jobs, [&](int layer) {
    grid.occupied[layer].within(inner).for_each([&](int x, int y, int z) {
      const int i = layout.at(x, y, z);
      GasCell& cell = grid.cells[i];
      if (const float presence = (cell.smoke + cell.heat) / kFullyConfined; presence > 0.01F) {
        const auto rise = [&](int step) { return swirls[i + step].w - swirls[i - step].w; };
        const glm::vec3 inward(rise(1), rise(s.y), rise(s.z));
        const float gain = std::min(presence, 1.0F) * strength * dt / 2;
        cell.velocity +=
            glm::cross(inward, glm::vec3(swirls[i])) * (gain / (glm::length(inward) + 1e-6F));
      }
    });
  });
}

void drag_border(GasGrid& grid, const glm::vec3& wind) {
  constexpr float kTaken = 0.9F;
  const CellLayout& layout = grid.layout;
  for (int side = 0; side < 2 * layout.axes(); ++side) {
    const ptrdiff_t outward = layout.stride[side / 2] * (side % 2 == 0 ? -1 : 1);
    layout.inside().face(side).for_each([&](int x, int y, int z) {
      GasCell* cell = &grid.at(x, y, z);
      if (cell[outward].open != 0) {
        cell[outward].velocity = wind + (cell->velocity - wind) * kTaken;
      }
    });
  }
}

void push_air(GasGrid& grid, const GasInput& input, float dt, int jobs) {
  const GasWeather& weather = input.weather;
  const GasForces& forces = input.forces;
  if (weather.drag == 0 && forces.values.empty()) {
    return;
  }
  const auto taken = static_cast<float>(1 - portable::exp(-weather.drag * dt));
  const CellLayout& layout = grid.layout;
  layout.for_layers(jobs, [&](int y) {
    std::vector<glm::vec3> row(layout.size.x / forces.spacing + 2, glm::vec3(0));
    for (int z = 0; z < layout.size.z; ++z) {
      if (!forces.values.empty()) {
        forces_along_row(forces, y, z, row);
      }
      for (int x = 0, point = 0; x < layout.size.x; ++point) {
        glm::vec3 push = row[point] * dt;
        const glm::vec3 slope = (row[point + 1] * dt - push) / static_cast<float>(forces.spacing);
        for (const int end = std::min(x + forces.spacing, layout.size.x); x < end; ++x) {
          GasCell& cell = grid.at(x, y, z);
          cell.velocity += (push + (weather.wind - cell.velocity) * taken) * cell.open;
          push += slope;
        }
      }
    }
  });
}

}  // namespace pfx
