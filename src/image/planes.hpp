// The kinds of image that a frame can have. Drawing, sinks, packing and metadata all walk the table
// in planes.cpp.
#pragma once

#include <string>
#include <vector>

#include "image/image.hpp"

namespace pfx {

enum class AlphaMode { straight, premultiplied, split };

struct PlaneType {
  enum class Format {
    color,  ///< in the sink's PixelType
    /// Floats, from render/shaders/planes/NAME.glsl. A is how much is there, from 0 to 1. The
    /// others are not multiplied by it, and are 0 where it is.
    data,
  };
  /// Of the things that show in a pixel, each by how much it shows.
  enum class Averaging {
    mean,       ///< for data: of R and G
    direction,  ///< the unit vector along the sum of R, G and B
  };
  /// What a sheet has outside the silhouette, where filtering reads too.
  enum class Padding { neutral, spread };

  std::string_view name;  ///< in `--pass`, file names and metadata
  Format format = Format::color;
  RgbaF neutral{};  ///< as stored
  Averaging averaging = Averaging::mean;
  Padding padding = Padding::spread;
  /// R and G are pixels to the right and up, by the next frame. Its shader may call motion().
  bool moves = false;
  bool needs_normals = false;  ///< its shader may call surface_normal()
  /// If set, a sheet's largest is the `scale` of store(), and NAME_scale in the metadata.
  float (*magnitude)(const RgbaF& value) = nullptr;
  /// From data to the stored numbers, 0 to 1.
  RgbaF (*store)(const RgbaF& value, float scale) = nullptr;

  [[nodiscard]] bool is_data() const { return format == Format::data; }
  /// What it adds to a file's name: nothing for color, or else "_alpha" and so on.
  [[nodiscard]] std::string suffix() const;
};

using PlaneKind = const PlaneType*;

extern const PlaneKind kColorPlane;  ///< with straight or premultiplied alpha
extern const PlaneKind kAddPlane;    ///< with `alpha: split`, the light that covers nothing

/// The colour plane, or the split pair, in a Frame's order.
std::vector<PlaneKind> color_planes(AlphaMode alpha);

/// What `--pass` takes: "color", and the names of the data planes.
std::vector<std::string> pass_names();

/// Those of the passes that are data planes, each once, in the table's order.
std::vector<PlaneKind> data_planes(const std::vector<std::string>& passes);

}  // namespace pfx
