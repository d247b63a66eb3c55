// From rendered light to stored pixels: the only place where transparency is worked out.
#pragma once

#include <span>

#include "image/color.hpp"
#include "image/frame.hpp"

namespace pfx {

struct ExportSettings {
  AlphaMode alpha = AlphaMode::straight;
  ColorSpace target_space = ColorSpace::srgb;  ///< where the image will be blended
  PixelType pixel_type = PixelType::u8;
};

/// A frame with the colour planes that the settings call for, ready for export_row.
Frame make_color_frame(int width, int height, const ExportSettings& settings);

/// Stores a run of rendered pixels in the frame's colour planes, from (x, y) to the right.
/// `light` is the final picture on black, in `light_space` and not clamped, with coverage as alpha.
/// NaN counts as 0. Different rows may be exported from different threads at once.
void export_row(std::span<const RgbaF> light, ColorSpace light_space,
                const ExportSettings& settings, int x, int y, Frame& frame);

/// A whole picture of linear light, as an EXR holds it.
inline Frame export_light(const ImageF& light, const ExportSettings& settings) {
  Frame frame = make_color_frame(light.width, light.height, settings);
  for (int y = 0; y < light.height; ++y) {
    export_row(light.row(y), ColorSpace::linear, settings, 0, y, frame);
  }
  return frame;
}

/// Writes three bytes a pixel.
void drop_alpha(std::span<const Rgba8> pixels, uint8_t* out);

/// Lays an exported picture over black, for a format that has no alpha.
void lay_over_black(Image8& image, AlphaMode alpha, ColorSpace target_space);

}  // namespace pfx
