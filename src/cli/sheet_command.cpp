#include "cli/options.hpp"
#include "cli/summary.hpp"

namespace pfx {
namespace {

struct SheetArguments {
  SceneOptions scene;
  Argument output;
  LayoutOptions layout;
  Argument pass;
  std::optional<int> directions;
  bool indexed = false;
  bool fit_each_frame = false;
  Argument seeds;
  EncodingOptions encoding;
  Argument device;
  ReportOptions report;
};

int sheet(const SheetArguments& a, Invocation call) {
  if (const FileFormat* format = find_format(*a.output)) {
    a.scene.warn_if_idle(*format, call.warnings);
    a.encoding.warn_if_idle(*format, call.warnings);
  }
  BakeRequest request{a.scene.request(), *a.output, a.encoding.output_options(), a.report.depfile,
                      a.report.depfile_target};
  Overrides& overrides = request.scenes.takes.overrides;
  a.layout.add_overrides(overrides);
  add_override(overrides, "sheet.pass", "--pass", as_list(a.pass));
  add_override(overrides, "sheet.seeds", "--seeds", a.seeds);
  add_override(overrides, "sheet.bit_depth", "--bit-depth", a.encoding.bit_depth);
  add_override(overrides, "sheet.indexed", "--indexed",
               a.indexed ? Argument("true") : std::nullopt);
  add_override(overrides, "sheet.texture_format", "--texture-format",
               as_list(a.encoding.texture_format));
  add_override(overrides, "sheet.fit", "--fit-each-frame",
               a.fit_each_frame ? Argument("each_frame") : std::nullopt);
  add_directions(overrides, a.directions);
  Studio studio(parse_device(a.device), request.scenes.takes.jobs);
  return a.report.run(request, studio, call,
                      [&](Job& job) { return bake_sheets(request, studio, job); });
}

}  // namespace

Command sheet_command() {
  const auto a = std::make_shared<SheetArguments>();
  std::vector<Option> options{
      {"SCENE", "", "Scene files, or folders of them", &a->scene.paths, true},
      {"-o,--output", "OUT",
       "One .png, .exr, .dds or .ktx2 for all; with {name}, or as a folder, one a scene; with "
       "{variant}, one a "
       "variant",
       &a->output, true}};
  a->layout.declare(options);
  options.push_back(pass_option(a->pass));
  options.push_back({"--seeds", "N", "Bake this many takes of each scene", &a->seeds});
  options.push_back(frames_option(a->scene.frames));
  options.push_back(directions_option(a->directions));
  a->scene.declare_picture(options);
  options.push_back({"--fit-each-frame", "", "Zoom in on every frame, so that each fills its cell",
                     &a->fit_each_frame});
  a->scene.declare_simulation(options);
  a->encoding.declare(options, false);
  options.push_back(indexed_option(a->indexed));
  options.push_back(device_option(a->device));
  a->report.declare(options);
  return {"sheet",
          "Bake a sprite sheet and its metadata",
          {"pfxrender sheet fire.yaml -o out/fire.png --grid 8x8 --size 128x128",
           "pfxrender sheet fire.yaml -o game/fx/fire.png --engine godot",
           "pfxrender sheet fire.yaml smoke.yaml -o out/fx.png --pack --fit --meta json,godot"},
          options,
          [a](const Invocation& call) { return sheet(*a, call); }};
}

}  // namespace pfx
