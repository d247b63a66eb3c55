#include "render/renderer.hpp"

#include "render/average_pass.hpp"
#include "render/blur_pass.hpp"
#include "render/image_pass.hpp"
#include "render/post_pass.hpp"
#include "render/readback.hpp"
#include "render/vector_pass.hpp"

namespace pfx {

RenderCache::RenderCache(const gl::Context& context) : contents_(std::make_unique<Contents>()) {
  contents_->driver = context.info();
}

RenderCache::~RenderCache() = default;

struct Renderer::State {
  State(Resources& shared, const World& world, const RenderSettings& wanted);

  /// The view, the lights and the objects' depth at a snapshot's time.
  Stage set_stage(const Pose& pose, bool lights_objects);
  void draw_blur_layer(const Snapshot& snapshot, Stage stage);
  Target& begin_picture();
  VectorPass& vector_pass();

  Resources& resources;
  const Scene& scene;
  RenderSettings settings;
  FrameScale framing;  ///< supersampled
  glm::vec4 background;
  bool has_background_image;

  Canvas canvas;
  /// With post, the background stays out of the canvas. If it is more than one colour, it is here.
  std::optional<Canvas> backdrop;
  ScenePass objects;
  ParticlePass particles;
  ImagePass images;
  std::optional<BlurPass> blur;
  std::optional<PostPass> post;
  std::optional<VectorPass> vectors;

  std::optional<View> view;
  std::optional<Lights> lights;
  std::vector<OverlayPose> overlays;
  int blur_draws = 0;
  int peak_draws = 0;
};

Renderer::State::State(Resources& shared, const World& world, const RenderSettings& wanted)
    : resources(shared),
      scene(world.scene()),
      settings(wanted),
      framing(scene.size, settings.size * scene.post.supersample),
      background(settings.particles_only
                     ? glm::vec4(0)
                     : premultiplied(scene.background.color, scene.color_space)),
      has_background_image(scene.background.image && !settings.particles_only),
      canvas(resources.shaders, settings.size, scene.post.supersample),
      objects(resources, scene),
      particles(resources, world),
      images(resources, scene) {
  if (particles.has_blur()) {
    blur.emplace(resources.shaders, framing.size, scene.motion_blur.fade);
  }
  if (needs_post(scene.post)) {
    post.emplace(resources.shaders, scene, FrameScale(scene.size, settings.size));
    if (has_background_image || (background.a > 0 && particles.acts_on_backdrop())) {
      backdrop.emplace(resources.shaders, settings.size, scene.post.supersample);
    }
  }
}

Stage Renderer::State::set_stage(const Pose& pose, bool lights_objects) {
  Stage stage{.view = &view.emplace(pose.camera, framing)};
  stage.distances = objects.draw_depth(pose, *view);
  if (particles.has_lit() || (lights_objects && stage.distances != nullptr)) {
    stage.lights = &lights.emplace(pose.lights, *view);
  }
  return stage;
}

void Renderer::State::draw_blur_layer(const Snapshot& snapshot, Stage stage) {
  stage.target = &blur->begin_layer();
  stage.output = Output::blur_layer;
  blur_draws = particles.draw(snapshot, stage);
}

Target& Renderer::State::begin_picture() {
  Target& picture = canvas.begin(post ? glm::vec4(0) : background);
  Target& behind = backdrop ? backdrop->begin(background) : picture;
  if (has_background_image) {
    images.draw_background(behind);
  }
  return picture;
}

VectorPass& Renderer::State::vector_pass() {
  if (!vectors) {
    vectors.emplace(resources, scene, FrameScale(scene.size, settings.size), particles,
                    !settings.particles_only);
  }
  return *vectors;
}

Renderer::Renderer(RenderCache& cache, const World& world, const RenderSettings& settings) {
  cache.contents().textures.trim();
  state_ = std::make_unique<State>(cache.contents(), world, settings);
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
    s.draw_blur_layer(snapshot, s.set_stage(snapshot.pose, false));
    s.blur->store_layer();
  }
}

void Renderer::draw(const Snapshot& snapshot, double blur_phase) {
  State& s = *state_;
  Stage stage = s.set_stage(snapshot.pose, true);
  if (s.blur && blur_phase != 0) {
    s.draw_blur_layer(snapshot, stage);
  }
  stage.target = &s.begin_picture();
  if (!s.settings.particles_only) {
    s.objects.draw_surfaces(snapshot.pose, stage);
    s.overlays = snapshot.pose.overlays;
  }
  const int draws =
      s.particles.draw(snapshot, stage, s.backdrop ? &s.backdrop->picture() : nullptr);
  if (s.blur) {
    s.blur->show(*stage.target, blur_phase);
  }
  s.peak_draws = std::max(s.peak_draws, draws + s.blur_draws);
}

Frame Renderer::finish() {
  State& s = *state_;
  Target* light = &s.canvas.finish();
  if (s.post) {
    light = &s.post->draw(*light, s.backdrop ? &s.backdrop->finish() : nullptr, s.background);
  }
  s.images.draw_overlays(s.overlays, *light, s.settings.output.pixel_type != PixelType::f32);
  return read_frame(*light, s.scene.color_space, s.settings.output);
}

Plane Renderer::motion(const Snapshot& now, const Snapshot& next) {
  return state_->vector_pass().draw(now, &next);
}

Plane Renderer::normals(const Snapshot& snapshot) {
  return state_->vector_pass().draw(snapshot, nullptr);
}

int Renderer::peak_particle_draws() const {
  return state_->peak_draws;
}

}  // namespace pfx
