#include "image/planes.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace pfx {
namespace {

using enum PlaneType::Format;

/// From -full..full to 0..1.
float centred(float value, float full) {
  return full > 0 ? 0.5F + 0.5F * value / full : 0.5F;
}

// Data is stored opaque, so that no loader premultiplies it.
constexpr auto kPlanes = std::to_array<PlaneType>({
    {.name = "color"},
    {.name = "alpha"},
    {.name = "add", .neutral = {0, 0, 0, 1}, .padding = PlaneType::Padding::neutral},
    {.name = "motion",
     .format = data,
     .neutral = {0.5F, 0.5F, 0, 1},
     .moves = true,
     .magnitude = [](const RgbaF& v) { return std::max(std::abs(v.r), std::abs(v.g)); },
     .store = [](const RgbaF& v, float scale) -> RgbaF {
       return {centred(v.r, scale), centred(v.g, scale), 0, 1};
     }},
    // X is right, Y up, and Z towards the viewer.
    {.name = "normal",
     .format = data,
     .neutral = {0.5F, 0.5F, 1, 1},
     .averaging = PlaneType::Averaging::direction,
     .needs_normals = true,
     .store = [](const RgbaF& v, float /*scale*/) -> RgbaF {
       const float length = std::sqrt(v.r * v.r + v.g * v.g + v.b * v.b);
       return {centred(v.r, length), centred(v.g, length), length > 0 ? centred(v.b, length) : 1,
               1};
     }},
});

}  // namespace

const PlaneKind kColorPlane = &kPlanes[0];
const PlaneKind kAddPlane = &kPlanes[2];

std::string PlaneType::suffix() const {
  return this == kColorPlane ? "" : "_" + std::string(name);
}

std::vector<PlaneKind> color_planes(AlphaMode alpha) {
  return alpha == AlphaMode::split ? std::vector{&kPlanes[1], kAddPlane} : std::vector{kColorPlane};
}

std::vector<std::string> pass_names() {
  std::vector<std::string> names;
  for (const PlaneType& plane : kPlanes) {
    if (plane.is_data() || &plane == kColorPlane) {
      names.emplace_back(plane.name);
    }
  }
  return names;
}

std::vector<PlaneKind> data_planes(const std::vector<std::string>& passes) {
  std::vector<PlaneKind> planes;
  for (const PlaneType& plane : kPlanes) {
    if (plane.is_data() && std::ranges::count(passes, plane.name) > 0) {
      planes.push_back(&plane);
    }
  }
  return planes;
}

}  // namespace pfx
