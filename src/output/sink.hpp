#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/diagnostic.hpp"
#include "base/file.hpp"
#include "image/alpha.hpp"
#include "image/plane_values.hpp"

namespace pfx {

/// What `{name}` and `{variant}` in an output's name stand for.
struct OutputName {
  OutputName(std::string name, std::string its_variant = "")
      : whole(std::move(name)), variant(std::move(its_variant)) {}

  std::string whole;
  std::string
      variant;  ///< the end of `whole`, after the scene's name and '_'; empty for the scene itself
};

/// All that a sink knows of the scene.
struct SequenceInfo {
  std::string name;               ///< the scene's NAME; may hold '/'
  std::string variant{};          ///< as in OutputName, with any seed and direction
  std::optional<double> angle{};  ///< of one of several directions, in degrees
  int width = 0;
  int height = 0;
  double fps = 30;
  int frame_count = 0;      ///< of the whole effect
  std::vector<int> frames;  ///< the selected ones, ascending
  /// With a time curve: when each of the effect's frames starts, and its last ends, in 1 / fps.
  std::vector<double> starts;
  bool loop = false;
  double pivot_x = 0.5;    ///< where the world's origin falls, as a share of the size
  double pivot_y = 0.5;    ///< from the top
  double pivot_depth = 0;  ///< the origin's distance from the camera, as the depth pass measures it
  AlphaMode alpha = AlphaMode::straight;
  ColorSpace target_space = ColorSpace::srgb;
  bool opaque = false;               ///< the background hides everything behind it
  bool hard_alpha = false;           ///< every alpha is 0 or 1, so that even GIF can keep it
  bool fitted = false;               ///< the camera was fitted to it
  bool cut_off = false;              ///< a one-shot that still had particles after its last frame
  std::optional<uint32_t> palette;   ///< its first colour as 0xRRGGBB, if it has one
  std::vector<Rgba8> palette_order;  ///< all of it, for an indexed file
  bool tiles = false;                ///< it is meant to fill the frame
  PlaneRanges ranges;                ///< those that are fixed before the frames are seen
  uint64_t inputs_hash = 0;  ///< of the scene, its files and the options that decide the pixels

  [[nodiscard]] OutputName names() const { return {name, variant}; }
};

/// Where the frames of one sequence go. A sink is made from a SequenceInfo and touches no file
/// before the first write(). One destroyed before finish() leaves no unfinished file behind.
class Sink {
 public:
  virtual ~Sink() = default;

  /// How the colour planes must be stored.
  [[nodiscard]] virtual PixelType pixel_type() const { return PixelType::u8; }

  /// True if write() may be called in any order and from several threads at once. Otherwise
  /// frames come one at a time, in ascending order.
  [[nodiscard]] virtual bool concurrent() const { return false; }

  virtual void write(Frame frame) = 0;

  /// Called once, after the last frame. Returns the files written, in order.
  virtual std::vector<fs::path> finish(Diagnostics& warnings) = 0;
};

}  // namespace pfx
