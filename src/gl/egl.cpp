#include "gl/egl.hpp"

#include <dlfcn.h>
#include <fmt/core.h>
#include <sys/mman.h>

#include <algorithm>
#include <map>

#include "base/text.hpp"

namespace pfx::gl {
namespace {

constexpr const char* kEglLibrary = "libEGL.so.1";

Egl open_egl() {
  // Never closed: drivers leave threads and exit handlers behind.
  void* library = dlopen(kEglLibrary, RTLD_LAZY | RTLD_LOCAL);
  if (library == nullptr) {
    throw no_gl_error({dlerror()});
  }
  Egl api{};
  const auto core = [&]<class Function>(Function& function, const char* name) {
    function = reinterpret_cast<Function>(dlsym(library, name));
    if (function == nullptr) {
      throw no_gl_error({fmt::format("{} has no {}", kEglLibrary, name)});
    }
  };
  const auto extension = [&]<class Function>(Function& function, const char* name) {
    function = reinterpret_cast<Function>(api.get_proc_address(name));
  };
  core(api.get_proc_address, "eglGetProcAddress");
  core(api.get_error, "eglGetError");
  core(api.query_string, "eglQueryString");
  core(api.initialize, "eglInitialize");
  core(api.bind_api, "eglBindAPI");
  core(api.choose_config, "eglChooseConfig");
  core(api.create_context, "eglCreateContext");
  core(api.destroy_context, "eglDestroyContext");
  core(api.make_current, "eglMakeCurrent");
  core(api.get_current_context, "eglGetCurrentContext");
  extension(api.get_platform_display, "eglGetPlatformDisplayEXT");
  extension(api.query_devices, "eglQueryDevicesEXT");
  extension(api.query_device_string, "eglQueryDeviceStringEXT");
  extension(api.query_device_attribute, "eglQueryDeviceAttribEXT");
  return api;
}

}  // namespace

const Egl& egl() {
  static const Egl api = open_egl();
  return api;
}

bool has_extension(const char* list, std::string_view name) {
  const std::vector<std::string_view> names = split(list != nullptr ? list : "", ' ');
  return std::ranges::find(names, name) != names.end();
}

std::string last_egl_error() {
  const EGLint code = egl().get_error();
  const std::map<EGLint, std::string> names{{EGL_NOT_INITIALIZED, "EGL_NOT_INITIALIZED"},
                                            {EGL_BAD_ACCESS, "EGL_BAD_ACCESS"},
                                            {EGL_BAD_ALLOC, "EGL_BAD_ALLOC"},
                                            {EGL_BAD_MATCH, "EGL_BAD_MATCH"},
                                            {EGL_BAD_PARAMETER, "EGL_BAD_PARAMETER"}};
  return names.contains(code) ? names.at(code) : fmt::format("EGL error {:#x}", code);
}

Error no_gl_error(const std::vector<std::string>& attempts) {
  // A driver that lacks memory fails in the same ways as one that is not there.
  constexpr size_t kDriverBytes = size_t{256} << 20;
  void* room =
      mmap(nullptr, kDriverBytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (room == MAP_FAILED) {
    return {Failure::gl, "out of memory while starting the OpenGL driver, which may need 256 MiB"};
  }
  munmap(room, kDriverBytes);
  return {Failure::gl,
          fmt::format("no usable OpenGL 3.3 driver. Tried:\n  {}\n"
                      "No GPU or display is needed. On Debian or Ubuntu, install Mesa with:\n"
                      "  apt-get install libegl1 libegl-mesa0 libgl1-mesa-dri",
                      join(attempts, "\n  "))};
}

}  // namespace pfx::gl
