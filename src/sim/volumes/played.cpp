#include <cmath>

#include "gas/vdb.hpp"
#include "sim/volumes/box.hpp"
#include "sim/volumes/volume_run.hpp"

namespace pfx {
namespace {

class PlayedVolume : public VolumeRun {
 public:
  PlayedVolume(const World& world, const Instance<Volume>& volume, const SimSettings& settings)
      : world_(world),
        volume_(volume),
        file_(*volume.spec->file),
        fps_(file_.fps.value_or(world.scene().fps)),
        reading_{file_.up == UpAxis::z, file_.smoke.value_or(""), file_.heat.value_or(""),
                 settings.limits.cells} {}

  void sample(double time, VolumeState& state) override {
    const auto count = static_cast<double>(file_.path.files.size());
    double index = std::floor((world_.local_time(volume_.scope, time) - file_.start) * fps_ + 1e-6);
    if (world_.period() > 0) {
      index -= std::floor(index / count) * count;
    }
    if (index < 0) {
      state.gas = std::make_shared<GasFrame>();
      return;
    }
    if (const auto wanted = static_cast<size_t>(std::min(index, count - 1));
        !gas_ || wanted != index_) {
      gas_ = std::make_shared<GasFrame>(read_vdb(file_.path.files[wanted], reading_));
      index_ = wanted;
    }
    const GasFrame::Facts& facts = gas_->facts;
    state.gas = gas_;
    state.grid = grid_around(facts.middle, facts.cells, facts.cell_size);
    if (const Volume& spec = *volume_.spec; spec.size && facts.has_box != 0) {
      const Vec3 fits = spec.size->value / Vec3(facts.cells);
      state.grid = grid_around(Vec3(0), facts.cells,
                               std::min({fits.x, fits.y, facts.cells.z == 1 ? fits.x : fits.z}));
    }
  }

  void rest() override { gas_.reset(); }

  [[nodiscard]] double fed_until(const std::vector<double>& /*emitter_ends*/) const override {
    return world_.scopes()[volume_.scope].start + file_.start +
           static_cast<double>(file_.path.files.size()) / fps_;
  }

 private:
  const World& world_;
  const Instance<Volume>& volume_;
  const VolumeFile& file_;
  double fps_;
  VdbReading reading_;
  std::shared_ptr<const GasFrame> gas_;
  size_t index_ = 0;
};

}  // namespace

std::shared_ptr<VolumeRun> play_volume(const World& world, const Instance<Volume>& volume,
                                       const SimSettings& settings) {
  return std::make_shared<PlayedVolume>(world, volume, settings);
}

}  // namespace pfx
