#include <cmath>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "cli/console.hpp"
#include "cli/options.hpp"
#include "cli/watch.hpp"
#include "output/preview/page.hpp"
#include "pipeline/advice.hpp"
#include "pipeline/bake.hpp"
#include "pipeline/fit.hpp"

namespace pfx {
namespace {

/// A scene that took more than twice this long is first rendered small enough to take about this.
constexpr double kDraftSeconds = 0.2;
constexpr double kSmallestDraft = 0.25;  ///< of the full width

struct PreviewArguments {
  Argument scene_file;
  Argument output;
  Argument frames;
  Argument device;
  bool watch = false;
  bool quiet = false;
  OpenOptions open;
  SceneOptions scene;
  PictureOptions picture;
};

/// Thrown out of a rendering whose inputs have changed again.
struct Superseded {};

fs::path page_path(const PreviewArguments& arguments) {
  const fs::path scene = *arguments.scene_file;
  if (std::error_code error; fs::is_directory(scene, error)) {
    throw Error(Failure::input, "'preview' takes one scene, not a folder",
                file_location(scene.string()));
  }
  fs::path output = arguments.output.value_or("");
  if (!output.has_extension()) {
    return output / (scene.stem().string() + ".preview.html");
  }
  if (const std::string extension = lower_case(output.extension().string());
      extension != ".html" && extension != ".htm") {
    throw Error(Failure::input, "a preview is an .html file; end a folder's name with '/'",
                file_location(output.string()));
  }
  return output;
}

TakeOptions preview_take_options(const PreviewArguments& arguments) {
  TakeOptions options = arguments.scene.take_options();
  arguments.picture.apply(options);
  options.frames = parse_frames(arguments.frames);
  options.usual_target_space = ColorSpace::srgb;
  return options;
}

std::string version_of(const std::vector<Take>& takes) {
  uint64_t hash = 0;
  for (const Take& take : takes) {
    hash = hash_bytes(take.info.name + to_hex(take.info.inputs_hash), hash);
  }
  return to_hex(hash);
}

class Previewer {
 public:
  explicit Previewer(const PreviewArguments& arguments)
      : arguments_(arguments),
        page_(page_path(arguments)),
        options_(preview_take_options(arguments)),
        studio_(parse_device(arguments.device), options_.jobs) {}

  int write_once() {
    Run run;
    if (std::vector<Take> takes = load(run); !takes.empty()) {
      run.claim({page_}, "the preview");
      run.attempt([&](Diagnostics& warnings) { fit_takes(studio_, takes, warnings); });
      if (run.exit_code() == 0) {
        write_preview(page_, render(takes, 1, nullptr), run.problems());
        print_result(page_.string() + "\n");
      }
    }
    return run.exit_code();
  }

  [[noreturn]] void watch() {
    LivePreview live(page_);
    Watcher watcher({*arguments_.scene_file});
    for (bool first = true;; first = false) {
      Run run;
      std::vector<Take> takes = load(run);
      watcher.follow(run.inputs());
      run.claim(live.files(), "the preview");
      try {
        update(live, takes, run, watcher);
      } catch (const Superseded&) {
        // wait() will return at once.
      }
      live.report(run.problems());
      if (first) {
        print_result(page_.string() + "\n");
        flush_results();
      }
      print_message("watching for changes\n");
      watcher.wait();
    }
  }

 private:
  /// Empty if there is a mistake.
  std::vector<Take> load(Run& run) const {
    std::vector<Take> takes;
    run.for_each_scene({*arguments_.scene_file}, arguments_.open,
                       [&](const SceneSource& source, Diagnostics& warnings) {
                         takes = make_takes(source, options_, warnings);
                         advise_on_drawing(takes.front(), warnings);
                       });
    return takes;
  }

  void update(LivePreview& live, std::vector<Take>& takes, Run& run, const Watcher& watcher) {
    if (takes.empty() || version_of(takes) == live.version() ||
        !run.attempt([&](Diagnostics& warnings) { fit_takes(studio_, takes, warnings); })) {
      return;
    }
    run.attempt([&](Diagnostics& /*warnings*/) {
      if (full_seconds_ > 2 * kDraftSeconds) {
        const double scale = std::max(std::sqrt(kDraftSeconds / full_seconds_), kSmallestDraft);
        live.show(render(takes, scale, &watcher), run.problems());
      }
      const Stopwatch watch;
      const Preview preview = render(takes, 1, &watcher);
      full_seconds_ = watch.seconds();
      live.show(preview, run.problems());
    });
  }

  Preview render(const std::vector<Take>& takes, double scale, const Watcher* watcher) {
    size_t total = 0;
    for (const Take& take : takes) {
      total += take.info.frames.size();
    }
    Progress progress(total, arguments_.quiet);
    const bool draft = scale < 1;
    Preview preview{.version = version_of(takes) + (draft ? " draft" : ""), .draft = draft};
    for (const Take& take : takes) {
      preview.clips.push_back(render_clip(take, scale, [&] {
        if (watcher != nullptr && watcher->changed()) {
          throw Superseded();
        }
        progress.advance(take.info.name);
      }));
    }
    return preview;
  }

  PreviewClip render_clip(Take take, double scale, const std::function<void()>& on_frame) {
    if (take.info.alpha == AlphaMode::premultiplied) {
      take.info.alpha = AlphaMode::split;
    }
    PreviewClip clip{take.info};
    for (const Instance<Emitter>& emitter : take.world->emitters()) {
      clip.emitters.push_back({emitter.name});
    }
    take.info.width = static_cast<int>(std::ceil(take.info.width * scale));
    take.info.height = static_cast<int>(std::ceil(take.info.height * scale));
    ClipSink sink(clip);
    const auto count = [&](int /*frame*/, const Snapshot& snapshot) {
      for (size_t i = 0; i < clip.emitters.size(); ++i) {
        clip.emitters[i].alive.push_back(snapshot.emitters[i].count());
      }
      on_frame();
    };
    bake(studio_, take, sink, {.on_frame = count});
    return clip;
  }

  const PreviewArguments& arguments_;
  fs::path page_;
  TakeOptions options_;
  Studio studio_;
  double full_seconds_ = 0;  ///< that the last rendering at full size took
};

}  // namespace

Command preview_command() {
  const auto a = std::make_shared<PreviewArguments>();
  std::vector<Option> options{
      {"SCENE", "", "A scene file", &a->scene_file, true},
      {"-o,--output", "FILE", "The page, or its folder; by default NAME.preview.html", &a->output},
      watch_option(a->watch),
      frames_option(a->frames)};
  a->picture.declare(options);
  a->scene.declare(options);
  a->open.declare(options);
  options.insert(options.end(), {device_option(a->device), quiet_option(a->quiet)});
  return {"preview",
          "Write a page that plays an effect, and print its path",
          {"pfxrender preview fire.yaml --watch",
           "pfxrender preview fire.yaml -o fire.html --background transparent"},
          options,
          [a] {
            Previewer previewer(*a);
            if (a->watch) {
              previewer.watch();
            }
            return previewer.write_once();
          }};
}

}  // namespace pfx
