// Whatever decodes or folds text. RapidJSON's codecs and utf8proc do it, and are used nowhere else.
#include <rapidjson/encodedstream.h>
#include <rapidjson/memorystream.h>
#include <utf8proc.h>

#include <cstdlib>
#include <functional>

#include "base/diagnostic.hpp"
#include "base/text.hpp"

namespace pfx {
namespace {

using Utf8 = rapidjson::UTF8<>;

/// RapidJSON's own buffer does arithmetic on a null pointer.
struct TextStream {
  using Ch = char;
  std::string text;

  void Put(char byte) { text += byte; }  // NOLINT(readability-identifier-naming): RapidJSON's name
};

constexpr unsigned kReplacement = 0xfffd;

/// Valid UTF-8, with each character passed through `map`. A stray byte is the character of that
/// number: the names in stored scenes, which pick their random streams, were read so.
template <class Map>
std::string map_characters(std::string_view bytes, Map map) {
  TextStream out;
  while (!bytes.empty()) {
    rapidjson::MemoryStream in(bytes.data(), bytes.size());
    unsigned code = 0;
    const bool valid = Utf8::Decode(in, &code);
    Utf8::Encode(out, map(valid ? code : static_cast<uint8_t>(bytes[0])));
    bytes.remove_prefix(valid ? in.Tell() : 1);
  }
  return std::move(out.text);
}

}  // namespace

std::string as_utf8(std::string_view bytes) {
  return map_characters(bytes, std::identity());
}

std::string printable(std::string_view text) {
  return map_characters(text, [](unsigned code) -> unsigned {
    const bool control = (code < 0x20 && code != '\n') || (code >= 0x7f && code < 0xa0);
    return code == '\t' ? ' ' : control || code == 0xfffe || code == 0xffff ? kReplacement : code;
  });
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

SourceFile decode_source(std::string_view bytes, std::string name) {
  rapidjson::MemoryStream raw(bytes.data(), bytes.size());
  rapidjson::AutoUTFInputStream<unsigned, rapidjson::MemoryStream> in(raw);
  const bool is_wide = in.GetType() != rapidjson::kUTF8;
  TextStream narrowed;
  while (is_wide && (in.Peek() != 0 || raw.Tell() < bytes.size())) {
    rapidjson::Transcoder<rapidjson::AutoUTF<unsigned>, Utf8>::Transcode(in, narrowed);
  }
  std::string text =
      as_utf8(is_wide ? std::string_view(narrowed.text) : bytes.substr(in.HasBOM() ? 3 : 0));
  for (size_t at = text.find('\r'); at != std::string::npos; at = text.find('\r', at + 1)) {
    text[at] = text[at + 1] == '\n' ? '\r' : '\n';
  }
  return {std::move(name), std::move(text), in.HasBOM()};
}

}  // namespace pfx
