// A take is one sequence to bake: a scene, or one variant or seed of it, with every `auto`
// resolved and every limit checked. Making one needs no GL.
#pragma once

#include "base/cache_folder.hpp"
#include "output/sink.hpp"
#include "pipeline/plan.hpp"
#include "pipeline/source.hpp"
#include "scene/frame_list.hpp"
#include "things/thing.hpp"

namespace pfx {

struct TakeOptions {
  Overrides overrides;
  std::optional<Size> size;              ///< of the output; the scene's picture is scaled to it
  std::optional<FrameSelection> frames;  ///< by default all
  std::optional<int> frame_count;        ///< spreads this many frames over the duration
  std::optional<ColorSpace> usual_target_space;  ///< instead of `color_space`, as the default
  bool fit = false;
  bool is_sheet = false;  ///< each take follows its own `sheet.size` and `sheet.fit`, and each
                          ///< section is a take
  int seeds = 1;
  int directions = 1;
  std::vector<std::string> variants;  ///< as for is_picked()
  std::optional<std::string> only;    ///< of those, just the one with this very name
  Limits limits;
  int jobs = 1;
  Cancellation cancellation;
  OnProgress on_progress = ignore_progress;
  SolveOptions solving;
  std::shared_ptr<CacheFolder> cache;
  bool notes_cut_off = true;  ///< which takes a trial run
  bool has_picture = true;    ///< without, nothing is fitted, and the alpha mode does not count
};

/// A change of the camera that keeps its direction. See fit.hpp.
struct Framing {
  float back = 0;       ///< how far it moves backwards, in units
  glm::vec2 centre{0};  ///< of the frame, in half-heights of the unchanged view
  float widen = 1;      ///< multiplies the visible height
  float zoom = 1;       ///< then divides it, and magnifies what is measured in pixels

  void apply(CameraPose& camera) const;
};

struct Take {
  fs::path path;
  std::string variant;  ///< or combination, without any seed and direction
  std::shared_ptr<const Scene> scene;
  std::shared_ptr<const World> world;
  std::shared_ptr<const Things> things;
  /// Not yet run. Copy it to sample.
  std::shared_ptr<const Simulation> simulation;
  /// The same with coarse solves, for estimates.
  std::shared_ptr<const Simulation> draft;
  bool fills_cache = false;  ///< all of its gas is to be solved, whichever frames are selected
  std::shared_ptr<CacheFolder> cache;  ///< for its frames and its framing; may be null
  Cancellation cancellation;
  OnProgress on_progress = ignore_progress;
  Limits limits;
  Timing timing;
  uint64_t scene_hash = 0;  ///< of the scene and its assets alone
  bool needs_fit = false;   ///< call fit_takes() before using `framing` or the pivot
  /// If some were not asked for: all of the scene's takes that share its framing.
  std::shared_ptr<const std::vector<Take>> framed_with;
  Framing framing;
  std::vector<Framing> close_ups;  ///< one for each frame, once a take that zooms is fitted
  SequenceInfo info;

  /// A copy of the simulation that expects the selected frames. Its gas should rest() after the
  /// last.
  [[nodiscard]] Simulation start() const;
  /// The same with frames so many times as wide.
  [[nodiscard]] Take scaled(double scale) const;
  [[nodiscard]] Size size() const { return {info.width, info.height}; }
  /// Half the frame's width and height, in half-heights of the scene's own picture.
  [[nodiscard]] glm::vec2 half_frame() const;
  /// Whether a sphere in view space may show in the frame.
  [[nodiscard]] bool sees(const CameraPose& camera, const glm::vec3& centre, float radius) const;
  [[nodiscard]] bool has_solves() const { return things->any(&Thing::is_solved); }
  /// One past the last frame is the frame that follows it.
  [[nodiscard]] const Framing& framing_at(int frame) const;
  /// Sets the framing, and the pivots and the scale that follow from it.
  void set_framing(const Framing& whole, std::vector<Framing> of_frames = {});
};

/// Those of `count` frames that the options ask for. `owner` is for a message.
std::vector<int> select_frames(const TakeOptions& options, int count, const std::string& owner);

bool wants_fit(const Scene& scene, const TakeOptions& options);

/// `named` has only its names and its angle.
Take make_take(const SceneSource& source, SequenceInfo named, const LoadedScene& loaded,
               const TakeOptions& options, Diagnostics& notes);

/// The variants of a scene, checked against the limit on takes.
std::vector<Variant> list_variants(const Scene& scene, const TakeOptions& options);

/// The variants that are picked, each with every seed and direction. Throws an input Error with all
/// the problems found; warnings are added to the diagnostics.
std::vector<Take> make_takes(const SceneSource& source, TakeOptions options,
                             Diagnostics& diagnostics);

}  // namespace pfx
