#include "cli/console.hpp"
#include "cli/options.hpp"
#include "cli/summary.hpp"
#include "cli/watch.hpp"
#include "output/pattern.hpp"
#include "pipeline/advice.hpp"
#include "pipeline/fit.hpp"
#include "pipeline/shard.hpp"

namespace pfx {
namespace {

struct RenderArguments {
  std::vector<std::string> scenes;
  Argument output;
  Argument frames;
  Argument device;
  Argument shard;
  bool resume = false;
  bool watch = false;
  OpenOptions open;
  SceneOptions scene;
  PictureOptions picture;
  EncodingOptions encoding;
  ReportOptions report;
};

/// A scene's takes. They stay together because they share their framing.
using Takes = std::vector<Take>;

std::vector<Takes> load_batch(const RenderArguments& arguments, const OutputPattern& pattern,
                              const TakeOptions& options, Run& run) {
  const bool names_files =
      pattern.file("a", PlaneKind::color, 0) != pattern.file("b", PlaneKind::color, 0);
  std::vector<Takes> batch;
  run.for_each_scene(
      arguments.scenes, arguments.open, [&](const SceneSource& source, Diagnostics& warnings) {
        Takes takes = make_takes(source, options, warnings);
        for (Take& take : takes) {
          advise_on_drawing(take, warnings);
          if (take.is_variant && !names_files) {
            take.info.frames.clear();  // there is no name for its files
          } else {
            (void)pattern.files(take.info);  // refuses what does not suit this output
          }
        }
        if (!arguments.report.strict || warnings.all().empty()) {
          batch.push_back(std::move(takes));
        }
      });
  return batch;
}

void render_scene(Takes& takes, const OutputPattern& pattern, bool resume, Studio& studio,
                  Progress& progress, Summary& summary, Diagnostics& warnings) {
  for (Take& take : takes) {
    if (take.info.frames.empty()) {
      continue;
    }
    const Stopwatch watch;
    fit_takes(studio, takes, warnings);
    TakeSummary done{take.path, take.info.name, pattern.files(take.info)};
    const size_t selected = take.info.frames.size();
    if (resume) {
      take.info.frames = pattern.frames_to_do(take.info);
    }
    done.frames = take.info.frames.size();
    done.skipped = selected - done.frames;
    progress.skip(done.skipped);
    if (done.frames > 0) {
      const std::unique_ptr<Sink> sink = pattern.make_sink(take.info);
      const auto on_frame = [&](int, const Snapshot&) { progress.advance(take.info.name); };
      done.result = bake(studio, take, *sink, {.on_frame = on_frame});
      sink->finish(warnings);
    }
    done.seconds = watch.seconds();
    summary.add(std::move(done));
  }
}

void render_batch(const RenderArguments& arguments, const OutputPattern& pattern,
                  const Shard& shard, const TakeOptions& options, Studio& studio, Run& run) {
  std::vector<Takes> batch = load_batch(arguments, pattern, options, run);
  std::vector<SequenceInfo*> sequences;
  for (Takes& takes : batch) {
    for (Take& take : takes) {
      if (!take.info.frames.empty()) {
        run.claim(pattern.files(take.info), take.path.string());
        sequences.push_back(&take.info);
      }
    }
  }
  if (arguments.report.depfile) {
    run.claim({*arguments.report.depfile}, "--depfile");
  }
  keep_shard(shard, sequences);

  size_t total = 0;
  for (const SequenceInfo* sequence : sequences) {
    total += sequence->frames.size();
  }
  Progress progress(total, arguments.report.quiet);
  Summary summary(arguments.report);
  for (Takes& takes : batch) {
    run.attempt([&](Diagnostics& warnings) {
      render_scene(takes, pattern, arguments.resume, studio, progress, summary, warnings);
    });
    takes.clear();
  }
  summary.finish(studio, run.inputs(), run.exit_code() == 0);
}

int render(const RenderArguments& arguments) {
  const OutputPattern pattern(*arguments.output, arguments.encoding.output_options());
  if (pattern.is_animation() && (arguments.shard || arguments.resume)) {
    throw Error(Failure::input,
                "--shard and --resume work on frames; render to a folder, then make the animation "
                "with 'pfxrender assemble'");
  }
  const Shard shard = arguments.shard ? parse_shard(*arguments.shard) : Shard();
  TakeOptions options = arguments.scene.take_options();
  arguments.picture.apply(options);
  options.frames = parse_frames(arguments.frames);
  if (pattern.is_animation()) {
    options.usual_target_space = ColorSpace::srgb;
  }
  Studio studio(parse_device(arguments.device), options.jobs);
  return run_watched(arguments.watch, arguments.scenes, arguments.report.strict, [&](Run& run) {
    render_batch(arguments, pattern, shard, options, studio, run);
  });
}

}  // namespace

Command render_command() {
  const auto a = std::make_shared<RenderArguments>();
  std::vector<Option> options{
      {"SCENE", "", "Scene files, or folders of them", &a->scenes, true},
      {"-o,--output", "OUT", "A folder, a pattern such as f_%03d.png, a still or an animation",
       &a->output, true},
      frames_option(a->frames)};
  a->picture.declare(options);
  a->scene.declare(options);
  a->open.declare(options);
  a->encoding.declare(options, true);
  options.push_back(device_option(a->device));
  options.push_back({"--shard", "I/N", "Render only the I-th of N parts", &a->shard});
  options.push_back({"--resume", "", "Skip frames finished with the same inputs", &a->resume});
  options.push_back(watch_option(a->watch));
  a->report.declare(options);
  return {"render",
          "Render frames or an animation; the default command",
          {"pfxrender fire.yaml -o out/", "pfxrender fire.yaml -o still.png --frames 30",
           "pfxrender fire.yaml -o fire.webp --set emitters.smoke.rate=40",
           "pfxrender scenes/ -o out/ --shard 2/8 --resume"},
          options,
          [a] { return render(*a); }};
}

}  // namespace pfx
