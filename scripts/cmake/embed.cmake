# Writes OUTPUT, a source file that holds FILES. Run by pfx_embed.
set(body "")
foreach(path IN LISTS FILES)
  file(READ ${path} hex HEX)
  file(SIZE ${path} size)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${hex}")
  string(APPEND body "  if (path == \"${path}\") {\n    return {\"${bytes}\", ${size}};\n  }\n")
endforeach()
file(WRITE ${OUTPUT} "#include <stdexcept>
#include <string>
#include <string_view>
namespace pfx {
std::string_view ${NAME}_file(std::string_view path) {
${body}  throw std::logic_error(\"not embedded: \" + std::string(path));
}
}  // namespace pfx
")
