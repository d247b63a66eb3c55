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

/// Calls visit with a value of the type of one channel.
template <class Visit>
auto with_channel_type(PixelType type, Visit visit) {
  return type == PixelType::u8    ? visit(uint8_t{})
         : type == PixelType::u16 ? visit(uint16_t{})
                                  : visit(float{});
}

/// One finished picture, as planes of one size. The colour plane, or the split pair, comes first.
struct Frame {
  int number = 0;
  std::vector<Plane> planes;
  std::string driver{};  ///< that drew it, if known
};

}  // namespace pfx
