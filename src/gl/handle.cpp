#include "gl/handle.hpp"

#include <fmt/core.h>

#include "base/diagnostic.hpp"

namespace pfx::gl {

GLuint create_object(ObjectKind kind) {
  GLuint name = 0;
  switch (kind) {
    case ObjectKind::buffer:
      glGenBuffers(1, &name);
      break;
    case ObjectKind::texture:
      glGenTextures(1, &name);
      break;
    case ObjectKind::framebuffer:
      glGenFramebuffers(1, &name);
      break;
    case ObjectKind::vertex_array:
      glGenVertexArrays(1, &name);
      break;
    case ObjectKind::program:
      name = glCreateProgram();
      break;
  }
  return name;
}

void delete_object(ObjectKind kind, GLuint name) {
  switch (kind) {
    case ObjectKind::buffer:
      glDeleteBuffers(1, &name);
      break;
    case ObjectKind::texture:
      glDeleteTextures(1, &name);
      break;
    case ObjectKind::framebuffer:
      glDeleteFramebuffers(1, &name);
      break;
    case ObjectKind::vertex_array:
      glDeleteVertexArrays(1, &name);
      break;
    case ObjectKind::program:
      glDeleteProgram(name);
      break;
  }
}

void check_errors(std::string_view doing) {
  const GLenum code = glGetError();
  if (code == GL_OUT_OF_MEMORY) {
    throw Error(Failure::gl, fmt::format("the OpenGL driver ran out of memory while {}; try a "
                                         "smaller size, supersample or texture",
                                         doing));
  }
  if (code != GL_NO_ERROR) {
    throw Error(Failure::gl, fmt::format("OpenGL error {:#x} while {}", code, doing));
  }
}

}  // namespace pfx::gl
