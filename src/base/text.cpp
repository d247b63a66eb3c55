#include "base/text.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>

namespace pfx {
namespace {

constexpr char32_t kReplacement = 0xfffd;

bool is_continuation(char byte) {
  return (static_cast<uint8_t>(byte) & 0xc0) == 0x80;
}

bool is_scalar_value(char32_t code) {
  return code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
}

void append_utf8(std::string& text, char32_t code) {
  code = is_scalar_value(code) ? code : kReplacement;
  const int tail = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  const unsigned lead = tail == 0 ? 0 : 0xff80U >> tail;
  text += static_cast<char>(lead | code >> (6 * tail));
  for (int i = tail - 1; i >= 0; --i) {
    text += static_cast<char>(0x80 | (code >> (6 * i) & 0x3f));
  }
}

/// Removes one character from the front. A byte that starts no valid sequence stands for itself.
char32_t take_utf8(std::string_view& text) {
  const auto lead = static_cast<uint8_t>(text[0]);
  const size_t tail = lead >= 0xf8 ? 0 : lead >= 0xf0 ? 3 : lead >= 0xe0 ? 2 : lead >= 0xc2 ? 1 : 0;
  char32_t code = lead & (0x3fU >> tail);
  bool valid = tail > 0 && tail < text.size();
  for (size_t i = 1; valid && i <= tail; ++i) {
    valid = is_continuation(text[i]);
    code = code << 6 | (static_cast<uint8_t>(text[i]) & 0x3f);
  }
  const char32_t least = tail == 3 ? 0x10000 : tail == 2 ? 0x800 : 0x80;
  valid = valid && code >= least && is_scalar_value(code);
  text.remove_prefix(valid ? tail + 1 : 1);
  return valid ? code : lead;
}

struct Encoding {
  size_t width = 1;  ///< bytes a code unit
  bool big_endian = false;
};

/// From the byte-order mark, or else from where the zero bytes of a first ASCII character fall.
Encoding detect_encoding(std::string_view bytes) {
  const auto zero = [&](size_t i) { return i < bytes.size() && bytes[i] == 0; };
  const bool little_mark = bytes.starts_with("\xff\xfe");
  if (zero(0) && zero(1)) {
    return {4, true};
  }
  if ((little_mark || zero(1)) && zero(2) && zero(3)) {
    return {4, false};
  }
  if (bytes.starts_with("\xfe\xff") || zero(0)) {
    return {2, true};
  }
  return {little_mark || zero(1) ? size_t{2} : size_t{1}, false};
}

char32_t take_unit(std::string_view& bytes, Encoding encoding) {
  char32_t unit = 0;
  const size_t width = std::min(encoding.width, bytes.size());
  for (size_t i = 0; i < width; ++i) {
    unit = unit << 8 | static_cast<uint8_t>(bytes[encoding.big_endian ? i : width - 1 - i]);
  }
  bytes.remove_prefix(width);
  return unit;
}

char32_t take_character(std::string_view& bytes, Encoding encoding) {
  if (encoding.width == 1) {
    return take_utf8(bytes);
  }
  const char32_t unit = take_unit(bytes, encoding);
  if (encoding.width == 2 && unit >= 0xd800 && unit < 0xdc00) {
    return 0x10000 + ((unit & 0x3ff) << 10) + (take_unit(bytes, encoding) & 0x3ff);
  }
  return unit;
}

/// Edits between two words, a swap of neighbours counting as one.
size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<size_t> older(b.size() + 1);
  std::vector<size_t> previous(b.size() + 1);
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), size_t{0});
  for (size_t i = 1; i <= a.size(); ++i) {
    older.swap(previous);
    previous.swap(row);
    row[0] = i;
    for (size_t j = 1; j <= b.size(); ++j) {
      const size_t change = previous[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
      row[j] = std::min({previous[j] + 1, row[j - 1] + 1, change});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
    }
  }
  return row.back();
}

template <class T>
std::optional<T> parse_whole(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) {
    text.remove_prefix(1);
  }
  T value{};
  const char* end = text.data() + text.size();
  const auto result = std::from_chars(text.data(), end, value);
  return result.ec == std::errc() && result.ptr == end ? std::optional(value) : std::nullopt;
}

}  // namespace

std::string decode_text(std::string_view bytes) {
  const Encoding encoding = detect_encoding(bytes);
  std::string text;
  text.reserve(bytes.size());
  char32_t previous = 0;
  while (!bytes.empty()) {
    const char32_t code = take_character(bytes, encoding);
    const bool is_mark = code == 0xfeff && text.empty();
    if (!is_mark && (code != '\n' || previous != '\r')) {
      append_utf8(text, code == '\r' ? '\n' : code);
    }
    previous = code;
  }
  return text;
}

size_t utf8_length(std::string_view text) {
  return text.size() - std::count_if(text.begin(), text.end(), is_continuation);
}

size_t utf8_offset(std::string_view text, size_t character) {
  for (size_t i = 0; i < text.size(); ++i) {
    if (!is_continuation(text[i]) && character-- == 0) {
      return i;
    }
  }
  return text.size();
}

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const char32_t code = text[0] == '\t' ? (text.remove_prefix(1), U' ') : take_utf8(text);
    const bool control = (code < 0x20 && code != '\n') || (code >= 0x7f && code < 0xa0);
    append_utf8(result, control || code == 0xfffe || code == 0xffff ? kReplacement : code);
  }
  return result;
}

std::string escape_markup(std::string_view text) {
  std::string result;
  for (const char c : printable(text)) {
    if (std::string_view("&<>\"'\n").find(c) == std::string_view::npos) {
      result += c;
    } else {
      result += "&#" + std::to_string(static_cast<int>(c)) + ";";
    }
  }
  return result;
}

std::string shell_word(std::string_view text) {
  constexpr std::string_view kPlain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=/.,:@%";
  if (!text.empty() && text.find_first_not_of(kPlain) == std::string_view::npos) {
    return std::string(text);
  }
  std::string result = "'";
  for (const char c : text) {
    result += c == '\'' ? std::string("'\\''") : std::string(1, c);
  }
  return result + "'";
}

std::string lower_case(std::string_view text) {
  std::string result(text);
  for (char& c : result) {
    c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  }
  return result;
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(kSpace), text.size()));
  return text.substr(0, text.find_last_not_of(kSpace) + 1);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (size_t end = text.find(separator); end != std::string_view::npos;
       end = text.find(separator)) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.push_back(text);
  return parts;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
  std::string result;
  for (size_t i = 0; i < parts.size(); ++i) {
    result.append(i == 0 ? "" : separator).append(parts[i]);
  }
  return result;
}

std::optional<double> parse_number(std::string_view text) {
  const auto value = parse_whole<double>(text);
  return value && std::isfinite(*value) ? value : std::nullopt;
}

std::optional<int64_t> parse_integer(std::string_view text) {
  return parse_whole<int64_t>(text);
}

std::string did_you_mean(std::string_view word, const std::vector<std::string>& candidates) {
  const std::string wanted = lower_case(word.substr(0, 64));
  const std::string* best = nullptr;
  // The dashes of an option and the dot of an extension are no likeness.
  const size_t letters = wanted.size() - std::min(wanted.find_first_not_of("-."), wanted.size());
  size_t best_distance = std::max(letters / 3, size_t{1}) + 1;
  for (const std::string& candidate : candidates) {
    const size_t distance = edit_distance(wanted, lower_case(candidate.substr(0, 64)));
    if (distance < best_distance && distance < letters) {
      best = &candidate;
      best_distance = distance;
    }
  }
  return best != nullptr ? "; did you mean '" + *best + "'?" : "";
}

}  // namespace pfx
