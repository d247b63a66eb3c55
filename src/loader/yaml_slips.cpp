#include "loader/yaml_slips.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "scene/fields/hints.hpp"

namespace pfx {
namespace {

/// With a single backslash, and a drive before it or an extension at the end.
bool is_windows_path(std::string_view text) {
  const size_t slash = text.find('\\');
  const size_t dot = text.rfind('.');
  if (slash >= text.size() - 1 || text.empty() || text[slash + 1] == '\\') {
    return false;
  }
  // An escape that spells a letter is meant.
  const std::string_view code = text.substr(slash + 1, 3);
  const bool is_letter = code.size() == 3 && std::string_view("xuU").find(code[0]) != code.npos &&
                         code.find_first_not_of("0123456789abcdefABCDEF", 1) == code.npos;
  return (slash == 2 && text[1] == ':') ||
         (!is_letter && dot != text.npos && dot > slash && text.size() - dot <= 5);
}

/// Is this "#f80" or "#ff8800" at the place of a value, where YAML sees a comment?
bool is_bare_color(std::string_view text, size_t at) {
  const std::string_view before = trim(text.substr(0, at));
  const size_t end =
      std::min(text.find_first_not_of("0123456789abcdefABCDEF", at + 1), text.size());
  const size_t digits = end - at - 1;
  return !before.empty() && std::string_view(":,[-").find(before.back()) != std::string::npos &&
         (digits == 3 || digits == 4 || digits == 6 || digits == 8) &&
         (end == text.size() || std::string_view(" ,]}").find(text[end]) != std::string::npos);
}

/// Looks through a line for the slips that the parser blames on something else.
std::optional<Slip> slip_in_line(std::string_view line) {
  for (size_t i = 0; i < line.size(); ++i) {
    const bool starts_word = i == 0 || std::string_view(" [{,").find(line[i - 1]) != line.npos;
    if (starts_word && line[i] == '#') {
      if (!is_bare_color(line, i)) {
        break;
      }
      const std::string_view color = line.substr(i, line.find_first_of(" ,]}", i) - i);
      return Slip{i, fmt::format("'#' starts a comment; add quotes: \"{}\"", color)};
    }
    if (starts_word && (line[i] == '"' || line[i] == '\'')) {
      if (const std::string_view rest = line.substr(i);
          rest[0] == '"' && is_windows_path(rest.substr(1, rest.find('"', 1) - 1))) {
        return Slip{i,
                    "in double quotes, a backslash starts an escape; write this path with / "
                    "instead, or in 'single quotes'"};
      }
      const size_t length = closing_quote(line.substr(i));
      if (length == std::string_view::npos) {
        return Slip{i, kUnclosedQuote};
      }
      i += length;
    }
  }
  return std::nullopt;
}

/// The offset of the colon in a line such as `life:2`.
std::optional<size_t> cramped_colon(std::string_view line) {
  const size_t first = line.find_first_not_of(" -");
  const size_t colon = line.find_first_not_of("abcdefghijklmnopqrstuvwxyz_", first);
  const bool is_cramped = colon < line.size() - 1 && colon > first + 1 && line[colon] == ':' &&
                          line[colon + 1] != ' ' && !line.substr(first).starts_with("builtin");
  return !line.empty() && is_cramped ? std::optional(colon) : std::nullopt;
}

}  // namespace

size_t closing_quote(std::string_view text) {
  for (size_t i = 1; i < text.size(); ++i) {
    if (text[0] == '"' ? text[i] == '\\' : text.substr(i).starts_with("''")) {
      ++i;
    } else if (text[i] == text[0]) {
      return i;
    }
  }
  return std::string_view::npos;
}

std::optional<Slip> find_slip(std::string_view text, size_t from, size_t to) {
  text = text.substr(0, to);
  while (from < text.size()) {
    const size_t end = std::min(text.find('\n', from), text.size());
    if (std::optional<Slip> slip = slip_in_line(text.substr(from, end - from))) {
      slip->offset += from;
      return slip;
    }
    from = end + 1;
  }
  return std::nullopt;
}

Slip explain_syntax_error(std::string_view text, size_t at, const std::string& words) {
  const auto start_of = [&](size_t offset) { return text.substr(0, offset).rfind('\n') + 1; };
  const auto line_from = [&](size_t start) {
    return text.substr(start, text.find('\n', start) - start);
  };
  const size_t own = start_of(at);
  if (line_from(own).starts_with('\t')) {
    return {at, "this is not valid YAML: indent with spaces, not tabs"};
  }
  // The parser often notices only in the next line.
  for (const size_t start : {own > 0 ? start_of(own - 1) : own, own}) {
    const std::string_view line = line_from(start);
    if (const std::optional<size_t> colon = cramped_colon(line)) {
      return {start + *colon, "put a space after this colon"};
    }
    if (const std::string hint = pasting_hint(line.substr(0, line.find(" #"))); !hint.empty()) {
      return {start, "this line is not valid YAML" + hint};
    }
  }
  if (words == "end of map not found" || words == "end of sequence not found" ||
      words == "illegal map value") {
    return {at,
            "this is not valid YAML; check the indent of this line. The fields of one block must "
            "start in the same column, and each needs a line of its own"};
  }
  return {at, "this is not valid YAML: " + words};
}

}  // namespace pfx
