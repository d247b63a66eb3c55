#include "jobs/bakes.hpp"
#include "pipeline/advice.hpp"
#include "pipeline/fit.hpp"
#include "pipeline/stopwatch.hpp"

namespace pfx {
namespace {

/// A scene's takes. They stay together because they share their framing.
using Takes = std::vector<Take>;

std::vector<Takes> load_batch(const SceneRequest& request, const OutputPattern& pattern, Job& job) {
  const bool names_files = pattern.file("a", kColorPlane, 0) != pattern.file("b", kColorPlane, 0);
  TakeOptions options = job.bound(request.takes);
  if (pattern.is_animation()) {
    options.usual_target_space = ColorSpace::srgb;
  }
  std::vector<Takes> batch;
  job.for_each_scene(request, [&](const SceneSource& source, Diagnostics& warnings) {
    Takes takes = make_takes(source, options, warnings);
    for (Take& take : takes) {
      advise_on_drawing(take, warnings);
      if (take.is_variant && !names_files) {
        take.info.frames.clear();  // there is no name for its files
      } else {
        (void)pattern.files(take.info);  // refuses what does not suit this output
      }
    }
    if (!job.refuses(warnings)) {
      batch.push_back(std::move(takes));
    }
  });
  return batch;
}

TakeSummary render_take(Take& take, const OutputPattern& pattern, bool resume, Studio& studio,
                        Listener& listener, Diagnostics& warnings) {
  TakeSummary done{take.path, take.info.name, pattern.files(take.info)};
  const size_t selected = take.info.frames.size();
  if (resume) {
    take.info.frames = pattern.frames_to_do(take.info);
  }
  done.frames = take.info.frames.size();
  done.skipped = selected - done.frames;
  listener.planned(-static_cast<ptrdiff_t>(done.skipped));
  if (done.frames > 0) {
    const std::unique_ptr<Sink> sink = pattern.make_sink(take.info);
    const auto on_frame = [&](int, const Snapshot&) { listener.drew(take.info.name); };
    done.result = bake(studio, take, *sink, {.on_frame = on_frame});
    sink->finish(warnings);
  }
  return done;
}

}  // namespace

OutputPattern pattern_of(const RenderRequest& request) {
  OutputPattern pattern(request.output, request.encoding);
  if (pattern.is_animation() && (request.shard || request.resume)) {
    throw Error(Failure::input,
                "--shard and --resume work on frames; render to a folder, then make the animation "
                "with 'pfxrender assemble'");
  }
  return pattern;
}

std::vector<TakeSummary> render_scenes(const RenderRequest& request, Studio& studio, Job& job) {
  const OutputPattern pattern = pattern_of(request);
  std::vector<Takes> batch = load_batch(request.scenes, pattern, job);
  std::vector<SequenceInfo*> sequences;
  for (Takes& takes : batch) {
    for (Take& take : takes) {
      if (!take.info.frames.empty()) {
        job.files().claim(pattern.files(take.info), take.path.string());
        sequences.push_back(&take.info);
      }
    }
  }
  if (request.depfile) {
    job.files().claim({*request.depfile}, "--depfile");
  }
  keep_shard(request.shard.value_or(Shard()), sequences);
  for (const SequenceInfo* sequence : sequences) {
    job.listener().planned(std::ssize(sequence->frames));
  }

  std::vector<TakeSummary> baked;
  for (Takes& takes : batch) {
    job.attempt([&](Diagnostics& warnings) {
      for (Take& take : takes) {
        if (const Stopwatch watch; !take.info.frames.empty()) {
          fit_takes(studio, takes, warnings);
          baked.push_back(
              render_take(take, pattern, request.resume, studio, job.listener(), warnings));
          baked.back().seconds = watch.seconds();
          job.listener().baked(baked.back());
        }
      }
    });
    takes.clear();
  }
  return baked;
}

}  // namespace pfx
