#include "golden/census.hpp"

#include <fmt/core.h>

#include <glm/geometric.hpp>
#include <numeric>

#include "gas/frame.hpp"
#include "pipeline/reach.hpp"
#include "scene/track.hpp"
#include "sim/volumes/sight.hpp"

namespace pfx {
namespace {

/// Sums over what shows of one thing.
struct Tally {
  double area = 0;
  Color light{0};  ///< premultiplied

  void add(double more, const Color& color, double intensity) {
    if (color.a > 0) {
      area += more;
      light += Color(Vec3(color) * intensity, 1) * (color.a * more);
    }
  }
};

Tally tally_emitter(const Take& take, const Emitter& emitter, const Particles& particles,
                    const CameraPose& camera) {
  const auto shows = [&](const glm::vec3& place, float radius) {
    return emitter.light ||
           (emitter.visible && is_in_view(take, camera, camera.view * glm::vec4(place, 1), radius));
  };
  Tally tally;
  const glm::vec2 corner = corner_of(emitter);
  for (size_t i = 0; i < particles.count() && (emitter.has_heads() || emitter.light); ++i) {
    const glm::vec2& size = particles.size[i];
    if (shows(particles.position[i], glm::length(size * corner))) {
      tally.add(double{size.x} * size.y, particles.color[i], particles.intensity[i]);
    }
  }
  for (const Ribbon& ribbon : particles.ribbons) {
    for (size_t i = ribbon.first; i + 1 < ribbon.first + ribbon.count; ++i) {
      const TrailPoint& a = particles.trail_points[i];
      const TrailPoint& b = particles.trail_points[i + 1];
      const float length = glm::distance(a.position, b.position);
      if (shows((a.position + b.position) / 2.0F, length / 2 + std::max(a.width, b.width))) {
        tally.add(double{length} * a.width / 2, a.color, a.intensity);
        tally.add(double{length} * b.width / 2, b.color, b.intensity);
      }
    }
  }
  return tally;
}

/// Smoke covers as much as it would if none lay behind any other. Heat counts as white light.
Tally tally_volume(const VolumeState& volume) {
  Tally tally;
  if (!volume.gas->matter.values.empty() && is_visible(volume)) {
    const double face = volume.to_world().scale * volume.to_world().scale;
    const double depth = volume.gas->facts.cells.z == 1 ? volume.spec->depth() : volume.grid.scale;
    const Fire& fire = volume.spec->fire;
    const Vec3& sums = volume.gas->facts.sums;
    tally.add(sums.x * extinction_of(volume) * face,
              {Vec3(sample(volume.spec->color, volume.time)), 1}, 1);
    if (const double intensity = sample(fire.intensity, volume.time); intensity > 0) {
      tally.add(sums.y * *fire.density * depth * face, Color(1), intensity);
    }
  }
  return tally;
}

std::vector<ThingSeen> list_things(const World& world) {
  std::vector<ThingSeen> things;
  for (size_t i = 0; i < world.emitters().size(); ++i) {
    const Instance<Emitter>& emitter = world.emitters()[i];
    things.push_back(
        {fmt::format("{} '{}'", emitter.spec->has_trail(TrailType::beam) ? "beam" : "emitter",
                     emitter.name),
         [i](Snapshot& snapshot) { snapshot.emitters[i] = {}; }});
  }
  for (size_t i = 0; i < world.volumes().size(); ++i) {
    things.push_back({fmt::format("volume '{}'", world.volumes()[i].name), [i](Snapshot& snapshot) {
                        snapshot.volumes[i].gas = std::make_shared<GasFrame>();
                      }});
  }
  for (size_t i = 0; i < world.scene().overlays.size(); ++i) {
    things.push_back({fmt::format("overlay {}", i),
                      [i](Snapshot& snapshot) { snapshot.pose.overlays[i].opacity = 0; }});
  }
  return things;
}

Presence presence_of(const std::vector<double>& weights, const Tally& all) {
  Presence presence{.first = -1, .area = all.area};
  for (int frame = 0; frame < std::ssize(weights); ++frame) {
    if (weights[frame] > 0) {
      presence.first = presence.first < 0 ? frame : presence.first;
      presence.last = frame;
      presence.middle += frame * weights[frame] / all.light.a;
    }
  }
  const Color mean = all.light * (255 / all.area);
  presence.color = {mean.r, mean.g, mean.b, mean.a};
  return presence;
}

}  // namespace

std::vector<ThingSeen> count_things(const Take& take) {
  const World& world = *take.world;
  std::vector<ThingSeen> things = list_things(world);
  std::vector<Tally> totals(things.size());
  std::vector<int> all(take.info.frame_count);
  std::iota(all.begin(), all.end(), 0);
  Simulation simulation = take.start();
  size_t frame = 0;
  const auto add = [&](size_t thing, const Tally& tally) {
    things[thing].weights.resize(frame + 1);
    things[thing].weights[frame] += tally.light.a;
    totals[thing].area += tally.area;
    totals[thing].light += tally.light;
  };
  // What lives only between two frames still shows, through the shutter or the blur.
  plan_samples(take.timing, all, [&](const Sample& sample) {
    using enum Simulation::Part;
    const Snapshot snapshot = simulation.sample(sample.time, sample.finish ? everything
                                                             : sample.draw ? all_but_gas
                                                                           : blurred_emitters);
    for (size_t i = 0; i < snapshot.emitters.size(); ++i) {
      add(i, tally_emitter(take, *world.emitters()[i].spec, snapshot.emitters[i],
                           snapshot.pose.camera));
    }
    for (size_t i = 0; i < snapshot.volumes.size() && sample.finish; ++i) {
      add(snapshot.emitters.size() + i, tally_volume(snapshot.volumes[i]));
    }
    for (size_t i = 0; i < snapshot.pose.overlays.size() && sample.finish; ++i) {
      const OverlayPose& overlay = snapshot.pose.overlays[i];
      Tally tally;
      tally.add(std::abs(overlay.size.x * overlay.size.y), {1, 1, 1, overlay.opacity}, 1);
      add(things.size() - snapshot.pose.overlays.size() + i, tally);
    }
    if (sample.finish) {
      take.on_progress({"simulating " + take.info.name, share_of(++frame, all.size())});
    }
    return true;
  });
  simulation.rest();
  std::vector<ThingSeen> seen;
  for (size_t i = 0; i < things.size(); ++i) {
    if (totals[i].light.a > 0) {
      things[i].presence = presence_of(things[i].weights, totals[i]);
      seen.push_back(std::move(things[i]));
    }
  }
  return seen;
}

}  // namespace pfx
