#include "render/volumes/picture.hpp"

#include <atomic>

#include "base/threads.hpp"

namespace pfx {
namespace {

/// Of the rays of a packet.
constexpr Size kPacket(4, 2);
constexpr size_t kMostKeptBytes = size_t{192} << 20;

/// Outward, to multiples of a size.
Rect aligned(const Rect& area, Size unit) {
  const Size low = Size(area.x, area.y) / unit * unit;
  const Size high = (Size(area.x + area.width, area.y + area.height) + unit - 1) / unit * unit;
  return area.empty() ? area : Rect{low.x, low.y, high.x - low.x, high.y - low.y};
}

/// Sets the pixels of an image of an area that a ray stands for.
void put(std::vector<glm::vec4>& image, const Rect& area, const Rect& square,
         const glm::vec4& value) {
  for (int y = square.y; y < square.y + square.height; ++y) {
    std::fill_n(&image[static_cast<size_t>(y - area.y) * area.width + square.x - area.x],
                square.width, value);
  }
}

Rect square_of(const RayPacket& rays, int lane, int side) {
  const float half = static_cast<float>(side) / 2;
  return {static_cast<int>(rays.x[lane] - half), static_cast<int>(rays.y[lane] - half), side, side};
}

}  // namespace

Rect area_of(std::span<const Medium* const> media, const View& view) {
  Rect area;
  for (const Medium* medium : media) {
    const Bounds3 box{glm::max(medium->own.low - 1, 0),
                      glm::min(medium->own.high, medium->layout.size - 1)};
    const Bounds3 seen = transformed(box, view.from_world * matrix_of(medium->to_world));
    area = united(area, covered_area(view.pixel_bounds(seen), view.size));
  }
  return area;
}

GasTrace::GasTrace(std::span<const Medium* const> media, const View& view, int spacing, bool keeps)
    : media_(media.begin(), media.end()),
      view_(view),
      spacing_(spacing),
      keeps_(keeps),
      area_(overlap(aligned(area_of(media, view), kPacket * spacing), whole_area(view.size))),
      bands_((area_.height + kGasBand * spacing - 1) / (kGasBand * spacing)) {}

std::vector<GasTrace::Packet> GasTrace::packets_in(const Rect& band) const {
  const auto solid_at = [&](int x, int y) {
    return solids_.empty()
               ? kNoDistance
               : solids_[static_cast<size_t>(y - area_.y) * area_.width + x - area_.x].r;
  };
  const auto cell = static_cast<float>(media_.front()->to_world.scale);
  Packet unused{.side = spacing_};
  unused.rays.far.fill(-kNoDistance);
  std::vector<Packet> packets;
  std::vector<glm::vec3> singles;
  for (int top = band.y; top < band.y + band.height; top += kPacket.y * spacing_) {
    for (int left = band.x; left < band.x + band.width; left += kPacket.x * spacing_) {
      RayPacket& rays = packets.emplace_back(unused).rays;
      for (int lane = 0; lane < kLanes; ++lane) {
        const Size corner = Size(left, top) + Size(lane % kPacket.x, lane / kPacket.x) * spacing_;
        rays.x[lane] = static_cast<float>(corner.x) + static_cast<float>(spacing_) / 2;
        rays.y[lane] = static_cast<float>(corner.y) + static_cast<float>(spacing_) / 2;
        if (corner.x >= band.x + band.width || corner.y >= band.y + band.height) {
          continue;
        }
        const CellBox square{{corner, 0}, {corner + spacing_, 1}};
        glm::vec2 range(solid_at(corner.x, corner.y));
        square.for_each([&](int x, int y, int /*z*/) {
          range = {std::min(range.x, solid_at(x, y)), std::max(range.y, solid_at(x, y))};
        });
        if (range.y - range.x <= cell) {
          rays.far[lane] = range.x + (range.y - range.x) / 2;
        } else {
          square.for_each(
              [&](int x, int y, int /*z*/) { singles.emplace_back(x, y, solid_at(x, y)); });
        }
      }
    }
  }
  unused.side = 1;
  for (size_t i = 0; i < singles.size(); ++i) {
    RayPacket& rays = (i % kLanes == 0 ? packets.emplace_back(unused) : packets.back()).rays;
    rays.x[i % kLanes] = singles[i].x + 0.5F;
    rays.y[i % kLanes] = singles[i].y + 0.5F;
    rays.far[i % kLanes] = singles[i].z;
  }
  return packets;
}

void GasTrace::paint(const GasScene& scene, const PictureRequest& request, Rows& rows,
                     GasBand& band) const {
  const auto blank = [](const Rect& area) {
    return std::vector(static_cast<size_t>(area.width) * area.height, glm::vec4(0));
  };
  std::vector<bool> is_inside(band.area.width);  // for each column
  for (const Rect& rect : request.inside) {
    if (const Rect part = overlap(aligned(rect, Size(spacing_)), band.area); !part.empty()) {
      band.profiled = united(band.profiled, part);
      std::fill_n(is_inside.begin() + part.x - band.area.x, part.width, true);
    }
  }
  band.pixels = blank(band.area);
  band.reach = blank(request.wants_reach ? band.area : Rect());
  band.profiles.fill(blank(band.profiled));

  Rows own;
  std::vector<LightSoFar> lights;
  for (Packet& packet : rows.packets) {
    const RayPacket& rays = packet.rays;
    std::array<bool, kLanes> wants_profile{};
    for (int lane = 0; lane < kLanes && !band.profiled.empty(); ++lane) {
      const Rect square = square_of(rays, lane, packet.side);
      wants_profile[lane] = rays.far[lane] > -kNoDistance && is_inside[square.x - band.area.x] &&
                            !overlap(square, band.profiled).empty();
    }
    const bool is_profiled = std::ranges::count(wants_profile, true) > 0;
    std::span<const GasLump> lumps;
    std::span<const RaySums> sums;
    if (is_profiled || !keeps_) {
      own.lumps.clear();
      own.sums.clear();
      march(scene, rays, is_profiled, own.lumps, own.sums);
      lumps = own.lumps;
      sums = own.sums;
    } else {
      if (!std::exchange(packet.is_met, true)) {
        packet.first_lump = rows.lumps.size();
        packet.sums = rows.sums.size();
        march(scene, rays, false, rows.lumps, rows.sums);
        packet.lumps = rows.lumps.size() - packet.first_lump;
      }
      lumps = std::span(rows.lumps).subspan(packet.first_lump, packet.lumps);
      sums = std::span(rows.sums).subspan(packet.sums, lumps.empty() ? 0 : 1);
    }
    if (lumps.empty()) {
      continue;
    }
    lights.clear();
    const GasPixels pixels = develop(scene, rays, lumps, sums, request.content, request.space,
                                     is_profiled ? &lights : nullptr);
    for (int lane = 0; lane < kLanes; ++lane) {
      if (rays.far[lane] == -kNoDistance) {
        continue;
      }
      const Rect square = square_of(rays, lane, packet.side);
      put(band.pixels, band.area, square, pixels.value[lane]);
      if (request.wants_reach) {
        put(band.reach, band.area, square, pixels.reach[lane]);
      }
      if (wants_profile[lane]) {
        const GasProfile profile = profile_of(sums, lights, lane);
        for (size_t i = 0; i < profile.size(); ++i) {
          put(band.profiles[i], band.profiled, square, profile[i]);
        }
      }
    }
  }
}

std::vector<GasBand> GasTrace::picture(const PictureRequest& request) {
  const GasScene scene(media_, view_);
  const int height = kGasBand * spacing_;
  std::vector<GasBand> bands(bands_.size());
  std::atomic<size_t> kept = 0;
  parallel_for(bands.size(), request.jobs, [&](size_t i) {
    Rows& rows = bands_[i];
    bands[i].area =
        overlap({area_.x, area_.y + static_cast<int>(i) * height, area_.width, height}, area_);
    if (rows.packets.empty()) {
      rows.packets = packets_in(bands[i].area);
    }
    paint(scene, request, rows, bands[i]);
    const size_t bytes = rows.lumps.capacity() * sizeof(GasLump) +
                         rows.sums.capacity() * sizeof(RaySums) +
                         rows.packets.capacity() * sizeof(Packet);
    if (!keeps_ || kept.fetch_add(bytes) + bytes > kMostKeptBytes) {
      rows = {};
    }
  });
  return bands;
}

}  // namespace pfx
