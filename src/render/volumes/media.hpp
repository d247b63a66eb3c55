// The gas of one moment, ready for rays. All the pictures of a frame share it.
#pragma once

#include <deque>

#include "render/volumes/picture.hpp"

namespace pfx {

class GasMedia {
 public:
  GasMedia() = default;
  /// For frames with this view. `is_rough` makes it coarser still.
  GasMedia(const Snapshot& snapshot, const View& view, bool is_rough, int jobs);

  /// Whether that constructor would give the same.
  [[nodiscard]] bool is_of(const Snapshot& snapshot, const View& view, bool is_rough) const;

  [[nodiscard]] std::span<Medium> all() { return media_; }
  [[nodiscard]] std::span<const Medium> all() const { return media_; }
  /// A medium's number among the snapshot's volumes.
  [[nodiscard]] size_t volume_of(const Medium& medium) const {
    return sources_[&medium - media_.data()].volume;
  }

  /// One that is kept, or null.
  GasTrace* find(std::span<const Medium* const> media, const View& view, bool has_solids);
  GasTrace& keep(GasTrace trace) { return traces_.emplace_back(std::move(trace)); }

  /// What the motion pass follows from frame to frame, and the view that it is of.
  std::optional<std::pair<View, std::vector<GasBand>>> landmarks;

 private:
  struct Source {
    size_t volume;
    std::shared_ptr<const GasFrame> gas;
    double time;
    Vec3 position;
    int coarser;

    bool operator==(const Source&) const = default;
  };

  static std::vector<Source> sources_of(const Snapshot& snapshot, const View& view, bool is_rough);

  std::vector<Source> sources_;
  std::vector<Medium> media_;
  std::deque<GasTrace> traces_;
};

}  // namespace pfx
