#include "assets/typesetting.hpp"

#include <fmt/core.h>
#include <hb.h>
#include <unicode/ubidi.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <memory>

#include "base/diagnostic.hpp"

namespace pfx {
namespace {

/// A stretch of one script and one direction, in UTF-16 units.
struct TextRun {
  int start;
  int length;
  hb_script_t script;
  bool is_leftward;
};

/// Digits, spaces and marks go with the letters before them.
std::vector<TextRun> runs_by_script(const icu::UnicodeString& text, int start, int end,
                                    bool is_leftward) {
  std::vector<TextRun> runs{{start, 0, HB_SCRIPT_COMMON, is_leftward}};
  for (int i = start; i < end; i = text.moveIndex32(i, 1)) {
    const hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), text.char32At(i));
    if (script != HB_SCRIPT_COMMON && script != HB_SCRIPT_INHERITED) {
      if (runs.back().script != HB_SCRIPT_COMMON && runs.back().script != script) {
        runs.push_back({i, 0, script, is_leftward});
      }
      runs.back().script = script;
    }
    runs.back().length = text.moveIndex32(i, 1) - runs.back().start;
  }
  if (is_leftward) {
    std::ranges::reverse(runs);
  }
  return runs;
}

/// From left to right.
std::vector<TextRun> runs_of(const icu::UnicodeString& text) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUBiDiPointer order(ubidi_open());
  ubidi_setPara(order.getAlias(), text.getBuffer(), text.length(), UBIDI_DEFAULT_LTR, nullptr,
                &status);
  std::vector<TextRun> runs;
  for (int i = 0; i < ubidi_countRuns(order.getAlias(), &status); ++i) {
    int start = 0;
    int length = 0;
    const bool is_leftward = ubidi_getVisualRun(order.getAlias(), i, &start, &length) == UBIDI_RTL;
    std::ranges::copy(runs_by_script(text, start, start + length, is_leftward),
                      std::back_inserter(runs));
  }
  return runs;
}

template <class T>
std::unique_ptr<T, void (*)(T*)> owning(T* thing, void (*destroy)(T*)) {
  return {thing, destroy};
}

[[noreturn]] void refuse_letter(UChar32 letter) {
  std::string shown;
  throw Error(
      Failure::input,
      fmt::format("the font has no '{}' (U+{:04X}); name a 'font' file that has it",
                  letter < ' ' ? "?" : icu::UnicodeString(letter).toUTF8String(shown), letter));
}

}  // namespace

SetLine set_line(std::string_view line, std::string_view font, int pixels) {
  const auto blob = owning(hb_blob_create(font.data(), static_cast<unsigned>(font.size()),
                                          HB_MEMORY_MODE_READONLY, nullptr, nullptr),
                           hb_blob_destroy);
  const auto face = owning(hb_face_create(blob.get(), 0), hb_face_destroy);
  if (hb_face_get_glyph_count(face.get()) == 0) {
    throw Error(Failure::input, "the 'font' is not a TrueType or OpenType file");
  }
  const auto sized = owning(hb_font_create(face.get()), hb_font_destroy);
  hb_font_set_scale(sized.get(), 64 * pixels, 64 * pixels);

  const auto text = icu::UnicodeString::fromUTF8(line);
  SetLine set;
  for (const TextRun& run : runs_of(text)) {
    const auto buffer = owning(hb_buffer_create(), hb_buffer_destroy);
    hb_buffer_add_utf16(buffer.get(), reinterpret_cast<const uint16_t*>(text.getBuffer()),
                        text.length(), run.start, run.length);
    hb_buffer_set_script(buffer.get(), run.script);
    hb_buffer_set_direction(buffer.get(), run.is_leftward ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_shape(sized.get(), buffer.get(), nullptr, 0);
    unsigned count = 0;
    const hb_glyph_info_t* glyphs = hb_buffer_get_glyph_infos(buffer.get(), &count);
    const hb_glyph_position_t* places = hb_buffer_get_glyph_positions(buffer.get(), &count);
    for (unsigned i = 0; i < count; ++i) {
      if (glyphs[i].codepoint == 0) {
        refuse_letter(text.char32At(static_cast<int>(glyphs[i].cluster)));
      }
      set.glyphs.push_back(
          {glyphs[i].codepoint, {set.width + places[i].x_offset, places[i].y_offset}});
      set.width = std::clamp(set.width + places[i].x_advance, -(1 << 29), 1 << 29);
    }
  }
  return set;
}

}  // namespace pfx
