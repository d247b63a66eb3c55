// libEGL, opened on first use so that commands which draw nothing run without it.
#pragma once

#define EGL_NO_X11
#define EGL_EGL_PROTOTYPES 0
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostic.hpp"

namespace pfx::gl {

struct Egl {
  PFNEGLGETPROCADDRESSPROC get_proc_address;
  PFNEGLGETERRORPROC get_error;
  PFNEGLQUERYSTRINGPROC query_string;
  PFNEGLINITIALIZEPROC initialize;
  PFNEGLBINDAPIPROC bind_api;
  PFNEGLCHOOSECONFIGPROC choose_config;
  PFNEGLCREATECONTEXTPROC create_context;
  PFNEGLDESTROYCONTEXTPROC destroy_context;
  PFNEGLMAKECURRENTPROC make_current;
  PFNEGLGETCURRENTCONTEXTPROC get_current_context;

  // Extensions, which may be null.
  PFNEGLGETPLATFORMDISPLAYEXTPROC get_platform_display;
  PFNEGLQUERYDEVICESEXTPROC query_devices;
  PFNEGLQUERYDEVICESTRINGEXTPROC query_device_string;
  PFNEGLQUERYDEVICEATTRIBEXTPROC query_device_attribute;
};

/// Throws no_gl_error() if the library cannot be opened.
const Egl& egl();

/// Whether a space-separated list, which may be null, has exactly this name.
bool has_extension(const char* list, std::string_view name);

/// The name of the calling thread's last EGL error.
std::string last_egl_error();

/// Says what was tried, and what to install.
Error no_gl_error(const std::vector<std::string>& attempts);

}  // namespace pfx::gl
