#include "render/vector_pass.hpp"

#include "render/readback.hpp"

namespace pfx {

VectorPass::VectorPass(Resources& resources, const Scene& scene, const FrameScale& framing,
                       ParticlePass& particles, bool shows_objects)
    : resources_(resources),
      framing_(framing),
      particles_(particles),
      shows_objects_(shows_objects),
      objects_(resources, scene),
      sums_(framing.size, {GL_RGBA32F, GL_R32F}),
      plane_(framing.size, {GL_RGBA32F}) {}

Plane VectorPass::draw(const Snapshot& now, const Snapshot* next) {
  const View view(now.pose.camera, framing_);
  Stage stage{&sums_, next != nullptr ? Output::motion : Output::normal, &view};
  std::optional<NextFrame> next_frame;
  if (next != nullptr) {
    stage.next = &next_frame.emplace(NextFrame{*next, View(next->pose.camera, framing_),
                                               static_cast<float>(next->time - now.time)});
  }
  stage.distances = objects_.draw_depth(now.pose, view);
  sums_.clear();
  if (shows_objects_) {
    objects_.draw_surfaces(now.pose, stage);
  }
  particles_.draw(now, stage);

  plane_.clear();
  const gl::Program& program =
      resources_.shaders.use_filter("vector_plane", stage.vector_defines());
  program.set("u_sums", sums_.texture(0), 0);
  program.set("u_strength", sums_.texture(1), 1);
  fill(plane_, sums_.touched());
  return {next != nullptr ? PlaneKind::motion : PlaneKind::normal, read_floats(plane_)};
}

}  // namespace pfx
