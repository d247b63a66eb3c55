#include "jobs/sheet_files.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "output/sheet/stale.hpp"

namespace pfx {

void check_sheet_files(std::vector<fs::path> files, const std::string& output, const Job& job) {
  std::ranges::for_each(files, [&](const fs::path& file) { job.files().refuse_if_input(file); });
  std::erase(files, fs::path(output));
  job.refuse_foreign(std::move(files));
}

std::vector<fs::path> write_sheet(SheetBuilder& builder, const std::vector<fs::path>& claimed,
                                  const std::string& owner, int jobs, Job& job) {
  std::vector<fs::path> later_pages = builder.files();
  std::erase_if(later_pages, [&](auto& file) { return std::ranges::count(claimed, file) > 0; });
  job.files().claim(later_pages, owner);
  job.refuse_foreign(later_pages);
  if (const std::vector<fs::path> others = sheets_in_the_way(builder.atlas());
      !others.empty() && !job.files().is_forced()) {
    throw Error(Failure::input,
                "a page of this sheet would replace another sheet; rename one, or give --force",
                file_location(others.front()));
  }
  std::vector<fs::path> stale = stale_pages(builder.atlas());
  std::erase_if(stale, [&](const fs::path& file) { return job.files().uses(file); });
  std::vector<fs::path> files = builder.write(jobs, job.on_progress());
  for (const fs::path& file : stale) {
    if (std::error_code error; !fs::remove(file, error) && error) {
      throw Error(Failure::output, "cannot remove this page of an earlier bake: " + error.message(),
                  file_location(file));
    }
  }
  if (!stale.empty()) {
    job.listener().noted(
        fmt::format("removed '{}'{}, as the sheet has fewer pages now; metadata that was not baked "
                    "again is out of date",
                    path_text(stale.front()),
                    stale.size() > 1 ? fmt::format(" and {} more", stale.size() - 1) : ""));
  }
  if (const std::vector<fs::path> left = outdated_files(builder.atlas(), files); !left.empty()) {
    job.listener().noted(fmt::format(
        "{} came from an earlier bake of this sheet, and may not fit it now; bake with the same "
        "--engine and --meta, or delete that",
        join_choices(texts_of(left, path_text), "and")));
  }
  return files;
}

}  // namespace pfx
