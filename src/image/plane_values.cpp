#include "image/plane_values.hpp"

#include <cmath>

#include "image/color.hpp"
#include "image/pixels.hpp"
#include "image/spread.hpp"

namespace pfx {
namespace {

/// In pixels. Enough for bilinear filtering of the first three mip levels.
constexpr int kSpreadDistance = 8;

void scale_rgb(RgbaF& value, float factor) {
  value = {value.r * factor, value.g * factor, value.b * factor, value.a};
}

/// Brings what is past the range back to its end, with the same hue or direction.
void limit_magnitudes(ImageF& values, PlaneKind kind, float most) {
  for (RgbaF& value : values.pixels) {
    if (const float magnitude = kind->magnitude(value); magnitude > most) {
      scale_rgb(value, most / magnitude);
    }
  }
}

/// The least alpha that a file can hold, at which `glow` shows in full.
template <class T>
float alpha_to_carry(float glow) {
  const float full = kFullLevel<T>;
  return std::is_integral_v<T> ? std::ceil(std::min(glow, 1.0F) * full - 0.25F) / full
                               : std::min(glow, 1.0F);
}

/// For a six-way map or the emissive plane. `glow` is the emission as a share of its range.
template <class T>
void put_fire(RgbaF& stored, PlaneKind kind, float cover, float glow, FireLayout fire) {
  const float alpha = fire == FireLayout::apart
                          ? 1
                          : std::max(from_level(to_level<T>(cover)), alpha_to_carry<T>(glow));
  const float per_alpha = alpha > 0 ? 1 / alpha : 0;
  if (kind == kEmissivePlane) {
    scale_rgb(stored, per_alpha);
    return;
  }
  if (fire != FireLayout::apart && alpha_to_carry<T>(glow) > cover) {
    scale_rgb(stored, cover * per_alpha);
    stored.a = alpha;
  }
  stored.a = kind->holds_emission ? glow * per_alpha : stored.a;
}

}  // namespace

int spread_distance(PlaneKind kind, int reach) {
  // A shader looks a vector up where the picture is going, which is outside the silhouette.
  return kind->padding == PlaneType::Padding::neutral ? 0
         : kind->moves                                ? reach + 2
                                                      : kSpreadDistance;
}

template <class T>
Image<T> store_data(PlaneKind kind, const std::function<ImageF(PlaneKind)>& values_of, int reach,
                    const PlaneRanges& ranges, const DataConvention& convention) {
  ImageF values = values_of(kind);
  const PlaneRange range = ranges.contains(kind) ? ranges.at(kind) : PlaneRange();
  if (std::is_integral_v<T> && ranges.contains(kind) && kind->scaling != PlaneType::Scaling::span) {
    limit_magnitudes(values, kind, static_cast<float>(range.high));
  }
  const bool has_fire = has_lamps(kind->look)
                            ? convention.fire != FireLayout::left_out
                            : kind == kEmissivePlane && convention.fire == FireLayout::all_carried;
  const ImageF smoke =
      has_fire ? values_of(has_lamps(kind->look) ? kind : kPositivePlane) : ImageF();
  const ImageF emission = has_fire ? values_of(kEmissivePlane) : ImageF();
  const auto per_emission = static_cast<float>(has_fire ? 1 / ranges.at(kEmissivePlane).high : 0);
  if (const int distance = spread_distance(kind, reach); distance > 0) {
    spread_color(values, distance);
  }
  Image<T> image(values.width, values.height);
  for (size_t i = 0; i < image.pixels.size(); ++i) {
    const RgbaF& value = values.pixels[i];
    RgbaF stored = value == RgbaF{} ? kind->neutral : kind->store(value, range);
    if (has_fire) {
      put_fire<T>(stored, kind, smoke.pixels[i].a,
                  kEmissivePlane->magnitude(emission.pixels[i]) * per_emission, convention.fire);
    }
    if (convention.is_green_down && kind == kNormalPlane) {
      stored.g = 1 - stored.g;
    }
    if (std::is_integral_v<T> && kind->is_srgb()) {
      stored = {linear_to_srgb(stored.r), linear_to_srgb(stored.g), linear_to_srgb(stored.b),
                stored.a};
    }
    image.pixels[i] = to_levels<T>(stored);
  }
  return image;
}

template Image8 store_data(PlaneKind, const std::function<ImageF(PlaneKind)>&, int,
                           const PlaneRanges&, const DataConvention&);
template Image16 store_data(PlaneKind, const std::function<ImageF(PlaneKind)>&, int,
                            const PlaneRanges&, const DataConvention&);
template ImageF store_data(PlaneKind, const std::function<ImageF(PlaneKind)>&, int,
                           const PlaneRanges&, const DataConvention&);

void store_frame_data(Frame& frame, const PlaneRanges& ranges, PixelType type,
                      const DataConvention& convention) {
  Findings unused;
  int reach = 0;
  std::map<PlaneKind, ImageF> drawn;
  for (Plane& plane : frame.planes) {
    if (plane.kind->is_data()) {
      reach = std::max(reach, tidy_data(plane, 1, unused));
      drawn[plane.kind] = std::get<ImageF>(std::move(plane.image));
    }
  }
  for (Plane& plane : frame.planes) {
    if (plane.kind->is_data()) {
      with_channel_type(type, [&]<class T>(T /*channel*/) {
        plane.image = store_data<T>(
            plane.kind, [&](PlaneKind kind) { return drawn.at(kind); }, reach, ranges, convention);
      });
    }
  }
}

}  // namespace pfx
