#pragma once

#include <variant>
#include <vector>

#include "image/image.hpp"

namespace pfx {

/// What a plane holds.
enum class PlaneKind {
  color,        ///< the picture, with straight or premultiplied alpha
  split_alpha,  ///< with `alpha: split`, instead of color: the part that covers
  split_add,    ///< and the part that adds light, opaque on black
  /// Always float. R, G: where what the pixel shows will be one frame later, in pixels to the right
  /// and up. A: how much is there, 0 to 1. R and G are not multiplied by A, and are 0 where A is.
  motion,
  /// Always float. R, G, B: the unit normal, X right, Y up, Z to the viewer; A as for motion.
  normal,
};

/// u8 and u16 colours are stored as sRGB. f32 colours are linear, premultiplied and not clamped.
enum class PixelType { u8, u16, f32 };

struct Plane {
  PlaneKind kind = PlaneKind::color;
  std::variant<Image8, Image16, ImageF> image;
};

/// One finished picture, as planes of one size. The colour plane, or the split pair, comes first.
struct Frame {
  int number = 0;
  std::vector<Plane> planes;
};

}  // namespace pfx
