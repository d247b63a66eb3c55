#include "assets/lettering.hpp"

#include <fmt/core.h>
#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_OUTLINE_H
#include FT_STROKER_H

#include <glm/common.hpp>
#include <glm/vec3.hpp>
#include <memory>

#include "assets/typesetting.hpp"
#include "base/diagnostic.hpp"
#include "base/text.hpp"
#include "image/pixels.hpp"

namespace pfx {

std::string_view assets_file(std::string_view path);

namespace {

constexpr size_t kMostTextBytes = 4000;
/// Clear pixels on each side, so that a filtered edge fades out.
constexpr int kClearMargin = 2;

using GlyphShape = std::unique_ptr<FT_GlyphRec, decltype(&FT_Done_Glyph)>;
/// In 64ths of a pixel.
using Place = glm::vec<2, FT_Pos>;

FT_Outline& outline_of(const GlyphShape& shape) {
  return reinterpret_cast<FT_OutlineGlyph>(shape.get())->outline;
}

void require_font(bool holds) {
  if (!holds) {
    throw Error(Failure::input,
                "the 'font' is damaged, or has pictures where its outlines should be");
  }
}

class Typeface {
 public:
  Typeface(std::string_view font, int pixels) {
    FT_Library library = nullptr;
    require_font(FT_Init_FreeType(&library) == 0);
    library_.reset(library);
    require_font(FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(font.data()),
                                    static_cast<FT_Long>(font.size()), 0, &face_) == 0 &&
                 FT_IS_SCALABLE(face_) && FT_Set_Pixel_Sizes(face_, 0, pixels) == 0);
  }

  [[nodiscard]] FT_Pos ascent() const { return scaled(face_->ascender); }
  [[nodiscard]] FT_Pos line_height() const { return scaled(face_->ascender - face_->descender); }

  /// Grown by `border` on every side.
  [[nodiscard]] GlyphShape shape(unsigned index, const Place& place, FT_Pos border) const {
    FT_Glyph glyph = nullptr;
    require_font(FT_Load_Glyph(face_, index, FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP) == 0 &&
                 face_->glyph->format == FT_GLYPH_FORMAT_OUTLINE &&
                 FT_Get_Glyph(face_->glyph, &glyph) == 0);
    if (FT_Stroker pen = nullptr; border > 0 && FT_Stroker_New(library_.get(), &pen) == 0) {
      FT_Stroker_Set(pen, border, FT_STROKER_LINECAP_ROUND, FT_STROKER_LINEJOIN_ROUND, 0);
      FT_Glyph_Stroke(&glyph, pen, 1);
      FT_Stroker_Done(pen);
    }
    require_font(glyph != nullptr);
    GlyphShape shape(glyph, FT_Done_Glyph);
    FT_Outline_Translate(&outline_of(shape), place.x, place.y);
    return shape;
  }

  /// The coverage of each pixel, from the top, in an image whose middle is the shapes' origin.
  [[nodiscard]] std::vector<uint8_t> fill(const std::vector<GlyphShape>& shapes,
                                          glm::ivec2 half) const {
    struct Canvas {
      glm::ivec2 half;
      std::vector<uint8_t> levels;
    } canvas{half, std::vector<uint8_t>(size_t{4} * half.x * half.y)};
    FT_Raster_Params how{.flags = FT_RASTER_FLAG_AA | FT_RASTER_FLAG_DIRECT | FT_RASTER_FLAG_CLIP,
                         .user = &canvas,
                         .clip_box = {-half.x, -half.y, half.x, half.y}};
    // They add up, since joined letters each cover a part of the pixels between them.
    how.gray_spans = [](int y, int count, const FT_Span* spans, void* user) {
      auto& [middle, levels] = *static_cast<Canvas*>(user);
      uint8_t* row = &levels[size_t{2} * middle.x * (middle.y - 1 - y) + middle.x];
      for (const FT_Span& span : std::span(spans, count)) {
        for (uint8_t& level : std::span(row + span.x, span.len)) {
          level = static_cast<uint8_t>(std::min(level + span.coverage, 255));
        }
      }
    };
    for (const GlyphShape& shape : shapes) {
      require_font(FT_Outline_Render(library_.get(), &outline_of(shape), &how) == 0);
    }
    return std::move(canvas.levels);
  }

 private:
  [[nodiscard]] FT_Pos scaled(FT_Long units) const {
    return FT_MulFix(units, face_->size->metrics.y_scale);
  }

  std::unique_ptr<FT_LibraryRec_, decltype(&FT_Done_FreeType)> library_{nullptr, FT_Done_FreeType};
  FT_Face face_ = nullptr;  ///< the library frees it
};

/// A clear pixel has the colour of the edge near it, so that filtering gives no fringe.
Rgba16 ink(const Lettering& lettering, double inner, double outer) {
  const glm::dvec4& edge = lettering.outline > 0 ? lettering.outline_color : lettering.color;
  const double front = lettering.color.a * inner;
  const double back = lettering.outline > 0 ? edge.a * std::clamp(outer, 0.0, 1 - inner) : 0;
  const glm::vec3 color(glm::mix(edge, lettering.color, front > 0 ? front / (front + back) : 0));
  return to_levels<uint16_t>({color.r, color.g, color.b, static_cast<float>(front + back)});
}

}  // namespace

std::string_view usual_font() {
  return assets_file(PFX_USUAL_FONT);
}

Image16 draw_lettering(const Lettering& lettering, std::string_view font, int longest_side) {
  if (lettering.text.size() > kMostTextBytes) {
    throw Error(Failure::input,
                fmt::format("the text is longer than the limit of {} bytes", kMostTextBytes));
  }
  std::string_view text = lettering.text;
  text.remove_suffix(text.ends_with('\n') ? 1 : 0);  // as a YAML block has
  std::vector<SetLine> lines;
  for (const std::string_view line : split(text, '\n')) {
    lines.push_back(set_line(line, font, lettering.resolution));
  }
  const Typeface face(font, lettering.resolution);
  const FT_Pos widest = std::ranges::max(lines, {}, &SetLine::width).width;
  const auto border =
      static_cast<FT_Pos>(std::lround(64 * lettering.outline * lettering.resolution));
  Place reach(widest / 2, static_cast<FT_Pos>(lines.size()) * face.line_height() / 2);
  FT_Pos baseline = reach.y - face.ascent();
  std::vector<GlyphShape> letters;
  std::vector<GlyphShape> borders;
  for (const SetLine& line : lines) {
    const FT_Pos left = lettering.align == Align::left    ? -widest / 2
                        : lettering.align == Align::right ? widest / 2 - line.width
                                                          : -line.width / 2;
    for (const auto& [index, place] : line.glyphs) {
      const Place at = Place(place) + Place(left, baseline);
      FT_BBox box{};
      FT_Outline_Get_CBox(&outline_of(letters.emplace_back(face.shape(index, at, 0))), &box);
      reach = glm::max(reach, glm::max(Place(box.xMax, box.yMax), -Place(box.xMin, box.yMin)));
      if (border > 0) {
        borders.push_back(face.shape(index, at, border));
      }
    }
    baseline -= face.line_height();
  }
  const glm::ivec2 half((reach + border + FT_Pos{63}) / FT_Pos{64} + FT_Pos{kClearMargin});
  if (2 * std::max(half.x, half.y) > longest_side) {
    throw Error(
        Failure::input,
        fmt::format("the text is {}x{} pixels, and the limit is {} a side; lower its 'resolution'",
                    2 * half.x, 2 * half.y, longest_side));
  }
  const std::vector<uint8_t> inner = face.fill(letters, half);
  const std::vector<uint8_t> outer = face.fill(borders, half);
  Image16 image(2 * half.x, 2 * half.y);
  for (size_t i = 0; i < inner.size(); ++i) {
    image.pixels[i] = ink(lettering, inner[i] / 255.0, outer[i] / 255.0);
  }
  return image;
}

}  // namespace pfx
