#include "base/file.hpp"
#include "cli/console.hpp"
#include "cli/options.hpp"
#include "jobs/preview.hpp"

namespace pfx {
namespace {

struct PreviewArguments {
  Argument scene_file;
  Argument output;
  Argument pass;
  std::optional<int> directions;
  bool watch = false;
  SceneOptions scene;
  Argument device;
  bool force = false;
  bool quiet = false;
};

int preview(const PreviewArguments& a, const Invocation& call) {
  SceneRequest request = a.scene.request();
  request.paths = {*a.scene_file};
  add_override(request.takes.overrides, "sheet.pass", "--pass", as_list(a.pass));
  add_directions(request.takes.overrides, a.directions);
  Studio studio(parse_device(a.device), request.takes.jobs);
  Previewer previewer(request, a.output.value_or(""), studio);
  Watcher watcher(request.paths, request.import);
  for (bool is_named = false;;) {
    Console console(a.quiet);
    const auto name_page = [&] {
      if (!std::exchange(is_named, true)) {
        console.wipe_bar();
        print_result(path_text(previewer.page()) + "\n");
      }
    };
    Job job(console, call.cancellation, {.force = a.force});
    bool ended = true;
    job.run(call.warnings, [&] {
      a.watch ? previewer.update(job, watcher, name_page) : previewer.write_once(job);
      ended = false;
    });
    console.wipe_bar();
    if (ended) {
      return job.exit_code();
    }
    if (a.watch || job.exit_code() == 0) {
      name_page();
    }
    if (!a.watch) {
      return job.exit_code();
    }
    print_message("watching for changes\n");
    watcher.wait(call.cancellation);
  }
}

}  // namespace

Command preview_command() {
  const auto a = std::make_shared<PreviewArguments>();
  std::vector<Option> options{
      {"SCENE", "", "A scene file", &a->scene_file, true},
      {"-o,--output", "FILE", "The page, or its folder; by default NAME.preview.html", &a->output},
      watch_option(a->watch),
      frames_option(a->scene.frames),
      pass_option(a->pass)};
  options.push_back(directions_option(a->directions));
  a->scene.declare_picture(options);
  a->scene.declare_simulation(options);
  options.insert(options.end(),
                 {device_option(a->device), force_option(a->force), quiet_option(a->quiet)});
  return {"preview",
          "Write a page that plays an effect, and print its path",
          {"pfxrender preview fire.yaml --watch",
           "pfxrender preview fire.yaml -o fire.html --background transparent"},
          options,
          [a](const Invocation& call) { return preview(*a, call); }};
}

}  // namespace pfx
