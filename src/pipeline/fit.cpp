#include "pipeline/fit.hpp"

#include "pipeline/trial.hpp"

namespace pfx {
namespace {

constexpr int kMostTrials = 6;
/// A fit is done when the effect fills this much of the room inside the margin.
constexpr float kTightEnough = 0.97F;
/// The tangent of the widest half-angle at which a perspective camera may see a particle.
constexpr float kWidestView = 0.6F;

/// In levels. A cut through anything this faint cannot be seen, even with its alpha rounded up.
constexpr int kUnseenAtEdge = 3;

/// Of one of the rounds, since it is not known how many there will be.
void tell_progress(const std::vector<Take>& takes, const Take& take, int frame) {
  const double done =
      static_cast<double>(&take - takes.data()) + share_of(frame + 1, take.info.frame_count);
  take.on_progress({"fitting " + take.info.name, done / static_cast<double>(takes.size())});
}

void for_each_bound(const std::vector<Take>& takes,
                    const std::function<void(const CameraPose&, glm::vec3, float)>& visit) {
  for (const Take& take : takes) {
    Simulation simulation = take.start();
    for (const int frame : take.info.frames) {
      const Snapshot snapshot = simulation.sample(take.timing.time_of(frame));
      tell_progress(takes, take, frame);
      take.things->bound(snapshot, [&](const glm::vec3& centre, float radius) {
        visit(snapshot.pose.camera, centre, radius);
      });
    }
    simulation.gas().rest();
  }
}

/// A framing that holds every particle's bounding sphere, or nothing if there is none.
std::optional<Framing> frame_geometry(const std::vector<Take>& takes) {
  Framing framing;
  if (takes.front().scene->camera.projection == Projection::perspective) {
    for_each_bound(takes, [&](const CameraPose& camera, glm::vec3 centre, float radius) {
      const float sideways = larger(glm::abs(glm::vec2(centre))) + radius;
      const float depth =
          std::max(sideways / std::max(camera.half_height, kWidestView), 2 * camera.near);
      framing.back = std::max(framing.back, depth + centre.z + radius);
    });
  }
  Box box;
  for_each_bound(takes, [&](const CameraPose& camera, glm::vec3 centre, float radius) {
    for (const float offset : {-radius, radius}) {
      const float depth = camera.orthographic ? 1 : framing.back - centre.z + offset;
      box.add((glm::vec2(centre) - radius) / (depth * camera.half_height),
              (glm::vec2(centre) + radius) / (depth * camera.half_height));
    }
  });
  framing.centre = (box.min + box.max) / 2.0F;
  framing.widen = 1.1F * larger((box.max - box.min) / 2.0F / takes.front().half_frame());
  return !box.empty() && std::isnormal(framing.widen) ? std::optional(framing) : std::nullopt;
}

Box measure(Studio& studio, std::vector<Take>& trials, const Framing& framing, int faintest = 0) {
  Box box;
  for (Take& trial : trials) {
    trial.framing = framing;
    const auto on_frame = [&](int frame) { tell_progress(trials, trial, frame); };
    for (const Box& own : measure_frames(studio, trial, faintest, on_frame)) {
      box.add(own.min, own.max);
    }
  }
  return box;
}

/// Glow keeps its size in pixels as the view changes, so this takes a few rounds.
Framing close_in(Studio& studio, std::vector<Take>& trials, Framing framing) {
  const Take& first = trials.front();
  const glm::vec2 pixel = 2.0F / glm::vec2(first.size());
  const glm::vec2 room = room_in(first);
  Framing best = framing;
  for (int trial = 0; trial < kMostTrials; ++trial) {
    const Box box = measure(studio, trials, framing);
    if (box.empty()) {
      break;
    }
    const glm::vec2 reach = glm::max(-box.min, box.max);
    const float fill = larger((box.max - box.min) / 2.0F / room);
    const bool cut = larger(reach) >= 1;
    if (!cut && larger(reach - room - pixel / 2.0F) <= 0) {
      best = framing;
      if (fill >= kTightEnough) {
        break;
      }
    }
    framing.centre += (box.min + box.max) / 2.0F * first.half_frame() * framing.widen;
    framing.widen *= cut ? 1.4F : fill * 1.008F;
    if (cut && framing.widen > best.widen && trial + 1 == kMostTrials) {
      best = framing;
    }
  }
  return best;
}

/// In a very small frame, sprites and glow are wider than the trials showed.
Framing clear_edges(Studio& studio, std::vector<Take>& trials, const std::vector<Size>& sizes,
                    const Framing& framing) {
  if (std::max(sizes.front().x, sizes.front().y) >= kSmallestTrialSide) {
    return framing;
  }
  for (size_t i = 0; i < trials.size(); ++i) {
    trials[i].info.width = sizes[i].x;
    trials[i].info.height = sizes[i].y;
  }
  for (Framing wider = framing; wider.widen < 2 * framing.widen; wider.widen *= 1.05F) {
    const Box box = measure(studio, trials, wider, kUnseenAtEdge);
    if (box.empty() || larger(glm::max(-box.min, box.max)) < 1) {
      return wider;
    }
  }
  return framing;
}

/// Applies `max_height`, keeping the camera's target in the middle part of the frame.
Framing limit_height(Framing framing, const Take& take) {
  const CameraPose camera = take.world->camera_pose(take.timing.time_of(0));
  const std::optional<double>& limit = take.scene->camera.max_height;
  const float widest = static_cast<float>(limit.value_or(0)) / (2 * camera.half_height);
  if (limit && camera.orthographic && framing.widen > widest) {
    const glm::vec2 leeway = take.half_frame() * widest * 0.6F;
    framing.widen = widest;
    framing.centre = glm::clamp(framing.centre, -leeway, leeway);
  }
  return framing;
}

}  // namespace

void fit_takes(Studio& studio, std::vector<Take>& takes, Diagnostics& warnings, Fit fit) {
  std::vector<Take> trials;
  std::vector<Size> sizes;
  if (std::ranges::none_of(takes, &Take::needs_fit)) {
    return;
  }
  for (const Take& take : takes.front().framed_with ? *takes.front().framed_with : takes) {
    if (take.needs_fit) {
      trials.push_back(make_trial(take));
      sizes.push_back(take.size());
    }
  }
  Framing framing;
  if (const std::optional<Framing> loose = frame_geometry(trials)) {
    framing = fit == Fit::loose
                  ? *loose
                  : clear_edges(studio, trials, sizes, close_in(studio, trials, *loose));
    framing = limit_height(framing, trials.front());
  } else {
    warnings.warning(file_location(trials.front().path),
                     "there is no visible particle to fit the camera to");
  }
  for (Take& take : takes) {
    if (std::exchange(take.needs_fit, false)) {
      take.set_framing(framing);
    }
  }
}

}  // namespace pfx
