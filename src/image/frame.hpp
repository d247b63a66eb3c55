#pragma once

#include <string>
#include <variant>
#include <vector>

#include "image/planes.hpp"

namespace pfx {

/// u8 and u16 colours are stored as sRGB. f32 colours are linear, premultiplied and not clamped.
enum class PixelType { u8, u16, f32 };

struct Plane {
  PlaneKind kind = kColorPlane;
  std::variant<Image8, Image16, ImageF> image;
};

/// One finished picture, as planes of one size. The colour plane, or the split pair, comes first.
struct Frame {
  int number = 0;
  std::vector<Plane> planes;
  std::string driver{};  ///< that drew it, if known
};

}  // namespace pfx
