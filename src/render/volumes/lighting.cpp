#include "render/volumes/lighting.hpp"

#include <glm/geometric.hpp>

#include "base/threads.hpp"
#include "render/volumes/fire_glow.hpp"
#include "render/volumes/sweep.hpp"

namespace pfx {
namespace {

/// Ambient light comes from these directions, and by these shares: mostly from above.
constexpr std::array<glm::vec4, 4> kSky{{{0.6F, 0.6F, 0.53F, 0.27F},
                                         {-0.6F, 0.6F, 0.53F, 0.27F},
                                         {0, 0.7F, -0.71F, 0.3F},
                                         {0, -0.7F, 0.71F, 0.16F}}};
/// So many lights are swept at once. The sky counts as two, and comes first.
constexpr size_t kBatch = 4;
/// In daylight, smoke is no paler than this, so that white does not clip.
constexpr float kDaylightAlbedo = 0.6F;
/// What a `rim` of 1 adds to a light that is straight behind.
constexpr float kRimGain = 2;

/// For each cell that a ray may read; null if nothing is before this light.
CellArray<float> outer_shares(const Medium& medium, const SmokeLighting& lighting, size_t light,
                              int jobs) {
  constexpr int kApart = 4;  // the cells between looks at other volumes
  const bool has_screens = lighting.screens != nullptr && lighting.screens->dims(light);
  const bool has_gases = lighting.gases != nullptr && lighting.gases->dims(light);
  const bool has_solids = light < lighting.solids.size();
  if (!has_screens && !has_gases && !has_solids) {
    return nullptr;
  }
  const glm::mat4 to_world = matrix_of(medium.to_world);
  auto shares = cell_array<float>(medium.layout);
  medium.layout.for_layers(jobs, [&](int y) {
    for (int z = 0; z < medium.layout.size.z; ++z) {
      const Medium::Row row = medium.row(y, z);
      const auto place = [&](int x) {
        return glm::vec3(to_world * glm::vec4(row.start.x + x, y, z, 1));
      };
      const auto soft = [&](int x) {
        return has_gases ? lighting.gases->reaching(light, place(x)) : 1;
      };
      if (has_solids && row.count > 0) {
        stopped_by_solids(lighting.solids[light], place(0), to_world[0],
                          {&shares[row.index], static_cast<size_t>(row.count)});
      }
      glm::vec2 ends(0, row.count > 0 ? soft(0) : 0);
      for (int x = 0; x < row.count; ++x) {
        ends = x % kApart == 0 ? glm::vec2(ends.y, soft(x + kApart)) : ends;
        shares[row.index + x] = glm::mix(ends.x, ends.y, static_cast<float>(x % kApart) / kApart) *
                                (has_screens ? lighting.screens->reaching(light, place(x)) : 1) *
                                (has_solids ? 1 - shares[row.index + x] : 1);
      }
    }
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
      glm::vec4& first = medium.shade[layout.at(x, y, z)];
      glm::vec4& second = medium.shade[layout.at(x, y, z) + period * layout.stride[axis]];
      first = second = glm::mix(second, first, (along + 0.5F) / static_cast<float>(2 * reach));
    });
  }
}

/// A light in the medium's cells, or half of the sky.
struct Lamp {
  ShaderLight light;
  size_t number;  ///< in the lighting
  std::span<const glm::vec4> sky{};
};

std::vector<Lamp> lamps_for(const Medium& medium, const std::vector<LightPose>& lights) {
  const Transform to_cells = inverse(medium.to_world);
  const auto cell_area = static_cast<float>(medium.to_world.scale * medium.to_world.scale);
  std::vector<Lamp> lamps;
  Lamp sky{{glm::vec4(0), glm::vec3(0), 0}, lights.size()};
  for (size_t i = 0; i < lights.size(); ++i) {
    const LightPose& light = lights[i];
    if (light.type == LightType::ambient) {
      sky.light.radiance += light.radiance;
      sky.number = std::min(sky.number, i);
    } else if (light.type == LightType::directional) {
      lamps.push_back({{{to_cells.rotation * Vec3(-light.direction), 0}, light.radiance, 0}, i});
    } else {
      const float reach = light.range > 0 ? cell_area / (light.range * light.range) : 0;
      lamps.push_back(
          {{{to_cells.point(light.position), 1}, light.radiance / cell_area, reach}, i});
    }
  }
  for (size_t half = 0; half < 2 && sky.light.radiance != glm::vec3(0); ++half) {
    sky.sky = std::span(kSky).subspan(2 * half, 2);
    lamps.insert(lamps.begin(), sky);
  }
  return lamps;
}

/// The light of a batch of lamps.
class SweptLamps {
 public:
  SweptLamps(const Medium& medium, const SmokeLighting& lighting, std::span<const Lamp> lamps,
             int jobs) {
    for (size_t i = 0; i < lamps.size(); ++i) {
      shares_[i] = cell_array<float>(medium.layout);
      const bool is_second_sky = i == 1 && !lamps[i].sky.empty();
      outer_[i] = is_second_sky ? nullptr : outer_shares(medium, lighting, lamps[i].number, jobs);
      lights.push_back({lamps[i].light, shares_[i].get(), !lamps[i].sky.empty(), outer_[i].get()});
    }
    const glm::mat3 to_cells = glm::mat3(inverse(medium.to_world).rotation) * lighting.surroundings;
    parallel_for(lamps.size(), jobs, [&](size_t i) {
      if (lamps[i].sky.empty()) {
        sweep(medium, lamps[i].light.place, 1, false, shares_[i].get());
      }
      for (const glm::vec4& part : lamps[i].sky) {
        sweep(medium, {to_cells * glm::vec3(part), 0}, part.w, &part != lamps[i].sky.data(),
              shares_[i].get());
      }
    });
  }

  std::vector<SweptLight> lights;

 private:
  std::array<CellArray<float>, kBatch> shares_;
  std::array<CellArray<float>, kBatch> outer_;
};

/// From the middle of the gas, in its cells.
glm::vec3 way_to_eye(const Medium& medium, const View& view) {
  const glm::vec3 middle = view.point(medium.to_world.point(Vec3(medium.layout.size) / 2.0));
  const glm::vec3 way =
      view.orthographic ? glm::vec3(0, 0, 1) : -middle / std::max(glm::length(middle), 1e-9F);
  return inverse(medium.to_world).rotation * Vec3(way * glm::mat3(view.from_world));
}

}  // namespace

void add_daylight(const glm::mat3& surroundings, std::vector<LightPose>& lights) {
  const auto sun = [&](const glm::vec3& direction, const glm::vec3& radiance) {
    lights.push_back({.type = LightType::directional,
                      .direction = surroundings * glm::normalize(direction),
                      .radiance = radiance});
  };
  sun({0.66F, -0.7F, -0.26F}, {1.85F, 1.72F, 1.55F});
  sun({-0.62F, -0.3F, 0.72F}, {0.2F, 0.22F, 0.26F});
  lights.push_back({.type = LightType::ambient, .radiance = {0.24F, 0.28F, 0.35F}});
}

Lighting gas_shadow_lighting(std::vector<LightPose> lights, size_t mapped,
                             const glm::mat3& surroundings) {
  bool has_sky = false;
  for (size_t i = 0; i < lights.size(); ++i) {
    LightPose& light = lights[i];
    light.shadows = i >= mapped;
    if (light.type == LightType::ambient) {
      light = {.type = LightType::directional,
               .direction = -surroundings[1],
               .shadows = !std::exchange(has_sky, true)};
    }
  }
  const size_t count = std::min(lights.size(), 2 * kMaxShadowLights);
  return {std::move(lights), count};
}

void light_smoke(Medium& medium, const SmokeLighting& lighting, int jobs) {
  const Look look = lighting.look;
  const SmokeResponse response{
      .is_white = has_lamps(look),
      .most_albedo = lighting.is_daylight ? kDaylightAlbedo : 0,
      .to_eye = way_to_eye(medium, *lighting.view),
      .rim = has_lamps(look) ? 0 : kRimGain * static_cast<float>(medium.spec().rim)};
  std::optional<FireGlow> glow;
  if (medium.has_smoke && medium.has_fire &&
      !has_lamps(look)) {  // soot is a part of the smoke's colour
    glow.emplace(medium, look != Look::albedo, jobs);
  }
  const std::vector<Lamp> lamps = look == Look::albedo || !medium.has_smoke
                                      ? std::vector<Lamp>()
                                      : lamps_for(medium, lighting.lights);
  for (size_t first = 0; first == 0 || first < lamps.size(); first += kBatch) {
    const SweptLamps swept(medium, lighting,
                           std::span(lamps).subspan(first, std::min(kBatch, lamps.size() - first)),
                           jobs);
    medium.fill(medium.shade.get(), jobs, [&](const Medium::Row& row, std::span<glm::vec4> out) {
      if (look != Look::albedo) {
        add_swept(medium, row, swept.lights, response, first > 0, out.data());
      } else if (medium.colors) {
        std::copy_n(&medium.colors[row.index], row.count, out.begin());
      } else {
        std::ranges::fill(out, glm::vec4(medium.color, 0));
      }
      if (glow && first + kBatch >= lamps.size()) {
        glow->add_to(row, out);
      }
    });
  }
  join_light(medium);
}

}  // namespace pfx
