#include "output/preview/clip.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/base64.hpp"
#include "image/encode.hpp"

namespace pfx {

std::vector<std::pair<PlaneKind, std::string>> page_images(Frame frame, const PlaneRanges& ranges) {
  store_frame_data(frame, ranges, PixelType::u8, {FireLayout::left_out});
  std::vector<std::pair<PlaneKind, std::string>> images;
  images.reserve(frame.planes.size());
  for (const Plane& plane : frame.planes) {
    images.emplace_back(plane.kind, encode_base64(encode_png(std::get<Image8>(plane.image),
                                                             {.is_color = plane.kind->is_srgb()})));
  }
  return images;
}

ClipSink::ClipSink(PreviewClip& clip, const std::vector<PlaneKind>& data) : clip_(clip) {
  clip_.images.resize(clip_.info.frames.size());
  for (const PlaneKind plane : data) {
    clip_.passes[plane->name].resize(clip_.info.frames.size());
  }
}

void ClipSink::write(Frame frame) {
  const std::vector<int>& frames = clip_.info.frames;
  const size_t index = std::ranges::lower_bound(frames, frame.number) - frames.begin();
  for (auto& [plane, image] : page_images(std::move(frame), clip_.info.ranges)) {
    bytes_ += image.size();
    (plane->is_data() ? clip_.passes.at(plane->name).at(index)
                      : clip_.images.at(index).emplace_back()) = std::move(image);
    if (bytes_ > kMaxClipBytes) {
      throw Error(Failure::input,
                  fmt::format("the preview passes the limit of {} MB; use --size or --frames",
                              kMaxClipBytes >> 20));
    }
  }
}

}  // namespace pfx
