#include "gl/mesa.hpp"

#include <pwd.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <memory>
#include <mutex>
#include <utility>

namespace pfx::gl {
namespace {

namespace fs = std::filesystem;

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

std::string cache_setting() {
  // Mesa 22 leaves the vector width out of its cache's keys, and code that was compiled for another
  // width corrupts the heap.
  if (std::getenv("MESA_SHADER_CACHE_DISABLE") == nullptr &&
      std::getenv("LP_NATIVE_VECTOR_WIDTH") == nullptr) {
    for (const fs::path& folder : cache_folders()) {
      if (is_usable_cache(folder)) {
        return "XDG_CACHE_HOME=" + folder.string();
      }
    }
  }
  return "MESA_SHADER_CACHE_DISABLE=true";
}

}  // namespace

// With 0 threads it draws on the calling one, which beats handing the work to a single other one.
MesaSettings::MesaSettings(int threads, bool only_software)
    : settings_{"EGL_LOG_LEVEL=fatal", cache_setting(),
                "LP_NUM_THREADS=" + std::to_string(threads > 1 ? threads : 0)} {
  if (!only_software) {
    return;
  }
  // Under WSL, Mesa's software device is otherwise Direct3D 12.
  forced_ = {"LIBGL_ALWAYS_SOFTWARE=true"};
  const char* driver = std::getenv("GALLIUM_DRIVER");
  if (driver != nullptr && driver != std::string_view("softpipe") &&
      driver != std::string_view("zink")) {
    forced_.emplace_back("GALLIUM_DRIVER=llvmpipe");
  }
}

void MesaSettings::apply(const std::function<void()>& start_driver) {
  static std::mutex one_at_a_time;
  const std::scoped_lock lock(one_at_a_time);
  for (std::string& setting : forced_) {
    environment_.push_back(setting.data());
  }
  for (char** entry = environ; entry != nullptr && *entry != nullptr; ++entry) {
    environment_.push_back(*entry);
  }
  for (std::string& setting : settings_) {
    environment_.push_back(setting.data());  // getenv() takes the first of a name
  }
  environment_.push_back(nullptr);
  const auto restore = [](char** original) { environ = original; };
  const std::unique_ptr<char*, decltype(restore)> original(
      std::exchange(environ, environment_.data()));
  start_driver();
}

}  // namespace pfx::gl
