// Strings: encodings, locale-free numbers, suggestions and escaping.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pfx {

/// A text file's bytes as UTF-8 with LF line ends and no byte-order mark. Reads UTF-8, UTF-16 and
/// UTF-32; bytes that are no valid UTF-8 are taken as Latin-1.
std::string decode_text(std::string_view bytes);

/// The number of characters in UTF-8 text, and the byte offset of one of them (or of the end).
size_t utf8_length(std::string_view text);
size_t utf8_offset(std::string_view text, size_t character);

/// Valid UTF-8 with no control character but newline: safe for a terminal, XML and JSON.
std::string printable(std::string_view text);

/// Text for the content or a quoted attribute of XML or HTML.
std::string escape_markup(std::string_view text);

/// One word for a POSIX shell, quoted only if it has to be.
std::string shell_word(std::string_view text);

std::string lower_case(std::string_view text);
std::string_view trim(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
std::string join(const std::vector<std::string>& parts, std::string_view separator);

/// The whole text as a finite decimal number, or as a decimal integer, whatever the locale.
std::optional<double> parse_number(std::string_view text);
std::optional<int64_t> parse_integer(std::string_view text);

/// "; did you mean 'life'?" if a candidate is close to the word, or else nothing.
std::string did_you_mean(std::string_view word, const std::vector<std::string>& candidates);

}  // namespace pfx
