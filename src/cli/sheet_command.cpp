#include <fmt/core.h>

#include "cli/console.hpp"
#include "cli/layout_options.hpp"
#include "cli/options.hpp"
#include "cli/summary.hpp"
#include "cli/watch.hpp"
#include "pipeline/advice.hpp"
#include "pipeline/fit.hpp"
#include "pipeline/sheet_job.hpp"

namespace pfx {
namespace {

struct SheetArguments {
  std::vector<std::string> scenes;
  Argument output;
  Argument frames;
  Argument device;
  Argument pass;
  Argument seeds;
  LayoutOptions layout;
  bool watch = false;
  OpenOptions open;
  SceneOptions scene;
  PictureOptions picture;
  EncodingOptions encoding;
  ReportOptions report;
};

/// One sheet: the takes of one scene, or of all of them.
struct PlannedSheet {
  fs::path image;
  SheetOptions options;
  std::vector<std::vector<Take>> scenes;

  [[nodiscard]] std::vector<Take> takes() const {
    std::vector<Take> all;
    for (const std::vector<Take>& scene : scenes) {
      all.insert(all.end(), scene.begin(), scene.end());
    }
    return all;
  }
};

std::vector<PlannedSheet> load_atlases(const SheetArguments& arguments, const TakeOptions& options,
                                       Run& run) {
  const bool shared = sheet_path(*arguments.output, "a") == sheet_path(*arguments.output, "b");
  const Compression compression = arguments.encoding.output_options().compression;
  std::vector<PlannedSheet> atlases;
  run.for_each_scene(
      arguments.scenes, arguments.open, [&](const SceneSource& source, Diagnostics& warnings) {
        const SheetBlock block = sheet_block(source, options.overrides, warnings);
        std::vector<Take> takes = make_takes(source, for_sheet(options, block), warnings);
        advise_on_drawing(takes.front(), warnings);
        const SheetOptions layout = sheet_options(block, compression);
        if (shared && !atlases.empty() && !(atlases.front().options == layout)) {
          throw Error(
              Failure::input,
              fmt::format("its 'sheet' layout differs from that of {}, with which it shares "
                          "the atlas; give the layout as options, or put {{name}} in the output",
                          atlases.front().scenes.front().front().path.string()),
              takes.front().scene->origin.of("sheet"));
        }
        if (arguments.report.strict && !warnings.all().empty()) {
          return;
        }
        if (!shared || atlases.empty()) {
          atlases.push_back({sheet_path(*arguments.output, source.file.name), layout});
        }
        atlases.back().scenes.push_back(std::move(takes));
      });
  if (shared && run.exit_code() != 0) {
    atlases.clear();  // an atlas that lacks an animation would break the game that loads it
  }
  return atlases;
}

void bake_atlas(PlannedSheet& atlas, bool strict, Studio& studio, Progress& progress,
                Summary& summary, Diagnostics& warnings) {
  for (std::vector<Take>& scene : atlas.scenes) {
    fit_takes(studio, scene, warnings);
  }
  const std::vector<Take> takes = atlas.takes();
  SheetBuilder builder = make_sheet(atlas.image, takes, atlas.options);
  std::vector<TakeSummary> done;
  for (size_t i = 0; i < takes.size(); ++i) {
    const Take& take = takes[i];
    const Stopwatch watch;
    const BakeResult result =
        bake(studio, take, *builder.sink(i),
             {.motion = atlas.options.motion,
              .normal = atlas.options.normal,
              .on_frame = [&](int, const Snapshot&) { progress.advance(take.info.name); }});
    done.push_back(
        {take.path, take.info.name, {}, take.info.frames.size(), 0, result, watch.seconds()});
  }
  builder.prepare(warnings);
  if (strict && !warnings.all().empty()) {
    return;
  }
  const std::vector<fs::path> files = builder.write(studio.jobs());
  for (TakeSummary& take : done) {
    take.files = files;
    summary.add(std::move(take));
  }
}

void bake_atlases(const SheetArguments& arguments, const TakeOptions& options, Studio& studio,
                  Run& run) {
  std::vector<PlannedSheet> atlases;
  size_t total = 0;
  for (PlannedSheet& atlas : load_atlases(arguments, options, run)) {
    const std::vector<Take> takes = atlas.takes();
    std::vector<fs::path> files;
    if (run.attempt(
            [&](Diagnostics&) { files = make_sheet(atlas.image, takes, atlas.options).files(); })) {
      run.claim(files, takes.front().path.string());
      for (const Take& take : takes) {
        total += take.info.frames.size();
      }
      atlases.push_back(std::move(atlas));
    }
  }
  if (arguments.report.depfile) {
    run.claim({*arguments.report.depfile}, "--depfile");
  }

  Progress progress(total, arguments.report.quiet);
  Summary summary(arguments.report);
  for (PlannedSheet& atlas : atlases) {
    run.attempt([&](Diagnostics& warnings) {
      bake_atlas(atlas, arguments.report.strict, studio, progress, summary, warnings);
    });
    atlas.scenes.clear();
  }
  summary.finish(studio, run.inputs(), run.exit_code() == 0);
}

int bake_sheets(const SheetArguments& arguments) {
  TakeOptions options = arguments.scene.take_options();
  arguments.picture.apply(options);
  options.frames = parse_frames(arguments.frames);
  const Overrides layout = arguments.layout.overrides();
  options.overrides.insert(options.overrides.end(), layout.begin(), layout.end());
  add_override(options.overrides, "sheet.pass", "--pass", as_list(arguments.pass));
  add_override(options.overrides, "sheet.seeds", "--seeds", arguments.seeds);
  add_override(options.overrides, "sheet.bit_depth", "--bit-depth", arguments.encoding.bit_depth);
  Studio studio(parse_device(arguments.device), options.jobs);
  return run_watched(arguments.watch, arguments.scenes, arguments.report.strict,
                     [&](Run& run) { bake_atlases(arguments, options, studio, run); });
}

}  // namespace

Command sheet_command() {
  const auto a = std::make_shared<SheetArguments>();
  std::vector<Option> options{
      {"SCENE", "", "Scene files, or folders of them", &a->scenes, true},
      {"-o,--output", "OUT", "One atlas for all; with {name}, or as a folder, one a scene",
       &a->output, true}};
  a->layout.declare(options);
  options.push_back({"--pass", "LIST", "Of color, motion and normal", &a->pass});
  options.push_back({"--seeds", "N", "Bake this many takes of each scene", &a->seeds});
  options.push_back(frames_option(a->frames));
  a->picture.declare(options);
  a->scene.declare(options);
  a->open.declare(options);
  a->encoding.declare(options, false);
  options.push_back(device_option(a->device));
  options.push_back(watch_option(a->watch));
  a->report.declare(options);
  return {"sheet",
          "Bake a sprite sheet and its metadata",
          {"pfxrender sheet fire.yaml -o out/fire.png --grid 8x8 --size 128x128",
           "pfxrender sheet fire.yaml smoke.yaml -o out/fx.png --pack --fit --meta json,godot"},
          options,
          [a] { return bake_sheets(*a); }};
}

}  // namespace pfx
