// Casts rays through the pixels, and adds up what they meet in all the media.
#pragma once

#include "render/volumes/profile.hpp"

namespace pfx {

/// Pictures are made in bands of this many rows of rays.
constexpr int kGasBand = 8;

struct PictureRequest {
  GasContent content = GasContent::color;
  ColorSpace space = ColorSpace::srgb;
  bool wants_reach = false;
  /// Where a profile is wanted.
  std::span<const Rect> inside{};
  int jobs = 1;
};

/// Some rows of the pixels of an area.
struct GasBand {
  Rect area;
  std::vector<glm::vec4> pixels;
  std::vector<glm::vec4> reach;  ///< if it is wanted
  Rect profiled;
  std::array<std::vector<glm::vec4>, 6> profiles;  ///< of that part
};

/// The pixels in which any of them may show.
Rect area_of(std::span<const Medium* const> media, const View& view);

/// The rays of one view. It keeps what they met for the next picture, as far as memory allows.
class GasTrace {
 public:
  /// One ray stands for a square of `spacing` pixels a side, except at the edges of objects.
  GasTrace(std::span<const Medium* const> media, const View& view, int spacing, bool keeps);

  [[nodiscard]] bool is_for(std::span<const Medium* const> media, const View& view,
                            bool has_solids) const {
    return view_ == view && has_solids == !solids_.empty() && std::ranges::equal(media_, media);
  }
  [[nodiscard]] const Rect& area() const { return area_; }

  /// The distance to the nearest object for each pixel of the area, in red.
  void set_solids(std::vector<RgbaF> solids) { solids_ = std::move(solids); }

  std::vector<GasBand> picture(const PictureRequest& request);

 private:
  struct Packet {
    RayPacket rays;
    int side;             ///< of the square of pixels that each stands for
    bool is_met = false;  ///< if it is, what follows is set
    size_t first_lump = 0;
    size_t lumps = 0;
    size_t sums = 0;  ///< their index
  };
  struct Rows {
    std::vector<Packet> packets;
    std::vector<GasLump> lumps;
    std::vector<RaySums> sums;
  };

  [[nodiscard]] std::vector<Packet> packets_in(const Rect& band) const;
  void paint(const GasScene& scene, const PictureRequest& request, Rows& rows, GasBand& band) const;

  std::vector<const Medium*> media_;
  View view_;
  int spacing_;
  bool keeps_;
  Rect area_;
  std::vector<RgbaF> solids_;
  std::vector<Rows> bands_;
};

}  // namespace pfx
