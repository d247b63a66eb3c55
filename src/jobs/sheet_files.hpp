// A sheet's files, among those that a job reads and writes and those that are there already.
#pragma once

#include "jobs/job.hpp"
#include "output/sheet/builder.hpp"

namespace pfx {

/// Throws an input Error if one of the files would replace an input, or a file that pfxrender did
/// not write and that `output`, as for `-o`, does not name.
void check_sheet_files(std::vector<fs::path> files, const std::string& output, const Job& job);

/// Writes a prepared sheet, whose `claimed` files have been checked and claimed, and removes the
/// pages that it no longer has. Returns its files.
std::vector<fs::path> write_sheet(SheetBuilder& builder, const std::vector<fs::path>& claimed,
                                  const std::string& owner, int jobs, Job& job);

}  // namespace pfx
