#pragma once

#include <algorithm>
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

/// Where the scene's pivot falls in a frame.
struct Pivot {
  double x = 0.5;    ///< as a share of the size
  double y = 0.5;    ///< from the top
  double depth = 0;  ///< its distance from the camera, as the depth pass measures it
  double scale = 1;  ///< by which the frame is to be scaled about it, to undo a zoom

  bool operator==(const Pivot&) const = default;
};

struct SequenceMark {
  std::string name;
  double at = 0;  ///< from the start of frame 0, in 1 / fps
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
  /// One for all frames or, if they differ, one for each of the effect's.
  std::vector<Pivot> pivots{Pivot()};
  double pixels_per_unit = 0;  ///< at the pivot, and with no zoom; 0 if that is not known
  bool is_2d = false;          ///< its units are pixels
  std::vector<SequenceMark> marks{};
  std::string next{};  ///< the name of the section that follows this one, if any
  AlphaMode alpha = AlphaMode::straight;
  ColorSpace target_space = ColorSpace::srgb;
  bool opaque = false;               ///< the background hides everything behind it
  bool hard_alpha = false;           ///< every alpha is 0 or 1, so that even GIF can keep it
  bool fitted = false;               ///< the camera was fitted to it
  bool zooms = false;                ///< and to each of its frames
  bool stops_dead = false;           ///< it emits for ever, and neither loops nor is warmed up
  bool cut_off = false;              ///< a one-shot that still had particles after its last frame
  std::optional<uint32_t> palette;   ///< its first colour as 0xRRGGBB, if it has one
  std::vector<Rgba8> palette_order;  ///< all of it, for an indexed file
  bool tiles = false;                ///< it is meant to fill the frame
  PlaneRanges ranges;                ///< those that are fixed before the frames are seen
  std::optional<Rgba8> tint{};       ///< of the six-way maps, if it is known before then
  uint64_t inputs_hash = 0;  ///< of the scene, its files and the options that decide the pixels

  [[nodiscard]] OutputName names() const { return {name, variant}; }
  [[nodiscard]] const Pivot& pivot(int frame) const {
    return pivots[pivots.size() > 1 ? frame : 0];
  }
  [[nodiscard]] bool is_pixel_art() const { return hard_alpha || palette; }
  /// In an engine's 3D world. Engines take a 2D picture to have 100 pixels a metre.
  [[nodiscard]] double metres_per_pixel() const {
    return (is_2d ? 0.01 : 1) / (pixels_per_unit > 0 ? pixels_per_unit : 100);
  }
  /// Whether a part of the pivot differs between the selected frames.
  [[nodiscard]] bool varies(double Pivot::*part) const {
    return std::ranges::any_of(
        frames, [&](int frame) { return pivot(frame).*part != pivot(frames[0]).*part; });
  }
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
