#include "render/liquids/surface.hpp"

#include <glm/matrix.hpp>

#include "base/math.hpp"
#include "base/threads.hpp"
#include "render/liquids/pillow.hpp"

namespace pfx {
namespace {

/// A particle should be this many samples wide, or single drops twinkle.
constexpr float kSamplesAcross = 3;
constexpr int kTileSide = SurfaceTile::kSide;
/// The integral of (1 - q)^2 over the unit ball.
constexpr auto kBlotVolume = static_cast<float>(32 * portable::kPi / 105);

/// In pixels: the most that the surface of a tile goes on past the frame.
constexpr float kWidestApron = 256;

/// In pixels. It has no peak if it is not to be drawn.
Blot project(const Droplet& droplet, const SurfaceRequest& request) {
  const View& view = request.view;
  const glm::vec3 place = view.point(droplet.centre);
  const float zoom = view.zoom_at(place);
  const glm::vec2 shear = view.orthographic ? glm::vec2(0) : glm::vec2(place) / -place.z;
  const glm::mat3 to_image =
      glm::mat3(zoom, 0, 0, 0, -zoom, 0, zoom * shear.x, -zoom * shear.y, -1) *
      glm::mat3(view.from_world);
  const glm::dmat3 m(to_image * droplet.spread * glm::transpose(to_image));
  const double area = m[0].x * m[1].y - m[0].y * m[0].y;
  const Vec3 flat = Vec3(m[1].y, -2 * m[0].y, m[0].x) / area;
  const Vec2 lean(flat.x * m[2].x + flat.y / 2 * m[2].y, flat.y / 2 * m[2].x + flat.z * m[2].y);
  const double depth = m[2].z - glm::dot(lean, Vec2(m[2]));
  const Finish& finish = droplet.finish;
  Blot blot{
      {view.pixel(place), -place.z},
      glm::sqrt(Vec3(m[0].x, m[1].y, m[2].z)),
      flat,
      lean,
      static_cast<float>(1 / depth),
      static_cast<float>(droplet.volume * zoom * zoom / (kBlotVolume * std::sqrt(area * depth))),
      zoom,
      {finish.color, finish.murk},
      request.motion ? glm::vec4(request.motion(droplet), 0)
                     : glm::vec4(finish.glow, finish.gloss, finish.refraction, finish.crust)};
  const glm::vec2 outside = glm::abs(glm::vec2(blot.centre) - glm::vec2(view.size) / 2.0F) -
                            glm::vec2(view.size) / 2.0F - glm::vec2(blot.reach) * kNormalWidening;
  // Written so that a number that is none fails.
  const float slack = request.is_tile ? kWidestApron : 16;
  const bool shows = !view.clips(place + glm::vec3(0, 0, blot.reach.z)) && outside.x < slack &&
                     outside.y < slack && blot.peak > 0 && blot.peak < 1e6F &&
                     blot.flat.x < 1e12F && std::abs(place.z) < 1e6F * droplet.size;
  blot.peak = shows ? blot.peak : 0;
  return blot;
}

/// With room for the outline, and for a flat liquid's blurs. A tile's must also know what lies
/// beyond its edges, or they would show a seam.
Rect area_for(const Bounds2& bounds, float particle, const SurfaceRequest& request) {
  const float blurs = request.is_flat ? std::min(kPillowReach * particle, kWidestApron) : 0;
  const int margin = request.margin + static_cast<int>(std::ceil(blurs));
  const int apron = request.is_tile ? std::min(margin + 2, static_cast<int>(kWidestApron)) : 0;
  const Size room = request.view.size + 2 * apron;
  const glm::vec2 shift(static_cast<float>(apron));
  Rect area = grown(covered_area({bounds.low + shift, bounds.high + shift}, room), margin, room);
  area.x -= apron;
  area.y -= apron;
  return overlap(area, whole_area(request.view.size)).empty() ? Rect{} : area;
}

/// From the image's pixels to the surface's samples.
void refine(Blot& blot, const LiquidSurface& surface) {
  const auto fineness = static_cast<float>(surface.fineness);
  const glm::vec3 scale(fineness, fineness, 1);
  blot.centre = (blot.centre - glm::vec3(surface.area.x, surface.area.y, 0)) * scale;
  blot.reach *= scale;
  blot.flat /= fineness * fineness;
  blot.lean /= fineness;
  blot.zoom *= fineness;
}

Bounds2 bounds_of(const Blot& blot) {
  const glm::vec2 reach = glm::vec2(blot.reach) * kNormalWidening;
  return {glm::vec2(blot.centre) - reach, glm::vec2(blot.centre) + reach};
}

std::vector<SurfaceTile> sort_into_tiles(std::span<const Blot> blots, Size samples) {
  std::vector<std::pair<float, uint32_t>> order;
  for (uint32_t i = 0; i < blots.size(); ++i) {
    if (blots[i].peak > 0) {
      order.emplace_back(blots[i].centre.z - blots[i].reach.z, i);
    }
  }
  std::ranges::sort(order);
  const Size grid = (samples + kTileSide - 1) / kTileSide;
  std::vector<SurfaceTile> tiles(static_cast<size_t>(grid.x) * grid.y);
  for (const auto& [depth, i] : order) {
    const Rect cells = reduced(covered_area(bounds_of(blots[i]), samples), kTileSide);
    for (int y = cells.y; y < cells.y + cells.height; ++y) {
      for (int x = cells.x; x < cells.x + cells.width; ++x) {
        SurfaceTile& tile = tiles[static_cast<size_t>(y) * grid.x + x];
        tile.corner = Size(x, y) * kTileSide;
        tile.blots.push_back(&blots[i]);
      }
    }
  }
  std::erase_if(tiles, [](const SurfaceTile& tile) { return tile.blots.empty(); });
  return tiles;
}

/// The edge lies where the greatest density along a ray passes the level.
void find_coverage(LiquidSurface& surface, int jobs) {
  const Size size = surface.samples();
  std::vector<glm::vec4>& image = surface.images[3];
  parallel_for(size.y, jobs, [&](size_t row) {
    const auto peak = [&](int x, int y) {
      return image[static_cast<size_t>(std::clamp(y, 0, size.y - 1)) * size.x +
                   std::clamp(x, 0, size.x - 1)]
          .z;
    };
    for (int x = 0, y = static_cast<int>(row); x < size.x; ++x) {
      if (glm::vec4& sample = image[row * size.x + x]; sample.z > 0) {
        const glm::vec2 slope(peak(x + 1, y) - peak(x - 1, y), peak(x, y + 1) - peak(x, y - 1));
        sample.x = std::clamp(
            0.5F + (sample.z - kSurfaceLevel) / std::max(glm::length(slope) / 2, 0.1F), 0.0F, 1.0F);
      }
    }
  });
}

}  // namespace

LiquidSurface find_surface(std::span<const Droplet> droplets, const SurfaceRequest& request) {
  constexpr size_t kTask = 4096;
  std::vector<Blot> blots(droplets.size());
  parallel_for((blots.size() + kTask - 1) / kTask, request.jobs, [&](size_t task) {
    for (size_t i = task * kTask; i < std::min((task + 1) * kTask, blots.size()); ++i) {
      blots[i] = project(droplets[i], request);
    }
  });
  LiquidSurface surface;
  Bounds2 bounds;
  float smallest = HUGE_VALF;
  float least_murk = HUGE_VALF;
  float widest = 0;
  for (size_t i = 0; i < blots.size(); ++i) {
    if (blots[i].peak > 0) {
      bounds.add(bounds_of(blots[i]));
      surface.size = std::max(surface.size, droplets[i].size);
      smallest = std::min(smallest, droplets[i].size);
      least_murk = std::min(least_murk, blots[i].body.w);
      widest = std::max(widest, droplets[i].size * blots[i].zoom);
    }
  }
  surface.area = area_for(bounds, widest, request);
  if (surface.area.empty()) {
    return surface;
  }
  surface.fineness = static_cast<int>(std::clamp(std::ceil(kSamplesAcross / widest), 1.0F,
                                                 static_cast<float>(request.most_fineness)));
  for (Blot& blot : blots) {
    refine(blot, surface);
  }
  for (std::vector<glm::vec4>& image : surface.images) {
    image.resize(static_cast<size_t>(surface.samples().x) * surface.samples().y);
  }
  const std::vector<SurfaceTile> tiles = sort_into_tiles(blots, surface.samples());
  const bool is_small = widest < kSamplesAcross;
  const float step = std::max(smallest, surface.size / 4) * (is_small ? 0.6F : 0.4F);
  parallel_for(tiles.size(), request.jobs,
               [&](size_t t) { trace_tile(tiles[t], step, least_murk, surface); });
  find_coverage(surface, request.jobs);
  if (request.is_flat) {
    inflate(surface, widest * static_cast<float>(surface.fineness));
  }
  return surface;
}

}  // namespace pfx
