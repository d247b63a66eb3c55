#include "editor/painter.hpp"

#include <fmt/core.h>

#include <numeric>

#include "base/text.hpp"
#include "editor/lanes.hpp"
#include "jobs/preview.hpp"
#include "loader/node_json.hpp"
#include "pipeline/advice.hpp"
#include "pipeline/fit.hpp"
#include "pipeline/sheet.hpp"
#include "pipeline/variants.hpp"

namespace pfx {
namespace {

constexpr uint64_t kSolvedBytes = uint64_t{2} << 30;
/// Of all the frames that a browser is given. More are drawn smaller.
constexpr double kMostPixels = 1.2e8;
constexpr int kMostFrames = 3000;
constexpr double kThumbnailSide = 160;
constexpr int kThumbnailFrames = 24;
/// While a slider is dragged, a frame is drawn small enough to take about this many seconds.
constexpr double kDragSeconds = 0.07;
/// A solve that takes longer than this to reach the frame is not waited for.
constexpr double kPatience = 0.2;

struct NotSolvedYet {};

/// Hands each frame to the page as it comes.
class FeedSink : public Sink {
 public:
  FeedSink(Feed& feed, const Take& take, bool is_draft)
      : feed_(feed), take_(take), lanes_(take), is_draft_(is_draft) {}

  [[nodiscard]] bool concurrent() const override { return true; }

  void note(int frame, const Snapshot& snapshot) {
    const std::scoped_lock lock(mutex_);
    lanes_at_[frame] = lanes_.at(snapshot);
  }

  void write(Frame frame) override {
    std::unique_lock lock(mutex_);
    OrderedJson news{{"index", frame.number},
                     {"draft", is_draft_},
                     {"lanes", lanes_at_[frame.number]},
                     {"images", OrderedJson::array()},
                     {"passes", OrderedJson::object()}};
    lock.unlock();
    for (auto& [plane, image] : page_images(std::move(frame), take_.info.ranges)) {
      (plane->is_data() ? news["passes"][std::string(plane->name)]
                        : news["images"].emplace_back()) = std::move(image);
    }
    feed_.tell("frame", json_text(news));
  }

  std::vector<fs::path> finish(Diagnostics& /*warnings*/) override { return {}; }

 private:
  Feed& feed_;
  const Take& take_;
  TimelineLanes lanes_;
  bool is_draft_;
  std::mutex mutex_;
  std::map<int, OrderedJson> lanes_at_;
};

}  // namespace

class Painter::Showing {
 public:
  Showing(Painter& painter, const ShowRequest& request, Feed& feed, Cancellation cancellation)
      : painter_(painter),
        request_(request),
        feed_(feed),
        cancellation_(cancellation),
        source_{{request.file, request.file.stem().string()}} {
    Assets& assets = source_.loader->assets();
    assets.share(painter.assets_);
    assets.guard([&painter, this](const fs::path& file) {
      painter.guard_(file);
      const std::scoped_lock lock(painter.mutex_);
      if (!request_.is_thumbnail || !is_yaml_name(file)) {
        painter.inputs_.try_emplace(file, os::stamp_of(file));
      }
    });
    for (const auto& [file, bytes] : request.provided) {
      assets.provide(file, bytes);
    }
    if (request.pass != "color") {
      data_ = sheet_options({.pass = {request.pass}}, {}).data_to_draw();
    }
  }

  void run(Diagnostics& warnings) {
    source_.document = source_.loader->read(request_.file);
    choose_variant(warnings);
    if (request_.is_thumbnail) {
      return thumbnail();
    }
    Take take = make_take(false, warnings);
    advise_on_drawing(take, warnings);
    feed_.tell("problems", problems_json(warnings.all()));
    const int shown = frame_at(take);
    bool has_shown = draw_first(take, shown);
    if (!has_shown) {
      take = make_take(false, warnings);  // the first was stopped in the middle of a step
    }
    if (take.has_solves() && !has_shown) {
      Take draft = make_take(true, warnings);
      settle(draft, Fit::loose);
      const double scale = gas_draft_scale({&draft, 1});
      draw(draft, {shown}, scale, true);
      draw(draft, frames_between(0, draft.info.frame_count), scale, true);
    }
    has_shown = has_shown && !take.needs_fit && !request_.is_dragging;
    settle(take, Fit::tight);
    const int count = take.info.frame_count;
    draw(take, frames_between(has_shown ? shown + 1 : 0, count), full_scale(take), false)
        .report(warnings);
    draw(take, frames_between(0, has_shown ? shown : 0), full_scale(take), false).report(warnings);
    advise(take, warnings);
  }

 private:
  static std::vector<int> frames_between(int first, int end) {
    std::vector<int> frames(std::max(end - first, 0));
    std::iota(frames.begin(), frames.end(), first);
    return frames;
  }

  static double full_scale(const Take& take) {
    return std::min(
        std::sqrt(kMostPixels / take.info.width / take.info.height / take.info.frame_count), 1.0);
  }

  [[nodiscard]] int frame_at(const Take& take) const {
    int frame = 0;
    while (frame + 1 < take.info.frame_count &&
           take.timing.time_of(frame + 1) - take.timing.prewarm <= request_.time + 1e-9) {
      ++frame;
    }
    return frame;
  }

  void choose_variant(Diagnostics& warnings) {
    const LoadedScene base = source_.loader->load(source_.document, {}, warnings);
    const std::vector<Variant> variants = list_variants(*base.scene, {});
    const auto chosen = std::ranges::find(variants, request_.variant, &Variant::name);
    const Variant& variant = chosen != variants.end() ? *chosen : variants.front();
    variant_ = variant.name;
    feed_.tell("scene", json_text({{"resolved", json_of(write_scene(*base.scene))},
                                   {"overridden", texts_of(variant.set, &Node::Entry::key)},
                                   {"variants", texts_of(variants, &Variant::name)}}));
  }

  Take make_take(bool is_draft, Diagnostics& warnings) {
    TakeOptions options{
        .usual_target_space = ColorSpace::srgb,
        .only = variant_,
        .jobs = painter_.studio_.jobs(),
        .cancellation = cancellation_,
        .on_progress = [this](const Progress& progress) { advance(progress); },
        .solving = {.store = painter_.solves_, .keeps_frames = true, .is_draft = is_draft},
        .notes_cut_off = false};
    Take take = make_takes(source_, options, warnings).at(0);
    take.fills_cache = false;
    if (take.info.frame_count > kMostFrames) {
      throw Error(
          Failure::input,
          fmt::format("the editor plays at most {} frames, and this has {}; shorten its 'duration'",
                      kMostFrames, take.info.frame_count),
          take.scene->origin.of("duration"));
    }
    return take;
  }

  void advance(const Progress& progress) {
    const std::scoped_lock lock(mutex_);
    if (waited_ && waited_->seconds() > kPatience) {
      throw NotSolvedYet();
    }
    if (since_told_.seconds() > 0.1) {
      since_told_ = {};
      feed_.tell("progress", json_text({{"stage", progress.stage}, {"done", progress.done}}));
    }
  }

  /// Finds its framing and its ranges, and tells the page what is to come.
  void settle(Take& take, Fit fit) {
    if (take.needs_fit) {
      Diagnostics unsaid;
      std::vector<Take> takes{take};
      fit_takes(painter_.studio_, takes, unsaid, fit);
      take = takes.front();
      painter_.last_.framing = request_.is_thumbnail ? painter_.last_.framing : take.framing;
    }
    announce(take);
  }

  void announce(Take& take) {
    prepare_for_page(painter_.studio_, take, data_, 1);
    feed_.tell("clip", clip_json({take.info, take.timing.prewarm}));
    feed_.tell("lanes", json_text(TimelineLanes(take).describe()));
  }

  /// False if that would take too long.
  bool draw_first(Take take, int frame) {
    Memory& last = painter_.last_;
    last = last.file == request_.file ? last : Memory{request_.file};
    if (take.needs_fit && !last.framing) {
      return false;
    }
    if (take.needs_fit) {
      take.set_framing(*last.framing);
    }
    const bool is_solved = take.has_solves() || any_emitter(*take.world, [](const Emitter& e) {
                             return e.liquid.has_value();
                           });
    const double quick =
        std::clamp(std::sqrt(kDragSeconds / std::max(last.frame_seconds, 1e-6)), 0.3, 1.0);
    const double scale = std::min(request_.is_dragging ? quick : 1, full_scale(take));
    const Stopwatch watch;
    waited_ = is_solved ? std::optional(watch) : std::nullopt;
    try {
      announce(take);
      draw(take, {frame}, scale, scale < full_scale(take));
      last.frame_seconds = watch.seconds() / (scale * scale);
    } catch (const NotSolvedYet&) {
      waited_.reset();
      return false;
    }
    waited_.reset();
    return true;
  }

  SymptomWatch draw(const Take& whole, std::vector<int> frames, double scale, bool is_draft) {
    Take take = whole.scaled(scale);
    take.info.frames = std::move(frames);
    FeedSink sink(feed_, take, is_draft);
    const auto hide = [&](Snapshot& snapshot) {
      for (const auto& thing : *take.things) {
        if (request_.hidden.contains(thing->label)) {
          thing->hide(snapshot);
        }
      }
    };
    const FrameOptions options{
        .data = data_, .on_frame = std::bind_front(&FeedSink::note, &sink), .edit = hide};
    return take.info.frames.empty() ? SymptomWatch()
                                    : bake(painter_.studio_, take, sink, options).symptoms;
  }

  void thumbnail() {
    Diagnostics unsaid;
    Take take = make_take(true, unsaid);
    settle(take, Fit::loose);
    std::vector<int> frames = frames_between(0, take.info.frame_count);
    const int stride = std::max((take.info.frame_count - 1) / kThumbnailFrames + 1, 2);
    std::erase_if(frames, [&](int frame) { return frame % stride != 0; });
    draw(take, frames, std::min(kThumbnailSide / std::max(take.info.width, take.info.height), 1.0),
         true);
  }

  Painter& painter_;
  const ShowRequest& request_;
  Feed& feed_;
  Cancellation cancellation_;
  SceneSource source_;
  std::string variant_;
  std::vector<PlaneKind> data_;
  std::mutex mutex_;
  std::optional<Stopwatch> waited_;  ///< for the first frame's solve
  Stopwatch since_told_;
};

Painter::Painter(Studio& studio, Assets::Guard guard)
    : studio_(studio),
      guard_(std::move(guard)),
      solves_(std::make_shared<GasStore>(
          std::make_shared<CacheFolder>(scratch_.path(), kSolvedBytes))) {}

bool Painter::inputs_changed() const {
  const std::scoped_lock lock(mutex_);
  return std::ranges::any_of(
      inputs_, [](const auto& input) { return os::stamp_of(input.first) != input.second; });
}

void Painter::show(const ShowRequest& request, Feed& feed, Cancellation cancellation) {
  if (inputs_changed()) {
    assets_ = std::make_shared<AssetCache>();
    const std::scoped_lock lock(mutex_);
    inputs_.clear();
  }
  Diagnostics found;
  if (const std::optional<Error> failure =
          failure_of([&] { Showing(*this, request, feed, cancellation).run(found); })) {
    std::ranges::for_each(failure->diagnostics(),
                          [&](const Diagnostic& problem) { found.add(problem); });
  }
  feed.tell("problems", problems_json(found.all()));
}

}  // namespace pfx
