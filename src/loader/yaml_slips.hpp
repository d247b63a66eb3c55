// The usual mistakes in typing YAML, which its parser blames on something else.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace pfx {

constexpr const char* kUnclosedQuote = "this quote is not closed";

struct Slip {
  size_t offset = 0;
  std::string message;
};

/// The offset of the quote that closes the one at the front, or npos.
size_t closing_quote(std::string_view text);

/// The first bare colour, open quote or quoted Windows path in the lines from one offset to
/// another.
std::optional<Slip> find_slip(std::string_view text, size_t from, size_t to);

/// What to say instead of the parser's own words for an error at an offset.
Slip explain_syntax_error(std::string_view text, size_t at, const std::string& words);

}  // namespace pfx
