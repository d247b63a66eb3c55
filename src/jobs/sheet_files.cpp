#include "jobs/sheet_files.hpp"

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
  const std::vector<fs::path> stale = stale_pages(builder.atlas());
  std::vector<fs::path> files = builder.write(jobs, job.on_progress());
  for (const fs::path& file : stale) {
    if (std::error_code error; !job.files().uses(file) && !fs::remove(file, error) && error) {
      throw Error(Failure::output, "cannot remove this page of an earlier bake: " + error.message(),
                  file_location(file.string()));
    }
  }
  return files;
}

}  // namespace pfx
