#include "gl/linux/mesa.hpp"

#include <cstdlib>

#include "base/file.hpp"
#include "base/os/system.hpp"

namespace pfx::gl {
namespace {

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
  if (const fs::path home = os::home_folder(); !home.empty()) {
    folders.push_back(home / ".cache");
  }
  return folders;
}

/// Makes the folder as Mesa would, one level only: nothing else tells a read-only disk for sure.
bool is_usable_cache(const fs::path& folder, const fs::path& name) {
  std::error_code ignored;
  fs::create_directory(folder, ignored);
  fs::create_directory(folder / name, ignored);
  return os::can_write_in(folder / name);
}

std::string cache_setting(bool is_bundled) {
  // Mesa 22 leaves the vector width out of its cache's keys, and code that was compiled for another
  // width corrupts the heap.
  if (std::getenv("MESA_SHADER_CACHE_DISABLE") == nullptr &&
      std::getenv("LP_NATIVE_VECTOR_WIDTH") == nullptr) {
    for (const fs::path& folder : cache_folders()) {
      if (is_usable_cache(folder, is_bundled ? "pfxrender" : "mesa_shader_cache")) {
        return is_bundled ? "MESA_SHADER_CACHE_DIR=" + path_text(folder / "pfxrender")
                          : "XDG_CACHE_HOME=" + path_text(folder);
      }
    }
  }
  return "MESA_SHADER_CACHE_DISABLE=true";
}

}  // namespace

os::Environment mesa_settings(int threads, bool only_software) {
  os::Environment settings;
  // With 0 threads it draws on the calling one, which beats handing the work to a single other one.
  settings.defaults = {"EGL_LOG_LEVEL=fatal", cache_setting(false),
                       "LP_NUM_THREADS=" + std::to_string(threads > 1 ? threads : 0)};
  if (only_software) {
    // Under WSL, Mesa's software device is otherwise Direct3D 12.
    settings.forced = {"LIBGL_ALWAYS_SOFTWARE=true"};
    const char* driver = std::getenv("GALLIUM_DRIVER");
    if (driver != nullptr && driver != std::string_view("softpipe") &&
        driver != std::string_view("zink")) {
      settings.forced.emplace_back("GALLIUM_DRIVER=llvmpipe");
    }
  }
  return settings;
}

const std::optional<fs::path>& bundled_mesa() {
  static const std::optional<fs::path> found = [] {
    const fs::path folder = os::program_folder().parent_path() / "lib/pfxrender";
    std::error_code error;
    return fs::exists(folder / "egl_vendor.json", error) ? std::optional(folder) : std::nullopt;
  }();
  return found;
}

bool has_other_llvm(bool is_bundled) {
  const std::optional<fs::path> llvm = os::library_with("LLVMContextCreate");
  return llvm && llvm->filename().string().starts_with("pfx-") != is_bundled;
}

os::Environment bundled_mesa_settings(int threads) {
  static const std::string folder = os::name_without_colons(*bundled_mesa());
  os::Environment settings = mesa_settings(threads, true);
  settings.forced.insert(settings.forced.end(),
                         {cache_setting(true), "LIBGL_DRIVERS_PATH=" + folder,
                          "__EGL_VENDOR_LIBRARY_FILENAMES=" + folder + "/egl_vendor.json"});
  return settings;
}

}  // namespace pfx::gl
