#include "pipeline/frame_source.hpp"

namespace pfx {
namespace {

PixelArt pixel_art_of(const Post& post) {
  PixelArt look{post.palette.colors(), static_cast<float>(post.dither)};
  if (post.hard_alpha) {
    look.hard_alpha = static_cast<float>(*post.hard_alpha);
  }
  return look;
}

}  // namespace

FrameSource::FrameSource(Studio& studio, const Take& take, FrameOptions options,
                         PixelType pixel_type)
    : studio_(studio),
      take_(take),
      options_(std::move(options)),
      pixel_type_(pixel_type),
      look_(options_.particles_only ? PixelArt() : pixel_art_of(take.scene->post)),
      main_(take.start()) {}

Frame FrameSource::frame(int number) {
  Frame result;
  simulate({number}, [&](const SampledScene& sampled) {
    if (std::optional<Frame> drawn = draw(sampled)) {
      result = std::move(*drawn);
    }
    return true;
  });
  apply_look(result);
  return result;
}

Snapshot FrameSource::snapshot(Simulation& simulation, double time, Simulation::Part part,
                               int frame) const {
  Snapshot snapshot = simulation.sample(time, part);
  take_.framing_at(frame).apply(snapshot.pose.camera);
  if (options_.edit) {
    options_.edit(snapshot);
  }
  return snapshot;
}

void FrameSource::simulate(const std::vector<int>& frames,
                           const std::function<bool(SampledScene)>& deliver) {
  using enum Simulation::Part;
  const Timing& timing = take_.timing;
  const auto take_sample = [&](Simulation& simulation, const Sample& planned, int frame) {
    SampledScene sampled{planned, snapshot(simulation, planned.time,
                                           planned.draw ? everything : blurred_emitters, frame)};
    if (planned.finish && timing.shutter_samples > 1) {
      sampled.at_frame = snapshot(exact_, timing.time_of(*planned.finish), everything, frame);
      sampled.snapshot.pose.overlays = sampled.at_frame->pose.overlays;
    }
    if (planned.finish && std::ranges::any_of(options_.data, &PlaneType::moves)) {
      const int next = *planned.finish + 1;
      sampled.next = snapshot(
          ahead_, timing.time_of(next),
          next < timing.frame_count || take_.scene->loop ? everything : all_but_gas, frame + 1);
    }
    return deliver(std::move(sampled));
  };
  if (take_.close_ups.empty()) {
    plan_samples(timing, frames,
                 [&](const Sample& planned) { return take_sample(main_, planned, 0); });
    return;
  }
  // Each frame has its own view, so its blur is drawn afresh. A copy of the simulation runs through
  // that, since the next frame's blur starts before this frame.
  bool goes_on = true;
  for (auto frame = frames.begin(); frame != frames.end() && goes_on; ++frame) {
    std::optional<Simulation> replay;
    plan_samples(timing, {*frame}, [&](const Sample& planned) {
      goes_on = take_sample(replay ? *replay : main_, planned, *frame);
      if (!replay && timing.blur_passes > 0) {
        replay.emplace(main_);
      }
      return goes_on;
    });
  }
}

Renderer& FrameSource::renderer() {
  if (!renderer_) {
    renderer_.emplace(studio_, *take_.world,
                      RenderSettings{take_.size(),
                                     {take_.info.alpha, take_.info.target_space, pixel_type_},
                                     options_.particles_only,
                                     options_.data,
                                     options_.has_color});
  }
  return *renderer_;
}

std::optional<Frame> FrameSource::draw(const SampledScene& sampled) {
  take_.cancellation.check();
  const Sample& sample = sampled.sample;
  if (sample.reset_blur) {
    renderer().reset_blur();
  }
  if (sample.blur_pass) {
    renderer().blur_pass(sampled.snapshot);
  }
  if (sample.draw) {
    renderer().draw(sampled.snapshot, *sample.draw);
  }
  if (!sample.finish) {
    return std::nullopt;
  }
  const Snapshot& now = sampled.at_frame ? *sampled.at_frame : sampled.snapshot;
  Frame frame = renderer().finish();
  frame.number = *sample.finish;
  frame.driver = studio_.driver().identity();
  for (const PlaneKind kind : options_.data) {
    frame.planes.push_back(
        renderer().data_plane(kind, now, sampled.next ? &*sampled.next : nullptr));
  }
  if (options_.on_frame) {
    options_.on_frame(frame.number, now);
  }
  return frame;
}

void FrameSource::apply_look(Frame& frame) const {
  if (!look_.palette.empty() || look_.hard_alpha) {
    apply_pixel_art(frame, look_, take_.info.alpha);
  }
}

}  // namespace pfx
