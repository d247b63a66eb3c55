#include "pipeline/timeline.hpp"

#include <fmt/core.h>

#include "scene/track.hpp"

namespace pfx {
namespace {

bool is_placed_alike(const glm::mat4& a, const glm::mat4& b) {
  for (int column = 0; column < 4; ++column) {
    if (glm::distance(a[column], b[column]) > 1e-3F * glm::length(a[column])) {
      return false;
    }
  }
  return true;
}

void check_join(const Take& take, const Section& section, Diagnostics& warnings) {
  // Just before, since what the next section starts with is no part of the loop.
  constexpr double kBefore = 1e-4;
  const LoopedSpan& span = *take.world->looped();
  Simulation simulation = *take.draft;
  const Snapshot start = simulation.sample(span.start - kBefore);
  const Snapshot end = simulation.sample(span.end - kBefore);
  simulation.gas().rest();
  const auto warn = [&](const Location& where, std::string_view what, std::string_view remedy) {
    warnings.warning(where, fmt::format("{} will jump when section '{}' repeats, as it differs at "
                                        "{:.6g} s and at {:.6g} s; {}",
                                        what, section.name, span.start, span.end, remedy));
  };
  for (const auto& thing : *take.things) {
    if (!thing->joins(start, end)) {
      warn(thing->origin.where, thing->label,
           "start the loop once what came before it has died away and the rest is steady");
    }
  }
  if (!is_placed_alike(start.pose.camera.view, end.pose.camera.view)) {
    warn(take.scene->origin.of("camera"), "the camera", "give it the same keyframe at both");
  }
  if (!std::ranges::equal(start.pose.objects, end.pose.objects, is_placed_alike,
                          &ObjectPose::transform, &ObjectPose::transform)) {
    warn(take.scene->origin.of("objects"), "an object", "give it the same keyframe at both");
  }
}

}  // namespace

std::vector<SequenceMark> marks_of(const Take& take) {
  const Timing& timing = take.timing;
  const double start = timing.time_of(0);
  const double end = timing.time_of(timing.frame_count);
  std::vector<SequenceMark> marks;
  for (const Mark& mark : take.scene->marks) {
    if (mark.time < start - kInstant || mark.time > end + kInstant) {
      throw Error(
          Failure::input,
          fmt::format("mark '{}' is outside the effect, which plays from {:.6g} s to {:.6g} s",
                      mark.name, start, end),
          mark.origin.of("time"));
    }
    marks.push_back({mark.name, (mark.time - timing.prewarm) * timing.fps});
  }
  return marks;
}

void check_sections(const Take& take, Diagnostics& warnings) {
  const Scene& scene = *take.scene;
  const double end = take.timing.time_of(take.timing.frame_count);
  for (size_t i = 0; i < scene.sections.size(); ++i) {
    const Section& section = scene.sections[i];
    if (scene.first_time() + scene.first_frame_of(i) / scene.fps >= end - kInstant) {
      throw Error(Failure::input,
                  fmt::format("section '{}' has no frames, as the effect ends at {:.6g} s; raise "
                              "'duration'",
                              section.name, end),
                  section.origin.of("start"));
    }
  }
  if (const auto looping = std::ranges::find_if(scene.sections, &Section::loop);
      looping != scene.sections.end()) {
    check_join(take, *looping, warnings);
  }
}

bool has_section_takes(const Scene& scene, const TakeOptions& options) {
  return options.is_sheet && !scene.sections.empty();
}

std::vector<Take> split_sections(Take whole, const TakeOptions& options) {
  const Scene& scene = *whole.scene;
  if (!has_section_takes(scene, options)) {
    return {std::move(whole)};
  }
  std::vector<Take> parts(scene.sections.size(), whole);
  for (size_t i = 0; i < parts.size(); ++i) {
    const Section& section = scene.sections[i];
    const bool is_last = i + 1 == parts.size();
    const double first = scene.first_frame_of(i);
    const double length =
        (is_last ? whole.timing.frame_count : scene.first_frame_of(i + 1)) - first;
    Timing& timing = parts[i].timing;
    timing.prewarm += first / scene.fps;
    timing.frame_count = options.frame_count.value_or(static_cast<int>(length));
    timing.fps = timing.frame_count == length ? scene.fps : timing.frame_count * scene.fps / length;

    SequenceInfo& info = parts[i].info;
    info.name += "_" + section.name;
    info.next = is_last ? "" : whole.info.name + "_" + scene.sections[i + 1].name;
    info.fps = timing.fps;
    info.frame_count = timing.frame_count;
    info.frames = select_frames(options, info.frame_count, "section '" + section.name + "'");
    info.loop = section.loop;
    info.cut_off = info.cut_off && is_last && !section.loop;
    info.marks.clear();
    for (const auto& [name, at] : whole.info.marks) {
      if (const double own = at - first; own > -1e-4 && (is_last || own < length - 1e-4)) {
        info.marks.push_back({name, own * timing.frame_count / length});
      }
    }
    parts[i].set_framing({});
  }
  return parts;
}

}  // namespace pfx
