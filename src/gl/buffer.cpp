#include "gl/buffer.hpp"

#include <numeric>

namespace pfx::gl {

void Buffer::upload_bytes(const void* bytes, size_t size) {
  glBindBuffer(GL_ARRAY_BUFFER, name());
  glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(size), bytes, GL_STREAM_DRAW);
  check_errors("filling a buffer");
}

VertexArray::VertexArray() {
  glBindVertexArray(handle_.name());
}

void VertexArray::attach(const Buffer& buffer, int first_location,
                         std::initializer_list<int> widths, Step step) {
  glBindBuffer(GL_ARRAY_BUFFER, buffer.name());
  const auto stride =
      static_cast<GLsizei>(std::accumulate(widths.begin(), widths.end(), 0) * sizeof(float));
  GLuint location = first_location;
  size_t offset = 0;
  for (const int width : widths) {
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, width, GL_FLOAT, GL_FALSE, stride,
                          reinterpret_cast<const void*>(offset));
    glVertexAttribDivisor(location, step == Step::instance ? 1 : 0);
    offset += width * sizeof(float);
    ++location;
  }
}

void VertexArray::set_indices(const Buffer& buffer) {
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffer.name());
}

}  // namespace pfx::gl
