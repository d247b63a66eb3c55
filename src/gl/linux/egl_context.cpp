// Makes a context through EGL: the system's, or the one that comes in the Linux archives.
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <list>

#include "gl/context.hpp"
#include "gl/driver.hpp"
#include "gl/linux/egl.hpp"
#include "gl/linux/mesa.hpp"

namespace pfx::gl {

/// One way to reach a driver.
struct Route {
  DeviceInfo info;
  EGLDeviceEXT device = nullptr;  ///< of the system's EGL; without one, that picks for itself
  bool is_bundled = false;

  [[nodiscard]] std::string name() const {
    return device != nullptr || is_bundled ? fmt::format("device {}", info.index) : "surfaceless";
  }
};

namespace {

constexpr std::string_view kRemedy =
    "No GPU or display is needed. On Debian or Ubuntu, install Mesa with:\n"
    "  apt-get install libegl1 libegl-mesa0 libgl1-mesa-dri";

const Egl& system_egl() {
  static const Egl egl("libEGL.so.1");
  return egl;
}

const Egl& bundled_egl() {
  static const Egl egl(*bundled_mesa() / "libEGL.so.1");
  return egl;
}

/// The system's devices, and then ours. Throws a GL Error if there is no EGL at all.
std::vector<Route> listed_routes() {
  std::vector<Route> routes;
  try {
    for (EGLDeviceEXT device : system_egl().devices()) {
      routes.push_back({system_egl().describe(device, static_cast<int>(routes.size())), device});
    }
  } catch (const DeadEnd& reason) {
    if (!bundled_mesa()) {
      throw no_gl_error({reason.what()}, kRemedy);
    }
  }
  if (bundled_mesa()) {
    const auto index = static_cast<int>(routes.size());
    routes.push_back({{index, "pfxrender's own Mesa software renderer", true}, nullptr, true});
  }
  return routes;
}

std::vector<DeviceInfo> devices_of(const std::vector<Route>& routes) {
  std::vector<DeviceInfo> devices(routes.size());
  std::ranges::transform(routes, devices.begin(), &Route::info);
  return devices;
}

/// In the order to try them.
std::vector<Route> routes_for(DeviceChoice choice) {
  const std::vector<Route> listed = listed_routes();
  if (choice.kind == DeviceChoice::Kind::index) {
    if (choice.index < 0 || choice.index >= std::ssize(listed)) {
      throw no_such_device(choice.index, devices_of(listed));
    }
    return {listed[choice.index]};
  }
  std::vector<Gpu> gpus;
  for (const Route& route : listed) {
    if (!route.info.software && choice.kind == DeviceChoice::Kind::automatic) {
      gpus.push_back(system_egl().describe_gpu(route.device, route.info.index));
    }
  }
  std::vector<Route> routes;
  const char* visible = std::getenv("CUDA_VISIBLE_DEVICES");
  for (const int index :
       granted_gpus(gpus, visible != nullptr ? std::optional(visible) : std::nullopt)) {
    routes.push_back(listed[index]);
  }
  const bool tries_gpu = !routes.empty();
  std::ranges::copy_if(listed, std::back_inserter(routes),
                       [](const Route& route) { return route.info.software && !route.is_bundled; });
  routes.emplace_back();
  if (bundled_mesa()) {
    // Ours draws the same on every system. But a GPU that fails has loaded the system's Mesa,
    // whose symbols ours might then find, so in that case it is the last resort.
    routes.insert(tries_gpu ? routes.end() : routes.begin(), listed.back());
  }
  return routes;
}

}  // namespace

/// Its display is shared by the whole process, so it is never terminated.
class EglContext {
 public:
  explicit EglContext(const Route& route) : egl_(route.is_bundled ? bundled_egl() : system_egl()) {
    const std::vector<EGLDeviceEXT> own =
        route.is_bundled ? egl_.devices() : std::vector<EGLDeviceEXT>();
    const auto software = std::ranges::find_if(
        own, [&](EGLDeviceEXT device) { return egl_.describe(device, 0).software; });
    EGLDeviceEXT device = software != own.end() ? *software : route.device;
    if (egl_.get_platform_display == nullptr) {
      throw DeadEnd("libEGL found no driver");
    }
    display_ = egl_.get_platform_display(
        device != nullptr ? EGL_PLATFORM_DEVICE_EXT : EGL_PLATFORM_SURFACELESS_MESA, device,
        nullptr);
    egl_.require(display_ != EGL_NO_DISPLAY, "opening the display");
    egl_.require(egl_.initialize(display_, nullptr, nullptr) == EGL_TRUE, "starting the driver");
    egl_.require(egl_.bind_api(EGL_OPENGL_API) == EGL_TRUE, "choosing desktop OpenGL");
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
      context_ =
          egl_.create_context(display_, egl_.config_for(display_), EGL_NO_CONTEXT, wanted.data());
      if (context_ != EGL_NO_CONTEXT) {
        break;
      }
    }
    egl_.require(context_ != EGL_NO_CONTEXT, "creating a 3.3 core context");
  }

  EglContext(const EglContext&) = delete;
  EglContext& operator=(const EglContext&) = delete;

  ~EglContext() {
    if (egl_.get_current_context() == context_) {
      egl_.make_current(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    }
    egl_.destroy_context(display_, context_);
  }

  DriverInfo make_current(DeviceChoice choice, bool is_software) {
    egl_.require(egl_.make_current(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_TRUE,
                 "using a context with no surface");
    DriverInfo info = adopt_driver(choice, is_software, egl_.get_proc_address);
    info.egl_version = egl_.query_string(display_, EGL_VERSION);
    return info;
  }

 private:
  const Egl& egl_;
  EGLDisplay display_ = EGL_NO_DISPLAY;
  EGLContext context_ = EGL_NO_CONTEXT;
};

struct Context::Session {
  std::list<os::Environment> settings;  ///< a driver may keep what it has read
  std::optional<EglContext> context;
};

std::vector<DeviceInfo> list_devices() {
  std::vector<DeviceInfo> devices;
  mesa_settings(1, false).during([&] { devices = devices_of(listed_routes()); });
  return devices;
}

Context::Context(DeviceChoice choice, int threads) : session_(std::make_unique<Session>()) {
  const bool only_software = choice.kind == DeviceChoice::Kind::software;
  const auto with = [&](os::Environment settings, const std::function<void()>& call) {
    session_->settings.emplace_back(std::move(settings)).during(call);
  };
  std::vector<Route> routes;
  with(mesa_settings(threads, only_software), [&] { routes = routes_for(choice); });
  std::vector<std::string> attempts;
  if (routes.front().device == nullptr && !routes.front().is_bundled) {
    attempts.emplace_back("device platform: EGL lists no suitable device");
  }
  for (const Route& route : routes) {
    try {
      if (has_other_llvm(route.is_bundled)) {
        throw DeadEnd("not tried, since another copy of Mesa has been loaded");
      }
      with(
          route.is_bundled ? bundled_mesa_settings(threads) : mesa_settings(threads, only_software),
          [&] {
            // With its settings, the software device is that by whatever name.
            info_ = session_->context.emplace(route).make_current(
                choice, route.info.software && only_software);
          });
      info_.platform = route.name();
      info_.passed_over = attempts;
      return;
    } catch (const DeadEnd& reason) {
      session_->context.reset();
      attempts.push_back(route.name() + ": " + reason.what());
    }
  }
  throw no_gl_error(attempts, kRemedy);
}

Context::~Context() = default;

}  // namespace pfx::gl
