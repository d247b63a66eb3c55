// Makes a context through WGL: with the system's driver, or with Mesa's beside the program.
#include <fmt/core.h>
#include <glad/gl.h>

#include <bit>
#include <cstdlib>
#include <mutex>

#include "base/file.hpp"
#include "base/os/system.hpp"
#include "gl/context.hpp"
#include "gl/driver.hpp"
#include "gl/windows/hidden_window.hpp"

// After those, whose types it uses.
#include <GL/wglext.h>

namespace pfx::gl {
namespace {

/// One opengl32.dll.
struct Library {
  fs::path file;
  bool is_mesa = false;
};

/// By device number.
std::vector<Library> libraries() {
  std::vector<Library> all{{os::path_from(GetSystemDirectoryW) / "opengl32.dll"}};
  const fs::path beside = os::program_folder() / "opengl32.dll";
  if (std::error_code error; fs::exists(beside, error)) {
    all.push_back({beside, true});
  }
  return all;
}

std::string remedy(DeviceChoice choice) {
  return fmt::format(
      "{} To draw without a GPU, put Mesa's opengl32.dll for 64-bit Windows, with the DLLs that "
      "come with it, in {}",
      choice.kind == DeviceChoice::Kind::software
          ? "To draw on the GPU, give --device auto."
          : "Install the graphics driver from the maker of your GPU.",
      path_text(os::program_folder()));
}

/// Mesa reads these as it loads. It would otherwise draw through Direct3D 12, where it can.
void ask_mesa_for_software(int threads) {
  _putenv("GALLIUM_DRIVER=llvmpipe");
  if (std::getenv("LP_NUM_THREADS") == nullptr) {
    // With 0 threads it draws on the calling one, which beats handing the work to one other.
    _putenv(fmt::format("LP_NUM_THREADS={}", threads > 1 ? threads : 0).c_str());
  }
}

void require(bool succeeded, std::string_view step) {
  if (!succeeded) {
    throw DeadEnd(fmt::format("{} failed", step));
  }
}

}  // namespace

class WglContext {
 public:
  WglContext(const Library& library, int threads) : library_(open(library, threads)) {
    choose_pixel_format(library.is_mesa);
    // Only a context of the old kind can give the function that makes the new kind.
    adopt(exported<decltype(&wglCreateContext)>("wglCreateContext")(window_.surface()));
    const auto create =
        std::bit_cast<PFNWGLCREATECONTEXTATTRIBSARBPROC>(find("wglCreateContextAttribsARB"));
    // A driver tells of a reset only if it is asked to, and not every one can be.
    for (const int last : {WGL_CONTEXT_RESET_NOTIFICATION_STRATEGY_ARB, 0}) {
      const std::array<int, 9> wanted{WGL_CONTEXT_MAJOR_VERSION_ARB,
                                      3,
                                      WGL_CONTEXT_MINOR_VERSION_ARB,
                                      3,
                                      WGL_CONTEXT_PROFILE_MASK_ARB,
                                      WGL_CONTEXT_CORE_PROFILE_BIT_ARB,
                                      last,
                                      WGL_LOSE_CONTEXT_ON_RESET_ARB,
                                      0};
      if (HGLRC core =
              create != nullptr ? create(window_.surface(), nullptr, wanted.data()) : nullptr) {
        adopt(core);
        return;
      }
    }
    throw DeadEnd(fmt::format("{} has only OpenGL {}", text(GL_RENDERER), text(GL_VERSION)));
  }

  /// The DLL exports OpenGL 1.1, and the driver has the rest.
  [[nodiscard]] AnyFunction find(const char* name) const {
    void* old = os::find_function(library_, name);
    return old != nullptr ? std::bit_cast<AnyFunction>(old)
                          : std::bit_cast<AnyFunction>(
                                exported<decltype(&wglGetProcAddress)>("wglGetProcAddress")(name));
  }

  [[nodiscard]] std::string text(GLenum name) const {
    const GLubyte* value = exported<PFNGLGETSTRINGPROC>("glGetString")(name);
    return value != nullptr ? reinterpret_cast<const char*>(value) : "";
  }

 private:
  static void* open(const Library& library, int threads) try {
    if (library.is_mesa) {
      static std::once_flag asked;
      std::call_once(asked, ask_mesa_for_software, threads);
    }
    return os::open_library(library.file);
  } catch (const std::runtime_error& error) {
    throw DeadEnd(fmt::format("it, or a DLL that it needs, cannot be loaded: {}", error.what()));
  }

  template <class Function>
  [[nodiscard]] Function exported(const char* name) const {
    void* function = os::find_function(library_, name);
    require(function != nullptr, fmt::format("finding {}", name));
    return std::bit_cast<Function>(function);
  }

  /// GDI passes these calls to the first opengl32.dll that was loaded, so Mesa is asked directly.
  void choose_pixel_format(bool is_mesa) const {
    const auto choose = is_mesa ? exported<decltype(&ChoosePixelFormat)>("wglChoosePixelFormat")
                                : ChoosePixelFormat;
    const auto set =
        is_mesa ? exported<decltype(&SetPixelFormat)>("wglSetPixelFormat") : SetPixelFormat;
    const PIXELFORMATDESCRIPTOR wanted{
        .nSize = sizeof wanted,
        .nVersion = 1,
        .dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL | PFD_DOUBLEBUFFER,
        .iPixelType = PFD_TYPE_RGBA,
        .cColorBits = 32};
    const int format = choose(window_.surface(), &wanted);
    require(format != 0 && set(window_.surface(), format, &wanted) != FALSE,
            "choosing a pixel format");
  }

  /// Makes it current, in place of the one before.
  void adopt(HGLRC made) {
    require(made != nullptr, "creating a context");
    // Deleting a context that is current also lets go of it.
    const std::shared_ptr<HGLRC__> context(
        made, exported<decltype(&wglDeleteContext)>("wglDeleteContext"));
    require(exported<decltype(&wglMakeCurrent)>("wglMakeCurrent")(window_.surface(), made) != FALSE,
            "using the context");
    context_ = context;
  }

  void* library_;
  HiddenWindow window_;
  std::shared_ptr<HGLRC__> context_;
};

struct Context::Session {
  std::optional<WglContext> context;
};

// Windows tells a driver's name only through a context, so these are made on a thread that has
// none.
std::vector<DeviceInfo> list_devices() {
  std::vector<DeviceInfo> devices;
  std::jthread([&] {
    for (const Library& library : libraries()) {
      std::string name;
      try {
        name = WglContext(library, static_cast<int>(std::thread::hardware_concurrency()))
                   .text(GL_RENDERER);
      } catch (const DeadEnd& reason) {
        name = fmt::format("{}: {}", path_text(library.file), reason.what());
      }
      devices.push_back({static_cast<int>(devices.size()), name, is_software_renderer(name)});
    }
  }).join();
  return devices;
}

Context::Context(DeviceChoice choice, int threads) : session_(std::make_unique<Session>()) {
  const std::vector<Library> all = libraries();
  const auto count = static_cast<int>(all.size());
  if (choice.is_wish && !all.back().is_mesa) {
    choice.kind = DeviceChoice::Kind::automatic;
  }
  // The last library is the software one, if any is.
  const int first = choice.kind == DeviceChoice::Kind::index      ? choice.index
                    : choice.kind == DeviceChoice::Kind::software ? count - 1
                                                                  : 0;
  if (first < 0 || first >= count) {
    throw no_such_device(first, list_devices());
  }
  std::vector<std::string> attempts;
  for (int index = first;
       index < (choice.kind == DeviceChoice::Kind::automatic ? count : first + 1); ++index) {
    const std::string name = fmt::format("device {}", index);
    try {
      const WglContext& context = session_->context.emplace(all[index], threads);
      info_ =
          adopt_driver(choice, false, [&](const char* function) { return context.find(function); });
      info_.platform = name;
      info_.passed_over = attempts;
      return;
    } catch (const DeadEnd& reason) {
      session_->context.reset();
      attempts.push_back(name + ": " + reason.what());
    }
  }
  throw no_gl_error(attempts, remedy(choice));
}

Context::~Context() = default;

}  // namespace pfx::gl
