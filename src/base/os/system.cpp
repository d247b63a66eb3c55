#include "base/os/system.hpp"

#include <dlfcn.h>
#include <fnmatch.h>
#include <glob.h>
#include <malloc.h>
#include <pwd.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <fstream>
#include <mutex>
#include <utility>

namespace pfx::os {
namespace {

int64_t nanoseconds(const timespec& time) {
  return int64_t{time.tv_sec} * 1'000'000'000 + time.tv_nsec;
}

}  // namespace

fs::path running_program() {
  return "/proc/self/exe";
}

fs::path program_folder() {
  return fs::read_symlink(running_program()).parent_path();
}

std::optional<int> core_quota() {
  // "QUOTA PERIOD" in a container with a CPU limit; "max PERIOD" does not parse, and means none.
  long quota = 0;
  long period = 0;
  const bool is_limited = std::ifstream("/sys/fs/cgroup/cpu.max") >> quota >> period && period > 0;
  return is_limited ? std::optional(static_cast<int>((quota + period - 1) / period)) : std::nullopt;
}

bool errors_go_to_terminal() {
  return isatty(STDERR_FILENO) != 0;
}

std::optional<size_t> terminal_columns() {
  winsize window{};
  const bool is_known = ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0;
  return is_known ? std::optional<size_t>(window.ws_col) : std::nullopt;
}

void keep_freed_memory() {
#ifdef __GLIBC__
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 256 << 20);
#endif
}

void return_freed_memory() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

bool has_memory_for(size_t bytes) {
  void* room = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  return room != MAP_FAILED && munmap(room, bytes) == 0;
}

FileStamp stamp_of(const fs::path& file) {
  struct stat status {};
  return stat(file.c_str(), &status) != 0
             ? FileStamp{}
             : FileStamp{nanoseconds(status.st_ctim), static_cast<int64_t>(status.st_ino),
                         status.st_size};
}

int64_t file_clock_now() {
  timespec now{};
  clock_gettime(CLOCK_REALTIME_COARSE, &now);
  return nanoseconds(now);
}

bool matches_wildcards(const std::string& pattern, const std::string& name) {
  return fnmatch(pattern.c_str(), name.c_str(), 0) == 0;
}

std::string first_match(const std::string& pattern) {
  glob_t found{};
  std::string first = glob(pattern.c_str(), 0, nullptr, &found) == 0 ? found.gl_pathv[0] : "";
  globfree(&found);
  return first;
}

fs::path home_folder() {
  const passwd* user = getpwuid(getuid());
  return user != nullptr ? user->pw_dir : "";
}

bool can_write_in(const fs::path& folder) {
  return access(folder.c_str(), W_OK | X_OK) == 0;
}

void* open_library(const char* name) {
  void* library = dlopen(name, RTLD_LAZY | RTLD_LOCAL);
  if (library == nullptr) {
    throw std::runtime_error(dlerror());
  }
  return library;
}

void* find_function(void* library, const char* name) {
  return dlsym(library, name);
}

void Environment::during(const std::function<void()>& call) {
  static std::mutex one_at_a_time;
  const std::scoped_lock lock(one_at_a_time);
  for (std::string& setting : forced) {
    entries_.push_back(setting.data());
  }
  for (char** entry = environ; entry != nullptr && *entry != nullptr; ++entry) {
    entries_.push_back(*entry);
  }
  for (std::string& setting : defaults) {
    entries_.push_back(setting.data());  // getenv() takes the first of a name
  }
  entries_.push_back(nullptr);
  const auto restore = [](char** original) { environ = original; };
  const std::unique_ptr<char*, decltype(restore)> original(std::exchange(environ, entries_.data()));
  call();
}

}  // namespace pfx::os
