#pragma once

#include <optional>
#include <string>
#include <vector>

#include "image/channels.hpp"
#include "image/encode.hpp"
#include "image/gpu/formats.hpp"
#include "image/plane_values.hpp"

namespace pfx {

constexpr int kMaxSheetSide = 16384;

std::vector<std::string> meta_names();

struct Engine;

/// Within the ranges of the scene's `sheet:` block.
struct SheetOptions {
  /// Each animation's grid; several are stacked. With 0, all frames share a near-square grid.
  int columns = 0;
  int rows = 0;
  /// Empty pixels between frames and at the border. padding_of() has the default.
  std::optional<int> padding;
  int extrude = 0;    ///< how far each frame's edge pixels are repeated outwards
  bool pot = false;   ///< sides are powers of two
  bool pack = false;  ///< trim, merge equal frames, and use as many pages as needed
  /// A page's longest side. By default kMaxSheetSide for a grid and 4096 when packed.
  std::optional<int> max_size;
  std::vector<std::string> meta{"json"};  ///< of meta_names()
  bool color = true;
  std::vector<PlaneKind> data;  ///< the other passes
  std::vector<ChannelMix> mixes;
  int bit_depth = 8;
  bool indexed = false;
  Compression compression = Compression::fast;
  int corners = 0;  ///< the most of a frame's outline; 0 for no outlines
  std::vector<FormatChoice> texture_formats{};
  const Engine* engine = nullptr;

  /// The data planes that its images are made from. A frame must bring those, with_tint().
  [[nodiscard]] std::vector<PlaneKind> data_to_draw() const;

  /// Whether it must bring its colour too. Written or not, that shows where the effect is, unless
  /// the six-way planes do.
  [[nodiscard]] bool draws_color() const;

  bool operator==(const SheetOptions&) const = default;
};

}  // namespace pfx
