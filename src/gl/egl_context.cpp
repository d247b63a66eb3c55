// The one file that makes a context, here through EGL.
#define EGL_NO_X11
#define EGL_EGL_PROTOTYPES 0
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <fmt/core.h>
#include <glad/gl.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>

#include "base/diagnostic.hpp"
#include "base/text.hpp"
#include "gl/context.hpp"
#include "gl/grant.hpp"
#include "gl/mesa.hpp"

namespace pfx::gl {
namespace {

/// Says what was tried, and what to install.
Error no_gl_error(const std::vector<std::string>& attempts) {
  // A driver that lacks memory fails in the same ways as one that is not there.
  if (!os::has_memory_for(size_t{256} << 20)) {
    return {Failure::gl, "out of memory while starting the OpenGL driver, which may need 256 MiB"};
  }
  return {Failure::gl,
          fmt::format("no usable OpenGL 3.3 driver. Tried:\n  {}\n"
                      "No GPU or display is needed. On Debian or Ubuntu, install Mesa with:\n"
                      "  apt-get install libegl1 libegl-mesa0 libgl1-mesa-dri",
                      join(attempts, "\n  "))};
}

/// libEGL is opened on first use, so that commands which draw nothing run without it. It is never
/// closed: drivers leave threads and exit handlers behind.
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

constexpr const char* kEglLibrary = "libEGL.so.1";

Egl open_egl() {
  void* library = nullptr;
  try {
    library = os::open_library(kEglLibrary);
  } catch (const std::runtime_error& error) {
    throw no_gl_error({error.what()});
  }
  Egl api{};
  const auto core = [&]<class Function>(Function& function, const char* name) {
    function = reinterpret_cast<Function>(os::find_function(library, name));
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

const Egl& egl() {
  static const Egl api = open_egl();
  return api;
}

/// Whether a space-separated list, which may be null, has exactly this name.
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

/// One way to reach a driver.
struct Route {
  std::string name;
  EGLenum platform = EGL_PLATFORM_DEVICE_EXT;
  void* device = nullptr;
  bool is_software = false;
};

/// Why a route leads nowhere.
struct DeadEnd : std::runtime_error {
  using std::runtime_error::runtime_error;
};

void require_egl(bool succeeded, std::string_view step) {
  if (!succeeded) {
    throw DeadEnd(fmt::format("{} failed ({})", step, last_egl_error()));
  }
}

std::vector<EGLDeviceEXT> egl_devices() {
  const Egl& api = egl();
  EGLint count = 0;
  if (api.query_devices == nullptr || api.query_device_string == nullptr ||
      api.query_devices(0, nullptr, &count) == EGL_FALSE || count <= 0) {
    return {};
  }
  std::vector<EGLDeviceEXT> devices(count);
  if (api.query_devices(count, devices.data(), &count) == EGL_FALSE) {
    count = 0;
  }
  devices.resize(count);
  return devices;
}

DeviceInfo describe_device(EGLDeviceEXT device, int index) {
  const char* extensions = egl().query_device_string(device, EGL_EXTENSIONS);
  if (has_extension(extensions, "EGL_MESA_device_software")) {
    return {index, "Mesa software renderer", true};
  }
  const auto text = [&](std::string_view extension, EGLint name) {
    const char* value =
        has_extension(extensions, extension) ? egl().query_device_string(device, name) : nullptr;
    return std::string(value != nullptr ? value : "");
  };
  const std::string model = text("EGL_EXT_device_query_name", EGL_RENDERER_EXT);
  const std::string file = text("EGL_EXT_device_drm", EGL_DRM_DEVICE_FILE_EXT);
  return {index, (model.empty() ? "GPU" : model) + (file.empty() ? "" : " at " + file), false};
}

std::vector<DeviceInfo> describe_devices() {
  std::vector<DeviceInfo> infos;
  for (EGLDeviceEXT device : egl_devices()) {
    infos.push_back(describe_device(device, static_cast<int>(infos.size())));
  }
  return infos;
}

Error no_such_device(int index) {
  std::string message = fmt::format("there is no device {}; ", index);
  const std::vector<DeviceInfo> devices = describe_devices();
  message += devices.empty() ? "EGL lists none" : "the devices are:";
  for (const DeviceInfo& device : devices) {
    message += fmt::format("\n  {}: {}", device.index, device.name);
  }
  return {Failure::input, message};
}

Gpu describe_gpu(EGLDeviceEXT device, int index) {
  const Egl& api = egl();
  Gpu gpu{index,
          has_extension(api.query_device_string(device, EGL_EXTENSIONS), "EGL_NV_device_cuda")};
  if (EGLAttrib number = -1;
      gpu.is_nvidia && api.query_device_attribute != nullptr &&
      api.query_device_attribute(device, EGL_CUDA_DEVICE_NV, &number) == EGL_TRUE && number >= 0) {
    gpu.cuda = static_cast<int>(number);
  }
  return gpu;
}

/// In the order to try them.
std::vector<Route> routes_for(DeviceChoice choice) {
  const std::vector<EGLDeviceEXT> devices = egl_devices();
  const auto route_to = [&](int index) {
    return Route{fmt::format("device {}", index), EGL_PLATFORM_DEVICE_EXT, devices[index],
                 describe_device(devices[index], index).software};
  };
  const auto count = static_cast<int>(devices.size());
  if (choice.kind == DeviceChoice::Kind::index) {
    if (choice.index < 0 || choice.index >= count) {
      throw no_such_device(choice.index);
    }
    return {route_to(choice.index)};
  }
  std::vector<Route> routes;
  std::vector<Gpu> gpus;
  for (int index = 0; index < count; ++index) {
    if (Route route = route_to(index); route.is_software) {
      routes.push_back(std::move(route));
    } else if (choice.kind == DeviceChoice::Kind::automatic) {
      gpus.push_back(describe_gpu(devices[index], index));
    }
  }
  const char* visible = std::getenv("CUDA_VISIBLE_DEVICES");
  std::ranges::transform(
      granted_gpus(gpus, visible != nullptr ? std::optional(visible) : std::nullopt),
      std::inserter(routes, routes.begin()), route_to);
  routes.push_back({"surfaceless", EGL_PLATFORM_SURFACELESS_MESA});
  return routes;
}

EGLConfig config_for(EGLDisplay display) {
  if (has_extension(egl().query_string(display, EGL_EXTENSIONS), "EGL_KHR_no_config_context")) {
    return EGL_NO_CONFIG_KHR;
  }
  // The default surface type is a window, which no config of a headless display has.
  constexpr std::array<EGLint, 5> kWanted{EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                                          EGL_OPENGL_BIT, EGL_NONE};
  EGLConfig config = nullptr;
  EGLint count = 0;
  require_egl(
      egl().choose_config(display, kWanted.data(), &config, 1, &count) == EGL_TRUE && count > 0,
      "choosing a config");
  return config;
}

std::string gl_text(GLenum name) {
  const auto* text = reinterpret_cast<const char*>(glGetString(name));
  return text != nullptr ? text : "";
}

DriverInfo query_driver() {
  DriverInfo info{gl_text(GL_RENDERER), gl_text(GL_VENDOR), gl_text(GL_VERSION)};
  info.software = info.renderer.find("llvmpipe") != std::string::npos ||
                  info.renderer.find("softpipe") != std::string::npos;
  std::array<GLint, 2> viewport{};
  std::array<GLfloat, 2> point_sizes{};
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &info.max_texture_size);
  glGetIntegerv(GL_MAX_VIEWPORT_DIMS, viewport.data());
  glGetFloatv(GL_POINT_SIZE_RANGE, point_sizes.data());
  info.max_target_size = std::min({info.max_texture_size, viewport[0], viewport[1]});
  info.max_point_size = static_cast<int>(point_sizes[1]);
  return info;
}

}  // namespace

/// An EGL context. Its display is shared by the whole process, so it is never terminated.
class Context::Session {
 public:
  explicit Session(const Route& route) {
    const Egl& api = egl();
    if (api.get_platform_display == nullptr) {
      throw DeadEnd("libEGL found no driver");
    }
    display_ = api.get_platform_display(route.platform, route.device, nullptr);
    require_egl(display_ != EGL_NO_DISPLAY, "opening the display");
    require_egl(api.initialize(display_, nullptr, nullptr) == EGL_TRUE, "starting the driver");
    require_egl(api.bind_api(EGL_OPENGL_API) == EGL_TRUE, "choosing desktop OpenGL");
    // A driver tells of a reset only if it is asked to, and not every one can be.
    for (const EGLint last : {EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY_KHR, EGL_NONE}) {
      const std::array<EGLint, 9> wanted{EGL_CONTEXT_MAJOR_VERSION,
                                         3,
                                         EGL_CONTEXT_MINOR_VERSION,
                                         3,
                                         EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                         EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                         last,
                                         EGL_LOSE_CONTEXT_ON_RESET,
                                         EGL_NONE};
      context_ = api.create_context(display_, config_for(display_), EGL_NO_CONTEXT, wanted.data());
      if (context_ != EGL_NO_CONTEXT) {
        break;
      }
    }
    require_egl(context_ != EGL_NO_CONTEXT, "creating a 3.3 core context");
  }

  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  ~Session() {
    if (egl().get_current_context() == context_) {
      egl().make_current(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    }
    egl().destroy_context(display_, context_);
  }

  DriverInfo make_current() {
    require_egl(egl().make_current(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_TRUE,
                "using a context with no surface");
    // Once, since other threads may be using them. They serve every context.
    static const int version = gladLoadGL(egl().get_proc_address);
    if (version < GLAD_MAKE_VERSION(3, 3)) {
      throw DeadEnd("its OpenGL is older than 3.3");
    }
    DriverInfo info = query_driver();
    info.egl_version = egl().query_string(display_, EGL_VERSION);
    return info;
  }

 private:
  EGLDisplay display_ = EGL_NO_DISPLAY;
  EGLContext context_ = EGL_NO_CONTEXT;
};

std::vector<DeviceInfo> list_devices() {
  std::vector<DeviceInfo> infos;
  mesa_settings(1, false).during([&] { infos = describe_devices(); });
  return infos;
}

Context::Context(DeviceChoice choice, int threads)
    : settings_(mesa_settings(threads, choice.kind == DeviceChoice::Kind::software)) {
  settings_.during([&] { start(choice); });
}

void Context::start(DeviceChoice choice) {
  const std::vector<Route> routes = routes_for(choice);
  std::vector<std::string> attempts;
  if (routes.front().device == nullptr) {
    attempts.emplace_back("device platform: EGL lists no suitable device");
  }
  for (const Route& route : routes) {
    try {
      session_ = std::make_unique<Session>(route);
      info_ = session_->make_current();
      // With its settings, the software device is that by whatever name.
      info_.software =
          info_.software || (route.is_software && choice.kind == DeviceChoice::Kind::software);
      if (choice.kind == DeviceChoice::Kind::software && !info_.software) {
        throw DeadEnd(info_.renderer + " is not a software driver");
      }
      info_.native = info_.renderer.starts_with("llvmpipe") && !choice.only_gl;
      info_.platform = route.name;
      info_.passed_over = attempts;
      return;
    } catch (const DeadEnd& reason) {
      session_.reset();
      attempts.push_back(route.name + ": " + reason.what());
    }
  }
  throw no_gl_error(attempts);
}

Context::~Context() = default;

}  // namespace pfx::gl
