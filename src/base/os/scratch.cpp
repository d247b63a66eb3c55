#include "base/os/scratch.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/diagnostic.hpp"
#include "base/file.hpp"

namespace pfx {
namespace {

constexpr std::string_view kScratchPrefix = "pfxrender-";
/// A folder without this file is not ours to remove, whatever its name.
constexpr const char* kScratchLock = ".pfxrender-lock";

fs::path make_scratch_folder() {
  std::error_code error;
  std::string name = fs::temp_directory_path(error) / (std::string(kScratchPrefix) + "XXXXXX");
  if (error || mkdtemp(name.data()) == nullptr) {
    throw Error(Failure::output,
                "cannot make a temporary folder; see TMPDIR: " +
                    (error ? error : std::error_code(errno, std::generic_category())).message());
  }
  return name;
}

}  // namespace

// The lock gets its name only once it is held. Where there are no locks, it never does.
ScratchFolder::ScratchFolder() : folder_(make_scratch_folder()) {
  const fs::path fresh = path() / "fresh";
  lock_.value = open(fresh.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
  if (lock_.value >= 0 && flock(lock_.value, LOCK_EX) == 0) {
    rename(fresh.c_str(), (path() / kScratchLock).c_str());
  }
}

void remove_abandoned_scratch() {
  std::error_code error;
  for (fs::directory_iterator entry(fs::temp_directory_path(error), error), end;
       !error && entry != end; entry.increment(error)) {
    const fs::path& folder = entry->path();
    if (struct stat status{}; !folder.filename().string().starts_with(kScratchPrefix) ||
                              lstat(folder.c_str(), &status) != 0 || !S_ISDIR(status.st_mode) ||
                              status.st_uid != geteuid()) {
      continue;
    }
    const Descriptor lock{
        open((folder / kScratchLock).c_str(), O_WRONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK)};
    if (std::error_code ignored; lock.value >= 0 && flock(lock.value, LOCK_EX | LOCK_NB) == 0) {
      fs::remove_all(folder, ignored);
    }
  }
}

}  // namespace pfx
