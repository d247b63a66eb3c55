#include <cmath>

#include "sim/volumes/file_reader.hpp"
#include "sim/volumes/tween.hpp"
#include "sim/volumes/volume_run.hpp"

namespace pfx {
namespace {

/// In files: a time this near to a file's is that file's.
constexpr double kOnFile = 1e-4;

/// Scales a box evenly until it fits in `size`, and centres it. A side of 0 sets no limit.
Transform fitted(const Vec3& middle, const Vec3& extent, const Vec3& size) {
  double scale = HUGE_VAL;
  for (int axis = 0; axis < 3; ++axis) {
    scale = size[axis] > 0 && extent[axis] > 0 ? std::min(scale, size[axis] / extent[axis]) : scale;
  }
  return scale < HUGE_VAL ? Transform{.position = -middle * scale, .scale = scale} : Transform();
}

class PlayedVolume : public VolumeRun {
 public:
  PlayedVolume(const World& world, const Instance<Volume>& volume, const SimSettings& settings)
      : world_(world),
        volume_(volume),
        file_(*volume.spec->file),
        count_(static_cast<double>(file_.path.files.size())),
        most_cells_(settings.limits.cells),
        jobs_(settings.jobs),
        reader_(file_, settings),
        survey_(reader_.survey()),
        fps_(file_.fps.value_or(volume.spec->pace *
                                (survey_.facts.fps > 0 ? survey_.facts.fps : world.scene().fps))) {
    const MotionBlur& blur = world.scene().motion_blur;
    reach_ = (blur.samples > 1 ? blur.shutter / 720 / world.scene().fps * fps_ : 0) + kOnFile;
  }

  void sample(double time, VolumeState& state) override {
    const double place = place_of(time);
    const bool loops = world_.period() > 0;
    if (survey_.velocity.empty() || (!loops && (place < -reach_ || place > count_ - 1 + reach_))) {
      // Gas that cannot move steps from file to file, and does so outside any exposure.
      show(file_at(std::floor(place + reach_)), state);
      state.flows_for = 0;
      return;
    }
    const double before = loops ? std::floor(place + kOnFile)
                                : std::clamp(std::floor(place + kOnFile), 0.0, count_ - 1);
    const double share = place - before;
    std::vector<TweenPart> parts{{file_at(before), static_cast<float>(share / fps_), 1}};
    if (share > kOnFile && (loops || before < count_ - 1)) {
      parts[0].weight = static_cast<float>(1 - share);
      parts.push_back(
          {file_at(before + 1), static_cast<float>((share - 1) / fps_), static_cast<float>(share)});
    }
    const std::optional<PlacedGas> between =
        std::abs(share) > kOnFile ? tween(parts, most_cells_, jobs_) : std::nullopt;
    show(between.value_or(parts[0].from), state);
    state.flows_for =
        loops ? HUGE_VALF : static_cast<float>(std::max(count_ - 1 - place, 0.0) / fps_);
  }

  void sample_flow(double time, VolumeState& state) override {
    show(file_at(std::floor(place_of(time) + kOnFile)), state);
  }

  void rest() override { reader_.rest(); }

  [[nodiscard]] double fed_until(const std::vector<double>& /*emitter_ends*/) const override {
    return world_.scopes()[volume_.scope].start + file_.start + count_ / fps_;
  }

 private:
  static void show(const PlacedGas& placed, VolumeState& state) {
    state.gas = placed.gas;
    state.grid = placed.grid;
  }

  /// In files, from the first.
  [[nodiscard]] double place_of(double time) const {
    return (world_.local_time(volume_.scope, time) - file_.start) * fps_;
  }

  /// A loop repeats the files. Otherwise there is nothing before the first, and the last is held.
  PlacedGas file_at(double number) {
    number -= world_.period() > 0 ? std::floor(number / count_) * count_ : 0;
    if (number < 0) {
      return {std::make_shared<GasFrame>()};
    }
    return placed(reader_.read(static_cast<size_t>(std::min(number, count_ - 1))));
  }

  [[nodiscard]] PlacedGas placed(const std::shared_ptr<const GasFrame>& gas) const {
    const GasFrame::Facts& facts = gas->facts;
    Transform grid = Transform{facts.middle, facts.turn, facts.cell_size} *
                     Transform{Vec3(facts.cells - 1) / -2.0};
    if (const std::optional<Extent>& size = volume_.spec->size) {
      const VdbSurvey::Facts& all = survey_.facts;
      const Vec3 box = Vec3(facts.cells) * Vec3(1, 1, facts.cells.z == 1 ? 0 : 1) * grid.scale;
      grid = (facts.has_box != 0
                  ? fitted(Vec3(0), box, size->value)
                  : fitted((all.low + all.high) / 2.0, all.high - all.low, size->value)) *
             grid;
    }
    return {sped_up(gas, volume_.spec->pace), grid};
  }

  const World& world_;
  const Instance<Volume>& volume_;
  const VolumeFile& file_;
  double count_;
  double most_cells_;
  int jobs_;
  GasFileReader reader_;
  const VdbSurvey& survey_;
  double fps_;
  double reach_;  ///< of the shutter to each side of a frame, in files
};

}  // namespace

std::shared_ptr<VolumeRun> play_volume(const World& world, const Instance<Volume>& volume,
                                       const SimSettings& settings) {
  return std::make_shared<PlayedVolume>(world, volume, settings);
}

}  // namespace pfx
