// Whatever decodes, counts or folds text. ICU and utf8proc do it, and are used nowhere else.
#include <fmt/core.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>
#include <unicode/utf8.h>
#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>

#include "base/diagnostic.hpp"
#include "base/os/system.hpp"
#include "base/text.hpp"

namespace pfx {
namespace {

/// U+FFFD, which decoding puts for bytes that make no character.
constexpr std::string_view kReplacement = "\xef\xbf\xbd";

}  // namespace

std::string as_utf8(std::string_view bytes) {
  std::string text;
  return icu::UnicodeString::fromUTF8(bytes).toUTF8String(text);
}

size_t utf8_length(std::string_view text) {
  return std::ranges::count_if(text, [](char byte) { return !U8_IS_TRAIL(byte); });
}

size_t utf8_offset(std::string_view text, size_t character) {
  const auto starts_it = [&](char byte) { return !U8_IS_TRAIL(byte) && character-- == 0; };
  return std::ranges::find_if(text, starts_it) - text.begin();
}

std::string printable(std::string_view text) {
  icu::UnicodeString units = icu::UnicodeString::fromUTF8(text);
  for (int32_t i = 0; i < units.length(); ++i) {
    const char16_t unit = units[i];
    if ((unit < 0x20 && unit != '\n') || (unit >= 0x7f && unit < 0xa0) || unit >= 0xfffe) {
      units.setCharAt(i, unit == '\t' ? u' ' : u'\xfffd');
    }
  }
  std::string result;
  return units.toUTF8String(result);
}

std::string caseless(std::string_view text) {
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> folded(
      utf8proc_NFKC_Casefold(reinterpret_cast<const utf8proc_uint8_t*>(as_utf8(text).c_str())),
      std::free);
  if (!folded) {
    throw std::bad_alloc();
  }
  return reinterpret_cast<const char*>(folded.get());
}

std::string encode_source(std::string_view text, std::string_view like) {
  int32_t mark = 0;
  UErrorCode status = U_ZERO_ERROR;
  const char* encoding =
      ucnv_detectUnicodeSignature(like.data(), static_cast<int32_t>(like.size()), &mark, &status);
  const icu::UnicodeString units = icu::UnicodeString::fromUTF8(text);
  std::string bytes(4 * text.size() + 4, 0);
  bytes.resize(units.extract(0, units.length(), bytes.data(), static_cast<uint32_t>(bytes.size()),
                             encoding != nullptr ? encoding : "UTF-8"));
  return std::string(like.substr(0, mark)) + bytes;
}

SourceFile decode_source(std::string_view bytes, std::string name) {
  int32_t mark = 0;
  UErrorCode status = U_ZERO_ERROR;
  const char* encoding =
      ucnv_detectUnicodeSignature(bytes.data(), static_cast<int32_t>(bytes.size()), &mark, &status);
  bytes.remove_prefix(mark);
  std::string text;
  icu::UnicodeString(bytes.data(), static_cast<int32_t>(bytes.size()),
                     encoding != nullptr ? encoding : "UTF-8")
      .toUTF8String(text);
  const bool has_stray_bytes =
      text.find(kReplacement) != std::string::npos && bytes.find(kReplacement) == std::string::npos;
  for (size_t at = text.find('\r'); at != std::string::npos; at = text.find('\r', at + 1)) {
    text[at] = text[at + 1] == '\n' ? '\r' : '\n';
  }
  return {std::move(name), std::move(text), mark > 0, has_stray_bytes};
}

std::string conversion_advice(const SourceFile& file, std::string_view encoding) {
  if (os::kIsWindows) {
    return "open it in Notepad, and choose UTF-8 as the encoding under File, Save as";
  }
  return fmt::format(
      "save it as UTF-8 or, if it is {0}, run: mv {1} {2} && iconv -f {0} -t UTF-8 {2} > {1}",
      encoding, shell_word(file.name), shell_word(file.name + ".old"));
}

std::optional<std::string> encoding_fault(const Location& where, std::string_view value) {
  if (!where.file || !where.file->has_stray_bytes ||
      value.find(kReplacement) == std::string_view::npos) {
    return std::nullopt;
  }
  return "has a letter that cannot be read, since the file's encoding is not UTF-8; " +
         conversion_advice(*where.file, "ISO-8859-1");
}

}  // namespace pfx
