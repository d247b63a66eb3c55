// Buffers, and the vertex arrays that read them.
#pragma once

#include <initializer_list>
#include <span>

#include "gl/handle.hpp"

namespace pfx::gl {

class Buffer {
 public:
  /// Replaces the content. Draws already issued keep the old one.
  template <class T>
  void upload(std::span<const T> values) {
    upload_bytes(values.data(), values.size_bytes());
  }

  [[nodiscard]] GLuint name() const { return handle_.name(); }

 private:
  void upload_bytes(const void* bytes, size_t size);

  Handle<glGenBuffers, glDeleteBuffers> handle_;
};

enum class Step { vertex, instance };

/// Bound from its construction on, so make one for a draw.
class VertexArray {
 public:
  VertexArray();

  /// Feeds consecutive attribute locations from a buffer of structs that hold only floats.
  /// `widths` has the number of floats in each member.
  void attach(const Buffer& buffer, int first_location, std::initializer_list<int> widths,
              Step step);
  void set_indices(const Buffer& buffer);

 private:
  Handle<glGenVertexArrays, glDeleteVertexArrays> handle_;
};

}  // namespace pfx::gl
