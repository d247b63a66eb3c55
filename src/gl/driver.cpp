#include "gl/driver.hpp"

#include <fmt/core.h>
#include <glad/gl.h>

#include <algorithm>
#include <array>

#include "base/os/system.hpp"
#include "base/text.hpp"

namespace pfx::gl {
namespace {

std::string gl_text(GLenum name) {
  const auto* text = reinterpret_cast<const char*>(glGetString(name));
  return text != nullptr ? text : "";
}

DriverInfo query_driver() {
  DriverInfo info{gl_text(GL_RENDERER), gl_text(GL_VENDOR), gl_text(GL_VERSION)};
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

bool is_software_renderer(std::string_view name) {
  return name.find("llvmpipe") != std::string::npos || name.find("softpipe") != std::string::npos;
}

DriverInfo adopt_driver(DeviceChoice choice, bool is_software, FunctionFinder find) {
  // Once, since other threads may be using them. They serve every context.
  static const int version = gladLoadGLUserPtr(
      [](void* finder, const char* name) { return (*static_cast<FunctionFinder*>(finder))(name); },
      &find);
  if (version < GLAD_MAKE_VERSION(3, 3)) {
    throw DeadEnd("its OpenGL is older than 3.3");
  }
  DriverInfo info = query_driver();
  info.software = is_software || is_software_renderer(info.renderer);
  if (choice.kind == DeviceChoice::Kind::software && !info.software) {
    throw DeadEnd(info.renderer + " is not a software driver");
  }
  info.native = info.renderer.starts_with("llvmpipe") && !choice.only_gl;
  return info;
}

Error no_gl_error(const std::vector<std::string>& attempts, std::string_view remedy) {
  // A driver that lacks memory fails in the same ways as one that is not there.
  if (!os::has_memory_for(size_t{256} << 20)) {
    return {Failure::gl, "out of memory while starting the OpenGL driver, which may need 256 MiB"};
  }
  return {Failure::gl, fmt::format("no usable OpenGL 3.3 driver. Tried:\n  {}\n{}",
                                   join(attempts, "\n  "), remedy)};
}

Error no_such_device(int index, const std::vector<DeviceInfo>& devices) {
  std::string message = fmt::format("there is no device {}; ", index);
  message += devices.empty() ? "the system lists none" : "the devices are:";
  for (const DeviceInfo& device : devices) {
    message += fmt::format("\n  {}: {}", device.index, device.name);
  }
  return {Failure::input, message};
}

}  // namespace pfx::gl
