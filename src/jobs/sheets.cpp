#include <fmt/core.h>

#include "jobs/bakes.hpp"
#include "jobs/checked_scene.hpp"
#include "jobs/sheet_files.hpp"
#include "jobs/take_baker.hpp"
#include "output/names.hpp"
#include "pipeline/advice.hpp"
#include "pipeline/sheet.hpp"

namespace pfx {
namespace {

/// One sheet: the takes of one scene, or of all of them.
struct PlannedSheet {
  fs::path image;
  SheetOptions options;
  std::vector<CheckedScene> scenes;

  std::vector<SequenceInfo> infos() {
    std::vector<SequenceInfo> all;
    for (CheckedScene& scene : scenes) {
      all.insert(all.end(), scene.infos().begin(), scene.infos().end());
    }
    return all;
  }
  [[nodiscard]] std::string owner() const { return path_text(scenes.front().path()); }
};

void advise_on_variants(const std::vector<Take>& takes, const SheetBlock& block,
                        Diagnostics& warnings) {
  for (const Take& take : takes) {
    const SheetBlock own = take.scene->sheet.value_or(SheetBlock());
    if (own.seeds != block.seeds || own.directions != block.directions ||
        !(sheet_options(own, {}) == sheet_options(block, {}))) {
      warnings.warning(take.scene->origin.of("variants"),
                       fmt::format("'{}' shares its sheet with the scene, so of 'sheet' only its "
                                   "'size' and 'fit' count",
                                   take.info.name));
    }
  }
}

/// The takes of one scene that go to one sheet.
struct SheetPart {
  fs::path image;
  TakeOptions options;
  std::vector<Take> takes{};
};

std::vector<SheetPart> part_by_sheet(const std::string& output, const SceneFile& file,
                                     const TakeOptions& options, std::vector<Take> takes) {
  const bool is_by_variant = names_variants(output);
  std::vector<SheetPart> parts;
  for (Take& take : takes) {
    if (parts.empty() || (is_by_variant && parts.back().options.only != take.variant)) {
      const std::string variant = is_by_variant ? take.variant : "";
      parts.push_back(
          {sheet_path(output, {file.name + (variant.empty() ? "" : "_" + variant), variant}),
           options});
      parts.back().options.only = is_by_variant ? std::optional(variant) : std::nullopt;
    }
    parts.back().takes.push_back(std::move(take));
  }
  return parts;
}

std::vector<PlannedSheet> load_sheets(const BakeRequest& request, Job& job) {
  const bool shared = sheet_path(request.output, {"a"}) == sheet_path(request.output, {"b"});
  const TakeOptions options = job.bound(request.scenes.takes);
  std::vector<PlannedSheet> sheets;
  size_t scenes = 0;
  const auto release_all = [&] {
    std::ranges::for_each(sheets, [](PlannedSheet& sheet) { sheet.scenes.back().release(); });
  };
  job.for_each_scene(request.scenes, [&](const SceneSource& source, Diagnostics& warnings) {
    release_all();
    const SheetBlock block = sheet_block(source, options.overrides, warnings);
    std::vector<Take> takes = make_takes(source, for_sheet(options, block), warnings);
    advise_on_drawing(takes.front(), warnings);
    advise_on_variants(takes, block, warnings);
    const SheetOptions layout = sheet_options(block, request.encoding.compression);
    if (shared && !sheets.empty() && !(sheets.front().options == layout)) {
      throw Error(
          Failure::input,
          fmt::format("its 'sheet' layout differs from that of {}, with which it shares "
                      "the atlas; give the layout as options, or put {{name}} in the output",
                      sheets.front().owner()),
          takes.front().scene->origin.of("sheet"));
    }
    if (job.refuses(warnings)) {
      return;
    }
    ++scenes;
    for (SheetPart& part :
         part_by_sheet(request.output, source.file, for_sheet(options, block), std::move(takes))) {
      const auto found =
          shared ? std::ranges::find(sheets, part.image, &PlannedSheet::image) : sheets.end();
      PlannedSheet& sheet =
          found != sheets.end() ? *found : sheets.emplace_back(PlannedSheet{part.image, layout});
      sheet.scenes.emplace_back(source.file, request.scenes.import, part.options,
                                std::move(part.takes));
    }
  });
  if (scenes > 1) {
    release_all();
  }
  if (shared && job.exit_code() != 0) {
    sheets.clear();  // an atlas that lacks an animation would break the game that loads it
  }
  return sheets;
}

/// Gives the fitted 2D effects of an atlas the scale of the largest, so that they still match.
void share_scale(std::vector<CheckedScene>& scenes, Studio& studio, Job& job,
                 Diagnostics& warnings) {
  constexpr double kTiny = 4;
  std::vector<std::pair<CheckedScene*, double>> sharing;
  std::map<bool, double> least;  // by whether the units are pixels
  for (CheckedScene& scene : scenes) {
    if (const std::optional<double> scale = scene.scale_to_share(studio, job, warnings);
        scale > 0) {
      sharing.emplace_back(&scene, *scale);
      double& known = least.try_emplace(scene.infos().front().is_2d, *scale).first->second;
      known = std::min(known, *scale);
    }
  }
  for (const auto& [scene, scale] : sharing) {
    const SequenceInfo& info = scene->infos().front();
    const double factor = scale / least.at(info.is_2d);
    scene->widen(factor);
    if (factor > kTiny && !info.zooms) {
      job.listener().noted(fmt::format(
          "'{}' fills 1/{:.0f} of its cells, to keep the scale of the atlas's largest effect; "
          "--set sheet.fit=each_effect gives each its own",
          info.name, factor));
    }
  }
}

std::vector<TakeSummary> bake_sheet(PlannedSheet& sheet, Studio& studio, Job& job,
                                    Diagnostics& warnings) {
  if (sheet.scenes.size() > 1) {
    share_scale(sheet.scenes, studio, job, warnings);
  }
  for (CheckedScene& scene : sheet.scenes) {
    scene.fit(studio, job, warnings);
    if (sheet.scenes.size() > 1) {
      scene.release();
    }
  }
  SheetBuilder builder(sheet.image, sheet.infos(), sheet.options);
  const std::vector<fs::path> claimed = builder.files();
  TakeBaker baker(sheet.infos(), sheet.options, builder, studio, job, warnings);
  for (CheckedScene& scene : sheet.scenes) {
    for (const Take& take : scene.takes(studio, job, warnings)) {
      baker.add(take);
    }
    scene.release();
  }
  std::vector<TakeSummary> done = baker.finish();
  builder.prepare(warnings);
  if (job.refuses(warnings)) {
    return {};
  }
  const std::vector<fs::path> files =
      write_sheet(builder, claimed, sheet.owner(), studio.jobs(), job);
  job.share_time(done);
  for (TakeSummary& take : done) {
    take.files = files;
  }
  return done;
}

}  // namespace

std::vector<TakeSummary> bake_sheets(const BakeRequest& request, Studio& studio, Job& job) {
  std::vector<PlannedSheet> sheets;
  for (PlannedSheet& sheet : load_sheets(request, job)) {
    const std::vector<SequenceInfo> infos = sheet.infos();
    std::vector<fs::path> files;
    const auto rehearse = [&](Diagnostics& /*warnings*/) {
      files = SheetBuilder(sheet.image, infos, sheet.options).files();
      check_sheet_files(files, request.output, job);
    };
    if (job.attempt(rehearse)) {
      job.files().claim(files, sheet.owner());
      for (const SequenceInfo& info : infos) {
        job.listener().planned(std::ssize(info.frames));
      }
      sheets.push_back(std::move(sheet));
    }
  }
  if (!sheets.empty()) {
    claim_depfile(request, sheets.front().image, job);
  }

  if (sheets.size() > 1) {
    studio.driver();  // or a pool might start it, and leave it one thread for the other sheets
  }
  std::vector<TakeSummary> baked;
  for (PlannedSheet& sheet : sheets) {
    job.attempt([&](Diagnostics& warnings) {
      for (TakeSummary& take : bake_sheet(sheet, studio, job, warnings)) {
        job.listener().baked(baked.emplace_back(std::move(take)));
      }
    });
    sheet.scenes.clear();
  }
  return baked;
}

}  // namespace pfx
