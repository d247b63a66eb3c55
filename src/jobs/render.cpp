#include <fmt/core.h>

#include "jobs/bakes.hpp"
#include "jobs/checked_scene.hpp"
#include "jobs/gas_export.hpp"
#include "output/leftovers.hpp"
#include "pipeline/advice.hpp"
#include "pipeline/survey.hpp"

namespace pfx {
namespace {

std::vector<CheckedScene> load_batch(const SceneRequest& request, const OutputPattern& pattern,
                                     Job& job) {
  TakeOptions options = job.bound(request.takes);
  if (pattern.is_animation()) {
    options.usual_target_space = ColorSpace::srgb;
  }
  options.has_picture = !pattern.format().has(FileFormat::gas);
  options.solving.keeps_frames |= pattern.ranges_file({"a"}).has_value();  // for the survey
  std::vector<CheckedScene> batch;
  Leftovers leftovers(pattern);
  job.for_each_scene(request, [&](const SceneSource& source, Diagnostics& warnings) {
    if (!batch.empty()) {
      batch.back().release();
    }
    std::vector<Take> takes = make_takes(source, options, warnings);
    for (Take& take : takes) {
      advise_on_drawing(take, warnings);
      if (!options.has_picture) {
        require_gas(take);
      }
      if (&take != &takes.front() && !pattern.names_takes()) {
        take.info.frames.clear();  // there is no name for its files
      } else {
        (void)pattern.files(take.info);  // refuses what does not suit this output
        leftovers.warn(take.info, warnings);
      }
    }
    if (takes.size() > 1 && !pattern.names_takes()) {
      job.listener().noted(
          fmt::format("{}: only '{}' of its {} variants and directions is rendered; choose with "
                      "--variant, or put "
                      "{{name}} or {{variant}} in the output",
                      path_text(source.file.path), takes.front().info.name, takes.size()));
    }
    if (!job.refuses(warnings)) {
      batch.emplace_back(source.file, request.import, options, std::move(takes));
    }
  });
  if (batch.size() > 1) {
    batch.back().release();
  }
  return batch;
}

TakeSummary render_take(Take& take, const OutputPattern& pattern, bool resume, Studio& studio,
                        Listener& listener, Diagnostics& warnings) {
  TakeSummary done{take.path, take.info.name, pattern.files(take.info)};
  const size_t selected = take.info.frames.size();
  const bool is_gas = pattern.format().has(FileFormat::gas);
  if (resume) {
    take.info.frames = is_gas ? gas_frames_to_do(take, pattern) : pattern.frames_to_do(take.info);
  }
  done.frames = take.info.frames.size();
  done.skipped = selected - done.frames;
  listener.planned(-static_cast<ptrdiff_t>(done.skipped));
  if (is_gas) {
    done.result = export_gas(take, pattern, studio.jobs(), listener);
  } else if (done.frames > 0) {
    const std::vector<PlaneKind> data = pattern.data_to_draw();
    survey_planes(studio, take, data, pattern.pixel_type(), take.info);
    const std::unique_ptr<Sink> sink = pattern.make_sink(take.info);
    const auto on_frame = [&](int, const Snapshot&) { listener.drew(take.info.name); };
    done.result = bake_changed(studio, take, *sink,
                               {.data = data,
                                .has_color = !pattern.planes(take.info.alpha).front()->is_data(),
                                .on_frame = on_frame});
    sink->finish(warnings);
    done.frames -= done.result.cached_frames;
    listener.planned(-static_cast<ptrdiff_t>(done.result.cached_frames));
  }
  done.result.symptoms.report(warnings);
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
  std::vector<CheckedScene> batch = load_batch(request.scenes, pattern, job);
  std::vector<SequenceInfo*> sequences;
  std::vector<fs::path> side_files;
  std::optional<fs::path> first;
  for (CheckedScene& scene : batch) {
    for (SequenceInfo& info : scene.infos()) {
      if (!info.frames.empty()) {
        const std::vector<fs::path> files = pattern.files(info);
        job.files().claim(files, path_text(scene.path()));
        std::ranges::move(pattern.side_files(info), std::back_inserter(side_files));
        sequences.push_back(&info);
        first = first.value_or(files.front());
      }
    }
  }
  job.refuse_foreign(std::move(side_files));
  if (first) {
    claim_depfile(request, *first, job);
  }
  keep_shard(request.shard.value_or(Shard()), sequences);
  for (const SequenceInfo* sequence : sequences) {
    job.listener().planned(std::ssize(sequence->frames));
  }

  std::vector<TakeSummary> baked;
  const auto has_frames = [](const SequenceInfo& info) { return !info.frames.empty(); };
  for (CheckedScene& scene : batch) {
    job.attempt([&](Diagnostics& warnings) {
      if (std::ranges::none_of(scene.infos(), has_frames)) {
        return;
      }
      for (Take& take : scene.takes(studio, job, warnings)) {
        if (has_frames(take.info)) {
          baked.push_back(
              render_take(take, pattern, request.resume, studio, job.listener(), warnings));
          job.share_time({&baked.back(), 1});
          job.listener().baked(baked.back());
        }
      }
    });
    scene.release();
  }
  return baked;
}

}  // namespace pfx
