#include "render/tiles.hpp"

#include <glm/matrix.hpp>
#include <map>

#include "gas/frame.hpp"
#include "render/particles/batch.hpp"
#include "render/particles/reach.hpp"

namespace pfx {
namespace {

/// Along each axis. Something longer than this many frames shows a seam.
constexpr float kMostCopies = 32;
/// In pixels: a small sprite is drawn wider than it is.
constexpr float kTileSlack = 4;

class Tiler {
 public:
  Tiler(const World& world, const View& view) : view_(view), axes_(world.scene().tiled_axes()) {}

  /// The steps in the world that bring a part of a box to within `frames` of the frame.
  [[nodiscard]] std::vector<glm::vec3> shifts(const Bounds3& box, float frames = 0) const {
    const glm::vec2 size(view_.size);
    const Bounds2 pixels = view_.pixel_bounds(transformed(box, view_.from_world));
    const glm::vec2 first = glm::ceil((-kTileSlack - pixels.high) / size - frames) * axes_;
    const glm::vec2 last = glm::floor((kTileSlack - pixels.low) / size + 1.0F + frames) * axes_;
    const Size count(glm::clamp(last - first + 1.0F, 0.0F, kMostCopies));
    std::vector<glm::vec3> found;
    for (int i = 0; i < count.x * count.y; ++i) {
      const glm::vec2 step = (first + glm::vec2(i % count.x, i / count.x)) * size / view_.zoom;
      found.push_back(glm::vec3(step.x, -step.y, 0) * glm::mat3(view_.from_world));
    }
    return found;
  }

  /// Whether it is too large to wrap: a floor or a wall, whose copies would lie in each other.
  [[nodiscard]] bool is_scenery(const Bounds3& box) const {
    const Bounds2 pixels = view_.pixel_bounds(transformed(box, view_.from_world));
    return glm::any(glm::greaterThan((pixels.high - pixels.low) * axes_, glm::vec2(view_.size)));
  }

 private:
  const View& view_;
  glm::vec2 axes_;  ///< 1 where it wraps
};

void copy_particle(const Particles& from, size_t i, const glm::vec3& shift, uint64_t id,
                   Particles& to) {
  Particles::for_columns([&](auto column) {
    if (!(from.*column).empty()) {
      (to.*column).push_back((from.*column)[i]);
    }
  });
  to.id.back() = id;
  to.position.back() += shift;
}

void copy_ribbon(const Particles& from, Ribbon ribbon, const glm::vec3& shift, uint64_t id,
                 Particles& to) {
  const auto first = static_cast<uint32_t>(to.trail_points.size());
  for (size_t i = ribbon.first; i < ribbon.first + ribbon.count; ++i) {
    to.trail_points.emplace_back(from.trail_points[i]).position += shift;
    if (!from.trail_sides.empty()) {
      to.trail_sides.push_back(from.trail_sides[i]);
    }
    if (!from.trail_velocities.empty()) {
      to.trail_velocities.push_back(from.trail_velocities[i]);
    }
    if (!from.trail_dissolve.empty()) {
      to.trail_dissolve.push_back(from.trail_dissolve[i]);
    }
  }
  ribbon.id = id;
  ribbon.first = first;
  to.ribbons.push_back(ribbon);
}

/// `frames` is as for Tiler::shifts().
std::pair<Particles, Particles> tile_particles(const Tiler& tiler, const Emitter& emitter,
                                               float frames, const Particles& now,
                                               const Particles& next) {
  std::pair copies{Particles{.orientation = now.orientation, .scale = now.scale},
                   Particles{.orientation = next.orientation, .scale = next.scale}};
  const float reach = reach_of(emitter);
  for (size_t i = 0; i < now.count(); ++i) {
    const std::optional<size_t> later = find_particle(next, now.id[i]);
    for (const glm::vec3& shift : tiler.shifts(particle_bounds(emitter, now, i, reach), frames)) {
      if (later) {
        copy_particle(next, *later, shift, copies.first.count(), copies.second);
      }
      copy_particle(now, i, shift, copies.first.count(), copies.first);
    }
  }
  std::map<uint64_t, Ribbon> later;
  for (const Ribbon& ribbon : next.ribbons) {
    later[ribbon.id] = ribbon;
  }
  for (const Ribbon& ribbon : now.ribbons) {
    for (const glm::vec3& shift : tiler.shifts(ribbon_bounds(now, ribbon), frames)) {
      if (later.contains(ribbon.id)) {
        copy_ribbon(next, later[ribbon.id], shift, copies.first.ribbons.size(), copies.second);
      }
      copy_ribbon(now, ribbon, shift, copies.first.ribbons.size(), copies.first);
    }
  }
  return copies;
}

/// A light's first copy keeps its place in the list, which says whether it has shadows.
void tile_lights(const Tiler& tiler, std::vector<LightPose>& lights) {
  for (size_t i = 0, count = lights.size(); i < count; ++i) {
    const LightPose light = lights[i];
    if (light.type != LightType::point) {
      continue;
    }
    const std::vector<glm::vec3> shifts = tiler.shifts({light.position, light.position}, 1);
    for (size_t copy = 0; copy < shifts.size(); ++copy) {
      (copy == shifts.size() / 2 ? lights[i] : lights.emplace_back(light)).position += shifts[copy];
    }
  }
}

void tile_objects(const Tiler& tiler, const Pose& now, const Pose& next, TiledSnapshots& out) {
  out.now.pose.objects.clear();
  out.next.pose.objects.clear();
  for (size_t i = 0; i < now.objects.size(); ++i) {
    const Bounds3 box = transformed(bounds_of(*now.objects[i].meshes), now.objects[i].transform);
    for (const glm::vec3& shift :
         tiler.is_scenery(box) ? std::vector{glm::vec3(0)} : tiler.shifts(box)) {
      out.now.pose.objects.emplace_back(now.objects[i]).transform[3] += glm::vec4(shift, 0);
      out.next.pose.objects.emplace_back(next.objects[i]).transform[3] += glm::vec4(shift, 0);
    }
  }
}

void tile_volumes(const Tiler& tiler, const Snapshot& now, const Snapshot& next,
                  TiledSnapshots& out) {
  for (size_t i = 0; i < now.volumes.size(); ++i) {
    const VolumeState& volume = now.volumes[i];
    if (!volume.gas) {
      continue;
    }
    const CellBox cells = volume.gas->box();
    const Bounds3 box = transformed({cells.low - 4, cells.high + 4}, matrix_of(volume.to_world()));
    // Another volume's light comes through the neighbouring tiles.
    for (const glm::vec3& shift : tiler.shifts(box, now.volumes.size() > 1 ? 1 : 0)) {
      out.now.volumes.emplace_back(volume).frame.position += shift;
      out.next.volumes.emplace_back(next.volumes[i]).frame.position += shift;
    }
  }
}

}  // namespace

TiledSnapshots tile_snapshots(const World& world, const FrameScale& framing, const Snapshot& now,
                              const Snapshot* next) {
  const View view(now.pose.camera, framing);
  const Tiler tiler(world, view);
  const Snapshot& later = next != nullptr ? *next : now;
  TiledSnapshots out{{now.time, now.pose}, {later.time, later.pose}};
  const bool has_shadows =
      std::ranges::any_of(world.lights(), &Light::shadows, &Instance<Light>::spec);
  const Particles none;
  for (size_t e = 0; e < now.emitters.size(); ++e) {
    const Emitter& emitter = *world.emitters()[e].spec;
    // Light comes through the neighbouring tiles.
    const float frames = emitter.self_shadow > 0 || has_shadows ? 1 : 0;
    auto [first, second] = tile_particles(tiler, emitter, frames, now.emitters[e],
                                          next != nullptr ? next->emitters[e] : none);
    out.now.emitters.push_back(std::move(first));
    out.next.emitters.push_back(std::move(second));
  }
  tile_lights(tiler, out.now.pose.lights);
  tile_objects(tiler, now.pose, later.pose, out);
  tile_volumes(tiler, now, later, out);
  return out;
}

}  // namespace pfx
