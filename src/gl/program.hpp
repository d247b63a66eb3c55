#pragma once

#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <string>

#include "gl/buffer.hpp"
#include "gl/texture.hpp"

namespace pfx::gl {

/// A vertex and a fragment shader, linked.
class Program {
 public:
  /// Throws a GL Error with the label and the driver's log.
  Program(const std::string& label, const std::string& vertex, const std::string& fragment);

  void use() const;

  // For the program in use. A name that this variant of it does not have is ignored.
  void set(const char* name, int value) const;
  void set(const char* name, float value) const;
  void set(const char* name, const glm::vec2& value) const;
  void set(const char* name, const glm::vec3& value) const;
  void set(const char* name, const glm::vec4& value) const;
  void set(const char* name, const glm::mat4& value) const;
  void set(const char* name, const Texture& texture, int unit) const;
  /// A program has at most one uniform block.
  void set_block(const Buffer& buffer) const;

 private:
  [[nodiscard]] GLint location(const char* name) const;

  static void create(GLsizei /*count*/, GLuint* name) { *name = glCreateProgram(); }
  static void destroy(GLsizei /*count*/, const GLuint* name) { glDeleteProgram(*name); }

  Handle<create, destroy> handle_;
};

}  // namespace pfx::gl
