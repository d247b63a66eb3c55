#include "pipeline/take.hpp"

#include <fmt/core.h>

#include <cmath>
#include <numeric>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "base/version.hpp"
#include "gas/store.hpp"
#include "image/decode.hpp"
#include "image/pixels.hpp"
#include "pipeline/timeline.hpp"
#include "scene/track.hpp"

namespace pfx {
namespace {

Timing timing_without_length(const World& world) {
  const Scene& scene = world.scene();
  const MotionBlur& blur = scene.motion_blur;
  Timing timing{.fps = scene.fps, .prewarm = scene.first_time()};
  if (any_emitter(world, &Emitter::is_blurred)) {
    timing.blur_passes = passes_to_fade(blur.fade);
    timing.blur_rate = fit_to_period(blur.rate, world.cycle());
  }
  timing.shutter = blur.samples > 1 ? blur.shutter / 360 : 0;
  timing.shutter_samples = timing.shutter > 0 ? blur.samples : 1;
  return timing;
}

SimSettings drafted(SimSettings settings) {
  settings.solving.is_draft = true;
  settings.solving.keeps_frames = settings.solving.store != nullptr;  // for the takes that share it
  return settings;
}

void check_pixels(const Take& take, const Limits& limits) {
  const Scene& scene = *take.scene;
  const int supersample = scene.post.supersample;
  if (const int side = std::max(take.info.width, take.info.height) * supersample;
      side > kMaxImageSide) {
    throw Error(
        Failure::input,
        fmt::format("'size' with 'supersample' asks for {} pixels a side, and the limit is {}",
                    side, kMaxImageSide),
        scene.post.origin.of("supersample"));
  }
  enforce(limits, &Limits::pixels,
          static_cast<double>(take.info.width) * take.info.height * supersample * supersample,
          supersample > 1 ? "'size' with 'supersample'" : "'size'",
          supersample > 1 ? scene.post.origin.of("supersample") : scene.origin.of("size"));
}

std::vector<double> frame_starts(const Scene& scene, int count) {
  const Location& where = scene.origin.of("time_curve");
  std::vector<double> starts;
  for (int frame = 0; frame <= count && scene.time_curve; ++frame) {
    const double share = static_cast<double>(frame) / count;
    // Rounded, so that a frame's record can hold it.
    starts.push_back(std::round(sample(*scene.time_curve, share) * count * 1e6) / 1e6);
    if (frame > 0 && starts[frame] <= starts[frame - 1]) {
      throw Error(Failure::input,
                  fmt::format("'time_curve' must keep rising, but it does not between {:.4g} and "
                              "{:.4g}, which is frame {}",
                              (frame - 1.0) / count, share, frame - 1),
                  where);
    }
  }
  if (scene.loop && scene.time_curve && (starts.front() != 0 || starts.back() != count)) {
    throw Error(Failure::input, "a loop's 'time_curve' must run from 0 to 1", where);
  }
  return starts;
}

PlaneRanges given_ranges(const PassesBlock& passes) {
  PlaneRanges ranges;
  if (passes.motion_scale) {
    ranges[kMotionPlane] = {0, *passes.motion_scale};
  }
  if (passes.emissive_scale) {
    ranges[kEmissivePlane] = {0, *passes.emissive_scale};
  }
  if (passes.temperature_scale) {
    ranges[kTemperaturePlane] = {0, *passes.temperature_scale};
  }
  if (passes.thickness_scale) {
    ranges[kThicknessPlane] = {0, *passes.thickness_scale};
  }
  if (passes.depth_range) {
    ranges[kDepthPlane] = {passes.depth_range->x, passes.depth_range->y};
  }
  return ranges;
}

/// Sets the take's world, timing and simulation.
void resolve_time(Take& take, const TakeOptions& options, Diagnostics& notes) {
  const Scene& scene = *take.scene;
  const Limits& limits = options.limits;
  double frames = std::max(std::round(scene.duration.value * scene.fps), 1.0);
  take.world = std::make_shared<World>(scene, scene.loop ? frames / scene.fps : 0,
                                       take.info.angle.value_or(0));
  take.things = std::make_shared<Things>(*take.world);
  Timing& timing = take.timing = timing_without_length(*take.world);

  SimSettings settings{.jobs = options.jobs,
                       .limits = limits,
                       .cancellation = take.cancellation,
                       .on_progress = take.on_progress,
                       .solving = options.solving};
  settings.solving.keeps_frames |= take.needs_fit;
  settings.solving.directions = take.needs_fit || scene.camera.fit ? 0 : options.directions;
  settings.solving.half_frame = take.half_frame();
  const bool has_crowds =
      any_emitter(*take.world, [](const Emitter& e) { return e.liquid || e.piles(); });
  if (scene.duration.automatic) {
    if (has_crowds && !settings.solving.store) {
      settings.solving.store = std::make_shared<GasStore>();  // so that the trial's solve is kept
    }
    Simulation trial(*take.world, drafted(settings), notes);
    enforce(limits, &Limits::frames, (trial.latest_end() - timing.prewarm) * scene.fps,
            "'duration: auto' with the longest 'life'", scene.origin.of("duration"));
    const EndTrial ends{trial, trial.run_out(kNever), timing.blur_seconds(),
                        std::max(1 / scene.fps, 1 / 30.0)};
    double end = 0;
    for (const auto& thing : *take.things) {
      end = std::max(end, thing->end(ends, notes));
    }
    frames = std::max(std::ceil((end - timing.prewarm - kInstant) * scene.fps), 1.0);
    frames = scene.sections.empty()
                 ? frames
                 : std::max(frames, scene.first_frame_of(scene.sections.size() - 1) + 1);
  }
  enforce(limits, &Limits::frames, frames, "'duration' at this 'fps'", scene.origin.of("duration"));
  timing.frame_count = has_section_takes(scene, options)
                           ? static_cast<int>(frames)
                           : options.frame_count.value_or(static_cast<int>(frames));
  timing.fps = timing.frame_count == frames ? scene.fps : timing.frame_count * scene.fps / frames;
  timing.starts = frame_starts(scene, timing.frame_count);

  settings.lead_in = (timing.blur_passes > 0 ? timing.blur_seconds() + 1 / timing.blur_rate : 0) +
                     timing.shutter / timing.fps / 2 * timing.gap_beside(0, -1);
  settings.end = timing.time_of(timing.frame_count);
  const char* longest = timing.prewarm > frames / scene.fps ? "prewarm" : "duration";
  enforce(limits, &Limits::ticks, *settings.end * scene.tick_rate,
          fmt::format("'{}' at this 'tick_rate'", longest), scene.origin.of(longest));
  if (timing.blur_passes > 0) {
    enforce(limits, &Limits::ticks, (frames / scene.fps + settings.lead_in) * timing.blur_rate,
            "'rate' in motion_blur", scene.motion_blur.origin.of("rate"));
  }
  take.simulation = std::make_shared<Simulation>(*take.world, settings, notes);
  settings.has_loose_crowds = true;
  take.draft = !take.has_solves() && !has_crowds
                   ? take.simulation
                   : std::make_shared<Simulation>(*take.world, drafted(settings), notes);
  timing.begin = take.simulation->begin();
}

bool is_cut_off(const Take& take) {
  const double after = take.timing.time_of(take.timing.frame_count) + kInstant;
  const double latest = take.simulation->latest_end();
  if (latest == kNever || take.scene->duration.automatic) {
    return false;
  }
  const double blur = take.timing.blur_seconds();
  const EndTrial trial{*take.draft,
                       latest + blur > after ? Simulation(*take.draft).run_out(after)
                                             : std::vector(take.world->emitters().size(), latest),
                       blur, 0};
  return std::ranges::any_of(*take.things,
                             [&](const auto& thing) { return thing->outlasts(trial, after); });
}

bool never_ends(const Take& take) {
  return take.simulation->latest_end() == kNever ||
         std::ranges::any_of(take.world->volumes(), [](const Instance<Volume>& volume) {
           return std::ranges::any_of(volume.spec->sources, [](const VolumeSource& source) {
             return !source.duration && source.emitter.empty() && source.smoke.constant() &&
                    source.heat.constant() && source.fuel.constant();
           });
         });
}

}  // namespace

bool wants_fit(const Scene& scene, const TakeOptions& options) {
  return options.has_picture &&
         (options.fit || scene.camera.fit ||
          (options.is_sheet && scene.sheet && scene.sheet->fit != SheetFit::none));
}

Take make_take(const SceneSource& source, SequenceInfo named, const LoadedScene& loaded,
               const TakeOptions& options, Diagnostics& notes) {
  const Scene& scene = *loaded.scene;
  const SheetBlock sheet = options.is_sheet ? scene.sheet.value_or(SheetBlock()) : SheetBlock();
  const Size size = options.size.value_or(sheet.size.value_or(scene.size));
  Take take{.path = source.file.path,
            .scene = loaded.scene,
            .fills_cache = options.solving.store && options.solving.store->lasts(),
            .cache = options.cache,
            .cancellation = options.cancellation,
            .on_progress = options.on_progress,
            .limits = options.limits,
            .scene_hash = loaded.hash,
            .needs_fit = wants_fit(scene, options),
            .info = std::move(named)};
  if (take.needs_fit && scene.tile != Tiling::none) {
    throw Error(Failure::input,
                "a 'tile' is what the camera shows, so it cannot be fitted; leave out 'fit'",
                scene.origin.of("tile"));
  }
  SequenceInfo& info = take.info;
  info.width = size.x;
  info.height = size.y;
  check_pixels(take, options.limits);
  resolve_time(take, options, notes);

  info.fps = take.timing.fps;
  info.frame_count = take.timing.frame_count;
  if (!has_section_takes(scene, options)) {
    info.frames = select_frames(options, info.frame_count, "the scene");
  }
  info.starts = take.timing.starts;
  info.marks = marks_of(take);
  check_sections(take, notes);
  if (const std::optional<Color>& tint = scene.passes.six_way_tint) {
    info.tint = to_levels<uint8_t>(
        {static_cast<float>(tint->r), static_cast<float>(tint->g), static_cast<float>(tint->b), 1});
  }
  info.is_2d = scene.dimensions == 2;
  info.zooms = take.needs_fit && sheet.fit == SheetFit::each_frame;
  info.ranges = given_ranges(scene.passes);
  info.loop = scene.loop;
  info.fitted = take.needs_fit;
  info.alpha = options.has_picture ? scene.alpha : AlphaMode::straight;
  info.target_space =
      scene.target_space.value_or(options.usual_target_space.value_or(scene.color_space));
  info.opaque = scene.background.color.a >= 1;
  info.hard_alpha = scene.post.hard_alpha.has_value();
  if (const std::vector<Rgba8> colors = scene.post.palette.colors(); !colors.empty()) {
    info.palette = colors[0].r << 16 | colors[0].g << 8 | colors[0].b;
  }
  info.palette_order = scene.post.palette.order();
  info.tiles = scene.tile != Tiling::none;
  info.stops_dead = !scene.loop && scene.sections.empty() && !scene.prewarm.automatic &&
                    take.timing.prewarm == 0 && never_ends(take);
  info.cut_off = options.notes_cut_off && is_cut_off(take);
  info.inputs_hash =
      hash_bytes(fmt::format("{} {}x{} {} {} {}", program_version(), info.width, info.height,
                             info.frame_count, take.needs_fit, static_cast<int>(info.target_space)),
                 loaded.hash);
  take.set_framing({});
  return take;
}

void Framing::apply(CameraPose& camera) const {
  camera.view[3].z -= back;
  camera.shift = centre * camera.half_height;
  camera.half_height *= widen / zoom;
  camera.magnification = zoom;
}

Simulation Take::start() const {
  if (has_solves()) {
    std::vector<int> all(info.frame_count);
    std::iota(all.begin(), all.end(), 0);
    std::vector<double> times;
    plan_samples(timing, fills_cache ? all : info.frames, [&](const Sample& sample) {
      if (sample.draw) {
        times.push_back(sample.time);
      }
      if (sample.finish) {
        times.push_back(timing.time_of(*sample.finish));
      }
      return true;
    });
    simulation->gas().expect(times);
  }
  return *simulation;
}

Take Take::scaled(double scale) const {
  Take take = *this;
  take.info.width = static_cast<int>(std::ceil(info.width * scale));
  take.info.height = static_cast<int>(std::ceil(info.height * scale));
  return take;
}

glm::vec2 Take::half_frame() const {
  const Vec2 ratio = Vec2(size()) / Vec2(scene->size);
  return Vec2(size()) / (std::min(ratio.x, ratio.y) * scene->size.y);
}

bool Take::sees(const CameraPose& camera, const glm::vec3& centre, float radius) const {
  const float depth = camera.orthographic ? 1 : -centre.z;
  const glm::vec2 gap =
      glm::abs(glm::vec2(centre)) - radius - half_frame() * camera.half_height * depth;
  return info.fitted || scene->tile != Tiling::none || (depth > 0 && gap.x < 0 && gap.y < 0);
}

const Framing& Take::framing_at(int frame) const {
  const auto count = static_cast<int>(close_ups.size());
  return count == 0 ? framing : close_ups[frame < count ? frame : info.loop ? 0 : count - 1];
}

void Take::set_framing(const Framing& whole, std::vector<Framing> of_frames) {
  framing = whole;
  close_ups = std::move(of_frames);
  const bool varies = world->camera_moves() || !scene->pivot.constant() || !close_ups.empty();
  info.pivots.resize(varies ? timing.frame_count : 1);
  for (int frame = 0; frame < std::ssize(info.pivots); ++frame) {
    const double time = timing.time_of(frame);
    CameraPose camera = world->camera_pose(time);
    framing_at(frame).apply(camera);
    const Vec3 pivot(glm::dmat4(camera.view) *
                     glm::dvec4(sample(scene->pivot, world->local_time(0, time)), 1));
    const double depth = camera.orthographic ? 1 : -pivot.z;
    const Vec2 half(half_frame() * camera.half_height);
    const Vec2 place = depth > 0 ? (Vec2(pivot) / depth - Vec2(camera.shift)) / half : Vec2(0);
    const auto rounded = [](double share) { return std::round(share * 1e6) / 1e6; };
    info.pivots[frame] = {rounded(0.5 + place.x / 2), rounded(0.5 - place.y / 2), rounded(-pivot.z),
                          rounded(1.0 / camera.magnification)};
    if (frame == 0) {
      const double height = 2 * half.y * depth * camera.magnification;
      info.pixels_per_unit =
          depth > 0 ? parse_number(fmt::format("{:.6g}", info.height / height)).value_or(0) : 0;
    }
  }
}

std::vector<int> select_frames(const TakeOptions& options, int count, const std::string& owner) {
  if (options.frames) {
    return options.frames->frames(count, options.frame_count ? "the sheet's grid" : owner);
  }
  std::vector<int> all(count);
  std::iota(all.begin(), all.end(), 0);
  return all;
}

}  // namespace pfx
