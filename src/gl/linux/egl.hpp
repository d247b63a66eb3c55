// An EGL library, and the devices that it lists.
#pragma once

#define EGL_NO_X11
#define EGL_EGL_PROTOTYPES 0
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include "base/file.hpp"
#include "gl/device.hpp"
#include "gl/linux/grant.hpp"

namespace pfx::gl {

/// It is opened on first use, so that commands which draw nothing run without it. It is never
/// closed: drivers leave threads and exit handlers behind.
struct Egl {
  /// Throws DeadEnd.
  explicit Egl(const fs::path& file);

  /// Throws DeadEnd, with EGL's own reason.
  void require(bool succeeded, std::string_view step) const;

  [[nodiscard]] std::vector<EGLDeviceEXT> devices() const;
  [[nodiscard]] DeviceInfo describe(EGLDeviceEXT device, int index) const;
  [[nodiscard]] Gpu describe_gpu(EGLDeviceEXT device, int index) const;
  [[nodiscard]] EGLConfig config_for(EGLDisplay display) const;

  PFNEGLGETPROCADDRESSPROC get_proc_address = nullptr;
  PFNEGLGETERRORPROC get_error = nullptr;
  PFNEGLQUERYSTRINGPROC query_string = nullptr;
  PFNEGLINITIALIZEPROC initialize = nullptr;
  PFNEGLBINDAPIPROC bind_api = nullptr;
  PFNEGLCHOOSECONFIGPROC choose_config = nullptr;
  PFNEGLCREATECONTEXTPROC create_context = nullptr;
  PFNEGLDESTROYCONTEXTPROC destroy_context = nullptr;
  PFNEGLMAKECURRENTPROC make_current = nullptr;
  PFNEGLGETCURRENTCONTEXTPROC get_current_context = nullptr;

  // Extensions, which may be null.
  PFNEGLGETPLATFORMDISPLAYEXTPROC get_platform_display = nullptr;
  PFNEGLQUERYDEVICESEXTPROC query_devices = nullptr;
  PFNEGLQUERYDEVICESTRINGEXTPROC query_device_string = nullptr;
  PFNEGLQUERYDEVICEATTRIBEXTPROC query_device_attribute = nullptr;
};

}  // namespace pfx::gl
