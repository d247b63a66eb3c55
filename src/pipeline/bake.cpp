#include "pipeline/bake.hpp"

#include <fmt/core.h>

#include <atomic>
#include <future>
#include <thread>

#include "base/memory.hpp"
#include "base/threads.hpp"
#include "image/palette.hpp"
#include "pipeline/stopwatch.hpp"
#include "render/renderer.hpp"

namespace pfx {
namespace {

/// A snapshot this large is drawn before the next is made, so that only one is in memory.
constexpr size_t kHugeSnapshot = 1'000'000;
/// The pixels that may be with the writers at once.
constexpr size_t kPixelsInFlight = size_t{32} << 20;

/// What the simulation hands to the renderer.
struct Work {
  Sample sample;
  Snapshot snapshot;
  std::optional<Snapshot> at_frame;  ///< if the shutter's last sample is at another time
  std::optional<Snapshot> next;      ///< one frame later, for a plane that moves
  std::promise<void> done;           ///< never set: destroying it tells the simulation
};

size_t count_particles(const Snapshot& snapshot) {
  size_t count = 0;
  for (const Particles& particles : snapshot.emitters) {
    count += particles.count();
  }
  return count;
}

PixelArt pixel_art_of(const Post& post) {
  PixelArt look{post.palette.colors(), static_cast<float>(post.dither)};
  if (post.hard_alpha) {
    look.hard_alpha = static_cast<float>(*post.hard_alpha);
  }
  return look;
}

/// The three stages. Each touches only its own members, so each can have its own thread.
class Stages {
 public:
  Stages(Studio& studio, const Take& take, Sink& sink, const BakeOptions& options)
      : studio_(studio),
        take_(take),
        sink_(sink),
        options_(options),
        look_(options.particles_only ? PixelArt() : pixel_art_of(take.scene->post)) {}

  /// `deliver` returns false to stop.
  void simulate(const std::function<bool(Work)>& deliver) {
    Simulation main = take_.start();
    Simulation exact = main;  // each of the three only ever goes forward
    Simulation ahead = main;
    const auto sample = [&](Simulation& simulation, double time, Simulation::Part part) {
      Snapshot snapshot = simulation.sample(time, part);
      take_.framing.apply(snapshot.pose.camera);
      if (options_.edit) {
        options_.edit(snapshot);
      }
      return snapshot;
    };
    using enum Simulation::Part;
    const Timing& timing = take_.timing;
    plan_samples(timing, take_.info.frames, [&](const Sample& planned) {
      const Stopwatch watch;
      Work work{planned, sample(main, planned.time, planned.draw ? everything : blurred_emitters)};
      if (planned.finish && timing.shutter_samples > 1) {
        work.at_frame = sample(exact, timing.time_of(*planned.finish), everything);
        work.snapshot.pose.overlays = work.at_frame->pose.overlays;
      }
      if (planned.finish && std::ranges::any_of(options_.data, &PlaneType::moves)) {
        work.next = sample(ahead, timing.time_of(*planned.finish + 1), all_but_gas);
      }
      result_.simulate_seconds += watch.seconds();
      return deliver(std::move(work));
    });
    main.rest();
    result_.particle_steps = main.particle_steps();
  }

  [[nodiscard]] bool is_huge(const Snapshot& snapshot) const {
    size_t cost = 0;
    for (const auto& thing : *take_.things) {
      cost += thing->cost(snapshot);
    }
    return cost > kHugeSnapshot;
  }

  void start_drawing() {
    const Stopwatch watch;
    const SequenceInfo& info = take_.info;
    renderer_.emplace(studio_, *take_.world,
                      RenderSettings{take_.size(),
                                     {info.alpha, info.target_space, sink_.pixel_type()},
                                     options_.particles_only,
                                     options_.data,
                                     options_.has_color});
    result_.start_seconds = watch.seconds();
  }

  std::optional<Frame> draw(const Work& work) {
    take_.cancellation.check();
    const Stopwatch watch;
    const Sample& sample = work.sample;
    if (sample.reset_blur) {
      renderer_->reset_blur();
    }
    if (sample.blur_pass) {
      renderer_->blur_pass(work.snapshot);
    }
    if (sample.draw) {
      renderer_->draw(work.snapshot, *sample.draw);
    }
    std::optional<Frame> frame;
    if (sample.finish) {
      frame = finish_frame(work);
    }
    result_.draw_seconds += watch.seconds();
    return frame;
  }

  void write(Frame frame) {
    const Stopwatch watch;
    if (!look_.palette.empty() || look_.hard_alpha) {
      apply_pixel_art(frame, look_, take_.info.alpha);
    }
    sink_.write(std::move(frame));
    write_seconds_ += watch.seconds();
  }

  BakeResult result() {
    result_.peak_particle_draws = renderer_->peak_particle_draws();
    result_.write_seconds = write_seconds_;
    return result_;
  }

 private:
  Frame finish_frame(const Work& work) {
    const Snapshot& now = work.at_frame ? *work.at_frame : work.snapshot;
    Frame frame = renderer_->finish();
    frame.number = *work.sample.finish;
    frame.driver = studio_.driver().identity();
    for (const PlaneKind kind : options_.data) {
      frame.planes.push_back(renderer_->data_plane(kind, now, work.next ? &*work.next : nullptr));
    }
    result_.note(take_, frame.number, facts_of(take_, now));
    if (options_.on_frame) {
      options_.on_frame(frame.number, now);
    }
    return frame;
  }

  Studio& studio_;
  const Take& take_;
  Sink& sink_;
  const BakeOptions& options_;
  PixelArt look_;
  std::optional<Renderer> renderer_;
  BakeResult result_;
  std::atomic<double> write_seconds_ = 0;
};

void run_in_turn(Stages& stages) {
  stages.start_drawing();
  stages.simulate([&](Work work) {
    if (std::optional<Frame> frame = stages.draw(work)) {
      stages.write(std::move(*frame));
    }
    return true;
  });
}

/// The simulation and the writers get threads; drawing stays on this one, which owns the context.
void run_overlapped(Stages& stages, size_t writers) {
  BoundedQueue<Work> samples(2);
  BoundedQueue<Frame> frames(1);
  std::exception_ptr failure;
  std::once_flag failed;
  const auto guarded = [&](const auto& stage) {
    try {
      stage();
    } catch (...) {
      std::call_once(failed, [&] { failure = std::current_exception(); });
      samples.close();
      frames.close();
    }
  };
  const auto simulate = [&] {
    stages.simulate([&](Work work) {
      const bool huge = stages.is_huge(work.snapshot);
      const std::future<void> done = work.done.get_future();
      const bool accepted = samples.push(std::move(work));
      if (accepted && huge) {
        done.wait();
      }
      return accepted;
    });
    samples.close();
  };
  const auto draw = [&] {
    stages.start_drawing();
    while (const std::optional<Work> work = samples.pop()) {
      if (std::optional<Frame> frame = stages.draw(*work);
          frame && !frames.push(std::move(*frame))) {
        break;
      }
    }
  };
  const auto write = [&] {
    while (std::optional<Frame> frame = frames.pop()) {
      stages.write(std::move(*frame));
    }
  };

  std::vector<std::jthread> threads;
  guarded([&] {
    threads.emplace_back([&] { guarded(simulate); });
    for (size_t i = 0; i < writers; ++i) {
      threads.emplace_back([&] { guarded(write); });
    }
    draw();
  });
  frames.close();
  samples.close();
  while (samples.pop()) {  // the simulation may be waiting for one of these to be done
  }
  threads.clear();
  if (failure) {
    std::rethrow_exception(failure);
  }
}

}  // namespace

FrameFacts facts_of(const Take& take, const Snapshot& snapshot) {
  return {static_cast<uint32_t>(count_particles(snapshot)), take.things->symptoms(snapshot)};
}

void BakeResult::note(const Take& take, int frame, const FrameFacts& facts) {
  peak_particles = std::max<size_t>(peak_particles, facts.particles);
  symptoms.look(*take.things, facts.symptoms, frame);
}

BakeResult bake(Studio& studio, const Take& take, Sink& sink, const BakeOptions& options) {
  Stages stages(studio, take, sink, options);
  const size_t room = kPixelsInFlight / (static_cast<size_t>(take.info.width) * take.info.height);
  try {
    if (studio.jobs() == 1) {
      run_in_turn(stages);
    } else {
      run_overlapped(stages, sink.concurrent() ? std::clamp<size_t>(room, 1, studio.jobs()) : 1);
    }
  } catch (const std::bad_alloc&) {
    const Size drawn = take.size() * take.scene->post.supersample;
    throw out_of_memory(fmt::format("'{}': {} frames of {}x{} pixels, with up to {:.0f} particles",
                                    take.info.name, take.info.frames.size(), drawn.x, drawn.y,
                                    take.simulation->most_particles()));
  }
  return stages.result();
}

}  // namespace pfx
