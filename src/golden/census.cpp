#include "golden/census.hpp"

#include <numeric>

namespace pfx {
namespace {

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
  std::vector<ThingSeen> things;
  for (const auto& thing : *take.things) {
    things.push_back({thing.get()});
  }
  std::vector<Tally> totals(things.size());
  std::vector<int> all(take.info.frame_count);
  std::iota(all.begin(), all.end(), 0);
  Simulation simulation = take.start();
  size_t frame = 0;
  // What lives only between two frames still shows, through the shutter or the blur.
  plan_samples(take.timing, all, [&](const Sample& sample) {
    using enum Simulation::Part;
    const Snapshot snapshot = simulation.sample(sample.time, sample.finish ? everything
                                                             : sample.draw ? all_but_gas
                                                                           : blurred_emitters);
    for (size_t i = 0; i < things.size(); ++i) {
      const Tally tally =
          things[i].thing->tally(snapshot, [&](const glm::vec3& centre, float radius) {
            return take.sees(snapshot.pose.camera, centre, radius);
          });
      things[i].weights.resize(frame + 1);
      things[i].weights[frame] += tally.light.a;
      totals[i].area += tally.area;
      totals[i].light += tally.light;
    }
    if (sample.finish) {
      take.on_progress({"simulating " + take.info.name, share_of(++frame, all.size())});
    }
    return true;
  });
  simulation.gas().rest();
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
