#include "render/volumes/media.hpp"

#include "render/volumes/framing.hpp"

namespace pfx {

std::vector<GasMedia::Source> GasMedia::sources_of(const Snapshot& snapshot, const View& view,
                                                   bool is_rough) {
  std::vector<Source> sources;
  for (size_t i = 0; i < snapshot.volumes.size(); ++i) {
    const VolumeState& volume = snapshot.volumes[i];
    if (volume.gas && !volume.gas->matter.values.empty() && volume.frame.scale > 0) {
      sources.push_back({i, volume.gas, snapshot.time, volume.frame.position,
                         coarsening_for(volume, view, is_rough)});
    }
  }
  return sources;
}

GasMedia::GasMedia(const Snapshot& snapshot, const View& view, bool is_rough, int jobs)
    : sources_(sources_of(snapshot, view, is_rough)) {
  for (const Source& source : sources_) {
    media_.emplace_back(snapshot.volumes[source.volume], source.coarser, jobs);
  }
}

bool GasMedia::is_of(const Snapshot& snapshot, const View& view, bool is_rough) const {
  return sources_ == sources_of(snapshot, view, is_rough);
}

GasTrace* GasMedia::find(std::span<const Medium* const> media, const View& view, bool has_solids) {
  const auto found = std::ranges::find_if(
      traces_, [&](const GasTrace& trace) { return trace.is_for(media, view, has_solids); });
  return found != traces_.end() ? &*found : nullptr;
}

}  // namespace pfx
