#include "render/volumes/fire_glow.hpp"

#include <glm/geometric.hpp>

#include "base/math.hpp"
#include "base/os/per_thread.hpp"
#include "base/threads.hpp"
#include "gas/frame.hpp"
#include "render/shading/one_lane.hpp"
#include "scene/track.hpp"

namespace pfx {
namespace {

/// The glow is worked out on a lattice with this many points along the box's longest side, and
/// reaches about one of them, so that resolution does not change it.
constexpr int kGlowPoints = 24;
constexpr float kGlowGain = 0.14F;
/// It saturates, so that the smoke just outside a white heart is not white too.
constexpr float kBrightestGlow = 1.2F;
/// A flame is drawn far dimmer than it is, so it casts more light than it shows.
constexpr double kCastGain = 4;
/// Smoke turns to soot where about this share of the gas around it glows.
constexpr float kSootyGlow = 0.08F;

/// And the same for the heat that soot shows.
constexpr int kCrackPoints = 32;
/// Cooler soot shows nothing, even in a fold.
constexpr float kWarm = 0.02F;

/// The blurred mean of value(cell), over cells with more than some heat, on so many points along
/// the box's longest side. They stay put in the box, whatever part of it the medium covers.
template <class T, class Value>
Lattice<T> blurred(const Medium& medium, int points, float least, int jobs, Value value) {
  const CellLayout& fine = medium.layout;
  const int step = std::max((medium.longest_side() + points / 2) / points, 1);
  const glm::ivec3 axes(1, 1, medium.is_flat() ? 0 : 1);
  const glm::ivec3 offset = ((medium.corner % step + step) % step + step) * axes;
  Lattice<T> lattice((fine.size + offset + step - 1) / step + axes,
                     glm::vec3(axes) * (static_cast<float>(step - 1) / 2) - glm::vec3(offset),
                     static_cast<float>(step));
  const float share = 1 / static_cast<float>(step * step * (medium.is_flat() ? 1 : step));
  std::vector<int> columns(fine.size.x);
  for (int x = 0; x < fine.size.x; ++x) {
    columns[x] = (x + offset.x) / step;
  }
  parallel_for(lattice.layout.size.y, jobs, [&](size_t layer) {
    const int top = static_cast<int>(layer) * step - offset.y;
    CellBox{{0, top, 0}, {1, top + step, fine.size.z}}
        .within(fine.inside())
        .for_each([&](int /*x*/, int y, int z) {
          const glm::vec2* cells = &medium.matter[fine.at(0, y, z)];
          T* sums =
              &lattice.points[lattice.layout.at(0, static_cast<int>(layer), (z + offset.z) / step)];
          for (int x = 0; x < fine.size.x; ++x) {
            if (cells[x].y > least) {
              sums[columns[x]] += value(cells[x]) * share;
            }
          }
        });
  });
  lattice.blur();
  lattice.blur();
  return lattice;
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
Glimpses look_along(const Medium& medium, int axis, int sign) {
  Glimpses glimpses;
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
      if (matter.y <= medium.ramp.darkest()) {
        left *= matter.x > 1e-4F ? shading::attenuation(matter.x) : 1;
        continue;
      }
      const glm::vec4 flame = medium.ramp.at(matter.y);
      if (const float depth = matter.x + flame.a * medium.flame_depth; depth > 0) {
        const float stopped = left * (1 - shading::attenuation(depth));
        const float glowing = flame.a * (matter.x + medium.flame_depth) / depth;
        glimpses.add(cell, glm::vec3(flame) * (stopped * glowing));
        left -= stopped;
      }
    }
  });
  return glimpses;
}

}  // namespace

void shift_heat_into_cracks(Medium& medium, int jobs) {
  // Smoke counts as solid where the box's side would have this optical depth.
  constexpr float kSolidDepth = 40;
  const float amount = std::min(1.25F * static_cast<float>(medium.spec().fire.soot), 1.0F);
  if (amount == 0) {
    return;
  }
  const CellLayout& layout = medium.layout;
  const float solid =
      medium.is_flat() ? 2 : kSolidDepth / static_cast<float>(medium.longest_side());
  // The heat, the share of the space that is solid, and the heat times how sooty it is.
  const auto around =
      blurred<glm::vec4>(medium, kCrackPoints, kWarm, jobs, [&](const glm::vec2& cell) {
        return glm::vec4(cell.y, std::min(cell.x / solid, 1.0F), cell.y * cell.x / solid, 0);
      });
  const float per_flame = 2 / (medium.flame_depth + 1e-20F);
  layout.for_layers(jobs, [&](int y) {
    std::vector<glm::vec4> row(layout.size.x);
    for (int z = 0; z < layout.size.z; ++z) {
      const std::span cells(&medium.matter[layout.at(0, y, z)], row.size());
      const auto is_sooty = [](const glm::vec2& cell) { return cell.x > 0 && cell.y > kWarm; };
      const auto first = std::ranges::find_if(cells, is_sooty);
      const std::span sooty(
          first, std::find_if(cells.rbegin(), std::make_reverse_iterator(first), is_sooty).base());
      if (!sooty.empty()) {
        around.read({first - cells.begin(), y, z}, std::span(row).first(sooty.size()));
      }
      for (size_t x = 0; x < sooty.size(); ++x) {
        const float own = sooty[x].y;
        const float enclosed = row[x].y;
        const float inside = glm::mix(own, row[x].x / std::max(enclosed, 0.3F), 0.3F);
        const float shown = 0.42F * own + 2.2F * inside * glm::smoothstep(0.5F, 0.85F, enclosed);
        // Not so a clean flame, a thin trail, or fire that can be seen into.
        const float share = std::min(sooty[x].x * per_flame, 1.0F) * std::min(enclosed * 5, 1.0F) *
                            glm::smoothstep(0.5F, 1.4F, row[x].z / std::max(row[x].x, 1e-9F));
        sooty[x].y = glm::mix(own, shown, amount * share);
      }
    }
  });
}

FireGlow::FireGlow(const Medium& medium, bool shines, int jobs)
    : medium_(medium),
      glow_(blurred<glm::vec4>(medium, kGlowPoints, medium.ramp.darkest(), jobs,
                               [&](const glm::vec2& cell) {
                                 const glm::vec4 flame = medium.ramp.at(cell.y);
                                 return glm::vec4(glm::vec3(flame) * kGlowGain, 1) * flame.a;
                               })) {
  const Fire& fire = medium.spec().fire;
  const float gain = shines ? static_cast<float>(fire.glow) : 0;
  for (glm::vec4& point : glow_.points) {
    const glm::vec3 light(point);
    point = {light * gain / (1 + shading::brightest(light) / kBrightestGlow),
             1 - shading::attenuation(point.a / kSootyGlow)};
  }
  // Grey light on red fire would be pink, so what is left of it takes the fire's hue.
  const glm::vec3 hue(medium.ramp.at(1.5F));
  const glm::vec3 tint = shines ? hue / std::max(shading::brightest(hue), 1e-9F) : glm::vec3(1);
  // It goes as the fire is faded out, or the smoke would pale at once when that ends.
  const double brightest = std::ranges::max(fire.intensity.keys, {}, &Key<double>::value).value;
  soot_ = static_cast<float>(
      fire.soot * std::clamp(sample(fire.intensity, medium.state.time) / brightest, 0.0, 1.0));
  tint_ = {glm::mix(glm::vec3(1), tint, std::min(2 * soot_, 1.0F)), 1};
}

void FireGlow::add_to(const Medium::Row& row, std::span<glm::vec4> shade) const {
  auto& glow = os::per_thread<std::vector<glm::vec4>>();
  glow.resize(shade.size());
  glow_.read(row.start, glow);
  for (size_t x = 0; x < shade.size(); ++x) {
    if (glow[x].a > 0) {
      // A thin trail of fire is too little for the lattice.
      const float warmth = glm::smoothstep(0.1F, 0.3F, medium_.matter[row.index + x].y);
      const float near = std::max(glow[x].a, warmth * std::min(glow[x].a * 12, 1.0F));
      const glm::vec4 albedo =
          medium_.colors ? medium_.colors[row.index + x] : glm::vec4(medium_.color, 0);
      // Pale smoke is not soot, and blackens less.
      const float left = 1 - soot_ * (1 - 0.7F * shading::brightest(glm::vec3(albedo)));
      shade[x] = shade[x] * (1.0F + (tint_ * left - 1.0F) * near) + glow[x] * albedo;
    }
  }
}

/// The lights are the corners of a box with the flame's own centre and spread, so they move as
/// smoothly as it does.
void add_fire_lights(const Medium& medium, std::vector<LightPose>& lights, int jobs) {
  const double gain = medium.spec().fire.light * kCastGain;
  if (!medium.has_fire || gain == 0) {
    return;
  }
  const int views = medium.is_flat() ? 1 : 4;
  std::vector<Glimpses> each(views);
  parallel_for(views, jobs,
               [&](size_t i) { each[i] = look_along(medium, i < 2 ? 2 : 0, i % 2 == 1 ? 1 : -1); });
  Glimpses glimpses;
  for (const Glimpses& view : each) {
    glimpses = {glimpses.light + view.light, glimpses.moment + view.moment,
                glimpses.second_moment + view.second_moment, glimpses.weight + view.weight};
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
