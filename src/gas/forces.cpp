#include "gas/forces.hpp"

#include "base/math.hpp"
#include "base/random.hpp"
#include "gas/matter.hpp"

namespace pfx {
namespace {

/// In cycles a second.
constexpr double kShredRate = 3;

float taken_in(float rate, float dt) {
  return static_cast<float>(1 - portable::exp(-rate * dt));
}

}  // namespace

GasPushes::GasPushes(const GasSettings& settings, const GasInput& input, const TileSet& tiles,
                     const Reaction& reaction, double time)
    : settings_(settings),
      input_(input),
      reaction_(reaction),
      axes_(tiles.cut().axes()),
      wind_taken_(taken_in(input.weather.drag, reaction.dt)),
      drag_taken_(taken_in(settings.drag, reaction.dt)) {
  const auto time_at = [&](double rate) {
    const double cycles = std::max(std::round(rate * settings.period), 1.0);
    return NoiseTime::at(time, settings.period > 0 ? cycles / settings.period : rate,
                         settings.period);
  };
  if (settings.disturbance > 0) {  // a new pattern in each tick
    jolts_.emplace(subkey(settings.seed, "disturbance"), time_at(settings.tick_rate / 4));
  }
  if (settings.shredding > 0) {
    shreds_.emplace(settings, subkey(settings.seed, "shredding"), time_at(kShredRate),
                    settings.turbulence_size);
  }
  if (input.forces.feel) {
    const int spacing = input.forces.spacing;
    points_ = (tiles.cut().size - 1 + (spacing - 1) * tiles.cut().axes()) / spacing + 1;
    for (int tile = 0; tile < tiles.size(); ++tile) {
      const glm::ivec3 corner = tiles.box(tile).low;
      CellBox{glm::ivec3(0), points_}.for_each(
          [&](int x, int y, int z) { felt_.emplace_back(corner + glm::ivec3(x, y, z) * spacing); });
    }
    input.forces.feel(felt_);
    std::ranges::for_each(felt_, [&](glm::vec3& push) { push *= reaction.dt; });
  }
}

void GasPushes::push(GasGrid& grid, int tile) const {
  if (jolts_ || shreds_) {
    roughen(grid, tile);
  }
  if (wind_taken_ > 0 || drag_taken_ > 0 || !felt_.empty()) {
    const size_t each = felt_.size() / grid.tiles.size();
    const TilePushes felt{felt_.data() + tile * each, points_, input_.forces.spacing};
    const glm::vec3 added = glm::mix(blown(glm::vec3(0)), blown(grid.air.velocity), drag_taken_);
    matter_kernels().blow(grid, tile, (1 - wind_taken_) * (1 - drag_taken_), added,
                          felt_.empty() ? nullptr : &felt);
  }
  if (settings_.bound_radius > 0) {
    hold_in(grid, tile);
  }
}

void GasPushes::roughen(GasGrid& grid, int tile) const {
  constexpr float kThinSmoke = 0.3F;
  constexpr float kDamping = 16;     // a second
  constexpr float kStretch = 0.75F;  // a tongue is four times as long as it is wide
  const glm::vec3& up = input_.weather.up;
  const float dt = reaction_.dt;
  // Jolts are new in each tick, so they add up as a random walk does.
  const float jolt = settings_.disturbance * dt * std::sqrt(settings_.tick_rate);
  GasCell* cells = grid.tile(tile);
  grid.for_cells(tile, grid.occupied[tile], [&](int offset, const glm::ivec3& place) {
    GasCell& cell = cells[offset];
    if (!cell.has_gas()) {
      return;
    }
    const glm::vec3 own = cell.velocity - grid.air.velocity;
    if (jolts_) {
      const auto cube = [&](float size, int apart) {
        return glm::vec3(jolts_->node(glm::ivec3(glm::floor(glm::vec3(place) / size)) + apart));
      };
      const float size = settings_.disturbance_size;
      const float thinness = kThinSmoke / (kThinSmoke + cell.smoke);
      cell.velocity += (cube(size, 0) + cube(size * 0.45F, 7)) * axes_ *
                       (glm::length(own) * thinness * jolt / 2);
    }
    if (const float flame = glm::smoothstep(0.1F, 0.4F, cell.heat); shreds_ && flame > 0) {
      // Columns rise at different speeds, and what would roll them up is damped.
      const glm::vec3 point(place);
      const float column = shreds_->at((point - up * (glm::dot(point, up) * kStretch)) * 0.6F).x;
      const float amount = settings_.shredding * flame * dt;
      const glm::vec3 across = own - up * glm::dot(own, up);
      cell.velocity += up * (settings_.buoyancy * std::max(column, -0.5F) * amount) -
                       across * (kDamping * amount / (1 + kDamping * amount));
    }
  });
}

void GasPushes::hold_in(GasGrid& grid, int tile) const {
  constexpr float kBoundDrag = 40;
  GasCell* cells = grid.tile(tile);
  grid.for_cells(tile, grid.tiles.box(tile), [&](int offset, const glm::ivec3& place) {
    GasCell& cell = cells[offset];
    if (const float past = settings_.past_bound(place) * cell.open; past > 0) {
      const glm::vec3 outward =
          glm::normalize(glm::vec3(place) - settings_.bound_centre + 1e-3F * axes_);
      const float damping = kBoundDrag * past * reaction_.dt;
      cell.velocity -=
          outward * (std::max(glm::dot(outward, cell.velocity), 0.0F) * damping / (1 + damping));
    }
  });
}

}  // namespace pfx
