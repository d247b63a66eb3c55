#include "image/planes.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace pfx {
namespace {

using enum PlaneType::Format;

/// From -full..full to 0..1.
float centred(float value, float full) {
  return full > 0 ? 0.5F + 0.5F * value / full : 0.5F;
}

RgbaF as_drawn(const RgbaF& value, const PlaneRange& /*range*/) {
  return value;
}

RgbaF as_grey(const RgbaF& value, const PlaneRange& range) {
  const float share = range.high > 0 ? value.r / static_cast<float>(range.high) : 0;
  return {share, share, share, 1};
}

// Data is stored opaque, so that no loader premultiplies it, except in the layout that Unity fixes.
constexpr auto kPlanes = std::to_array<PlaneType>({
    {.name = "color"},
    {.name = "alpha"},
    {.name = "add", .neutral = {0, 0, 0, 1}, .padding = PlaneType::Padding::neutral, .channels = 3},
    {.name = "motion",
     .format = data,
     .neutral = {0.5F, 0.5F, 0, 1},
     .moves = true,
     .channels = 2,
     .scaling = PlaneType::Scaling::largest,
     .magnitude = [](const RgbaF& v) { return std::max(std::abs(v.r), std::abs(v.g)); },
     .store = [](const RgbaF& v, const PlaneRange& range) -> RgbaF {
       const auto scale = static_cast<float>(range.high);
       return {centred(v.r, scale), centred(v.g, scale), 0, 1};
     }},
    // X is right, Y up, and Z towards the viewer.
    {.name = "normal",
     .format = data,
     .neutral = {0.5F, 0.5F, 1, 1},
     .averaging = PlaneType::Averaging::direction,
     .needs_normals = true,
     .channels = 2,  // a shader works out Z
     .store = [](const RgbaF& v, const PlaneRange& /*range*/) -> RgbaF {
       const float length = std::sqrt(v.r * v.r + v.g * v.g + v.b * v.b);
       return {centred(v.r, length), centred(v.g, length), length > 0 ? centred(v.b, length) : 1,
               1};
     }},
    {.name = "six_way_positive",
     .pass = "six_way",
     .format = data,
     .look = Look::positive,
     .store = as_drawn},
    {.name = "six_way_negative",
     .pass = "six_way",
     .format = data,
     .look = Look::negative,
     .holds_emission = true,
     .store = as_drawn},
    {.name = "emissive",
     .format = data,
     .neutral = {0, 0, 0, 1},
     .padding = PlaneType::Padding::neutral,
     .look = Look::emission,
     .channels = 3,
     .scaling = PlaneType::Scaling::light,
     .magnitude =
         [](const RgbaF& v) {
           return std::max({v.r, v.g, v.b});
         },
     .store = [](const RgbaF& v, const PlaneRange& range) -> RgbaF {
       const auto scale = static_cast<float>(range.high);
       return {v.r / scale, v.g / scale, v.b / scale, 1};
     }},
    {.name = "depth",
     .format = data,
     .neutral = {1, 1, 1, 1},
     .channels = 1,
     .scaling = PlaneType::Scaling::span,
     .magnitude = [](const RgbaF& v) { return v.r; },
     .store = [](const RgbaF& v, const PlaneRange& range) -> RgbaF {
       const auto share = static_cast<float>((v.r - range.low) / (range.high - range.low));
       return {share, share, share, 1};
     }},
    {.name = "albedo",
     .format = data,
     .neutral = {1, 1, 1, 1},
     .look = Look::albedo,
     .channels = 3,
     .store = [](const RgbaF& v, const PlaneRange& /*range*/) -> RgbaF {
       return {v.r, v.g, v.b, 1};
     }},
    {.name = "temperature",
     .format = data,
     .neutral = {0, 0, 0, 1},
     .channels = 1,
     .scaling = PlaneType::Scaling::light,
     .magnitude = [](const RgbaF& v) { return v.r; },
     .store = as_grey},
    {.name = "thickness",
     .format = data,
     .neutral = {0, 0, 0, 1},
     .padding = PlaneType::Padding::neutral,
     .channels = 1,
     .scaling = PlaneType::Scaling::largest,
     .magnitude = [](const RgbaF& v) { return v.r; },
     .store = as_grey},
});

}  // namespace

const PlaneKind kColorPlane = &kPlanes[0];
const PlaneKind kAddPlane = &kPlanes[2];
const PlaneKind kMotionPlane = &kPlanes[3];
const PlaneKind kNormalPlane = &kPlanes[4];
const PlaneKind kPositivePlane = &kPlanes[5];
const PlaneKind kNegativePlane = &kPlanes[6];
const PlaneKind kEmissivePlane = &kPlanes[7];
const PlaneKind kDepthPlane = &kPlanes[8];
const PlaneKind kAlbedoPlane = &kPlanes[9];
const PlaneKind kTemperaturePlane = &kPlanes[10];
const PlaneKind kThicknessPlane = &kPlanes[11];

std::vector<PlaneKind> all_planes() {
  std::vector<PlaneKind> planes(kPlanes.size());
  std::iota(planes.begin(), planes.end(), kPlanes.data());
  return planes;
}

PlaneKind find_plane(std::string_view name) {
  const auto* found = std::ranges::find(kPlanes, name, &PlaneType::name);
  return found != kPlanes.end() ? found : nullptr;
}

std::string PlaneType::suffix() const {
  return this == kColorPlane ? "" : "_" + std::string(name);
}

std::vector<PlaneKind> color_planes(AlphaMode alpha) {
  return alpha == AlphaMode::split ? std::vector{&kPlanes[1], kAddPlane} : std::vector{kColorPlane};
}

std::vector<std::string> pass_names() {
  std::vector<std::string> names;
  for (const PlaneType& plane : kPlanes) {
    if (&plane == kColorPlane || (plane.is_data() && names.back() != plane.pass)) {
      names.emplace_back(plane.pass);
    }
  }
  return names;
}

std::vector<PlaneKind> data_planes(const std::vector<std::string>& passes) {
  std::vector<PlaneKind> planes;
  for (const PlaneType& plane : kPlanes) {
    if (plane.is_data() && std::ranges::count(passes, plane.pass) > 0) {
      planes.push_back(&plane);
    }
  }
  return planes;
}

std::vector<PlaneKind> planes_to_draw(const std::vector<PlaneKind>& stored) {
  std::vector<PlaneKind> planes = all_planes();
  std::erase_if(planes, [&](PlaneKind plane) {
    return !plane->is_data() || std::ranges::none_of(stored, [&](PlaneKind other) {
      return other == plane || (has_lamps(other->look) && plane == kEmissivePlane);
    });
  });
  return planes;
}

std::vector<PlaneKind> with_tint(std::vector<PlaneKind> planes) {
  if (std::ranges::any_of(planes, has_lamps, &PlaneType::look) &&
      std::ranges::count(planes, kAlbedoPlane) == 0) {
    planes.push_back(kAlbedoPlane);
  }
  return planes;
}

}  // namespace pfx
