// Ownership of GL objects, and GL's errors as exceptions.
#pragma once

#include <glad/gl.h>

#include <string_view>
#include <utility>

namespace pfx::gl {

/// Creates an object and deletes it, with a pair such as glGenBuffers and glDeleteBuffers. The
/// context must be current both times.
template <auto& create, auto& destroy>
class Handle {
 public:
  Handle() { create(1, &name_); }
  Handle(Handle&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
  Handle& operator=(Handle&& other) noexcept {
    std::swap(name_, other.name_);
    return *this;
  }
  ~Handle() { destroy(1, &name_); }

  [[nodiscard]] GLuint name() const { return name_; }

 private:
  GLuint name_ = 0;
};

using Framebuffer = Handle<glGenFramebuffers, glDeleteFramebuffers>;

/// Throws a GL Error if a call has failed since the last check. `doing` completes "while ...".
void check_errors(std::string_view doing);

}  // namespace pfx::gl
