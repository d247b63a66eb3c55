#include "render/shadows/deep_map.hpp"

#include <glm/geometric.hpp>

#include "render/area.hpp"

namespace pfx {
namespace {

/// Cells for each mean radius, across the rays and along them; fewer where the cloud is so large
/// that a standard deviation of it would have more than kCellsPerDeviation.
constexpr glm::vec3 kCellsPerRadius(4, 4, 6);
constexpr float kCellsPerDeviation = 8;
/// From the cloud's middle. What lies farther aside stops no light.
constexpr float kMostCells = 64;
/// In cells. A narrower puff is spread this wide, or it would blink between them.
constexpr float kNarrowestPuff = 2;
/// A puff darkens the two slices about it, so light is read this many slices earlier.
constexpr float kOwnSlices = 2;
constexpr float kMostOpaque = 0.9999F;

glm::vec3 middle_of_puffs(const Cloud& cloud) {
  Vec3 sum(0);
  double total = 0;
  for (const Puff& puff : cloud.puffs) {
    const double weight = double{puff.opacity} * puff.radius * puff.radius;
    sum += Vec3(puff.position) * weight;
    total += weight;
  }
  return total > 0 ? sum / total : sum;
}

}  // namespace

DeepMap::DeepMap(const Cloud& cloud, const LightPose& light, float strength)
    : is_point_(light.type == LightType::point), origin_(middle_of_puffs(cloud)) {
  const Vec3 ahead =
      is_point_ ? unit_or(origin_ - light.position, {0, 1, 0}) : Vec3(light.direction);
  const glm::mat3 turn = rotation_from_y(ahead);
  axes_ = {turn[2], turn[0], turn[1]};
  origin_ = is_point_ ? light.position : origin_;
  const std::vector<Spot> spots = spots_of(cloud, strength);
  if (!lay_grid(spots)) {
    return;
  }
  left_.assign(index(0, 0, size_.z), 1);
  for (const Spot& spot : spots) {
    add(spot, *cloud.profile);
  }
  const size_t slice = index(0, 0, 1);
  for (size_t i = slice; i < left_.size(); ++i) {
    left_[i] = std::max(left_[i] * left_[i - slice], 1e-12F);
  }
}

// A point light's directions are laid out by Lambert's projection, which keeps their areas.
DeepMap::Spot DeepMap::seen(const glm::vec3& position, float radius) const {
  const glm::vec3 local = (position - origin_) * axes_;
  if (!is_point_) {
    return {local, radius};
  }
  const float distance = std::max(glm::length(local), 1e-18F);
  const glm::vec3 way = local / distance;
  return {{glm::vec2(way) * std::sqrt(2 / std::max(1 + way.z, 1e-6F)), distance},
          radius / std::max(distance, radius)};
}

std::vector<DeepMap::Spot> DeepMap::spots_of(const Cloud& cloud, float strength) const {
  std::vector<Spot> spots;
  spots.reserve(cloud.puffs.size());
  for (const Puff& puff : cloud.puffs) {
    Spot spot = seen(puff.position, puff.radius);
    spot.thickness = puff.radius;
    spot.opacity = puff.opacity * strength;
    if (is_point_ && spot.place.z < puff.radius) {  // or it would swing round as the light passes
      spot.opacity *= spot.place.z / puff.radius;
    }
    if (puff.normal != glm::vec3(0)) {
      const glm::vec3 ray = is_point_ ? (puff.position - origin_) / spot.place.z : axes_[2];
      spot.radius *= std::sqrt(std::abs(glm::dot(ray, puff.normal)));
    }
    if (spot.opacity * spot.radius > 0) {
      spots.push_back(spot);
    }
  }
  return spots;
}

bool DeepMap::lay_grid(const std::vector<Spot>& spots) {
  double total = 0;
  Vec3 sum(0);
  Vec3 squares(0);
  Vec3 radii(0);
  for (const Spot& spot : spots) {
    const double weight = double{spot.opacity} * spot.thickness * spot.thickness;
    total += weight;
    sum += Vec3(spot.place) * weight;
    squares += Vec3(spot.place) * Vec3(spot.place) * weight;
    radii += Vec3(spot.radius, spot.radius, spot.thickness) * weight;
  }
  const glm::vec3 middle = sum / total;
  const glm::vec3 deviation =
      glm::sqrt(glm::max(squares / total - sum * sum / (total * total), 0.0));
  spacing_ = glm::max(glm::vec3(radii / total) / kCellsPerRadius, deviation / kCellsPerDeviation);
  if (!std::isnormal(spacing_.x * spacing_.y * spacing_.z)) {
    return false;
  }
  Bounds3 box;
  for (const Spot& spot : spots) {
    const glm::vec3 reach(
        glm::vec2(widened(spot.radius) * PuffProfile::kReach / squeeze(spot.place)), 0);
    box.add({spot.place - reach, spot.place + reach});
  }
  const glm::vec3 low =
      glm::floor(glm::clamp((box.low - middle) / spacing_, -kMostCells, 0.0F)) - 1.0F;
  const glm::vec3 high = glm::ceil(glm::clamp((box.high - middle) / spacing_, 0.0F, kMostCells));
  corner_ = middle + low * spacing_;
  size_ = glm::ivec3(high - low) + 2;
  return true;
}

float DeepMap::widened(float radius) const {
  return std::max(radius, kNarrowestPuff * std::max(spacing_.x, spacing_.y));
}

float DeepMap::squeeze(const glm::vec2& place) const {
  return is_point_ ? std::sqrt(std::max(1 - glm::dot(place, place) / 4, 0.1F)) : 1;
}

void DeepMap::add(const Spot& spot, const PuffProfile& profile) {
  const glm::vec3 cell = (spot.place - corner_) / spacing_;
  if (!(cell.z < static_cast<float>(size_.z - 1))) {
    return;
  }
  const auto slice = static_cast<int>(std::max(cell.z, 0.0F));
  const float first_share = std::min(1 + static_cast<float>(slice) - cell.z, 1.0F);
  const float radius = widened(spot.radius);
  const float opacity = spot.opacity * (spot.radius / radius) * (spot.radius / radius);
  const float squeezed = squeeze(spot.place);
  const glm::vec2 outward = squeezed < 1 ? glm::normalize(glm::vec2(spot.place)) : glm::vec2(1, 0);
  // From an offset in cells to one in radii.
  const glm::vec2 along = outward * glm::vec2(spacing_) / (radius * squeezed);
  const glm::vec2 round =
      glm::vec2(-outward.y, outward.x) * glm::vec2(spacing_) * squeezed / radius;
  const glm::vec2 reach = radius * PuffProfile::kReach / squeezed / glm::vec2(spacing_);
  // The border stays clear.
  const glm::vec2 last(size_.x - 1, size_.y - 1);
  const Size low(glm::ceil(glm::clamp(glm::vec2(cell) - reach, glm::vec2(1), last)));
  const Size high(glm::ceil(glm::clamp(glm::vec2(cell) + reach, glm::vec2(1), last)));
  for (int y = low.y; y < high.y; ++y) {
    float* first = &left_[index(0, y, slice)];
    float* second = &left_[index(0, y, slice + 1)];
    for (int x = low.x; x < high.x; ++x) {
      const glm::vec2 offset = glm::vec2(x, y) - glm::vec2(cell);
      const float radii = glm::length(glm::vec2(glm::dot(offset, along), glm::dot(offset, round)));
      const float stopped = std::min(opacity * profile.at(radii), kMostOpaque);
      const float half_way = 1 - stopped * first_share;
      first[x] = std::max(first[x] * half_way, 1e-12F);
      second[x] = std::max(second[x] * (1 - stopped) / half_way, 1e-12F);
    }
  }
}

float DeepMap::read(const glm::vec3& cell) const {
  const glm::vec3 last(size_ - 1);
  const bool is_inside = cell.x > 0 && cell.y > 0 && cell.x < last.x && cell.y < last.y;
  if (!is_inside) {
    return 1;
  }
  const glm::ivec2 whole(cell);
  const glm::vec2 t = glm::vec2(cell) - glm::vec2(whole);
  const auto in_slice = [&](int z) {
    const float* row = &left_[index(whole.x, whole.y, z)];
    return glm::mix(glm::mix(row[0], row[1], t.x), glm::mix(row[size_.x], row[size_.x + 1], t.x),
                    t.y);
  };
  const float depth = std::min(cell.z, last.z);
  const auto after = static_cast<int>(std::ceil(depth));
  return glm::mix(in_slice(after), after > 0 ? in_slice(after - 1) : 1.0F,
                  static_cast<float>(after) - depth);
}

float DeepMap::reaching(const glm::vec3& position, float radius) const {
  const Spot spot = seen(position, radius);
  const glm::vec3 cell = (spot.place - corner_) / spacing_ - glm::vec3(0, 0, kOwnSlices);
  if (left_.empty() || !(cell.z > -1)) {
    return 1;
  }
  if (radius == 0) {
    return read(cell);
  }
  const glm::vec3 x(0.4F * spot.radius / spacing_.x, 0, 0);
  const glm::vec3 y(0, 0.4F * spot.radius / spacing_.y, 0);
  return (read(cell + x) + read(cell - x) + read(cell + y) + read(cell - y)) / 4;
}

}  // namespace pfx
