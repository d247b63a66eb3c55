#include "render/renderer.hpp"

#include "render/average_pass.hpp"
#include "render/blur_pass.hpp"
#include "render/image_pass.hpp"
#include "render/plane_pass.hpp"
#include "render/post/post_pass.hpp"
#include "render/readback.hpp"
#include "render/volume_pass.hpp"

namespace pfx {
namespace {

std::set<const Image16*> main_images(const World& world) {
  std::set<const Image16*> images;
  for (const Instance<Emitter>& emitter : world.emitters()) {
    for (const Texture& texture : emitter.spec->textures) {
      images.insert(texture.image.get());
    }
  }
  return images;
}

}  // namespace

struct Renderer::State {
  State(Resources& shared, const World& world, const RenderSettings& wanted, int jobs);

  /// The view, the lights and the objects' depth at a snapshot's time. A whole picture also has the
  /// light of fire, and its gas made ready.
  Stage set_stage(const Snapshot& snapshot, bool is_whole);
  void draw_blur_layer(const Snapshot& snapshot, Stage stage);
  Target& begin_picture();

  Resources& resources;
  const Scene& scene;
  RenderSettings settings;
  FrameScale framing;  ///< supersampled
  glm::vec4 background;
  bool has_background_image;
  bool has_lit;

  Canvas canvas;
  /// With toning, the background stays out of the canvas. If it is more than one colour, it is
  /// here.
  std::optional<Canvas> backdrop;
  ScenePass objects;
  VolumePass volumes;
  ParticlePass particles;
  ImagePass images;
  std::optional<BlurPass> blur;
  std::vector<std::unique_ptr<PostPass>> post;
  std::optional<PlanePass> planes;

  std::optional<View> view;
  std::optional<Lights> lights;
  std::vector<OverlayPose> overlays;
  int blur_draws = 0;
  int peak_draws = 0;
};

Renderer::State::State(Resources& shared, const World& world, const RenderSettings& wanted,
                       int jobs)
    : resources(shared),
      scene(world.scene()),
      settings(wanted),
      framing(scene.size, settings.size * scene.post.supersample),
      background(settings.particles_only
                     ? glm::vec4(0)
                     : premultiplied(scene.background.color, scene.color_space)),
      has_background_image(scene.background.image && !settings.particles_only),
      has_lit(any_emitter(world, [](const Emitter& e) { return e.visible && e.lit; })),
      canvas(resources.shaders, settings.size, scene.post.supersample),
      objects(resources, scene),
      volumes(resources.shaders, world, jobs),
      particles(resources, world),
      images(resources, scene),
      post(make_post_passes({resources, scene, settings})) {
  if (any_emitter(world, &Emitter::is_blurred)) {
    blur.emplace(resources.shaders, framing.size, scene.motion_blur.fade,
                 !world.objects().empty() || !world.volumes().empty());
  }
  if (needs_toning(scene.post) &&
      (has_background_image || (background.a > 0 && any_emitter(world, acts_on_backdrop)))) {
    backdrop.emplace(resources.shaders, settings.size, scene.post.supersample);
  }
}

Stage Renderer::State::set_stage(const Snapshot& snapshot, bool is_whole) {
  const Pose& pose = snapshot.pose;
  Stage stage{.view = &view.emplace(pose.camera, framing)};
  stage.distances = objects.draw_depth(pose, *view);
  const bool needs_lights = has_lit || (is_whole && stage.distances != nullptr);
  std::vector<LightPose> shining = pose.lights;
  if (is_whole) {
    volumes.prepare(snapshot, needs_lights ? &shining : nullptr);
  }
  if (needs_lights) {
    stage.lights = &lights.emplace(shining, *view);
  }
  return stage;
}

void Renderer::State::draw_blur_layer(const Snapshot& snapshot, Stage stage) {
  stage.target = &blur->begin_layer();
  stage.output = Output::blur_layer;
  blur_draws = particles.draw(snapshot, stage);
}

Target& Renderer::State::begin_picture() {
  Target& picture = canvas.begin(needs_toning(scene.post) ? glm::vec4(0) : background);
  Target& behind = backdrop ? backdrop->begin(background) : picture;
  if (has_background_image) {
    images.draw_background(behind);
  }
  return picture;
}

Renderer::Renderer(Studio& studio, const World& world, const RenderSettings& settings) {
  studio.resources().textures.trim(main_images(world));
  state_ = std::make_unique<State>(studio.resources(), world, settings, studio.jobs());
}

Renderer::~Renderer() = default;

void Renderer::reset_blur() {
  if (state_->blur) {
    state_->blur->reset();
  }
}

void Renderer::blur_pass(const Snapshot& snapshot) {
  State& s = *state_;
  if (s.blur) {
    const Stage stage = s.set_stage(snapshot, false);
    s.draw_blur_layer(snapshot, stage);
    s.blur->store_layer(stage);
  }
}

void Renderer::draw(const Snapshot& snapshot, double blur_phase) {
  State& s = *state_;
  Stage stage = s.set_stage(snapshot, true);
  if (s.blur && blur_phase != 0) {
    s.draw_blur_layer(snapshot, stage);
  }
  stage.target = &s.begin_picture();
  if (!s.settings.particles_only) {
    stage.glass = s.objects.draw_surfaces(snapshot.pose, stage);
    s.overlays = snapshot.pose.overlays;
  }
  stage.gas = s.volumes.draw(stage, s.objects.depth());
  const int draws =
      s.particles.draw(snapshot, stage, s.backdrop ? &s.backdrop->picture() : nullptr);
  if (s.blur) {
    s.blur->show(stage, blur_phase);
  }
  s.peak_draws = std::max(s.peak_draws, draws + s.blur_draws);
}

Frame Renderer::finish() {
  State& s = *state_;
  Target* light = &s.canvas.finish();
  const PostInput input{s.backdrop ? &s.backdrop->finish() : nullptr, s.background, s.overlays};
  for (const auto& pass : s.post) {
    light = &pass->draw(*light, input);
  }
  return read_frame(*light, s.scene.color_space, s.settings.output);
}

Plane Renderer::data_plane(PlaneKind kind, const Snapshot& now, const Snapshot* next) {
  State& s = *state_;
  if (!s.planes) {
    s.planes.emplace(s.resources, s.scene, FrameScale(s.scene.size, s.settings.size), s.volumes,
                     s.particles, !s.settings.particles_only);
  }
  return s.planes->draw(kind, now, next);
}

int Renderer::peak_particle_draws() const {
  return state_->peak_draws;
}

}  // namespace pfx
