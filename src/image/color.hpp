#pragma once

namespace pfx {

enum class ColorSpace { srgb, linear };

/// The sRGB transfer function, continued past 1. The same bits on every CPU.
float srgb_to_linear(float encoded);
float linear_to_srgb(float linear);

}  // namespace pfx
