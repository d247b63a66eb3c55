#include "gas/stamps.hpp"

#include "base/random.hpp"
#include "gas/shapes.hpp"

namespace pfx {
namespace {

/// A source gives back what has burnt of its fuel in the share of a cell that it covers. Raising
/// alone would miss its rim, where the flow brings richer gas, and a small source is much rim.
float refill_of(float fuel, float full, float burnt) {
  return std::clamp(full - fuel, 0.0F, burnt);
}

/// The air tears a jet up before it has burnt.
double trust_in(const GasStamp& stamp, const GasSettings& settings) {
  constexpr float kMixing = 0.15F;
  const glm::vec3& half = stamp.shape.half;
  const float width =
      std::max(std::min({half.x, half.y, settings.is_flat() ? half.x : half.z}), 1.0F);
  const double mixing =
      kMixing * glm::length(stamp.velocity) / width / std::max(settings.burn_rate, 1e-3F);
  return 1 / (1 + mixing * mixing);
}

}  // namespace

GasStamps::GasStamps(const std::vector<GasStamp>& stamps, float from, float to,
                     const GasSettings& settings, const CellBox& room)
    : settings_(settings) {
  for (GasStamp stamp : stamps) {
    if (to < stamp.from || from > stamp.to) {
      continue;
    }
    const float end = std::min(to, stamp.to);
    const float span = end - std::max(from, stamp.from);
    stamp.shape.centre -= stamp.travel * (stamp.to - end);
    stamp.travel *= span;
    CellBox limit = room;
    for (int axis = 0; axis < 2; ++axis) {
      if (const int period = settings.wraps[axis] * settings.cells[axis]; period > 0) {
        float& place = stamp.shape.centre[axis];
        place -= std::floor(place / static_cast<float>(period)) * static_cast<float>(period);
        limit.low[axis] = -period;
        limit.high[axis] = 2 * period;
      }
    }
    if (const CellBox box = cells_around(stamp.shape, stamp.travel, limit); !box.empty()) {
      active_.push_back({stamp, box, span / std::max(to - from, 1e-6F)});
    }
  }
}

std::vector<CellBox> GasStamps::boxes() const {
  std::vector<CellBox> boxes(active_.size());
  std::ranges::transform(active_, boxes.begin(), &Active::box);
  return boxes;
}

std::vector<GasStamps::Touches> GasStamps::touches(const TileSet& tiles, int times) const {
  const glm::ivec3 scale = glm::max(tiles.cut().axes() * times, 1);
  std::vector<Touches> all(tiles.size());
  for (size_t number = 0; number < active_.size(); ++number) {
    const CellBox& box = active_[number].box;
    tiles.cut().for_tiles({box.low * scale, box.high * scale},
                          [&](const glm::ivec3& tile, const CellBox& part, const glm::ivec3& laps) {
                            if (const int found = tiles.find(tile); found != TileSet::kNone) {
                              all[found].push_back({number, part, laps});
                            }
                          });
  }
  return all;
}

template <class Visit>
void GasStamps::for_covered(const Active& active, const CellBox& part, const glm::ivec3& laps,
                            int times, Visit visit) const {
  const GasStamp& stamp = active.stamp;
  const auto scale = static_cast<float>(times);
  GasShape shape = stamp.shape;
  shape.half *= scale;
  const glm::vec3 travel = stamp.travel * scale;
  const glm::vec3 per_length = travel / std::max(glm::dot(travel, travel), 1e-12F);
  const glm::vec3 middle = glm::vec3(1, 1, settings_.is_flat() ? 0 : 1) * ((scale - 1) / 2);
  part.for_each([&](int x, int y, int z) {
    const glm::vec3 place = glm::vec3(glm::ivec3(x, y, z) + laps) - middle;
    const glm::vec3 offset = place - shape.centre * scale;
    const float back = std::clamp(-glm::dot(offset, per_length), 0.0F, 1.0F);
    if (const float share =
            coverage(shape, offset + travel * back) * (1 - settings_.past_bound(place / scale));
        share > 0) {
      const glm::vec4 noise =
          active.noise != nullptr
              ? active.noise->rough_at(place / (stamp.noise_size * scale)) * stamp.noise
              : glm::vec4(0);
      visit(glm::ivec3(x, y, z), share, std::max(1 + noise.w, 0.0F) * active.gain,
            glm::vec3(noise));
    }
  });
}

void GasStamps::roughen() {
  for (Active& active : active_) {
    const GasStamp& stamp = active.stamp;
    if (stamp.noise == 0) {
      continue;
    }
    const NoiseTime& time = stamp.noise_time;
    active.noise =
        &noises_
             .try_emplace({time.from, time.to, time.share}, subkey(settings_.seed, "sources"), time)
             .first->second;
    // Noise chooses where a blast is strong, and not how strong. A ball smaller than a patch has no
    // where.
    const glm::vec3& half = stamp.shape.half;
    if ((stamp.matter.z > 0 || stamp.expansion != 0) &&
        std::max({half.x, half.y, half.z}) > stamp.noise_size) {
      glm::dvec2 sums(0);
      for_covered(active, active.box, glm::ivec3(0), 1,
                  [&](const glm::ivec3& /*place*/, float share, float amount,
                      const glm::vec3& /*noise*/) { sums += glm::dvec2(share, share * amount); });
      active.gain = static_cast<float>(sums.x / std::max(sums.y, sums.x / 4 + 1e-9));
    }
  }
}

GivenFuel GasStamps::raise(GasGrid& grid, int tile, const Touches& touches,
                           const Reaction& reaction) const {
  const TileCut& cut = grid.tiles.cut();
  const glm::ivec3 corner = grid.tiles.box(tile).low;
  GivenFuel given;
  for (const Touch& touch : touches) {
    const Active& active = active_[touch.number];
    const GasStamp& stamp = active.stamp;
    glm::vec2 fuels(0);  // that is fresh, and that is given back
    for_covered(active, touch.part, touch.laps, 1,
                [&](const glm::ivec3& place, float share, float amount, const glm::vec3& noise) {
                  const int offset = cut.offset(place - corner);
                  GasCell& cell = grid.tile(tile)[offset];
                  if (cell.open == 0) {
                    return;
                  }
                  const glm::vec3 full = stamp.matter * amount;
                  const float refill = refill_of(
                      cell.fuel, full.z,
                      full.z * share * (cell.heat >= settings_.ignition ? reaction.burning : 0) *
                          active.share_on);
                  const float fresh = std::max(full.z * share - cell.fuel - refill, 0.0F);
                  fuels += glm::vec2(fresh, refill);
                  cell.set_load({std::max(cell.smoke, full.x * share),
                                 std::max(cell.heat, full.y * share), cell.fuel + refill + fresh,
                                 cell.charge + (refill + fresh) * stamp.swelling});
                  float& expansion = grid.expansion.tile(tile)[offset];
                  const float wanted = stamp.expansion * amount * share;
                  expansion = std::abs(wanted) > std::abs(expansion) ? wanted : expansion;
                  if (stamp.grip > 0) {
                    const glm::vec3 velocity =
                        stamp.velocity + noise * (glm::length(stamp.velocity) / 2);
                    cell.velocity += (velocity * glm::vec3(cut.axes()) - cell.velocity) * share;
                  }
                  grid.occupied[tile].add({place, place + 1});
                });
    const glm::dvec2 charges = fuels * stamp.swelling;
    given +=
        {charges.x + charges.y, RichFuel(stamp.matter.z * stamp.swelling, stamp.matter.z, 0, 0) *
                                        (charges.x + (2 - reaction.burning) * charges.y) +
                                    RichFuel(0, 0, stamp.matter.x * charges.x,
                                             trust_in(stamp, settings_) * (charges.x + charges.y))};
    given.refilled += charges.y;
  }
  return given;
}

void GasStamps::raise(FineGrid& grid, int tile, const Touches& touches) const {
  const TileCut& cut = grid.tiles.cut();
  const glm::ivec3 corner = grid.tiles.box(tile).low;
  for (const Touch& touch : touches) {
    const Active& active = active_[touch.number];
    const GasStamp& stamp = active.stamp;
    for_covered(
        active, touch.part, touch.laps, settings_.upres,
        [&](const glm::ivec3& place, float share, float amount, const glm::vec3& /*noise*/) {
          FineCell& cell = grid.tile(tile)[cut.offset(place - corner)];
          const glm::vec3 added = glm::max(stamp.matter * (amount * share) - cell.amounts, 0.0F);
          cell.amounts += added;
          const float smoke =
              added.x + added.z * settings_.burn_smoke;  // with what the fuel will give
          cell.dyed += smoke;
          cell.dye += stamp.color * smoke;
          grid.occupied[tile].add({place, place + 1});
        });
  }
}

}  // namespace pfx
