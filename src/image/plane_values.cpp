#include "image/plane_values.hpp"

#include <cmath>

#include "image/color.hpp"
#include "image/pixels.hpp"
#include "image/spread.hpp"

namespace pfx {
namespace {

/// In pixels. Enough for bilinear filtering of the first three mip levels.
constexpr int kSpreadDistance = 8;

/// A range is rounded outward to six decimals, so that it can be copied into a material as it
/// stands.
constexpr double kRangeSteps = 1e6;

/// Of a distance. A narrower span would show the rounding of a flat picture's depth as noise.
constexpr double kNarrowestSpan = 0.01;

PlaneRange range_around(PlaneKind plane, PlaneRange found) {
  if (plane->scaling == PlaneType::Scaling::span) {
    found.high =
        std::max(found.high, found.low + std::max(std::abs(found.low) * kNarrowestSpan, 1e-5));
  } else {
    found = {0, std::max(found.high, plane->scaling == PlaneType::Scaling::light ? 1.0 : 0.0)};
  }
  return {std::floor(found.low * kRangeSteps) / kRangeSteps,
          std::ceil(found.high * kRangeSteps) / kRangeSteps};
}

bool is_unscaled(PlaneKind plane, PixelType type) {
  return plane->scaling == PlaneType::Scaling::light && type == PixelType::f32;
}

}  // namespace

int tidy_data(Plane& plane, double step, PlaneRanges& found) {
  auto& image = std::get<ImageF>(plane.image);
  const PlaneKind kind = plane.kind;
  const auto width = static_cast<float>(image.width);
  const auto height = static_cast<float>(image.height);
  float lowest = HUGE_VALF;
  float highest = -HUGE_VALF;
  for (RgbaF& pixel : image.pixels) {
    if (!(pixel.a >= kLeastCoverage) || !std::isfinite(pixel.r + pixel.g + pixel.b)) {
      pixel = {};
      continue;
    }
    if (kind->moves) {
      // No step of more than a whole frame can be shown, and one would coarsen all the others.
      pixel.r = std::clamp(pixel.r * static_cast<float>(step) / width, -1.0F, 1.0F);
      pixel.g = std::clamp(pixel.g * static_cast<float>(step) / height, -1.0F, 1.0F);
    }
    if (kind->magnitude != nullptr) {
      const float magnitude = kind->magnitude(pixel);
      lowest = std::min(lowest, magnitude);
      highest = std::max(highest, magnitude);
    }
  }
  if (lowest > highest) {
    return 0;
  }
  widen(found, {{kind, {lowest, highest}}});
  return kind->moves ? static_cast<int>(std::ceil(highest * std::max(width, height))) : 0;
}

void widen(PlaneRanges& ranges, const PlaneRanges& more) {
  for (const auto& [plane, range] : more) {
    PlaneRange& known = ranges.try_emplace(plane, range).first->second;
    known = {std::min(known.low, range.low), std::max(known.high, range.high)};
  }
}

std::vector<PlaneKind> open_ranges(const std::vector<PlaneKind>& planes, const PlaneRanges& given,
                                   PixelType type) {
  std::vector<PlaneKind> open = planes;
  std::erase_if(open, [&](PlaneKind plane) {
    return plane->scaling == PlaneType::Scaling::none || given.contains(plane) ||
           is_unscaled(plane, type);
  });
  return open;
}

PlaneRanges settle_ranges(const std::vector<PlaneKind>& planes, const PlaneRanges& given,
                          const PlaneRanges& found, PixelType type) {
  PlaneRanges ranges;
  for (const PlaneKind plane : planes) {
    if (is_unscaled(plane, type)) {
      ranges[plane] = {};
    } else if (given.contains(plane)) {
      ranges[plane] = given.at(plane);
    } else if (plane->scaling != PlaneType::Scaling::none) {
      ranges[plane] =
          range_around(plane, found.contains(plane) ? found.at(plane) : PlaneRange{0, 0});
    }
  }
  return ranges;
}

std::vector<RangeFact> range_facts(const PlaneRanges& ranges) {
  std::vector<RangeFact> facts;
  for (const auto& [plane, range] : ranges) {
    if (plane->scaling == PlaneType::Scaling::span) {
      facts.insert(facts.end(), {{plane, "near", range.low}, {plane, "far", range.high}});
    } else {
      facts.push_back({plane, "scale", range.high});
    }
  }
  return facts;
}

int spread_distance(PlaneKind kind, int reach) {
  // A shader looks a vector up where the picture is going, which is outside the silhouette.
  return kind->padding == PlaneType::Padding::neutral ? 0
         : kind->moves                                ? reach + 2
                                                      : kSpreadDistance;
}

template <class T>
Image<T> store_data(ImageF values, PlaneKind kind, int reach, const PlaneRanges& ranges,
                    const ImageF* emission) {
  if (const int distance = spread_distance(kind, reach); distance > 0) {
    spread_color(values, distance);
  }
  const PlaneRange range = ranges.contains(kind) ? ranges.at(kind) : PlaneRange();
  const auto per_emission =
      static_cast<float>(emission != nullptr ? 1 / ranges.at(kEmissivePlane).high : 0);
  Image<T> image(values.width, values.height);
  for (size_t i = 0; i < image.pixels.size(); ++i) {
    const RgbaF& value = values.pixels[i];
    RgbaF stored = value == RgbaF{} ? kind->neutral : kind->store(value, range);
    if (emission != nullptr) {
      stored.a = kEmissivePlane->magnitude(emission->pixels[i]) * per_emission;
    }
    if (std::is_integral_v<T> && kind->is_srgb()) {
      stored = {linear_to_srgb(stored.r), linear_to_srgb(stored.g), linear_to_srgb(stored.b),
                stored.a};
    }
    image.pixels[i] = to_levels<T>(stored);
  }
  return image;
}

template Image8 store_data(ImageF, PlaneKind, int, const PlaneRanges&, const ImageF*);
template Image16 store_data(ImageF, PlaneKind, int, const PlaneRanges&, const ImageF*);
template ImageF store_data(ImageF, PlaneKind, int, const PlaneRanges&, const ImageF*);

void store_frame_data(Frame& frame, const PlaneRanges& ranges, PixelType type, bool with_emission) {
  PlaneRanges unused;
  int reach = 0;
  for (Plane& plane : frame.planes) {
    reach = plane.kind->is_data() ? std::max(reach, tidy_data(plane, 1, unused)) : reach;
  }
  // In the table's order, the emissive plane is stored after those that hold it.
  const auto emissive = std::ranges::find(frame.planes, kEmissivePlane, &Plane::kind);
  for (Plane& plane : frame.planes) {
    if (plane.kind->is_data()) {
      const ImageF* emission = with_emission && plane.kind->holds_emission
                                   ? &std::get<ImageF>(emissive->image)
                                   : nullptr;
      with_channel_type(type, [&]<class T>(T /*channel*/) {
        plane.image = store_data<T>(std::get<ImageF>(std::move(plane.image)), plane.kind, reach,
                                    ranges, emission);
      });
    }
  }
}

}  // namespace pfx
