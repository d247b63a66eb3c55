#include "golden/shots.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <mutex>

#include "base/hash.hpp"
#include "base/scratch.hpp"
#include "base/text.hpp"
#include "golden/check.hpp"
#include "golden/frames.hpp"
#include "image/pixels.hpp"
#include "image/record.hpp"
#include "output/format.hpp"
#include "output/frame_record.hpp"
#include "output/names.hpp"
#include "pipeline/cached.hpp"
#include "pipeline/fit.hpp"
#include "pipeline/sheet.hpp"

namespace pfx {
namespace {

/// Sums up what went into an image.
class Fingerprint {
 public:
  void add(const Take& take) {
    const SequenceInfo& info = take.info;
    scene_ = hash_bytes(fmt::format("{} {}x{} {}", to_hex(take.scene_hash), info.width, info.height,
                                    info.frame_count),
                        scene_);
  }

  void add(const SheetOptions& sheet) {
    scene_ = hash_bytes(fmt::format("{}x{} {} {} {} {} {} {}", sheet.columns, sheet.rows,
                                    sheet.padding.value_or(-1), sheet.extrude, sheet.pot,
                                    sheet.pack, sheet.max_size.value_or(0), sheet.bit_depth),
                        scene_);
  }

  /// Of one snapshot, the hash is the one that `inspect` prints.
  void add(const Things& things, const Snapshot& snapshot) {
    const uint64_t hash = hash_particles(snapshot);
    simulation_ = simulation_ ? hash_bytes(to_hex(hash), *simulation_) : hash;
    for (const auto& thing : things) {
      thing->hash(snapshot, state_);
    }
  }

  [[nodiscard]] Provenance provenance() const {
    return {to_hex(scene_), to_hex(simulation_.value_or(0)), state_.particles,
            to_hex(state_.motion), state_.gas ? to_hex(*state_.gas) : ""};
  }

 private:
  uint64_t scene_ = 0;
  std::optional<uint64_t> simulation_;
  StateHashes state_;
};

/// Turns frames into shots as they come, so that memory does not grow with their number.
class ShotSink : public Sink {
 public:
  ShotSink(const Take& take, const std::function<void(const Shot&)>& visit)
      : take_(take), visit_(visit) {}

  void announce(int frame, const Snapshot& snapshot) {
    Fingerprint fingerprint;
    fingerprint.add(take_);
    fingerprint.add(*take_.things, snapshot);
    const std::scoped_lock lock(mutex_);
    announced_[frame] = fingerprint.provenance();
  }

  void write(Frame frame) override {
    std::unique_lock lock(mutex_);
    const Provenance provenance = announced_.at(frame.number);
    lock.unlock();
    for (Plane& plane : frame.planes) {
      visit_({fmt::format("{}{}_{:04}.png", take_.info.name, plane.kind->suffix(), frame.number),
              {change_depth<uint16_t>(std::get<Image8>(std::move(plane.image))),
               plane.kind->alpha_use(take_.info.alpha)},
              provenance,
              take_.scene->golden});
    }
  }

  std::vector<fs::path> finish(Diagnostics& /*warnings*/) override { return {}; }

 private:
  const Take& take_;
  const std::function<void(const Shot&)>& visit_;
  std::mutex mutex_;
  std::map<int, Provenance> announced_;
};

/// Scales a sheet's cell down, if it has to be, to fit in the golden size.
Size cell_within(const Size& cell, const Size& limit) {
  const Vec2 ratio = Vec2(limit) / Vec2(cell);
  return glm::max(Size(glm::round(Vec2(cell) * std::min({ratio.x, ratio.y, 1.0}))), 1);
}

SheetFacts sheet_facts(const Atlas& atlas, const SheetBlock& block) {
  SheetFacts facts{{"list of formats", join(block.meta, ", ")},
                   {"alpha mode", std::string(alpha_mode_word(atlas.alpha()))}};
  for (const RangeFact& fact : range_facts(atlas.ranges)) {
    facts[fmt::format("{} of {}", fact.word, fact.plane->name)] = fmt::format("{:.6f}", fact.value);
  }
  const auto words = [](const Rect& r) {
    return fmt::format("{}x{} at {}, {}", r.width, r.height, r.x, r.y);
  };
  for (const AtlasAnimation& animation : atlas.animations) {
    const SequenceInfo& info = animation.info;
    facts["fps of " + info.name] = fmt::format("{:.6g}", animation.playback.fps());
    for (size_t i = 0; i < animation.frames.size() && !animation.playback.is_even(); ++i) {
      facts["length of " + animation.frames[i].name] =
          fmt::format("{:.4f}", animation.playback.length(i));
    }
    facts["loop of " + info.name] = fmt::format("{}", info.loop);
    facts["pivot of " + info.name] =
        fmt::format("{:.3f}, {:.3f}", info.pivot(0).x, info.pivot(0).y);
    facts["size of " + info.name] = fmt::format("{}x{}", info.width, info.height);
    for (const AtlasMark& mark : animation.marks) {
      facts[fmt::format("frames of the mark {} in {}", mark.name, info.name)] +=
          fmt::format("{} ", mark.frame);
    }
    for (const AtlasFrame& frame : animation.frames) {
      if (info.zooms) {
        facts["scale of " + frame.name] = fmt::format("{:.3f}", info.pivot(frame.number).scale);
      }
      facts["place of " + frame.name] =
          fmt::format("{} on page {}, from {}", words(frame.area), frame.page, words(frame.kept));
    }
  }
  return facts;
}

SheetFacts shoot_sheet(Studio& studio, const SceneSource& source, const Scene& scene,
                       TakeOptions options, Diagnostics& warnings,
                       const std::function<void(const Shot&)>& visit) {
  if (options.size) {
    options.size = cell_within(scene.sheet->size.value_or(scene.size), *options.size);
  }
  std::vector<Take> takes = make_takes(source, for_sheet(options, *scene.sheet), warnings);
  Framings framings;
  fit_takes(studio, takes, warnings);
  zoom_changed(studio, takes, framings);
  SheetOptions layout = sheet_options(*scene.sheet, Compression::fast);
  layout.meta.clear();
  layout.texture_formats.clear();
  const ScratchFolder scratch;  // the sheet is judged as the files that a user would get
  SheetBuilder builder = make_sheet(scratch.path() / "sheet.png", takes, layout);

  Fingerprint fingerprint;
  fingerprint.add(layout);
  for (size_t i = 0; i < takes.size(); ++i) {
    fingerprint.add(takes[i]);
    bake(studio, takes[i], *builder.sink(i),
         {.data = with_tint(layout.data_to_draw()),
          .has_color = layout.draws_color(),
          .on_frame = [&](int frame, const Snapshot& snapshot) {
            fingerprint.add(*takes[i].things, snapshot);
            takes[i].on_progress({"testing the sheet of " + takes[i].info.name,
                                  share_of(frame + 1, takes[i].info.frame_count)});
          }});
  }
  Diagnostics advice;  // on edges and blank cells, which is for whoever bakes the sheet
  builder.prepare(advice);
  for (const fs::path& file : builder.write(studio.jobs())) {
    if (!is_readable_image(file)) {
      continue;  // an engine's
    }
    const std::string bytes = read_file(file, kMaxFrameFileSize);
    Shot shot{source.file.name + "_" + file.filename().string(), decode_stored(bytes, file),
              fingerprint.provenance(), scene.golden};
    shot.image.alpha = alpha_use_in(read_record(bytes).value_or("")).value_or(AlphaUse::straight);
    visit(shot);
  }
  return sheet_facts(builder.atlas(), *scene.sheet);
}

/// Selects the take's golden frames. `then` is its recorded timeline, or null.
Timeline plan_take(Studio& studio, Take& take, const Timeline* then, bool update) {
  SequenceInfo& info = take.info;
  Timeline now{info.fps, info.frame_count, info.loop};
  if (const GoldenBlock& golden = take.scene->golden; golden.frames) {
    info.frames =
        FrameSelection(*golden.frames, golden.origin.of("frames")).frames(info.frame_count);
    return now;
  }
  const bool is_recorded = then != nullptr && !then->frames.empty() && then->has_frames_of(now);
  info.frames = is_recorded ? then->frames : default_golden_frames(info.frame_count);
  if (!is_recorded && !update) {
    return now;
  }
  const std::vector<ThingSeen> things = count_things(take);
  for (const ThingSeen& thing : things) {
    now.things[printable(thing.thing->label)] = thing.presence;
  }
  now.frames = info.frames;
  if (is_recorded && describe_change(*then, now, true).empty()) {
    return *then;  // or small changes would add up unseen, from one update to the next
  }
  if (update) {
    now.frames = info.frames = choose_golden_frames(studio, take, things, now.frames);
  }
  return now;
}

}  // namespace

ShotFacts take_shots(Studio& studio, const SceneSource& source, ShotRequest request,
                     Diagnostics& warnings, const std::function<void(const Shot&)>& visit) {
  TakeOptions& options = request.takes;
  const std::shared_ptr<const Scene> scene =
      source.loader->load(source.document, options.overrides, warnings).scene;
  options.size = options.size ? options.size : scene->golden.size;
  options.solving.max_resolution = scene->golden.resolution;
  options.solving.keeps_frames |=
      !scene->golden.frames && (request.update || !request.recorded.empty());
  std::vector<Take> takes = make_takes(source, options, warnings);
  fit_takes(studio, takes, warnings);
  ShotFacts facts;
  for (Take& take : takes) {
    const std::string variant =
        take.variant.empty() ? std::string(kBaseVariant) : printable(take.variant);
    const auto then = request.recorded.find(variant);
    facts.timelines[variant] = plan_take(
        studio, take, then == request.recorded.end() ? nullptr : &then->second, request.update);
    ShotSink sink(take, visit);
    bake(studio, take, sink, {.on_frame = [&](int frame, const Snapshot& snapshot) {
           sink.announce(frame, snapshot);
           take.on_progress(
               {"testing " + take.info.name, share_of(frame + 1, take.info.frame_count)});
         }});
  }
  if (scene->sheet && options.variants.empty()) {
    facts.sheet = shoot_sheet(studio, source, *scene, options, warnings, visit);
  }
  return facts;
}

}  // namespace pfx
