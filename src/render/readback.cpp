#include "render/readback.hpp"

namespace pfx {
namespace {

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

Frame read_frame(Target& light, ColorSpace space, const ExportSettings& settings) {
  glFlush();  // so that the driver draws while the frame is being filled
  Frame frame = plain_frame(light.size(), light.blank(), space, settings);
  light.read_rows([&](std::span<const RgbaF> row, int x, int y) {
    export_row(row, space, settings, x, y, frame);
  });
  gl::check_errors("drawing a frame");
  return frame;
}

ImageF read_floats(Target& target) {
  ImageF image(target.size().x, target.size().y);
  target.read_rows(
      [&](std::span<const RgbaF> row, int x, int y) { std::ranges::copy(row, &image.at(x, y)); });
  gl::check_errors("drawing a frame");
  return image;
}

ImageF resolve_natively(Target& target,
                        const std::function<void(const Raster&, const Rect&, ImageF&)>& resolve) {
  ImageF image(target.size().x, target.size().y);
  target.paint(target.touched(), [&](const Raster& raster, const Rect& part) {
    resolve(raster, overlap(part, target.touched()), image);
  });
  target.settle();
  return image;
}

}  // namespace pfx
