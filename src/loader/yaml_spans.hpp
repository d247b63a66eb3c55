// Where each value lies in a YAML text. libyaml tells that, and yaml-cpp does not.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace pfx {

struct TextSpan {
  enum class Kind { scalar, alias, list, map };

  Kind kind = Kind::scalar;
  bool is_flow = false;  ///< a list or a map in brackets
  size_t begin = 0;      ///< in bytes, with its anchor
  size_t content = 0;    ///< past that
  size_t end = 0;
  std::string_view anchor;      ///< with its `&`
  std::string text;             ///< of a scalar
  std::vector<TextSpan> parts;  ///< items, or keys and values in turn

  [[nodiscard]] bool is_block() const {
    return (kind == Kind::list || kind == Kind::map) && !is_flow;
  }
};

/// The text must outlive it, and be one that parse_yaml() accepts. Throws an input Error.
TextSpan find_spans(std::string_view text);

}  // namespace pfx
