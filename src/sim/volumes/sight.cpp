#include "sim/volumes/sight.hpp"

#include "gas/frame.hpp"
#include "scene/track.hpp"

namespace pfx {
namespace {

/// The heat from which it glows.
float faintest_flame(const VolumeState& volume) {
  const Fire& fire = volume.spec->fire;
  return sample(fire.intensity, volume.time) <= 0 ? HUGE_VALF
         : fire.gradient                          ? 0.05F
                                                  : kDarkestHeat;
}

}  // namespace

float extinction_of(const VolumeState& volume) {
  const Volume& spec = *volume.spec;
  const double path = volume.gas->facts.cells.z == 1 ? spec.depth() : volume.grid.scale;
  return static_cast<float>(std::max(sample(*spec.density, volume.time), 0.0) *
                            std::clamp(sample(spec.color, volume.time).a, 0.0, 1.0) * path);
}

bool is_visible(const VolumeState& volume) {
  constexpr float kOneLevel = 1.0F / 255;
  const GasField& matter = volume.gas->matter;
  if (matter.unit.y * INT16_MAX > faintest_flame(volume)) {
    return true;
  }
  const glm::ivec3& size = matter.size;
  std::vector<float> along_x(static_cast<size_t>(size.y) * size.z);
  std::vector<float> along_z(static_cast<size_t>(size.y) * size.x);
  float thickest = 0;
  CellBox{glm::ivec3(0), size}.for_each([&](int x, int y, int z) {
    const float smoke = matter.point(x, y, z).x;
    thickest = std::max(thickest, along_z[y * size.x + x] += smoke);
    thickest = std::max(thickest, along_x[y * size.z + z] += size.z > 1 ? smoke : 0);
  });
  return thickest * extinction_of(volume) > kOneLevel;
}

uint32_t reached_sides(const VolumeState& volume) {
  constexpr float kSeenDepth = 0.1F;
  const GasFrame& gas = *volume.gas;
  const glm::ivec3& cells = gas.facts.cells;
  // Smoke is judged as if it went on for a tenth of the box.
  const float path =
      cells.z == 1 ? 1 : static_cast<float>(std::max({cells.x, cells.y, cells.z})) / 10;
  const glm::vec2 seen(kSeenDepth / (extinction_of(volume) * path), faintest_flame(volume) + 0.1F);
  uint32_t sides = 0;
  for (int side = 0; side < 6 && gas.facts.has_box != 0; ++side) {
    const CellBox face = CellBox{glm::ivec3(0), cells}.face(side);
    const glm::ivec3 corner = gas.box().low;
    bool shows = false;
    face.within(gas.box()).for_each([&](int x, int y, int z) {
      const glm::vec3 matter = gas.matter.point(x - corner.x, y - corner.y, z - corner.z);
      shows = shows || matter.x > seen.x || matter.y > seen.y;
    });
    sides |= shows ? 1U << side : 0;
  }
  return sides & ~gas.facts.closed_sides;
}

}  // namespace pfx
