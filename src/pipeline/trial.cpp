#include "pipeline/trial.hpp"

#include <numeric>

#include "pipeline/bake.hpp"

namespace pfx {
namespace {

constexpr double kTrialSide = 512;

class ExtentSink : public Sink {
 public:
  ExtentSink(std::vector<Box>& boxes, int faintest) : boxes_(boxes), faintest_(faintest) {}

  void write(Frame frame) override {
    const Image8& image = std::get<Image8>(frame.planes.front().image);
    const auto visible = [&](const Rgba8& p) { return std::max({p.r, p.g, p.b, p.a}) > faintest_; };
    const auto place = [&](ptrdiff_t x, int y) {
      return (glm::vec2(x, y) / glm::vec2(image.width, image.height) * 2.0F - 1.0F) *
             glm::vec2(1, -1);
    };
    for (int y = 0; y < image.height; ++y) {
      const auto row = image.row(y);
      if (const auto left = std::find_if(row.begin(), row.end(), visible); left != row.end()) {
        const auto right = std::find_if(row.rbegin(), row.rend(), visible).base();
        boxes_[frame.number].add(place(left - row.begin(), y + 1), place(right - row.begin(), y));
      }
    }
  }

  std::vector<fs::path> finish(Diagnostics& /*warnings*/) override { return {}; }

 private:
  std::vector<Box>& boxes_;
  int faintest_;
};

}  // namespace

Take make_trial(Take take) {
  const double side = std::max(take.info.width, take.info.height);
  const double scale = std::clamp(side, kSmallestTrialSide, kTrialSide) / side;
  take.info.width = std::max(static_cast<int>(std::lround(take.info.width * scale)), 1);
  take.info.height = std::max(static_cast<int>(std::lround(take.info.height * scale)), 1);
  take.info.alpha = AlphaMode::premultiplied;
  take.info.target_space = ColorSpace::srgb;
  take.info.frames.resize(take.info.frame_count);
  std::iota(take.info.frames.begin(), take.info.frames.end(), 0);
  return take;
}

glm::vec2 room_in(const Take& take) {
  const glm::vec2 inside(1 - 2 * static_cast<float>(take.scene->camera.margin));
  return glm::max(glm::min(inside, 1.0F - 2.0F / glm::vec2(take.size())), 0.1F);
}

std::vector<Box> measure_frames(Studio& studio, const Take& trial, int faintest,
                                const std::function<void(int frame)>& on_frame) {
  std::vector<Box> boxes(trial.info.frame_count);
  ExtentSink sink(boxes, faintest);
  bake(studio, trial, sink,
       {.particles_only = true, .on_frame = [&](int frame, const Snapshot&) { on_frame(frame); }});
  return boxes;
}

}  // namespace pfx
