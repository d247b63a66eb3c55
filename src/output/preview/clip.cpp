#include "output/preview/clip.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/base64.hpp"
#include "image/encode.hpp"

namespace pfx {

ClipSink::ClipSink(PreviewClip& clip) : clip_(clip) {
  clip_.images.resize(clip_.info.frames.size());
}

void ClipSink::write(Frame frame) {
  const std::vector<int>& frames = clip_.info.frames;
  std::vector<std::string>& images =
      clip_.images.at(std::ranges::lower_bound(frames, frame.number) - frames.begin());
  for (const Plane& plane : frame.planes) {
    images.push_back(encode_base64(encode_png(std::get<Image8>(plane.image))));
    bytes_ += images.back().size();
    if (bytes_ > kMaxClipBytes) {
      throw Error(Failure::input,
                  fmt::format("the preview passes the limit of {} MB; use --size or --frames",
                              kMaxClipBytes >> 20));
    }
  }
}

}  // namespace pfx
