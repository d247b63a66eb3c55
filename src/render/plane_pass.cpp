#include "render/plane_pass.hpp"

#include "render/native/plane_texels.hpp"

namespace pfx {

PlanePass::PlanePass(Resources& resources, const Scene& scene, const FrameScale& framing,
                     VolumePass& volumes, ParticlePass& particles, bool shows_objects)
    : resources_(resources),
      framing_(framing),
      volumes_(volumes),
      particles_(particles),
      shows_objects_(shows_objects),
      objects_(resources, scene),
      sums_(framing.size, {GL_RGBA32F, GL_RG32F},
            volumes.is_used() ? std::nullopt : resources.native(framing.size)) {}

Plane PlanePass::draw(PlaneKind kind, const Snapshot& now, const Snapshot* next) {
  const View view(now.pose.camera, framing_);
  Stage stage{.target = &sums_, .output = Output::plane, .view = &view, .plane = kind};
  std::optional<NextFrame> next_frame;
  if (kind->moves) {
    stage.next = &next_frame.emplace(NextFrame{*next, View(next->pose.camera, framing_),
                                               static_cast<float>(next->time - now.time)});
  }
  stage.distances = objects_.draw_depth(now.pose, view);
  stage.native_distances = sums_.deferred() != nullptr ? objects_.native_distances() : nullptr;
  sums_.clear();
  if (shows_objects_) {
    stage.glass = objects_.draw_surfaces(now.pose, stage);
  }
  volumes_.prepare(now);
  stage.gas = volumes_.draw(stage, objects_.depth());
  volumes_.release();
  particles_.draw(now, stage);
  return {kind, resolve(kind->averaging == PlaneType::Averaging::mean)};
}

ImageF PlanePass::resolve(bool is_mean) {
  return reader_.read(
      sums_,
      [&](const Raster& sums, const Rect& part, ImageF& plane) {
        resolve_sums(sums, is_mean, part, plane);
      },
      [&] {
        const gl::Program& program = resources_.shaders.use_filter("plane");
        program.set("u_sums", sums_.texture(0), 0);
        program.set("u_strength", sums_.texture(1), 1);
        program.set("u_is_mean", is_mean ? 1 : 0);
      });
}

}  // namespace pfx
