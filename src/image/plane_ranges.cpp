#include "image/plane_ranges.hpp"

#include <fmt/core.h>

#include <bit>
#include <cmath>

#include "image/color.hpp"
#include "image/pixels.hpp"

namespace pfx {
namespace {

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

/// In frames. Slower motion is the rounding of what stands still.
constexpr float kStill = 1e-5F;

/// The shares of a frame's texels, and of the frames, that may be outliers.
constexpr double kHotTexels = 0.01;
constexpr double kHotFrames = 0.1;

/// The largest of some values, but at most twice the largest that is not among the top `share`.
template <class T>
double peak_without(std::vector<T> values, double share) {
  const auto count = static_cast<double>(values.size());
  const auto usual = values.begin() + std::lround(count * share);
  std::ranges::nth_element(values, usual, std::greater());
  return std::min(*std::max_element(values.begin(), usual + 1), 2 * *usual);
}

/// A float's exponent and its first three bits: eight steps for each doubling.
constexpr int kBitsBelowStep = 20;

std::map<int, size_t> count_glows(const std::vector<float>& magnitudes) {
  std::vector<size_t> counts(size_t{1} << (31 - kBitsBelowStep));
  for (const float glow : magnitudes) {
    if (glow >= kLeastCoverage) {
      ++counts[std::bit_cast<int>(glow) >> kBitsBelowStep];
    }
  }
  std::map<int, size_t> glows;
  for (int step = 0; step < std::ssize(counts); ++step) {
    if (counts[step] > 0) {
      glows[step] = counts[step];
    }
  }
  return glows;
}

/// A quarter more than the brightness that all texels but the hottest stay below.
double usual_glow(const std::map<int, size_t>& glows) {
  double above = 0;
  for (const auto& [step, count] : glows) {
    above += static_cast<double>(count);
  }
  const double most_above = above * kHotTexels;
  for (const auto& [step, count] : glows) {
    if (above -= static_cast<double>(count); above <= most_above) {
      return 1.25 * std::bit_cast<float>((step + 1) << kBitsBelowStep);
    }
  }
  return 0;
}

/// The largest magnitude that is no outlier.
double usual_limit(PlaneKind plane, const Findings& found) {
  return plane->scaling == PlaneType::Scaling::light ? usual_glow(found.glows)
         : plane->moves && !found.speeds.empty()     ? peak_without(found.speeds, kHotFrames)
                                                     : HUGE_VAL;
}

}  // namespace

void Findings::add(const Findings& more) {
  for (const auto& [plane, range] : more.extremes) {
    PlaneRange& known = extremes.try_emplace(plane, range).first->second;
    known = {std::min(known.low, range.low), std::max(known.high, range.high)};
  }
  speeds.insert(speeds.end(), more.speeds.begin(), more.speeds.end());
  for (const auto& [step, count] : more.glows) {
    glows[step] += count;
  }
  std::ranges::transform(albedo, more.albedo, albedo.begin(), std::plus());
}

std::optional<Rgba8> Findings::tint() const {
  const auto mean = [&](size_t i) {
    return linear_to_srgb(static_cast<float>(albedo[i] / albedo[3]));
  };
  return albedo[3] > 0 ? std::optional(to_levels<uint8_t>({mean(0), mean(1), mean(2), 1}))
                       : std::nullopt;
}

std::string tint_text(Rgba8 tint) {
  return fmt::format("#{:02x}{:02x}{:02x}", tint.r, tint.g, tint.b);
}

int tidy_data(Plane& plane, double step, Findings& found) {
  auto& image = std::get<ImageF>(plane.image);
  const PlaneKind kind = plane.kind;
  const auto width = static_cast<float>(image.width);
  const auto height = static_cast<float>(image.height);
  Findings own;
  std::vector<float> magnitudes;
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
      magnitudes.push_back(kind->magnitude(pixel));
    } else if (kind->look == Look::albedo) {
      own.albedo = {own.albedo[0] + pixel.r * pixel.a, own.albedo[1] + pixel.g * pixel.a,
                    own.albedo[2] + pixel.b * pixel.a, own.albedo[3] + pixel.a};
    }
  }
  int reach = 0;
  if (!magnitudes.empty()) {
    const auto [lowest, highest] = std::ranges::minmax(magnitudes);
    own.extremes[kind] = {lowest, highest};
    reach = kind->moves ? static_cast<int>(std::ceil(highest * std::max(width, height))) : 0;
  }
  if (kind->scaling == PlaneType::Scaling::light) {
    own.glows = count_glows(magnitudes);
  } else if (kind->moves) {
    std::erase_if(magnitudes, [](float speed) { return speed < kStill; });
    if (!magnitudes.empty()) {
      own.speeds = {peak_without(std::move(magnitudes), kHotTexels)};
    }
  }
  found.add(own);
  return reach;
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
                          const Findings& found, PixelType type) {
  PlaneRanges ranges;
  for (const PlaneKind plane : planes) {
    if (is_unscaled(plane, type)) {
      ranges[plane] = {};
    } else if (given.contains(plane)) {
      ranges[plane] = given.at(plane);
    } else if (plane->scaling != PlaneType::Scaling::none) {
      PlaneRange seen =
          found.extremes.contains(plane) ? found.extremes.at(plane) : PlaneRange{0, 0};
      seen.high =
          type == PixelType::u8 ? std::min(seen.high, usual_limit(plane, found)) : seen.high;
      ranges[plane] = range_around(plane, seen);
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

}  // namespace pfx
