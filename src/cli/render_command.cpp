#include "base/text.hpp"
#include "cli/options.hpp"
#include "cli/summary.hpp"

namespace pfx {
namespace {

struct RenderArguments {
  SceneOptions scene;
  Argument output;
  EncodingOptions encoding;
  Argument pass;
  std::optional<int> directions;
  bool indexed = false;
  Argument device;
  Argument shard;
  bool resume = false;
  ReportOptions report;
};

void warn_of_idle_options(const RenderArguments& a, const FileFormat& format,
                          Diagnostics& warnings) {
  a.scene.warn_if_idle(format, warnings);
  a.encoding.warn_if_idle(format, warnings);
  if (a.device && format.has(FileFormat::gas)) {
    warn_of_idle_option("--device", format, warnings);
  }
}

int render(const RenderArguments& a, Invocation call) {
  RenderRequest request{{a.scene.request(), *a.output, a.encoding.output_options(),
                         a.report.depfile, a.report.depfile_target},
                        a.shard ? std::optional(parse_shard(*a.shard)) : std::nullopt,
                        a.resume};
  request.scenes.takes.directions = a.directions.value_or(1);
  request.encoding.indexed = a.indexed;
  if (a.pass) {
    request.encoding.passes = parse_passes(*a.pass);
  }
  // A mistake in the output is no reason to watch.
  warn_of_idle_options(a, pattern_of(request).format(), call.warnings);
  Studio studio(parse_device(a.device), request.scenes.takes.jobs);
  return a.report.run(request, studio, call,
                      [&](Job& job) { return render_scenes(request, studio, job); });
}

}  // namespace

Command render_command() {
  const auto a = std::make_shared<RenderArguments>();
  std::vector<Option> options{
      {"SCENE", "", "Scene files, or folders of them", &a->scene.paths, true},
      {"-o,--output", "OUT",
       "A folder; a still or a pattern such as f_%03d.png, as " +
           join_choices(extensions_with(0, false), "or") + "; or an animation, as " +
           join_choices(extensions_with(0, true), "or"),
       &a->output, true},
      frames_option(a->scene.frames),
      pass_option(a->pass)};
  options.push_back(directions_option(a->directions));
  a->scene.declare_picture(options);
  a->scene.declare_simulation(options);
  a->encoding.declare(options, true);
  options.push_back(indexed_option(a->indexed));
  options.push_back(device_option(a->device));
  options.push_back({"--shard", "I/N", "Render only the I-th of N parts", &a->shard});
  options.push_back({"--resume", "", "Skip frames finished with the same inputs", &a->resume});
  a->report.declare(options);
  return {"render",
          "Render frames or an animation; the default command",
          {"pfxrender fire.yaml -o out/", "pfxrender fire.yaml -o still.png --frames 30",
           "pfxrender fire.yaml -o fire.webp --set emitters.smoke.rate=40",
           "pfxrender scenes/ -o out/ --shard 2/8 --resume"},
          options,
          [a](const Invocation& call) { return render(*a, call); }};
}

}  // namespace pfx
