#include "things/thing.hpp"

namespace pfx {
namespace {

class OverlayThing : public Thing {
 public:
  OverlayThing(const Overlay& overlay, size_t index)
      : Thing("overlay " + std::to_string(index), overlay.origin), index_(index) {}

  [[nodiscard]] Tally tally(const Snapshot& snapshot,
                            const TestSphere& /*in_view*/) const override {
    const OverlayPose& pose = snapshot.pose.overlays[index_];
    Tally tally;
    tally.add(std::abs(pose.size.x * pose.size.y), {1, 1, 1, pose.opacity}, 1);
    return tally;
  }

  void hide(Snapshot& snapshot) const override { snapshot.pose.overlays[index_].opacity = 0; }

 private:
  size_t index_;
};

}  // namespace

void list_overlays(const World& world, std::vector<std::unique_ptr<const Thing>>& things) {
  for (size_t i = 0; i < world.scene().overlays.size(); ++i) {
    things.push_back(std::make_unique<OverlayThing>(world.scene().overlays[i], i));
  }
}

}  // namespace pfx
