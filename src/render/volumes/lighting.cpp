// Shadows are swept through the grid away from each light, which is one read a cell and not a
// march. A cell takes its light from its three neighbours on the light's side, so shadows soften
// with distance, as those in smoke do. Light that scatters on is faked by weaker copies that are
// dimmed less (Wrenninge, Kulla and Lundqvist 2013).
#include "render/volumes/lighting.hpp"

#include <glm/geometric.hpp>

#include "gas/frame.hpp"
#include "render/volumes/fire_glow.hpp"
#include "scene/track.hpp"

namespace pfx {
namespace {

/// Ambient light comes from these directions, and by these shares: mostly from above.
constexpr std::array<glm::vec4, 5> kSky{{{0.6F, 0.6F, 0.53F, 0.24F},
                                         {-0.6F, 0.6F, 0.53F, 0.24F},
                                         {0.55F, 0.55F, -0.63F, 0.18F},
                                         {-0.55F, 0.55F, -0.63F, 0.18F},
                                         {0, -0.7F, 0.71F, 0.16F}}};

class Sweeper {
 public:
  explicit Sweeper(Medium& medium)
      : medium_(medium),
        own_(medium.layout.size, 1, false),
        leaving_(own_.count, 1),
        rows_(5, std::vector<float>(medium.layout.size.x)),
        bounce_(static_cast<float>(medium.state->spec->bounce)) {
    const glm::ivec3& cells = medium.state->gas->facts.cells;
    depth_ = medium.is_flat() ? static_cast<float>(std::max(cells.x, cells.y)) / 10 : 1;
  }

  /// The light is measured in cells. `outer` is empty, or has the share that other things leave to
  /// each cell.
  void add(const ShaderLight source, std::span<const float> outer = {}) {
    const glm::vec4& light = source.place;
    for_outward(light, 1, [&](int y, int towards_y) {
      for_outward(light, 2, [&](int z, int towards_z) {
        sweep_row(light, {0, y, z}, towards_y * own_.stride.y, towards_z * own_.stride.z);
        glm::vec3* shade = &medium_.shade[medium_.layout.at(0, y, z)];
        float* seen = rows_[0].data();
        for (int x = 0; x < own_.size.x && !outer.empty(); ++x) {
          seen[x] *= outer[medium_.layout.at(x, y, z)];
        }
        for (int x = 0; x < own_.size.x && light.w > 0; ++x) {
          seen[x] *= shading::arriving(source, glm::vec3(x, y, z), 1).share;
        }
        for (int x = 0; x < own_.size.x; ++x) {
          shade[x] += source.radiance * seen[x];
        }
      });
    });
  }

 private:
  /// Calls visit(index, step towards the light), for cells nearer to the light first.
  template <class Visit>
  void for_outward(const glm::vec4& light, int axis, Visit visit) const {
    const auto count = static_cast<float>(own_.size[axis]);
    const auto first = static_cast<int>(light.w == 0 ? (light[axis] > 0 ? count : 0)
                                                     : std::clamp(light[axis] + 0.5F, 0.0F, count));
    for (int i = first; i < own_.size[axis]; ++i) {
      visit(i, -1);
    }
    for (int i = first - 1; i >= 0; --i) {
      visit(i, 1);
    }
  }

  /// Leaves in the first row of scratch the share of the light that each cell sees.
  void sweep_row(const glm::vec4& light, const glm::ivec3& start, int step_y, int step_z) {
    const int count = own_.size.x;
    const glm::vec2* matter = &medium_.matter[medium_.layout.at(start)];
    float* leaving = &leaving_[own_.at(start)];
    float* __restrict seen = rows_[0].data();
    float* __restrict half = rows_[1].data();
    float* __restrict from_x = rows_[2].data();
    float* __restrict passed = rows_[3].data();
    float* __restrict passed_x = rows_[4].data();
    const glm::vec3 way = glm::vec3(light) - glm::vec3(start) * light.w;
    // In the light's own row or layer, nothing comes from the side.
    const float level = light.w / 2;
    const float along_y = std::abs(way.y) > level ? std::abs(way.y) : 0;
    const float along_z = std::abs(way.z) > level ? std::abs(way.z) : 0;
    const float depth = depth_;
    for (int x = 0; x < count; ++x) {
      const float to_light = std::abs(way.x - static_cast<float>(x) * light.w);
      const float along_x = to_light > level ? to_light : 0;
      const float per_sum = 1 / (along_x + along_y + along_z / depth + 1e-20F);
      const float length = std::sqrt(along_x * along_x + along_y * along_y + along_z * along_z);
      half[x] = attenuation(matter[x].x * length * per_sum / (2 * depth));
      from_x[x] = along_x * per_sum;
      seen[x] = (along_y * leaving[x + step_y] + along_z / depth * leaving[x + step_z] + 1e-20F) *
                per_sum;
      passed[x] = std::max(seen[x] * half[x] * half[x], 1e-18F);
      passed_x[x] = from_x[x] * half[x] * half[x];
    }
    for_outward(light, 0, [&](int x, int towards) {
      const float before = leaving[x + towards];
      leaving[x] = passed[x] + passed_x[x] * before;
      seen[x] += from_x[x] * before;
    });
    const float bounce = bounce_;
    for (int x = 0; x < count; ++x) {
      const float direct = seen[x] * half[x];
      const float twice = std::sqrt(std::sqrt(direct));
      seen[x] = direct + (0.7F * twice + 0.3F * std::sqrt(std::sqrt(twice)) - direct) * bounce;
    }
  }

  Medium& medium_;
  CellLayout own_;
  std::vector<float> leaving_;  ///< the share of the light that has passed each cell; 1 outside
  std::vector<std::vector<float>> rows_;
  float bounce_;
  float depth_;  ///< a plane shadows itself as if it were this many cells deep
};

/// For each cell that a ray may read; empty if nothing is before this light.
std::vector<float> outer_shares(const Medium& medium, const OuterShadows& shadows, size_t light,
                                int jobs) {
  const bool has_screens = shadows.screens != nullptr && shadows.screens->dims(light);
  const bool has_solids = light < shadows.solids.size();
  if (!has_screens && !has_solids) {
    return {};
  }
  const glm::mat4 to_world = matrix_of(medium.to_world);
  std::vector<float> shares(medium.layout.count, 1);
  medium.layout.for_layers(jobs, [&](int layer) {
    medium.layout.layer(layer).for_each([&](int x, int y, int z) {
      const glm::ivec3 cell(x, y, z);
      const auto is_marched = [&](const glm::ivec3& at) {
        return medium.samples[medium.blocks.at(glm::max(at, 0) / Medium::kBlock)] > 0;
      };
      if (is_marched(cell) || is_marched(cell - 1)) {
        const glm::vec3 place = to_world * glm::vec4(cell, 1);
        shares[medium.layout.at(cell)] =
            (has_screens ? shadows.screens->reaching(light, place) : 1) *
            (has_solids ? 1 - stopped_by_solids(shadows.solids[light], place) : 1);
      }
    });
  });
  return shares;
}

/// Where gas wraps round, the cells at each join are there twice, and have seen more shadow at one
/// end than at the other. So round the join the light goes over from the one to the other.
void join_light(Medium& medium) {
  const CellLayout& layout = medium.layout;
  for (int axis = 0; axis < 2; ++axis) {
    const int period = medium.own.size()[axis];
    const int reach = std::min(period / 4, medium.own.low[axis]);
    CellBox zone = layout.inside();
    zone.low[axis] = medium.own.low[axis] - reach;
    zone.high[axis] = medium.own.low[axis] + reach;
    zone.for_each([&](int x, int y, int z) {
      const auto along = static_cast<float>((axis == 0 ? x : y) - zone.low[axis]);
      glm::vec3& first = medium.shade[layout.at(x, y, z)];
      glm::vec3& second = medium.shade[layout.at(x, y, z) + period * layout.stride[axis]];
      first = second = glm::mix(second, first, (along + 0.5F) / static_cast<float>(2 * reach));
    });
  }
}

}  // namespace

void add_daylight(const glm::mat3& surroundings, std::vector<LightPose>& lights) {
  lights.push_back({.type = LightType::directional,
                    .direction = surroundings * glm::normalize(glm::vec3(0.66F, -0.7F, -0.26F)),
                    .radiance = {2.0F, 1.86F, 1.68F}});
  lights.push_back({.type = LightType::ambient, .radiance = {0.24F, 0.28F, 0.35F}});
}

void light_smoke(Medium& medium, const std::vector<LightPose>& lights, Look look,
                 const OuterShadows& shadows, const glm::mat3& surroundings, int jobs) {
  std::ranges::fill(medium.shade, glm::vec3(0));
  if (!medium.has_smoke) {
    return;
  }
  const VolumeState& volume = *medium.state;
  const glm::vec3 color = shading::albedo(
      medium.colors.empty() ? to_linear(sample(volume.spec->color, volume.time)) : glm::vec3(1),
      has_lamps(look));
  const Transform to_cells = inverse(medium.to_world);
  const auto cell_area = static_cast<float>(medium.to_world.scale * medium.to_world.scale);
  Sweeper sweeper(medium);
  glm::vec3 ambient(0);
  for (size_t i = 0; i < lights.size(); ++i) {
    const LightPose& light = lights[i];
    const std::vector<float> outer = outer_shares(medium, shadows, i, jobs);
    if (look == Look::albedo) {
      std::ranges::fill(medium.shade, color);
    } else if (light.type == LightType::ambient) {
      ambient += light.radiance;
    } else if (light.type == LightType::directional) {
      sweeper.add({{to_cells.rotation * Vec3(-light.direction), 0}, light.radiance * color, 0},
                  outer);
    } else {
      const float reach = light.range > 0 ? cell_area / (light.range * light.range) : 0;
      sweeper.add({{to_cells.point(light.position), 1}, light.radiance * color / cell_area, reach},
                  outer);
    }
  }
  for (size_t i = 0; i < kSky.size() && ambient != glm::vec3(0); ++i) {
    sweeper.add({{to_cells.rotation * Vec3(surroundings * glm::vec3(kSky[i])), 0},
                 ambient * color * kSky[i].w,
                 0});
  }
  if (medium.has_fire && !has_lamps(look)) {  // soot is a part of the smoke's colour
    add_fire_glow(medium,
                  color * static_cast<float>(look == Look::albedo ? 0 : volume.spec->fire.glow));
  }
  for (size_t i = 0; i < medium.colors.size(); ++i) {
    medium.shade[i] *= shading::albedo(medium.colors[i], has_lamps(look));
  }
  join_light(medium);
}

}  // namespace pfx
