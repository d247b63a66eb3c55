// Ownership of GL objects, and GL's errors as exceptions.
#pragma once

#include <glad/gl.h>

#include <string_view>
#include <utility>

namespace pfx::gl {

enum class ObjectKind { buffer, texture, framebuffer, vertex_array, program };

GLuint create_object(ObjectKind kind);
void delete_object(ObjectKind kind, GLuint name);

/// Creates an object and deletes it. The context must be current both times.
template <ObjectKind kKind>
class Handle {
 public:
  Handle() : name_(create_object(kKind)) {}
  Handle(Handle&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
  Handle& operator=(Handle&& other) noexcept {
    std::swap(name_, other.name_);
    return *this;
  }
  ~Handle() { delete_object(kKind, name_); }

  [[nodiscard]] GLuint name() const { return name_; }

 private:
  GLuint name_;
};

using Framebuffer = Handle<ObjectKind::framebuffer>;

/// Throws a GL Error if a call has failed since the last check. `doing` completes "while ...".
void check_errors(std::string_view doing);

}  // namespace pfx::gl
