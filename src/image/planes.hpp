// The kinds of image that a frame can have. Drawing, sinks, packing and metadata all walk the table
// in planes.cpp.
#pragma once

#include <string>
#include <vector>

#include "image/image.hpp"

namespace pfx {

enum class AlphaMode { straight, premultiplied, split };

/// What an image's fourth channel is to the other three.
enum class AlphaUse { straight, premultiplied, data };

/// The light in which a picture is drawn.
enum class Look {
  color,     ///< the scene's own
  positive,  ///< red from the right, green from the top and blue from the back, on white matter
  negative,  ///< the same from the left, the bottom and the front
  emission,  ///< none: only what shines by itself shows
  albedo,    ///< white, from all round and with no shadow: matter shows its own colour
};

constexpr bool has_lamps(Look look) {
  return look == Look::positive || look == Look::negative;
}

/// The values that 0 and 1 stand for.
struct PlaneRange {
  double low = 0;
  double high = 1;

  bool operator==(const PlaneRange&) const = default;
};

struct PlaneType {
  enum class Format {
    color,  ///< in the sink's PixelType
    /// Floats, from render/shaders/planes/NAME.glsl or from a look. A is how much is there, from 0
    /// to 1. The others are not multiplied by it, and are 0 where it is.
    data,
  };
  /// Of the things that show in a pixel, each by how much it shows.
  enum class Averaging {
    mean,       ///< for data: of R and G
    direction,  ///< the unit vector along the sum of R, G and B
  };
  /// What a sheet has outside the silhouette, where filtering reads too.
  enum class Padding { neutral, spread };
  /// How its range follows from the magnitudes in all frames.
  enum class Scaling {
    none,
    largest,  ///< up to NAME_scale
    light,    ///< the same, but at least 1; and 1 in a file of floats
    span,     ///< from NAME_near to NAME_far
  };

  std::string_view name;         ///< in file names and metadata
  std::string_view pass = name;  ///< in `--pass`
  Format format = Format::color;
  RgbaF neutral{};  ///< as stored
  Averaging averaging = Averaging::mean;
  Padding padding = Padding::spread;
  /// R and G are pixels to the right and up, by the next frame. Its shader may call motion().
  bool moves = false;
  bool needs_normals = false;   ///< its shader may call surface_normal()
  Look look = Look::color;      ///< any other is a picture of its own, blurred like the colour
  bool holds_emission = false;  ///< its stored A is from the emissive plane's brightest channel
  int channels = 4;             ///< those that hold something, from R on
  Scaling scaling = Scaling::none;
  float (*magnitude)(const RgbaF& value) = nullptr;  ///< if it has a scaling
  /// From data to the stored numbers, 0 to 1.
  RgbaF (*store)(const RgbaF& value, const PlaneRange& range) = nullptr;

  [[nodiscard]] bool is_data() const { return format == Format::data; }
  /// Whether whole numbers store it as sRGB.
  [[nodiscard]] bool is_srgb() const {
    return !is_data() || look == Look::emission || look == Look::albedo;
  }
  [[nodiscard]] AlphaUse alpha_use(AlphaMode mode) const {
    return holds_emission                                   ? AlphaUse::data
           : !is_data() && mode == AlphaMode::premultiplied ? AlphaUse::premultiplied
                                                            : AlphaUse::straight;
  }
  /// What it adds to a file's name: nothing for color, or else "_alpha" and so on.
  [[nodiscard]] std::string suffix() const;
};

using PlaneKind = const PlaneType*;

extern const PlaneKind kColorPlane;  ///< with straight or premultiplied alpha
extern const PlaneKind kAddPlane;    ///< with `alpha: split`, the light that covers nothing
extern const PlaneKind kMotionPlane;
extern const PlaneKind kNormalPlane;
extern const PlaneKind kPositivePlane;
extern const PlaneKind kNegativePlane;
extern const PlaneKind kEmissivePlane;
extern const PlaneKind kDepthPlane;
extern const PlaneKind kAlbedoPlane;
extern const PlaneKind kTemperaturePlane;
extern const PlaneKind kThicknessPlane;

std::vector<PlaneKind> all_planes();

/// Null if there is none of that name.
PlaneKind find_plane(std::string_view name);

/// The colour plane, or the split pair, in a Frame's order.
std::vector<PlaneKind> color_planes(AlphaMode alpha);

/// What `--pass` takes: "color", and the passes of the data planes.
std::vector<std::string> pass_names();

/// The data planes of these passes, each once, in the table's order.
std::vector<PlaneKind> data_planes(const std::vector<std::string>& passes);

/// The data planes that must be drawn for these to be stored, each once, in the table's order.
std::vector<PlaneKind> planes_to_draw(const std::vector<PlaneKind>& stored);

/// The same planes and, if one is a six-way map, the albedo from which its tint is found.
std::vector<PlaneKind> with_tint(std::vector<PlaneKind> planes);

}  // namespace pfx
