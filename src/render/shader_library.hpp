#pragma once

#include <map>
#include <string>
#include <string_view>

#include "gl/program.hpp"

namespace pfx {

/// The macros that pick a variant of a shader.
class Defines {
 public:
  Defines& flag(std::string_view name, bool on = true);
  Defines& number(std::string_view name, int value);
  Defines& vector(std::string_view name, const glm::vec4& value);
  /// For tiles.glsl.
  Defines& tiles(const glm::bvec2& axes) { return flag("TILE_X", axes.x).flag("TILE_Y", axes.y); }
  /// Sets PLANE, and makes `#include PLANE` stand for planes/NAME.glsl.
  Defines& plane(std::string_view name);

  /// Whether only these macros, parted by spaces, are set. Native code names those that it has, so
  /// a feature that is new to a shader is left to GL.
  [[nodiscard]] bool are_among(std::string_view names) const;

 private:
  friend class ShaderLibrary;

  std::string text_;
  std::string plane_file_;
};

/// Compiles each variant of the files in shaders/ when it is first used.
class ShaderLibrary {
 public:
  /// Puts VERTEX.vert.glsl with FRAGMENT.frag.glsl in use.
  const gl::Program& use(const std::string& vertex, const std::string& fragment,
                         const Defines& defines);

  /// For fill().
  const gl::Program& use_filter(const std::string& fragment, const Defines& defines = {}) {
    return use("screen", fragment, defines);
  }

 private:
  std::map<std::string, gl::Program> programs_;
};

}  // namespace pfx
