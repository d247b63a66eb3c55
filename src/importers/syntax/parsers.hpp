// The formats' syntaxes, each read into a Node tree that keeps its positions.
// A syntax error is thrown as an input Error.
#pragma once

#include "base/text.hpp"
#include "scene/node.hpp"

namespace pfx::importers {

using Source = std::shared_ptr<const SourceFile>;

inline Source make_source(std::string_view bytes, std::string name) {
  return std::make_shared<SourceFile>(SourceFile{std::move(name), decode_text(bytes)});
}

/// Finds the positions of offsets that mostly ascend, without counting from the top each time.
class Locator {
 public:
  explicit Locator(const Source& source) : last_{source, 1, 1} {}

  Location at(size_t offset) {
    const std::string& text = last_.file->text;
    if (offset < offset_) {
      *this = Locator(last_.file);
    }
    for (; offset_ < offset && offset_ < text.size(); ++offset_) {
      const bool continues_character = (text[offset_] & 0xc0) == 0x80;
      last_.line += text[offset_] == '\n' ? 1 : 0;
      last_.column = text[offset_] == '\n' ? 1 : last_.column + (continues_character ? 0 : 1);
    }
    return last_;
  }

 private:
  Location last_;
  size_t offset_ = 0;
};

inline Node scalar_at(std::string text, Location where) {
  return {.kind = Node::Kind::scalar, .text = std::move(text), .where = std::move(where)};
}

/// The top dictionary. A nested list or dictionary is left empty, since no effect has one.
/// Data is given as base64.
Node parse_xml_plist(const Source& source);
Node parse_binary_plist(std::string_view bytes, const std::string& name);

/// Flat, as the property list of the same effect is: <gravity x="1"/> is `gravityx`.
Node parse_pex(const Source& source);

Node parse_json(const Source& source);

/// A list of emitters. Each maps `name`, its headings, and `Images` to their contents.
Node parse_libgdx(const Source& source);

/// Is this the heading that follows a libGDX emitter's name?
bool is_libgdx_start(std::string_view line);

}  // namespace pfx::importers
