#include "gl/handle.hpp"

#include <fmt/core.h>

#include "base/diagnostic.hpp"

namespace pfx::gl {

void check_errors(std::string_view doing) {
  const GLenum code = glGetError();
  constexpr GLenum kContextLost = 0x507;
  if (code == kContextLost ||
      (glGetGraphicsResetStatusARB != nullptr && glGetGraphicsResetStatusARB() != GL_NO_ERROR)) {
    throw Error(Failure::gl, fmt::format("the GPU was reset while {}, perhaps because a draw took "
                                         "too long; try again, or use --device software",
                                         doing));
  }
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
