#include "render/shader_library.hpp"

#include <fmt/core.h>

#include "base/text.hpp"

namespace pfx {

std::string_view render_file(std::string_view path);

namespace {

/// A shader's text with each `#include "file"` replaced by that file, as GLSL has no such thing.
std::string expand_includes(std::string_view file, std::string_view plane_file) {
  std::string source;
  for (const std::string_view line : split(render_file("shaders/" + std::string(file)), '\n')) {
    const std::string_view included = line == "#include PLANE"       ? plane_file
                                      : line.starts_with("#include") ? split(line, '"').at(1)
                                                                     : "";
    source += line.starts_with("#include") ? "" : line;
    source += included.empty() ? "" : expand_includes(included, plane_file);
    source += '\n';
  }
  return source;
}

}  // namespace

Defines& Defines::flag(std::string_view name, bool on) {
  return on ? number(name, 1) : *this;
}

Defines& Defines::number(std::string_view name, int value) {
  text_.append("#define ").append(name).append(" ").append(std::to_string(value)).append("\n");
  return *this;
}

Defines& Defines::vector(std::string_view name, const glm::vec4& value) {
  text_ += fmt::format("#define {} vec4({:.8e}, {:.8e}, {:.8e}, {:.8e})\n", name, value.x, value.y,
                       value.z, value.w);
  return *this;
}

Defines& Defines::plane(std::string_view name) {
  plane_file_ = fmt::format("planes/{}.glsl", name);
  text_ += fmt::format("#define PLANE  // {}\n", name);
  return *this;
}

const gl::Program& ShaderLibrary::use(const std::string& vertex, const std::string& fragment,
                                      const Defines& defines) {
  const std::string label = vertex + " + " + fragment + "\n" + defines.text_;
  auto found = programs_.find(label);
  if (found == programs_.end()) {
    const std::string head = "#version 330 core\n" + defines.text_;
    found = programs_
                .try_emplace(
                    label, label,
                    head + "#define VARYING out\n" + expand_includes(vertex + ".vert.glsl", ""),
                    head + "#define VARYING in\n" +
                        expand_includes(fragment + ".frag.glsl", defines.plane_file_))
                .first;
  }
  found->second.use();
  return found->second;
}

}  // namespace pfx
