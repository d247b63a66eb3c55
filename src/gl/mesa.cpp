#include "gl/mesa.hpp"

#include <malloc.h>
#include <pwd.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <string>
#include <vector>

namespace pfx::gl {
namespace {

namespace fs = std::filesystem;

void set_default(const char* name, const std::string& value) {
  setenv(name, value.c_str(), 0);
}

/// Where Mesa may put its shader cache. Versions differ in which home folder they use.
std::vector<fs::path> cache_folders() {
  for (const char* name : {"MESA_SHADER_CACHE_DIR", "MESA_GLSL_CACHE_DIR", "XDG_CACHE_HOME"}) {
    if (const char* folder = std::getenv(name)) {
      return {folder};
    }
  }
  std::vector<fs::path> folders;
  if (const char* home = std::getenv("HOME")) {
    folders.push_back(fs::path(home) / ".cache");
  }
  if (const passwd* user = getpwuid(getuid())) {
    folders.push_back(fs::path(user->pw_dir) / ".cache");
  }
  return folders;
}

/// Makes the folder as Mesa would, one level only: nothing else tells a read-only disk for sure.
bool is_usable_cache(const fs::path& folder) {
  std::error_code ignored;
  fs::create_directory(folder, ignored);
  fs::create_directory(folder / "mesa_shader_cache", ignored);
  return access((folder / "mesa_shader_cache").c_str(), W_OK | X_OK) == 0;
}

}  // namespace

void silence_mesa() {
  set_default("EGL_LOG_LEVEL", "fatal");
  if (std::getenv("MESA_SHADER_CACHE_DISABLE") != nullptr) {
    return;
  }
  // Mesa 22 leaves the vector width out of its cache's keys, and code that was compiled for another
  // width corrupts the heap.
  const bool is_cache_safe = std::getenv("LP_NATIVE_VECTOR_WIDTH") == nullptr;
  for (const fs::path& folder : cache_folders()) {
    if (is_cache_safe && is_usable_cache(folder)) {
      set_default("XDG_CACHE_HOME", folder);
      return;
    }
  }
  set_default("MESA_SHADER_CACHE_DISABLE", "true");
}

void keep_freed_memory() {
#ifdef __GLIBC__
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 256 << 20);
#endif
}

void set_llvmpipe_threads(int threads) {
  // With 0 it draws on the calling thread, which beats handing the work to a single other one.
  set_default("LP_NUM_THREADS", std::to_string(threads > 1 ? threads : 0));
}

}  // namespace pfx::gl
