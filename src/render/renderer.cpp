#include "render/renderer.hpp"

#include "assets/model/model.hpp"
#include "render/average_pass.hpp"
#include "render/blur_pass.hpp"
#include "render/image_pass.hpp"
#include "render/light_pass.hpp"
#include "render/native/plane_texels.hpp"
#include "render/plane_pass.hpp"
#include "render/post/post_pass.hpp"
#include "render/readback.hpp"
#include "render/tiles.hpp"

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

/// Whether anything but fire may shine by itself.
bool has_emitters_of_light(const World& world) {
  const auto has_own_light = [](const Instance<Object>& object) {
    return std::ranges::any_of(object.spec->emissive.keys,
                               [](const Key<Color>& key) { return Vec3(key.value) != Vec3(0); });
  };
  return std::ranges::any_of(world.objects(), has_own_light) ||
         any_emitter(world, [](const Emitter& e) {
           return glows(e) || e.emissive || (e.liquid && *e.liquid->glow > 0) || e.dissolve ||
                  (e.trail && e.trail->dissolve);
         });
}

bool has_glass(const World& world) {
  return std::ranges::any_of(world.objects(), [](const Instance<Object>& object) {
    const auto& model = object.spec->file.model;
    return model && std::ranges::count(*model->rest, Opacity::blend, &Mesh::opacity) > 0;
  });
}

}  // namespace

struct Renderer::State {
  /// What is kept of one look between the pictures of a frame, and from frame to frame.
  struct Exposure {
    Look look;
    Canvas canvas;
    std::optional<BlurPass> blur{};
  };

  State(Resources& shared, const World& shown, const RenderSettings& wanted, int jobs);

  void add_exposure(Look look);
  /// The snapshot itself, or else its copies, which last until the next call.
  const Snapshot& tiled(const Snapshot& snapshot, const Snapshot* next = nullptr);
  /// The view and the objects' depth at a snapshot's time. A whole picture also has its gas.
  Stage set_stage(const Snapshot& snapshot, bool is_whole);
  void draw_blur_layer(const Snapshot& snapshot, Stage stage, Exposure& exposure);
  void draw_picture(const Snapshot& snapshot, Stage stage, Exposure& exposure, double blur_phase);
  Target& begin_picture(Canvas& canvas);
  ImageF develop(Look look);

  Resources& resources;
  const World& world;
  const Scene& scene;
  RenderSettings settings;
  FrameScale framing;              ///< supersampled
  std::optional<BandSpec> native;  ///< if native code draws what it can of each look
  glm::vec4 background;
  bool has_background_image;
  bool may_shine;

  std::deque<Exposure> exposures;  ///< the colour first
  /// With toning or an outline, the background stays out of the canvas. If it is more than one
  /// colour, it is here.
  std::optional<Canvas> backdrop;
  ScenePass objects;
  VolumePass gas;
  ParticlePass particles;
  LightPass lights;
  ImagePass images;
  std::vector<std::unique_ptr<PostPass>> post;
  std::optional<PlanePass> planes;
  PlaneReader looks;

  TiledSnapshots copies;
  std::optional<View> view;
  std::vector<OverlayPose> overlays;
  float magnification = 1;
  int blur_draws = 0;
  int peak_draws = 0;
};

Renderer::State::State(Resources& shared, const World& shown, const RenderSettings& wanted,
                       int jobs)
    : resources(shared),
      world(shown),
      scene(world.scene()),
      settings(wanted),
      framing(scene.size, settings.size * scene.post.supersample),
      native(is_quantized(scene.post) ? std::nullopt
                                      : resources.native(framing.size, scene.post.supersample)),
      background(settings.particles_only
                     ? glm::vec4(0)
                     : premultiplied(scene.background.color, scene.color_space)),
      has_background_image(scene.background.image && !settings.particles_only),
      may_shine(has_emitters_of_light(world)),
      objects(resources, scene),
      gas(resources.shaders, world, settings, jobs),
      particles(resources, world),
      lights(resources, world, gas, particles,
             std::ranges::any_of(settings.data, has_lamps, &PlaneType::look), jobs),
      images(resources, scene),
      post(make_post_passes({resources, scene, settings, native})) {
  if (settings.has_color) {
    add_exposure(Look::color);
  }
  for (const PlaneKind plane : settings.data) {
    if (plane->look != Look::color) {
      add_exposure(plane->look);
    }
  }
  if (keeps_background_out(scene.post) &&
      (has_background_image || (background.a > 0 && any_emitter(world, recolors_backdrop)))) {
    backdrop.emplace(resources.shaders, settings.size, scene.post.supersample);
  }
}

const Snapshot& Renderer::State::tiled(const Snapshot& snapshot, const Snapshot* next) {
  if (scene.tile == Tiling::none) {
    return snapshot;
  }
  copies = tile_snapshots(world, framing, snapshot, next);
  return copies.now;
}

void Renderer::State::add_exposure(Look look) {
  exposures.push_back(
      {look, Canvas(resources.shaders, settings.size, scene.post.supersample, native)});
  if (any_emitter(world, &Emitter::is_blurred)) {
    exposures.back().blur.emplace(resources.shaders, framing.size, scene.motion_blur.fade,
                                  !world.objects().empty() || gas.is_used(),
                                  gas.is_used() || has_glass(world) ? std::nullopt : native);
  }
}

Stage Renderer::State::set_stage(const Snapshot& snapshot, bool is_whole) {
  Stage stage{.view = &view.emplace(snapshot.pose.camera, framing)};
  stage.distances = objects.draw_depth(snapshot.pose, *view);
  stage.native_distances = native ? objects.native_distances() : nullptr;
  if (is_whole) {
    gas.prepare(snapshot);
  }
  lights.prepare(snapshot);
  return stage;
}

void Renderer::State::draw_blur_layer(const Snapshot& snapshot, Stage stage, Exposure& exposure) {
  stage.output = Output::blur_layer;
  stage.look = exposure.look;
  stage = lights.light(stage);
  stage.target = &exposure.blur->begin_layer();
  const int draws = particles.draw(snapshot, stage);
  blur_draws = exposure.look == Look::color ? draws : blur_draws;
}

void Renderer::State::draw_picture(const Snapshot& snapshot, Stage stage, Exposure& exposure,
                                   double blur_phase) {
  if (exposure.look == Look::emission && !may_shine &&
      std::ranges::none_of(gas.media(), &Medium::has_fire)) {
    exposure.canvas.begin(glm::vec4(0));
    return;
  }
  if (exposure.blur && blur_phase != 0) {
    draw_blur_layer(snapshot, stage, exposure);
  }
  const bool is_color = exposure.look == Look::color;
  stage.look = exposure.look;
  stage = lights.light(stage);
  stage.target = is_color ? &begin_picture(exposure.canvas) : &exposure.canvas.begin(glm::vec4(0));
  objects.draw_catchers(snapshot.pose, stage);
  if (!settings.particles_only) {
    stage.glass = objects.draw_surfaces(snapshot.pose, stage);
    overlays = snapshot.pose.overlays;
  }
  stage.gas = gas.draw(stage, objects.depth());
  const int draws =
      particles.draw(snapshot, stage, is_color && backdrop ? &backdrop->picture() : nullptr);
  if (exposure.blur) {
    exposure.blur->show(stage, blur_phase);
  }
  exposure.canvas.end();
  peak_draws = is_color ? std::max(peak_draws, draws + blur_draws) : peak_draws;
}

ImageF Renderer::State::develop(Look look) {
  Target& picture = std::ranges::find(exposures, look, &Exposure::look)->canvas.finish();
  const bool is_emission = look == Look::emission;
  const bool is_linear = scene.color_space == ColorSpace::linear;
  return looks.read(
      picture,
      [&](const Raster& drawn, const Rect& part, ImageF& plane) {
        resolve_look(drawn, is_emission, is_linear, part, plane);
      },
      [&] {
        const gl::Program& program =
            resources.shaders.use_filter("look", Defines().flag("LINEAR", is_linear));
        program.set("u_source", picture.texture(), 0);
        program.set("u_is_emission", is_emission ? 1 : 0);
      });
}

Target& Renderer::State::begin_picture(Canvas& canvas) {
  Target& picture = canvas.begin(keeps_background_out(scene.post) ? glm::vec4(0) : background);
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
  for (State::Exposure& exposure : state_->exposures) {
    if (exposure.blur) {
      exposure.blur->reset();
    }
  }
}

void Renderer::blur_pass(const Snapshot& snapshot) {
  State& s = *state_;
  if (!s.exposures.empty() && s.exposures.front().blur) {
    const Snapshot& shown = s.tiled(snapshot);
    const Stage stage = s.set_stage(shown, false);
    for (State::Exposure& exposure : s.exposures) {
      s.draw_blur_layer(shown, stage, exposure);
      exposure.blur->store_layer(stage);
    }
  }
}

void Renderer::draw(const Snapshot& snapshot, double blur_phase) {
  State& s = *state_;
  if (!s.exposures.empty()) {
    const Snapshot& shown = s.tiled(snapshot);
    const Stage stage = s.set_stage(shown, true);
    for (State::Exposure& exposure : s.exposures) {
      s.draw_picture(shown, stage, exposure, blur_phase);
    }
    s.magnification = snapshot.pose.camera.magnification;
    s.gas.release();
  }
}

Frame Renderer::finish() {
  State& s = *state_;
  if (!s.settings.has_color) {
    return {};
  }
  Target* light = &s.exposures.front().canvas.finish();
  const PostInput input{s.backdrop ? &s.backdrop->finish() : nullptr, s.background, s.overlays,
                        FrameScale(s.scene.size, s.settings.size).scale * s.magnification};
  for (const auto& pass : s.post) {
    light = &pass->draw(*light, input);
  }
  return read_frame(*light, s.scene.color_space, s.settings.output);
}

Plane Renderer::data_plane(PlaneKind kind, const Snapshot& now, const Snapshot* next) {
  State& s = *state_;
  if (kind->look != Look::color) {
    return {kind, s.develop(kind->look)};
  }
  if (!s.planes) {
    s.planes.emplace(s.resources, s.scene, FrameScale(s.scene.size, s.settings.size), s.gas,
                     s.particles, !s.settings.particles_only);
  }
  const Snapshot& shown = s.tiled(now, next);
  return s.planes->draw(kind, shown, &shown != &now ? &s.copies.next : next);
}

int Renderer::peak_particle_draws() const {
  return state_->peak_draws;
}

}  // namespace pfx
