#include <fmt/core.h>

#include "jobs/bakes.hpp"
#include "pipeline/advice.hpp"
#include "pipeline/fit.hpp"
#include "pipeline/sheet.hpp"
#include "pipeline/stopwatch.hpp"

namespace pfx {
namespace {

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

void advise_on_variants(const std::vector<Take>& takes, const SheetBlock& block,
                        Diagnostics& warnings) {
  for (const Take& take : takes) {
    const SheetBlock own = take.scene->sheet.value_or(SheetBlock());
    if (own.seeds != block.seeds || !(sheet_options(own, {}) == sheet_options(block, {}))) {
      warnings.warning(take.scene->origin.of("variants"),
                       fmt::format("'{}' shares its sheet with the scene, so of 'sheet' only its "
                                   "'size' and 'fit' count",
                                   take.info.name));
    }
  }
}

std::vector<PlannedSheet> load_sheets(const BakeRequest& request, Job& job) {
  const bool shared = sheet_path(request.output, "a") == sheet_path(request.output, "b");
  const TakeOptions options = job.bound(request.scenes.takes);
  std::vector<PlannedSheet> sheets;
  job.for_each_scene(request.scenes, [&](const SceneSource& source, Diagnostics& warnings) {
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
                      sheets.front().scenes.front().front().path.string()),
          takes.front().scene->origin.of("sheet"));
    }
    if (job.refuses(warnings)) {
      return;
    }
    if (!shared || sheets.empty()) {
      sheets.push_back({sheet_path(request.output, source.file.name), layout});
    }
    sheets.back().scenes.push_back(std::move(takes));
  });
  if (shared && job.exit_code() != 0) {
    sheets.clear();  // an atlas that lacks an animation would break the game that loads it
  }
  return sheets;
}

std::vector<TakeSummary> bake_sheet(PlannedSheet& sheet, Studio& studio, Job& job,
                                    Diagnostics& warnings) {
  for (std::vector<Take>& scene : sheet.scenes) {
    fit_takes(studio, scene, warnings);
  }
  const std::vector<Take> takes = sheet.takes();
  SheetBuilder builder = make_sheet(sheet.image, takes, sheet.options);
  const std::vector<fs::path> claimed = builder.files();
  std::vector<TakeSummary> done;
  for (const Take& take : takes) {
    const Stopwatch watch;
    const auto on_frame = [&](int, const Snapshot&) { job.listener().drew(take.info.name); };
    const BakeResult result = bake(studio, take, *builder.sink(done.size()),
                                   {.data = sheet.options.data, .on_frame = on_frame});
    done.push_back(
        {take.path, take.info.name, {}, take.info.frames.size(), 0, result, watch.seconds()});
  }
  builder.prepare(warnings);
  if (job.refuses(warnings)) {
    return {};
  }
  std::vector<fs::path> later_pages = builder.files();
  std::erase_if(later_pages, [&](auto& file) { return std::ranges::count(claimed, file) > 0; });
  job.files().claim(later_pages, takes.front().path.string());
  const std::vector<fs::path> files = builder.write(studio.jobs());
  for (TakeSummary& take : done) {
    take.files = files;
  }
  return done;
}

}  // namespace

std::vector<TakeSummary> bake_sheets(const BakeRequest& request, Studio& studio, Job& job) {
  std::vector<PlannedSheet> sheets;
  for (PlannedSheet& sheet : load_sheets(request, job)) {
    const std::vector<Take> takes = sheet.takes();
    std::vector<fs::path> files;
    const auto rehearse = [&](Diagnostics& /*warnings*/) {
      files = make_sheet(sheet.image, takes, sheet.options).files();
      std::ranges::for_each(files, [&](const auto& file) { job.files().refuse_if_input(file); });
    };
    if (job.attempt(rehearse)) {
      job.files().claim(files, takes.front().path.string());
      for (const Take& take : takes) {
        job.listener().planned(std::ssize(take.info.frames));
      }
      sheets.push_back(std::move(sheet));
    }
  }
  if (request.depfile) {
    job.files().claim({*request.depfile}, "--depfile");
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
