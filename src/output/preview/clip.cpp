#include "output/preview/clip.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "image/encode.hpp"

namespace pfx {
namespace {

std::string base64(std::string_view bytes) {
  constexpr std::string_view kDigits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text((bytes.size() + 2) / 3 * 4, '=');
  size_t written = 0;
  uint32_t bits = 0;
  int held = 0;
  for (const char byte : bytes) {
    bits = (bits << 8) | static_cast<uint8_t>(byte);
    for (held += 8; held >= 6; held -= 6) {
      text[written++] = kDigits[(bits >> (held - 6)) & 63];
    }
  }
  if (held > 0) {
    text[written] = kDigits[(bits << (6 - held)) & 63];
  }
  return text;
}

}  // namespace

ClipSink::ClipSink(PreviewClip& clip) : clip_(clip) {
  clip_.images.resize(clip_.info.frames.size());
}

void ClipSink::write(Frame frame) {
  const std::vector<int>& frames = clip_.info.frames;
  std::vector<std::string>& images =
      clip_.images.at(std::ranges::lower_bound(frames, frame.number) - frames.begin());
  for (const Plane& plane : frame.planes) {
    images.push_back(base64(encode_png(std::get<Image8>(plane.image))));
    bytes_ += images.back().size();
    if (bytes_ > kMaxClipBytes) {
      throw Error(Failure::input,
                  fmt::format("the preview passes the limit of {} MB; use --size or --frames",
                              kMaxClipBytes >> 20));
    }
  }
}

}  // namespace pfx
