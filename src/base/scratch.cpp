#include "base/scratch.hpp"

#include <fmt/core.h>

#include <random>

#include "base/diagnostic.hpp"
#include "base/file.hpp"
#include "base/os/system.hpp"

namespace pfx {
namespace {

constexpr std::string_view kScratchPrefix = "pfxrender-";
/// A folder without this file is not ours to remove, whatever its name.
constexpr const char* kScratchLock = ".pfxrender-lock";

fs::path make_scratch_folder() try {
  std::error_code error;
  const fs::path parent = fs::temp_directory_path(error);
  if (error) {
    throw os::FileFault(error.message());
  }
  for (std::random_device random;;) {
    fs::path folder = parent / fmt::format("{}{:08x}", kScratchPrefix, random());
    if (os::make_private_folder(folder)) {
      return folder;
    }
  }
} catch (const os::FileFault& fault) {
  throw Error(Failure::output, fmt::format("cannot make a temporary folder{}: {}",
                                           see_scratch_setting(), fault.what()));
}

bool is_abandoned(const fs::path& folder) try {
  return folder.filename().string().starts_with(kScratchPrefix) && os::is_own_folder(folder) &&
         os::OpenFile(folder / kScratchLock, os::OpenFile::Purpose::write).lock(false) ==
             os::OpenFile::Lock::held;
} catch (const os::FileFault&) {
  return false;
}

}  // namespace

// The lock gets its name only once it is held. Where there are no locks, it never does.
ScratchFolder::ScratchFolder() : folder_(make_scratch_folder()) {
  try {
    lock_ = os::OpenFile(path() / "fresh", os::OpenFile::Purpose::create);
    if (lock_.lock(true) == os::OpenFile::Lock::held) {
      os::rename_over(path() / "fresh", path() / kScratchLock);
    }
  } catch (const os::FileFault&) {
    // Writing there will fail too, and say why.
  }
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path(), ignored);  // while the lock still keeps other processes out
}

std::string see_scratch_setting() {
  return os::kIsWindows ? "; see TMP" : "; see TMPDIR";
}

void remove_abandoned_scratch() {
  std::error_code error;
  for (fs::directory_iterator entry(fs::temp_directory_path(error), error), end;
       !error && entry != end; entry.increment(error)) {
    if (std::error_code ignored; is_abandoned(entry->path())) {
      fs::remove_all(entry->path(), ignored);
    }
  }
}

}  // namespace pfx
