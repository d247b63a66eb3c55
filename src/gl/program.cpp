#include "gl/program.hpp"

#include <fmt/core.h>

#include <array>

#include "base/diagnostic.hpp"

namespace pfx::gl {
namespace {

using DriverLog = std::array<char, 4096>;

/// Returns the compiler's complaints, if it failed.
std::string attach_shader(GLuint program, GLenum stage, const std::string& source) {
  const GLuint shader = glCreateShader(stage);
  const char* text = source.c_str();
  glShaderSource(shader, 1, &text, nullptr);
  glCompileShader(shader);
  GLint compiled = GL_FALSE;
  glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  DriverLog log{};
  if (compiled == GL_FALSE) {
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
  }
  glAttachShader(program, shader);
  glDeleteShader(shader);  // put off by GL until the program goes
  return log.data();
}

}  // namespace

Program::Program(const std::string& label, const std::string& vertex, const std::string& fragment) {
  const GLuint program = handle_.name();
  std::string complaints = attach_shader(program, GL_VERTEX_SHADER, vertex);
  complaints += attach_shader(program, GL_FRAGMENT_SHADER, fragment);
  glLinkProgram(program);
  GLint linked = GL_FALSE;
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
  if (linked == GL_FALSE) {
    DriverLog log{};
    glGetProgramInfoLog(program, log.size(), nullptr, log.data());
    throw Error(Failure::gl, fmt::format("the OpenGL driver rejected the shader {}:\n{}{}", label,
                                         complaints, log.data()));
  }
}

void Program::use() const {
  glUseProgram(handle_.name());
}

GLint Program::location(const char* name) const {
  return glGetUniformLocation(handle_.name(), name);
}

void Program::set(const char* name, int value) const {
  glUniform1i(location(name), value);
}

void Program::set(const char* name, float value) const {
  glUniform1f(location(name), value);
}

void Program::set(const char* name, const glm::vec2& value) const {
  glUniform2f(location(name), value.x, value.y);
}

void Program::set(const char* name, const glm::vec3& value) const {
  glUniform3f(location(name), value.x, value.y, value.z);
}

void Program::set(const char* name, const glm::vec4& value) const {
  glUniform4f(location(name), value.x, value.y, value.z, value.w);
}

void Program::set(const char* name, const glm::mat4& value) const {
  glUniformMatrix4fv(location(name), 1, GL_FALSE, &value[0].x);
}

void Program::set(const char* name, const Texture& texture, int unit) const {
  texture.bind(unit);
  set(name, unit);
}

void Program::set_block(const Buffer& buffer) const {
  // Every block starts out reading binding 0.
  glBindBufferBase(GL_UNIFORM_BUFFER, 0, buffer.name());
}

}  // namespace pfx::gl
