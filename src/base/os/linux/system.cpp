#include "base/os/system.hpp"

#include <dlfcn.h>
#include <malloc.h>
#include <sys/auxv.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>

namespace pfx::os {

void prepare_process() {
#ifdef __GLIBC__
  // Freed memory is kept for the next frame, rather than faulted in again page by page: llvmpipe
  // allocates its lists of primitives anew each time.
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 256 << 20);
#endif
}

fs::path running_program() {
  constexpr const char* kSelf = "/proc/self/exe";  // which a bare chroot lacks
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  return access(kSelf, F_OK) == 0 ? kSelf : reinterpret_cast<const char*>(getauxval(AT_EXECFN));
}

fs::path program_folder() {
  std::error_code error;
  const fs::path linked = fs::read_symlink(running_program(), error);
  return resolved(linked.is_absolute() ? linked : running_program()).parent_path();
}

std::string program_name() {
  return program_invocation_name;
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

std::optional<fs::path> folder_for_double_click() {
  return std::nullopt;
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

void* open_library(const fs::path& file) {
  void* library = dlopen(file.c_str(), RTLD_LAZY | RTLD_LOCAL);
  if (library == nullptr) {
    throw std::runtime_error(dlerror());
  }
  return library;
}

void* find_function(void* library, const char* name) {
  return dlsym(library, name);
}

}  // namespace pfx::os
