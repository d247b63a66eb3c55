#include "pipeline/bake.hpp"

#include <fmt/core.h>

#include <atomic>
#include <future>
#include <thread>

#include "base/memory.hpp"
#include "base/threads.hpp"
#include "pipeline/stopwatch.hpp"

namespace pfx {
namespace {

/// A snapshot this large is drawn before the next is made, so that only one is in memory.
constexpr size_t kHugeSnapshot = 1'000'000;
/// The pixels that may be with the writers at once.
constexpr size_t kPixelsInFlight = size_t{32} << 20;

struct Work {
  SampledScene sampled;
  std::promise<void> done;  ///< never set: destroying it tells the simulation
};

size_t count_particles(const Snapshot& snapshot) {
  size_t count = 0;
  for (const Particles& particles : snapshot.emitters) {
    count += particles.count();
  }
  return count;
}

/// The source's stages, each with its clock.
class Stages {
 public:
  Stages(Studio& studio, const Take& take, Sink& sink, FrameOptions options)
      : take_(take),
        sink_(sink),
        source_(studio, take, noting(std::move(options)), sink.pixel_type()) {}

  /// `deliver` returns false to stop.
  void simulate(const std::function<bool(Work)>& deliver) {
    Stopwatch watch;
    source_.simulate(take_.info.frames, [&](SampledScene sampled) {
      result_.simulate_seconds += watch.seconds();
      const bool goes_on = deliver({std::move(sampled)});
      watch = {};
      return goes_on;
    });
    source_.simulation().gas().rest();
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
    source_.renderer();
    result_.start_seconds = watch.seconds();
  }

  std::optional<Frame> draw(const Work& work) {
    const Stopwatch watch;
    std::optional<Frame> frame = source_.draw(work.sampled);
    result_.draw_seconds += watch.seconds();
    return frame;
  }

  void write(Frame frame) {
    const Stopwatch watch;
    source_.apply_look(frame);
    sink_.write(std::move(frame));
    write_seconds_ += watch.seconds();
  }

  BakeResult result() {
    result_.particle_steps = source_.simulation().particle_steps();
    result_.peak_particle_draws = source_.renderer().peak_particle_draws();
    result_.write_seconds = write_seconds_;
    return result_;
  }

 private:
  FrameOptions noting(FrameOptions options) {
    options.on_frame = [this, told = options.on_frame](int frame, const Snapshot& snapshot) {
      result_.note(take_, frame, facts_of(take_, snapshot));
      if (told) {
        told(frame, snapshot);
      }
    };
    return options;
  }

  const Take& take_;
  Sink& sink_;
  FrameSource source_;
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
      const bool huge = stages.is_huge(work.sampled.snapshot);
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

BakeResult bake(Studio& studio, const Take& take, Sink& sink, const FrameOptions& options) {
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
