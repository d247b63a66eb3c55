#include "jobs/preview.hpp"

#include <cmath>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "pipeline/advice.hpp"
#include "pipeline/fit.hpp"
#include "pipeline/sheet.hpp"
#include "pipeline/stopwatch.hpp"
#include "pipeline/survey.hpp"

namespace pfx {
namespace {

/// A scene that took more than twice this long is first rendered small enough to take about this.
constexpr double kDraftSeconds = 0.2;
constexpr double kSmallestDraft = 0.25;  ///< of the full width

/// Thrown out of a rendering whose inputs have changed again.
struct Superseded {};

fs::path page_path(const fs::path& scene, const fs::path& output) {
  if (std::error_code error; fs::is_directory(scene, error)) {
    throw Error(Failure::input, "'preview' takes one scene, not a folder", file_location(scene));
  }
  if (!output.has_extension()) {
    return output / (scene.stem().string() + ".preview.html");
  }
  if (const std::string extension = extension_of(output);
      extension != ".html" && extension != ".htm") {
    throw Error(Failure::input, "a preview is an .html file; end a folder's name with '/'",
                file_location(output));
  }
  return output;
}

std::string version_of(const std::vector<Take>& takes) {
  uint64_t hash = 0;
  for (const Take& take : takes) {
    hash = hash_bytes(take.info.name + to_hex(take.info.inputs_hash), hash);
    hash = hash_values<int>(take.info.frames, hash);
    hash = hash_bytes(join(take.scene->sheet.value_or(SheetBlock()).pass, ","), hash);
  }
  return to_hex(hash);
}

PreviewClip render_clip(Studio& studio, Take take, double scale, Diagnostics& warnings,
                        const std::function<void()>& on_frame) {
  const std::vector<PlaneKind> data =
      sheet_options(take.scene->sheet.value_or(SheetBlock()), {}).data_to_draw();
  prepare_for_page(studio, take, data, scale);
  PreviewClip clip{take.info, take.timing.prewarm};
  for (const Instance<Emitter>& emitter : take.world->emitters()) {
    clip.emitters.push_back({emitter.name});
  }
  ClipSink sink(clip, data);
  const auto count = [&](int /*frame*/, const Snapshot& snapshot) {
    for (size_t i = 0; i < clip.emitters.size(); ++i) {
      clip.emitters[i].alive.push_back(snapshot.emitters[i].count());
    }
    on_frame();
  };
  bake(studio, take.scaled(scale), sink, {.data = data, .on_frame = count})
      .symptoms.report(warnings);
  return clip;
}

}  // namespace

double gas_draft_scale(std::span<const Take> drafts) {
  constexpr double kPixels = 3.5e5;
  double pixels = 0;
  for (const Take& take : drafts) {
    const Vec2 drawn = take.size() * take.scene->post.supersample;
    pixels += drawn.x * drawn.y * take.timing.shutter_samples *
              static_cast<double>(take.info.frames.size());
  }
  return std::min(std::sqrt(kPixels / pixels), 0.5);
}

void prepare_for_page(Studio& studio, Take& take, const std::vector<PlaneKind>& data,
                      double scale) {
  // The passes' ranges are found in frames of this many pixels a side. What these miss is cut off.
  constexpr double kSurveySide = 96;
  if (take.info.alpha == AlphaMode::premultiplied) {
    take.info.alpha = AlphaMode::split;
  }
  const double survey_scale =
      std::min(kSurveySide / std::max(take.info.width, take.info.height), scale);
  survey_planes(studio, take.scaled(survey_scale), data, PixelType::u8, take.info);
}

Previewer::Previewer(SceneRequest scene, const fs::path& output, Studio& studio)
    : scene_(std::move(scene)),
      page_(page_path(scene_.paths.at(0), output)),
      is_named_(page_ == output),
      studio_(studio) {
  scene_.takes.usual_target_space = ColorSpace::srgb;
  scene_.takes.notes_cut_off = false;
}

void Previewer::write_once(Job& job) {
  if (std::vector<Take> takes = load(job); !takes.empty()) {
    claim({page_}, job);
    if (job.attempt([&](Diagnostics& warnings) { fit_takes(studio_, takes, warnings); })) {
      const Preview preview = render(takes, 1, job);
      write_preview(page_, preview, job.problems());
    }
  }
}

void Previewer::update(Job& job, Watcher& watcher, const std::function<void()>& on_draft) {
  if (!live_) {
    live_.emplace(page_);
  }
  live_->say_working();
  std::vector<Take> drafts;
  watcher_ = nullptr;  // until it knows the new inputs
  std::vector<Take> takes = load(job, &drafts);
  watcher.follow(job.inputs());
  watcher_ = &watcher;
  claim(live_->files(), job);
  try {
    show(takes, drafts, job, on_draft);
  } catch (const Superseded&) {
    // The watcher's wait() will return at once.
  }
  live_->report(job.problems());
}

void Previewer::claim(std::vector<fs::path> files, Job& job) const {
  job.files().claim(files, "the preview");
  std::erase(files, is_named_ ? page_ : fs::path());
  job.refuse_foreign(std::move(files));
}

void Previewer::stop_if_superseded() const {
  if (watcher_ != nullptr && watcher_->changed()) {
    throw Superseded();
  }
}

std::vector<Take> Previewer::load(Job& job, std::vector<Take>* drafts) const {
  TakeOptions options = job.bound(scene_.takes);
  options.on_progress = [this, tell = options.on_progress](const Progress& progress) {
    stop_if_superseded();
    tell(progress);
  };
  options.cache = nullptr;  // its frames are of many sizes, and soon out of date
  std::vector<Take> takes;
  job.for_each_scene(scene_, [&](const SceneSource& source, Diagnostics& warnings) {
    const SheetBlock sheet = sheet_block(source, options.overrides, warnings);
    options.solving.keeps_frames |= !sheet_options(sheet, {}).data_to_draw().empty();  // to survey
    options.directions = sheet.directions;
    takes = make_takes(source, options, warnings);
    advise_on_drawing(takes.front(), warnings);
    if (drafts != nullptr && takes.front().has_solves()) {
      TakeOptions coarse = options;
      coarse.solving = {.is_draft = true, .surveys = options.solving.surveys};
      *drafts = make_takes(source, coarse, warnings);
    }
  });
  return takes;
}

void Previewer::show(std::vector<Take>& takes, std::vector<Take>& drafts, Job& job,
                     const std::function<void()>& on_draft) {
  if (takes.empty() || version_of(takes) == live_->version()) {
    return;
  }
  job.attempt([&](Diagnostics& warnings) {
    if (!drafts.empty()) {
      fit_takes(studio_, drafts, warnings, Fit::loose);
      live_->show(render(drafts, gas_draft_scale(drafts), job), job.problems());
      on_draft();
    }
    fit_takes(studio_, takes, warnings);
    if (drafts.empty() && full_seconds_ > 2 * kDraftSeconds) {
      const double scale = std::max(std::sqrt(kDraftSeconds / full_seconds_), kSmallestDraft);
      live_->show(render(takes, scale, job), job.problems());
    }
    const Stopwatch watch;
    const Preview preview = render(takes, 1, job);
    full_seconds_ = watch.seconds();
    live_->show(preview, job.problems());
  });
}

Preview Previewer::render(const std::vector<Take>& takes, double scale, Job& job) {
  for (const Take& take : takes) {
    job.listener().planned(std::ssize(take.info.frames));
  }
  const bool draft = scale < 1;
  Preview preview{.version = version_of(takes) + (draft ? " draft" : ""), .draft = draft};
  Diagnostics warnings;
  for (const Take& take : takes) {
    preview.clips.push_back(render_clip(studio_, take, scale, warnings, [&] {
      stop_if_superseded();
      job.listener().drew(take.info.name);
    }));
  }
  if (!draft) {
    job.attempt([&](Diagnostics& found) { found = warnings; });
  }
  return preview;
}

}  // namespace pfx
