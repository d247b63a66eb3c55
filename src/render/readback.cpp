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

ImageF PlaneReader::read(Target& drawn, const Resolve& resolve,
                         const std::function<void()>& use_filter) {
  ImageF plane(drawn.size().x, drawn.size().y);
  if (!drawn.is_with_gl()) {
    drawn.paint(drawn.touched(), [&](const Raster& raster, const Rect& part) {
      resolve(raster, overlap(part, drawn.touched()), plane);
    });
    drawn.settle();
    return plane;
  }
  drawn.hand_to_gl();
  if (!filtered_) {
    filtered_ = Target(drawn.size(), {GL_RGBA32F});
  }
  filtered_->clear();
  use_filter();
  fill(*filtered_, drawn.touched());
  filtered_->read_rows(
      [&](std::span<const RgbaF> row, int x, int y) { std::ranges::copy(row, &plane.at(x, y)); });
  gl::check_errors("drawing a frame");
  return plane;
}

}  // namespace pfx
