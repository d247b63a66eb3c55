#include "gl/linux/egl.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/os/system.hpp"
#include "base/text.hpp"
#include "gl/driver.hpp"

namespace pfx::gl {
namespace {

/// Whether a space-separated list, which may be null, has exactly this name.
bool has_extension(const char* list, std::string_view name) {
  const std::vector<std::string_view> names = split(list != nullptr ? list : "", ' ');
  return std::ranges::find(names, name) != names.end();
}

}  // namespace

Egl::Egl(const fs::path& file) {
  void* library = nullptr;
  try {
    library = os::open_library(file);
  } catch (const std::runtime_error& error) {
    throw DeadEnd(error.what());
  }
  const auto core = [&]<class Function>(Function& function, const char* name) {
    function = reinterpret_cast<Function>(os::find_function(library, name));
    if (function == nullptr) {
      throw DeadEnd(fmt::format("{} has no {}", path_text(file), name));
    }
  };
  const auto extension = [&]<class Function>(Function& function, const char* name) {
    function = reinterpret_cast<Function>(get_proc_address(name));
  };
  core(get_proc_address, "eglGetProcAddress");
  core(get_error, "eglGetError");
  core(query_string, "eglQueryString");
  core(initialize, "eglInitialize");
  core(bind_api, "eglBindAPI");
  core(choose_config, "eglChooseConfig");
  core(create_context, "eglCreateContext");
  core(destroy_context, "eglDestroyContext");
  core(make_current, "eglMakeCurrent");
  core(get_current_context, "eglGetCurrentContext");
  extension(get_platform_display, "eglGetPlatformDisplayEXT");
  extension(query_devices, "eglQueryDevicesEXT");
  extension(query_device_string, "eglQueryDeviceStringEXT");
  extension(query_device_attribute, "eglQueryDeviceAttribEXT");
}

void Egl::require(bool succeeded, std::string_view step) const {
  if (succeeded) {
    return;
  }
  const EGLint code = get_error();
  const std::map<EGLint, std::string> names{{EGL_NOT_INITIALIZED, "EGL_NOT_INITIALIZED"},
                                            {EGL_BAD_ACCESS, "EGL_BAD_ACCESS"},
                                            {EGL_BAD_ALLOC, "EGL_BAD_ALLOC"},
                                            {EGL_BAD_MATCH, "EGL_BAD_MATCH"},
                                            {EGL_BAD_PARAMETER, "EGL_BAD_PARAMETER"}};
  throw DeadEnd(
      fmt::format("{} failed ({})", step,
                  names.contains(code) ? names.at(code) : fmt::format("EGL error {:#x}", code)));
}

std::vector<EGLDeviceEXT> Egl::devices() const {
  EGLint count = 0;
  if (query_devices == nullptr || query_device_string == nullptr ||
      query_devices(0, nullptr, &count) == EGL_FALSE || count <= 0) {
    return {};
  }
  std::vector<EGLDeviceEXT> listed(count);
  if (query_devices(count, listed.data(), &count) == EGL_FALSE) {
    count = 0;
  }
  listed.resize(count);
  return listed;
}

DeviceInfo Egl::describe(EGLDeviceEXT device, int index) const {
  const char* extensions = query_device_string(device, EGL_EXTENSIONS);
  if (has_extension(extensions, "EGL_MESA_device_software")) {
    return {index, "Mesa software renderer", true};
  }
  const auto text = [&](std::string_view extension, EGLint name) {
    const char* value =
        has_extension(extensions, extension) ? query_device_string(device, name) : nullptr;
    return std::string(value != nullptr ? value : "");
  };
  const std::string model = text("EGL_EXT_device_query_name", EGL_RENDERER_EXT);
  const std::string file = text("EGL_EXT_device_drm", EGL_DRM_DEVICE_FILE_EXT);
  return {index, (model.empty() ? "GPU" : model) + (file.empty() ? "" : " at " + file), false};
}

Gpu Egl::describe_gpu(EGLDeviceEXT device, int index) const {
  Gpu gpu{index, has_extension(query_device_string(device, EGL_EXTENSIONS), "EGL_NV_device_cuda")};
  if (EGLAttrib number = -1;
      gpu.is_nvidia && query_device_attribute != nullptr &&
      query_device_attribute(device, EGL_CUDA_DEVICE_NV, &number) == EGL_TRUE && number >= 0) {
    gpu.cuda = static_cast<int>(number);
  }
  return gpu;
}

EGLConfig Egl::config_for(EGLDisplay display) const {
  if (has_extension(query_string(display, EGL_EXTENSIONS), "EGL_KHR_no_config_context")) {
    return EGL_NO_CONFIG_KHR;
  }
  // The default surface type is a window, which no config of a headless display has.
  constexpr std::array<EGLint, 5> kWanted{EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                                          EGL_OPENGL_BIT, EGL_NONE};
  EGLConfig config = nullptr;
  EGLint count = 0;
  require(choose_config(display, kWanted.data(), &config, 1, &count) == EGL_TRUE && count > 0,
          "choosing a config");
  return config;
}

}  // namespace pfx::gl
