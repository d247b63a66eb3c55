#include "render/readback.hpp"

namespace pfx {
namespace {

/// A strip of 256 KB is still in the cache when it is converted.
constexpr int kStripPixels = 16384;

/// Calls use(row, x, y) for each row of the touched area.
template <class Use>
void read_rows(const Target& target, Use use) {
  const Rect area = target.touched();
  if (!area.empty()) {
    const int rows = std::clamp(kStripPixels / area.width, 1, area.height);
    ImageF strip(area.width, rows);
    for (int top = area.y; top < area.y + area.height; top += rows) {
      const int height = std::min(rows, area.y + area.height - top);
      target.read({area.x, top, area.width, height}, strip.pixels.data());
      for (int y = 0; y < height; ++y) {
        use(strip.row(y), area.x, top + y);
      }
    }
  }
  gl::check_errors("drawing a frame");
}

/// A frame of one colour, which is exported once and then repeated.
Frame plain_frame(Size size, const glm::vec4& light, ColorSpace space,
                  const ExportSettings& settings) {
  Frame frame = make_color_frame(1, 1, settings);
  const RgbaF pixel{light.r, light.g, light.b, light.a};
  export_row({&pixel, 1}, space, settings, 0, 0, frame);
  for (Plane& plane : frame.planes) {
    std::visit([&]<class T>(Image<T>& image) { image = Image<T>(size.x, size.y, image.at(0, 0)); },
               plane.image);
  }
  return frame;
}

}  // namespace

Frame read_frame(const Target& light, ColorSpace space, const ExportSettings& settings) {
  glFlush();  // so that the driver draws while the frame is being filled
  Frame frame = plain_frame(light.size(), light.blank(), space, settings);
  read_rows(light, [&](std::span<const RgbaF> row, int x, int y) {
    export_row(row, space, settings, x, y, frame);
  });
  return frame;
}

ImageF read_floats(const Target& target) {
  ImageF image(target.size().x, target.size().y);
  read_rows(target, [&](std::span<const RgbaF> row, int x, int y) {
    std::ranges::copy(row, &image.at(x, y));
  });
  return image;
}

}  // namespace pfx
