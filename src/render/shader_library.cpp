#include "render/shader_library.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "base/paths.hpp"
#include "base/text.hpp"

namespace pfx {

std::string_view render_file(std::string_view path);

namespace {

/// A shader's text with the first `#include "file"` of each file replaced by it, as GLSL has no
/// such thing.
std::string expand_includes(const std::string& file, const std::string& plane_file,
                            std::set<std::string>& seen) {
  std::string source;
  if (file.empty() || !seen.insert(file).second) {
    return source;
  }
  const auto path = tidy_path((std::filesystem::path("shaders") / file));
  for (const std::string_view line : split(render_file(path.generic_string()), '\n')) {
    source += !line.starts_with("#include") ? std::string(line)
              : line == "#include PLANE"
                  ? expand_includes(plane_file, "", seen)
                  : expand_includes(std::string(split(line, '"').at(1)), plane_file, seen);
    source += '\n';
  }
  return source;
}

std::string shader_text(const std::string& file, const std::string& plane_file) {
  std::set<std::string> seen;
  return expand_includes(file, plane_file, seen);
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

bool Defines::are_among(std::string_view names) const {
  const std::vector<std::string_view> known = split(names, ' ');
  return std::ranges::all_of(split(text_, '\n'), [&](std::string_view line) {
    return line.empty() || std::ranges::count(known, split(line, ' ').at(1)) > 0;
  });
}

const gl::Program& ShaderLibrary::use(const std::string& vertex, const std::string& fragment,
                                      const Defines& defines) {
  const std::string label = vertex + " + " + fragment + "\n" + defines.text_;
  auto found = programs_.find(label);
  if (found == programs_.end()) {
    const std::string head = "#version 330 core\n" + defines.text_;
    found =
        programs_
            .try_emplace(label, label,
                         head + "#define VARYING out\n" + shader_text(vertex + ".vert.glsl", ""),
                         head + "#define VARYING in\n" +
                             shader_text(fragment + ".frag.glsl", defines.plane_file_))
            .first;
  }
  found->second.use();
  return found->second;
}

}  // namespace pfx
