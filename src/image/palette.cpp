#include "image/palette.hpp"

#include <array>

#include "image/pixels.hpp"

namespace pfx {
namespace {

using Shade = std::array<float, 3>;

Shade difference(const Shade& a, const Shade& b) {
  return {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
}

/// Weighted roughly as the eye weighs differences in sRGB numbers.
float shade_dot(const Shade& a, const Shade& b) {
  return 3 * a[0] * b[0] + 4 * a[1] * b[1] + 2 * a[2] * b[2];
}

float shade_distance(const Shade& a, const Shade& b) {
  return shade_dot(difference(a, b), difference(a, b));
}

/// The nearest entry, or the one whose mix with it comes closest to the shade, as the dither's
/// `offset` says. So a shade that is in the palette stays flat, whatever the palette's spacing.
Shade pick_shade(const std::vector<Shade>& palette, const Shade& shade, float offset) {
  const Shade* nearest = &*std::ranges::min_element(
      palette, {}, [&](const Shade& entry) { return shade_distance(entry, shade); });
  if (offset == 0) {
    return *nearest;
  }
  const Shade error = difference(shade, *nearest);
  const Shade* partner = nearest;
  float partner_share = 0;
  float best_gain = 0;
  for (const Shade& entry : palette) {
    const Shade step = difference(entry, *nearest);
    const float along = shade_dot(error, step);
    if (along <= 0) {
      continue;
    }
    const float share = along / shade_dot(step, step);
    // The error that the mix removes, less a charge for its speckle, which favours near partners.
    const float gain = along * share - 0.02F * along * (1 - share);
    if (gain > best_gain) {
      best_gain = gain;
      partner = &entry;
      partner_share = share;
    }
  }
  // Either side of the half-way point the two swap roles; the sign keeps the pattern continuous.
  return partner_share + (partner > nearest ? offset : -offset) > 0.5F ? *partner : *nearest;
}

float hardened(float alpha, const PixelArt& look, float offset) {
  if (!look.hard_alpha || alpha <= 0 || alpha >= 1) {
    return alpha;
  }
  return alpha + offset >= *look.hard_alpha ? 1 : 0;
}

template <class T>
void stylize(Image<T>& image, const PixelArt& look, const std::vector<Shade>& palette,
             bool premultiplied) {
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      Rgba<T>& pixel = image.at(x, y);
      const float offset = look.dither * ordered_dither(x, y);
      Shade shade{from_level(pixel.r), from_level(pixel.g), from_level(pixel.b)};
      const float alpha = from_level(pixel.a);
      // Additive light has no alpha; its strength is that of its brightest channel.
      const float strength = premultiplied ? std::max(alpha, std::ranges::max(shade)) : alpha;
      const float new_strength = hardened(strength, look, offset);
      if (new_strength == 0) {
        pixel = {};
        continue;
      }
      if (premultiplied) {
        shade = {shade[0] / strength, shade[1] / strength, shade[2] / strength};
      }
      if (!palette.empty()) {
        shade = pick_shade(palette, shade, offset);
      }
      const float gain = premultiplied ? new_strength : 1;
      pixel = {to_level<T>(shade[0] * gain), to_level<T>(shade[1] * gain),
               to_level<T>(shade[2] * gain), to_level<T>(hardened(alpha, look, offset))};
    }
  }
}

}  // namespace

void apply_pixel_art(Frame& frame, const PixelArt& look, AlphaMode alpha) {
  if (look.palette.empty() && !look.hard_alpha) {
    return;
  }
  for (Plane& plane : frame.planes) {
    std::vector<Shade> palette;
    palette.reserve(look.palette.size() + 1);
    for (const Rgba8& entry : look.palette) {
      palette.push_back({from_level(entry.r), from_level(entry.g), from_level(entry.b)});
    }
    if (plane.kind == kAddPlane && !palette.empty()) {
      palette.push_back({0, 0, 0});  // there, black is the absence of light
    }
    if (auto* narrow = std::get_if<Image8>(&plane.image)) {
      stylize(*narrow, look, palette, alpha == AlphaMode::premultiplied);
    } else if (auto* wide = std::get_if<Image16>(&plane.image)) {
      stylize(*wide, look, palette, alpha == AlphaMode::premultiplied);
    }
  }
}

}  // namespace pfx
