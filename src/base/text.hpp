// Strings: encodings, locale-free numbers, suggestions and escaping.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pfx {

/// Text that should be UTF-8, made valid: a stray byte becomes U+FFFD.
std::string as_utf8(std::string_view bytes);

/// The number of characters in UTF-8 text, and the byte offset of one of them (or of the end).
size_t utf8_length(std::string_view text);
size_t utf8_offset(std::string_view text, size_t character);

/// Valid UTF-8 with no control character but newline: safe for a terminal, XML and JSON.
std::string printable(std::string_view text);

/// Text for the content or a quoted attribute of HTML.
std::string escape_markup(std::string_view text);

/// A file's name as a relative URL.
std::string url_escaped(std::string_view name);

/// One word for a POSIX shell, quoted only if it has to be.
std::string shell_word(std::string_view text);

/// Equal for texts that differ only by letter case, in any script, or by Unicode form.
std::string caseless(std::string_view text);

std::string lower_case(std::string_view text);
std::string_view trim(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
std::string join(const std::vector<std::string>& parts, std::string_view separator);
/// "a, b or c", with the last word given.
std::string join_choices(std::vector<std::string> parts, std::string_view last_word);

/// The text that a function or a member gives for each item.
template <class Items, class Text>
std::vector<std::string> texts_of(const Items& items, Text text) {
  std::vector<std::string> texts;
  texts.reserve(std::size(items));
  for (const auto& item : items) {
    texts.emplace_back(std::invoke(text, item));
  }
  return texts;
}

/// The whole text as a finite decimal number, or as a decimal integer, whatever the locale.
std::optional<double> parse_number(std::string_view text);
std::optional<int64_t> parse_integer(std::string_view text);

/// "; did you mean 'life'?" if a candidate is close to the word, or else nothing.
std::string did_you_mean(std::string_view word, const std::vector<std::string>& candidates);

}  // namespace pfx
