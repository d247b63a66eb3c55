#include "pipeline/zoom.hpp"

#include "output/sheet/engines/engines.hpp"
#include "pipeline/trial.hpp"

namespace pfx {
namespace {

constexpr int kMostZoomTrials = 4;
constexpr float kMostZoom = 16;
/// What comes and goes faster than this does not move the view.
constexpr double kSteadySeconds = 0.15;

/// Raises the valleys of a curve, as if a stiff band were laid over it. -HUGE_VALF stands for a
/// frame that asks for nothing.
void drape(std::vector<float>& curve, const SequenceInfo& info) {
  const std::vector<float> floor = curve;
  const auto count = static_cast<int>(curve.size());
  for (int i = 1; i < count; ++i) {
    curve[i] = std::isinf(curve[i]) ? curve[i - 1] : curve[i];
  }
  for (int i = count - 2; i >= 0; --i) {
    curve[i] = std::isinf(curve[i]) ? curve[i + 1] : curve[i];
  }
  // A round spreads a value with a variance of half a frame squared.
  const double reach = kSteadySeconds * info.fps;
  const int ends = info.loop ? 0 : 1;
  for (auto round = static_cast<int>(std::clamp(2 * reach * reach, 8.0, 400.0)); round > 0;
       --round) {
    const std::vector<float> last = curve;
    for (int i = ends; i < count - ends; ++i) {
      const float beside = last[(i + count - 1) % count] + last[(i + 1) % count];
      curve[i] = std::max(floor[i], (2 * last[i] + beside) / 4);
    }
  }
}

/// The same for each edge of the boxes, of which one at least is not empty.
void drape(std::vector<Box>& boxes, const SequenceInfo& info) {
  for (int axis = 0; axis < 2; ++axis) {
    std::vector<float> lows;
    std::vector<float> highs;
    for (const Box& box : boxes) {
      lows.push_back(-box.min[axis]);
      highs.push_back(box.max[axis]);
    }
    drape(lows, info);
    drape(highs, info);
    for (size_t i = 0; i < boxes.size(); ++i) {
      boxes[i].min[axis] = -lows[i];
      boxes[i].max[axis] = highs[i];
    }
  }
}

/// The least share of the whole frame that holds a box around the pivot, if that is at `place`.
float scale_about(const glm::vec2& place, const Box& box, const glm::vec2& room) {
  return std::max(
      {larger(box.max / (room - place)), larger(-box.min / (room + place)), 1 / kMostZoom});
}

/// The place in the cells at which a pivot that never moves leaves the most zoom.
glm::vec2 best_place(const std::vector<Box>& boxes, const glm::vec2& room) {
  constexpr int kSteps = 24;
  glm::vec2 best(0);
  double least = HUGE_VAL;
  for (int y = 1 - kSteps; y < kSteps; ++y) {
    for (int x = 1 - kSteps; x < kSteps; ++x) {
      const glm::vec2 place = room * glm::vec2(x, y) / static_cast<float>(kSteps);
      double cost = 0;
      for (const Box& box : boxes) {
        cost += std::sqrt(scale_about(place, box, room));
      }
      best = cost < least ? place : best;
      least = std::min(least, cost);
    }
  }
  return best;
}

/// The boxes are in shares of half the whole take's frame.
std::vector<Framing> close_ups_around(std::vector<Box> boxes, const Take& take) {
  const Engine* engine = find_engine(take.scene->sheet->engine.value_or(""));
  const bool keeps_pivot = engine != nullptr && engine->zooms_about_pivot;
  const glm::vec2 room = room_in(take);
  drape(boxes, take.info);
  std::vector<glm::vec2> anchors;
  for (Box& box : boxes) {
    const Pivot& pivot = take.info.pivot(static_cast<int>(anchors.size()));
    box = {glm::clamp(box.min, -room, room), glm::clamp(box.max, -room, room)};
    anchors.push_back(keeps_pivot ? glm::vec2(2 * pivot.x - 1, 1 - 2 * pivot.y)
                                  : (box.min + box.max) / 2.0F);
    box = {box.min - anchors.back(), box.max - anchors.back()};
  }
  const glm::vec2 place = keeps_pivot ? best_place(boxes, room) : glm::vec2(0);
  std::vector<float> scales(boxes.size());
  std::ranges::transform(boxes, scales.begin(),
                         [&](const Box& box) { return scale_about(place, box, room); });
  drape(scales, take.info);
  std::vector<Framing> close_ups(boxes.size(), take.framing);
  for (size_t i = 0; i < boxes.size(); ++i) {
    close_ups[i].centre +=
        (anchors[i] - place * scales[i]) * take.half_frame() * take.framing.widen;
    close_ups[i].zoom = 1 / scales[i];
  }
  return close_ups;
}

}  // namespace

// The first trial shows small frames only coarsely, so a second looks at them from near.
std::vector<Framing> find_close_ups(Studio& studio, const Take& take) {
  Take trial = make_trial(take);
  const glm::vec2 half_pixel = 1.0F / glm::vec2(trial.size());
  const glm::vec2 whole = take.half_frame() * take.framing.widen;
  std::vector<Box> boxes(take.info.frame_count);
  bool is_cut = false;
  for (int round = 0; round < 2 || (is_cut && round < kMostZoomTrials); ++round) {
    const std::vector<Box> seen = measure_frames(studio, trial, 0, [&](int frame) {
      take.on_progress({"zooming in on " + take.info.name, share_of(frame + 1, boxes.size())});
    });
    is_cut = false;
    for (int frame = 0; frame < std::ssize(boxes); ++frame) {
      const Framing& view = trial.framing_at(frame);
      const auto in_whole = [&](const glm::vec2& edge, float side) {
        // What reaches the border goes on for an unknown way.
        const glm::vec2 past =
            glm::step(1.0F, edge * side) * (round > 0 && view.zoom > 1.01F ? 0.4F : 0);
        is_cut = is_cut || larger(past) > 0;
        return (view.centre - take.framing.centre) / whole +
               (edge + (half_pixel + past) * side) / view.zoom;
      };
      if (const Box& box = seen[frame]; !box.empty()) {
        boxes[frame] = round < 2 ? Box() : boxes[frame];
        boxes[frame].add(in_whole(box.min, -1), in_whole(box.max, 1));
      }
    }
    if (std::ranges::all_of(boxes, &Box::empty)) {
      return std::vector(boxes.size(), take.framing);
    }
    trial.close_ups = close_ups_around(boxes, take);
  }
  return trial.close_ups;
}

}  // namespace pfx
