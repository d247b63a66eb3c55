#include "render/volumes/fire_glow.hpp"

#include <glm/geometric.hpp>

#include "base/math.hpp"
#include "gas/frame.hpp"
#include "render/shading/one_lane.hpp"

namespace pfx {
namespace {

/// The glow is worked out on a lattice with this many points along the box's longest side, and
/// reaches about one of them, so that resolution does not change it.
constexpr int kGlowPoints = 24;
constexpr float kGlowGain = 0.35F;
/// It saturates, so that the smoke just outside a white heart is not white too.
constexpr float kBrightestGlow = 1.2F;
/// A flame is drawn far dimmer than it is, so it casts more light than it shows.
constexpr double kCastGain = 4;
/// Smoke turns to soot where about this share of the gas around it glows.
constexpr float kSootyGlow = 0.08F;

void blur_glow(const CellLayout& layout, std::vector<glm::vec4>& glow) {
  for (int axis = 0; axis < layout.axes(); ++axis) {
    const std::vector<glm::vec4> before = glow;
    const int stride = layout.stride[axis];
    layout.inside().for_each([&](int x, int y, int z) {
      const int i = layout.at(x, y, z);
      glow[i] = (before[i - stride] + before[i] + before[i + stride]) / 3.0F;
    });
  }
}

/// The light that is seen of each part of a flame, with where that is.
struct Glimpses {
  glm::vec3 light{0};
  glm::vec3 moment{0};
  glm::vec3 second_moment{0};
  float weight = 0;

  void add(const glm::vec3& place, const glm::vec3& seen) {
    const float amount = seen.r + seen.g + seen.b;
    light += seen;
    moment += place * amount;
    second_moment += place * place * amount;
    weight += amount;
  }
};

/// Looks along every second row of cells in one direction.
void look_along(const Medium& medium, int axis, int sign, Glimpses& glimpses) {
  const CellLayout& layout = medium.layout;
  const CellBox& own = medium.own;
  const CellBox face = own.face(2 * axis);
  face.for_each([&](int x, int y, int z) {
    glm::ivec3 cell(x, y, z);
    if (((cell + medium.corner * glm::ivec3(axis != 0, 1, axis != 2)) & 1) != glm::ivec3(0)) {
      return;
    }
    float left = 1;
    for (int i = 0; i < own.size()[axis] && left > 0.01F; ++i) {
      cell[axis] = sign > 0 ? own.low[axis] + i : own.high[axis] - 1 - i;
      const glm::vec2 matter = medium.matter[layout.at(cell)];
      const glm::vec4 flame = medium.ramp.at(matter.y);
      if (const float depth = matter.x + flame.a * medium.flame_depth; depth > 0) {
        const float stopped = left * (1 - attenuation(depth));
        const float glowing = flame.a * (matter.x + medium.flame_depth) / depth;
        glimpses.add(cell, glm::vec3(flame) * (stopped * glowing));
        left -= stopped;
      }
    }
  });
}

}  // namespace

void add_fire_glow(Medium& medium, const glm::vec3& color) {
  const CellLayout& fine = medium.layout;
  const glm::ivec3& cells = medium.state->gas->facts.cells;
  const int step =
      std::max((std::max({cells.x, cells.y, cells.z}) + kGlowPoints / 2) / kGlowPoints, 1);
  // The lattice stays put in the box, whatever part of it the medium covers.
  const glm::ivec3 offset = (medium.corner % step + step) % step;
  const CellLayout coarse((fine.size + offset + step - 1) / step, 1, medium.is_flat());
  std::vector<glm::vec4> glow(coarse.count, glm::vec4(0));
  const float share = 1 / static_cast<float>(step * step * (medium.is_flat() ? 1 : step));
  fine.inside().for_each([&](int x, int y, int z) {
    if (const float heat = medium.matter[fine.at(x, y, z)].y; heat > medium.ramp.darkest()) {
      const glm::vec4 flame = medium.ramp.at(heat);
      glow[coarse.at((glm::ivec3(x, y, z) + offset) / step)] +=
          glm::vec4(glm::vec3(flame) * kGlowGain, 1) * (flame.a * share);
    }
  });
  blur_glow(coarse, glow);
  blur_glow(coarse, glow);
  const auto soot = static_cast<float>(medium.state->spec->fire.soot);
  for (glm::vec4& point : glow) {  // from here on, alpha is what is left of other light
    const glm::vec3 light(point);
    point = {light * color / (1 + shading::brightest(light) / kBrightestGlow),
             1 - soot * (1 - attenuation(point.a / kSootyGlow))};
  }
  // From the border on, so that it is never negative.
  const auto place_of = [&](int cell, int axis) {
    const float place =
        (static_cast<float>(cell + offset[axis]) + 0.5F) / static_cast<float>(step) + 0.5F;
    return std::pair(static_cast<int>(place), place - std::floor(place));
  };
  std::vector<std::pair<int, float>> columns(fine.size.x);
  for (int x = 0; x < fine.size.x; ++x) {
    columns[x] = place_of(x, 0);
  }
  std::vector<glm::vec4> row(coarse.size.x + 2);
  CellBox{glm::ivec3(0), {1, fine.size.y, fine.size.z}}.for_each([&](int /*x*/, int y, int z) {
    const auto [above, ty] = place_of(y, 1);
    const auto [ahead, tz] = place_of(z, 2);
    const glm::vec4* first = &glow[coarse.at(-1, above - 1, ahead - 1)];
    const glm::ivec3 s = coarse.stride;
    for (size_t i = 0; i < row.size(); ++i) {
      row[i] = glm::mix(glm::mix(first[i], first[i + s.z], tz),
                        glm::mix(first[i + s.y], first[i + s.y + s.z], tz), ty);
    }
    glm::vec3* shade = &medium.shade[fine.at(0, y, z)];
    for (const auto& [left, tx] : columns) {
      const glm::vec4 point = glm::mix(row[left], row[left + 1], tx);
      *shade = *shade * point.a + glm::vec3(point);
      ++shade;
    }
  });
}

/// The lights are the corners of a box with the flame's own centre and spread, so they move as
/// smoothly as it does.
void add_fire_lights(const Medium& medium, std::vector<LightPose>& lights) {
  const double gain = medium.state->spec->fire.light * kCastGain;
  if (!medium.has_fire || gain == 0) {
    return;
  }
  Glimpses glimpses;
  look_along(medium, 2, -1, glimpses);
  int views = 1;
  for (; views < 4 && !medium.is_flat(); ++views) {
    look_along(medium, views < 2 ? 2 : 0, views % 2 == 1 ? 1 : -1, glimpses);
  }
  if (!(glimpses.weight > 0)) {
    return;
  }
  const glm::vec3 centre = glimpses.moment / glimpses.weight;
  const glm::vec3 spread =
      glm::sqrt(glm::max(glimpses.second_moment / glimpses.weight - centre * centre, 0.0F));
  // A row stands for four cells. A surface that gives L over an area A is a point light of L A /
  // pi.
  const double area = 4 * medium.to_world.scale * medium.to_world.scale;
  const glm::vec3 radiance = Vec3(glimpses.light) * (gain * area / (portable::kPi * views * 4));
  for (const Vec3 corner : {Vec3(1, 1, 1), Vec3(-1, 1, -1), Vec3(1, -1, -1), Vec3(-1, -1, 1)}) {
    // Drawn in from the surface, where one could come close to a wall and show as a spot.
    lights.push_back({.position = medium.to_world.point(Vec3(centre) + Vec3(spread) * corner * 0.6),
                      .radiance = radiance});
  }
}

}  // namespace pfx
