#include "golden/judge.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "base/version.hpp"
#include "base/wildcards.hpp"
#include "golden/check.hpp"
#include "image/encode.hpp"
#include "image/pixels.hpp"
#include "output/frame_record.hpp"
#include "output/names.hpp"
#include "output/own_files.hpp"

namespace pfx {
namespace {

std::string encode_golden(const StoredImage& stored) {
  const Image16& image = stored.pixels;
  const EncodeOptions options{.compression = Compression::small,
                              .record = std::string(kGoldenTag) + alpha_use_words(stored.alpha)};
  const Image8 narrow = change_depth<uint8_t>(image);
  return change_depth<uint16_t>(narrow) == image ? encode_png(narrow, options)
                                                 : encode_png(image, options);
}

class SceneJudge {
 public:
  SceneJudge(const SceneFile& scene, const GoldenFolder& folder, const TestSettings& settings,
             Case& result)
      : scene_(scene),
        folder_(folder),
        settings_(settings),
        result_(result),
        then_(folder.record(scene.name)),
        now_{.source = printable(folder.source_of(scene)),
             .program = std::string(program_version())} {}

  void check_record(Diagnostics& warnings) const {
    const fs::path path = folder_.record_path(scene_.name);
    if (then_ && then_->version > kGoldenRecordVersion) {
      throw Error(Failure::input,
                  fmt::format("this record is of version {}, and pfxrender {} reads up to {}",
                              then_->version, program_version(), kGoldenRecordVersion),
                  file_location(path));
    }
    if (std::error_code error; !then_ && !settings_.update && fs::exists(path, error)) {
      warnings.warning(file_location(path), "this record is damaged; --update writes it again");
    }
  }

  void judge(const Shot& shot) {
    const fs::path file = folder_.root() / shot.name;
    const size_t unreadable = unreadable_.size();
    Check check = check_images(read_golden(file, shot), shot.image,
                               settings_.thresholds.over(shot.settings), settings_.pictures);
    if (unreadable_.size() > unreadable) {
      check.verdict = Verdict::error;
      check.problem = "this golden cannot be read: " + path_text(file);
    }
    is_strict_ = is_strict_ && check.thresholds.tolerance <= Thresholds().tolerance &&
                 check.thresholds.max_pixels == 0;
    check.name = shot.name;
    check.expected_file = file;
    now_.images[key_of(check)] = shot.provenance;
    if (settings_.update && check.verdict != Verdict::passed) {
      updates_.emplace_back(file, encode_golden(shot.image));
    }
    const std::vector<Rgba16>& pixels = shot.image.pixels.pixels;
    is_blank_ =
        is_blank_ && std::ranges::adjacent_find(pixels, std::not_equal_to()) == pixels.end();
    result_.checks.push_back(std::move(check));
  }

  [[nodiscard]] ShotRequest request() const {
    return {settings_.takes, then_ ? then_->timelines : Timelines(), settings_.update};
  }

  void judge(ShotFacts facts) {
    now_.timelines = std::move(facts.timelines);
    now_.sheet = std::move(facts.sheet);
  }

  void conclude(const std::string& driver, FileLedger& files, Diagnostics& warnings) {
    now_.driver = driver;
    if (then_ && !settings_.takes.variants.empty()) {  // the others' records stay as they are
      now_.images.insert(then_->images.begin(), then_->images.end());
      now_.sheet = then_->sheet;
      now_.timelines.insert(then_->timelines.begin(), then_->timelines.end());
    }
    const std::string retiming = timeline_change(is_strict_);
    for (Check& check : result_.checks) {
      if (check.verdict == Verdict::failed) {
        find_cause(check, key_of(check), then_, now_);
      } else if (check.verdict == Verdict::missing && !settings_.update && then_ &&
                 !then_->images.contains(key_of(check))) {
        check.cause = "the record has other images, so the frames, variants or passes changed";
      }
    }
    const bool is_recorded = then_ && !then_->sheet.empty() && !now_.sheet.empty();
    const std::string change = is_recorded ? describe_change(then_->sheet, now_.sheet) : "";
    if (!change.empty()) {
      fail_record("metadata", change);
    } else if (!retiming.empty()) {
      fail_record("timeline", retiming);
    }
    if (is_blank_ && !updates_.empty()) {
      warnings.warning(file_location(scene_.path),
                       "each golden frame is one flat colour, so it tests little; choose others "
                       "with 'golden: {frames: ...}'");
    }
    if (!unreadable_.empty()) {
      throw Error(Failure::input, unreadable_);
    }
    // A new driver or version alone is not recorded: every machine would then rewrite the records.
    if (settings_.update &&
        (!updates_.empty() || !then_ || then_->images != now_.images ||
         then_->source != now_.source || !describe_change(then_->sheet, now_.sheet).empty() ||
         then_->timelines != now_.timelines)) {
      write_updates(files);
    }
  }

 private:
  static std::string key_of(const Check& check) {
    return printable(check.expected_file.filename().string());
  }

  [[nodiscard]] std::string timeline_change(bool with_things) const {
    for (const auto& [variant, timeline] : now_.timelines) {
      const bool is_recorded = then_ && then_->timelines.contains(variant);
      if (const std::string change =
              is_recorded ? describe_change(then_->timelines.at(variant), timeline, with_things)
                          : "";
          !change.empty()) {
        return variant == kBaseVariant ? change : fmt::format("in '{}', {}", variant, change);
      }
    }
    return "";
  }

  void fail_record(const char* what, const std::string& problem) {
    result_.checks.push_back({.name = scene_.name + std::string(kGoldenRecordSuffix),
                              .expected_file = folder_.record_path(scene_.name),
                              .verdict = Verdict::failed,
                              .changed = {what},
                              .problem = problem});
  }

  std::optional<StoredImage> read_golden(const fs::path& file, const Shot& shot) {
    if (std::error_code error; !fs::exists(file, error)) {
      return std::nullopt;
    }
    try {
      StoredImage golden = decode_stored(read_file(file, kMaxFrameFileSize), file);
      golden.alpha = shot.image.alpha;
      return golden;
    } catch (const Error& error) {
      if (!settings_.update) {
        unreadable_.insert(unreadable_.end(), error.diagnostics().begin(),
                           error.diagnostics().end());
      }
      return std::nullopt;
    }
  }

  void write_updates(FileLedger& files) {
    // An image that the record lists is a golden, even if another program has compressed it since.
    std::vector<fs::path> foreign;
    for (const auto& [file, bytes] : updates_) {
      if (!(then_ && then_->images.contains(printable(file.filename().string()))) &&
          is_foreign(file)) {
        foreign.push_back(file);
      }
    }
    updates_.emplace_back(folder_.record_path(scene_.name), format_golden_record(now_));
    if (is_foreign(updates_.back().first, may_be_golden_record)) {
      foreign.push_back(updates_.back().first);
    }
    files.refuse_to_replace(foreign);
    for (const FileBytes& update : updates_) {
      files.claim({update.first}, scene_.name);
    }
    write_files(updates_);
    result_.record_updated = true;
    for (Check& check : result_.checks) {
      check.verdict = std::min(check.verdict, Verdict::updated);
    }
  }

  const SceneFile& scene_;
  const GoldenFolder& folder_;
  const TestSettings& settings_;
  Case& result_;
  std::optional<GoldenRecord> then_;
  GoldenRecord now_;
  std::vector<FileBytes> updates_;
  std::vector<Diagnostic> unreadable_;
  bool is_blank_ = true;
  bool is_strict_ = true;  ///< no thresholds are looser than the default ones
};

/// Scene `fire_blue` and the variant `blue` of `fire` would share their goldens.
void claim_image(Coverage& coverage, const std::string& image, const SceneFile& scene) {
  if (const auto [owner, is_new] = coverage.images.emplace(image, scene.name); !is_new) {
    throw Error(Failure::input,
                fmt::format("its golden {} is also one of '{}'; rename a scene or a variant", image,
                            owner->second),
                file_location(scene.path));
  }
}

}  // namespace

Thresholds RunThresholds::over(const GoldenBlock& scene) const {
  const Thresholds usual;
  if (exact) {
    return {.tolerance = 0, .max_pixels = 0, .exact = true};
  }
  return {.tolerance = tolerance.value_or(scene.tolerance.value_or(usual.tolerance)),
          .max_pixels = max_pixels.value_or(scene.max_pixels.value_or(usual.max_pixels))};
}

std::string driver_name(Studio& studio) {
  return studio.driver().renderer + ", " + studio.driver().version;
}

void test_scene(Studio& studio, const SceneSource& source, const GoldenFolder& folder,
                const TestSettings& settings, Coverage& coverage, FileLedger& files, Case& result,
                Diagnostics& warnings) {
  SceneJudge judge(source.file, folder, settings, result);
  judge.check_record(warnings);
  judge.judge(take_shots(studio, source, judge.request(), warnings, [&](const Shot& shot) {
    claim_image(coverage, shot.name, source.file);
    judge.judge(shot);
  }));
  for (const fs::path& input : source.loader->assets().files()) {
    files.protect(input);
  }
  judge.conclude(driver_name(studio), files, warnings);
  if (settings.takes.variants.empty()) {
    coverage.tested.insert(source.file.name);
  }
}

std::vector<SceneFile> select_scenes(const std::vector<SceneFile>& scenes,
                                     const std::vector<std::string>& filters) {
  const std::vector<std::string> names = texts_of(scenes, &SceneFile::name);
  std::set<std::string> chosen;
  for (const std::string& filter : filters) {
    const bool is_name = std::ranges::count(names, filter) > 0;
    const auto matches = [&](const std::string& name) {
      return is_name ? name == filter
                     : name.find(filter) != std::string::npos || matches_wildcards(filter, name);
    };
    if (std::ranges::none_of(names, matches)) {
      throw Error(Failure::input, fmt::format("--filter '{}' selects no scene{}", filter,
                                              did_you_mean(filter, names)));
    }
    std::ranges::copy_if(names, std::inserter(chosen, chosen.end()), matches);
  }
  std::vector<SceneFile> selected;
  std::ranges::copy_if(scenes, std::back_inserter(selected), [&](const SceneFile& scene) {
    return filters.empty() || chosen.contains(scene.name);
  });
  return selected;
}

}  // namespace pfx
