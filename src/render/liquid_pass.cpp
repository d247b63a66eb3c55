#include "render/liquid_pass.hpp"

#include "base/hash.hpp"
#include "render/volumes/lighting.hpp"

namespace pfx {
namespace {

constexpr int kMostFineness = 3;

uint64_t hash_look(std::span<const LiquidSource> sources) {
  uint64_t hash = 1;
  for (const LiquidSource& source : sources) {
    const Particles& p = source.particles;
    const auto add = [&](const auto&... columns) {
      ((hash = hash_values(std::span(columns), hash)), ...);
    };
    const std::vector scale{p.scale};
    add(p.position, p.size, p.color, p.intensity, p.mottle, p.scales, scale);
  }
  return hash;
}

float outline_pixels(const Liquid& liquid, const View& view) {
  return liquid.toon ? std::min(static_cast<float>(liquid.toon->outline) * view.scene_pixel, 256.0F)
                     : 0;
}

void upload(const LiquidSurface& surface, std::vector<gl::Texture>& images) {
  const Size size = surface.samples();
  // They are read by sample, so they need only be large enough.
  const Size room = images.empty() ? size : glm::max(size, images[0].size());
  if (!images.empty() && images[0].size() != room) {
    images.clear();
  }
  for (size_t i = 0; i < LiquidSurface::kImages; ++i) {
    if (i == images.size()) {
      images.emplace_back(gl::TextureSpec{room});
    }
    images[i].write({0, 0}, size, surface.images[i].data());
  }
}

}  // namespace

const LiquidPass::Shape& LiquidPass::shape_of(size_t emitter, const Snapshot& snapshot,
                                              const Stage& stage) {
  const std::vector<size_t> emitters = liquids_with(world_, emitter, stage.output);
  std::vector<LiquidSource> sources;
  sources.reserve(emitters.size());
  for (const size_t index : emitters) {
    sources.push_back({*world_.emitters()[index].spec, snapshot.emitters.at(index)});
  }
  Shape& shape = shapes_[emitter];
  if (const uint64_t hash = hash_look(sources); hash != shape.particles) {
    shape.particles = hash;
    shape.droplets = make_droplets(sources, is_flat(world_, emitter), resources_.jobs);
    shape.view.reset();
  }
  if (shape.view == *stage.view && !shape.moves && stage.next == nullptr) {
    return shape;
  }
  const DropletMotion motion = [&](const Droplet& droplet) {
    const Particles& now = sources[droplet.source].particles;
    const Particles& next = stage.next->snapshot.emitters.at(emitters[droplet.source]);
    const std::optional<size_t> later = find_particle(next, now.id[droplet.index]);
    return later ? next.position[*later] - now.position[droplet.index]
                 : now.velocity[droplet.index] * stage.next->interval;
  };
  const int longest = std::max(stage.view->size.x, stage.view->size.y);
  const int fitting =
      std::clamp(std::min(resources_.driver.max_target_size, 4096) / longest, 1, kMostFineness);
  const LiquidSurface surface = find_surface(
      shape.droplets,
      {*stage.view, stage.output == Output::shadow ? 1 : fitting,
       static_cast<int>(std::ceil(outline_pixels(*sources[0].spec.liquid, *stage.view))),
       stage.next != nullptr ? motion : nullptr, is_flat(world_, emitter),
       world_.scene().tile != Tiling::none && stage.output != Output::shadow, resources_.jobs});
  shape.view = *stage.view;
  shape.moves = stage.next != nullptr;
  shape.area = surface.area;
  shape.fineness = surface.fineness;
  shape.size = surface.size;
  if (!surface.area.empty()) {
    upload(surface, shape.images);
  }
  return shape;
}

const gl::Program& LiquidPass::use(Defines defines, size_t emitter, const Shape& shape,
                                   const Stage& stage) {
  const Liquid& liquid = *world_.emitters()[emitter].spec->liquid;
  const View& view = *stage.view;
  const ColorSpace space = world_.scene().color_space;
  const float outline = stage.output == Output::shadow ? 0 : outline_pixels(liquid, view);
  defines.number("FINENESS", shape.fineness)
      .flag("IS_LIQUID")
      .flag("COVERS")
      .flag("LINEAR", space == ColorSpace::linear)
      .flag("PERSPECTIVE", !view.orthographic)
      .flag("OCCLUDED", stage.distances != nullptr)
      .flag("OUTLINE", outline > 0)
      .flag("OUTLINE_COLOR", liquid.toon && liquid.toon->outline_color);
  if (liquid.toon) {
    defines.number("BANDS", liquid.toon->bands);
  }
  const gl::Program& program = resources_.shaders.use_filter("liquid", defines);
  program.set("u_shape", shape.images[0], 0);
  program.set("u_body", shape.images[1], 2);
  program.set("u_skin", shape.images[2], 3);
  program.set("u_amount", shape.images[3], 4);
  if (stage.distances != nullptr) {
    program.set("u_distances", *stage.distances, 1);
  }
  program.set("u_area", glm::vec4(shape.area.x, shape.area.y, shape.area.width, shape.area.height));
  program.set("u_lens", glm::vec3(view.axis, view.zoom));
  program.set("u_particle", shape.size);
  program.set("u_outline", outline);
  if (liquid.toon && liquid.toon->outline_color) {
    program.set("u_outline_color", premultiplied(*liquid.toon->outline_color, space));
  }
  program.set("u_up", view.vector(view.upright));
  stage.set_translucent_uniforms(program);
  stage.set_plane_uniforms(program);
  if (stage.next != nullptr) {
    program.set("u_to_next", stage.next->view.from_world * glm::inverse(view.from_world));
    program.set("u_next_view", stage.next->view.from_world);
  }
  return program;
}

const Glass* LiquidPass::draw(size_t emitter, const Snapshot& snapshot, const Stage& stage,
                              DistortionPass& distortion, Target* backdrop) {
  const Shape& shape = shape_of(emitter, snapshot, stage);
  const Rect area = overlap(shape.area, whole_area(stage.view->size));
  if (area.empty()) {
    return nullptr;
  }
  const auto with_translucents = [&](Defines defines) {
    return defines.flag("GLASS", stage.glass != nullptr).flag("GAS", stage.gas != nullptr);
  };
  if (stage.plane != nullptr) {
    use(with_translucents(stage.plane_defines().flag("SHADOW", stage.output == Output::shadow)),
        emitter, shape, stage);
    fill(*stage.target, area, kOver);
    return nullptr;
  }
  const Size size = stage.view->size;
  if (!glass_ || glass_->color.size() != size) {
    glass_ = Glass{{size, {GL_RGBA32F}}, {size, {GL_RGBA32F}}};
  }
  glass_->color.clear();
  glass_->distances.clear(glm::vec4(1e30F, 0, 0, 0));
  use(Defines().flag("BEND"), emitter, shape, stage);
  fill(glass_->distances, area);

  // With no lights of its own, a scene has the daylight that smoke has.
  std::optional<Lights> daylight;
  Stage lit = stage;
  if (stage.look == Look::color && world_.lights().empty()) {
    std::vector<LightPose> lights = stage.lighting->lights;
    add_daylight(world_.surroundings(), lights);
    lit.lights = &daylight.emplace(lights, 0, *stage.view);
  }
  Defines defines;
  const bool has_light = stage.look == Look::color || stage.has_lamps();
  if (has_light) {
    lit.add_light_defines(defines);
  }
  defines.flag("EMISSION", stage.look == Look::emission).flag("ALBEDO", stage.look == Look::albedo);
  const gl::Program& shading = use(defines, emitter, shape, stage);
  if (has_light) {
    lit.set_light_uniforms(shading);
  }
  fill(glass_->color, area);

  const auto blend = [&](const Defines& variant, Target& target, const Blending& blending) {
    const gl::Program& program = resources_.shaders.use_filter("liquid_layer", variant);
    program.set("u_layer", glass_->color.texture(), 0);
    program.set("u_bends", glass_->distances.texture(), 1);
    stage.set_translucent_uniforms(program);
    fill(target, area, blending);
  };
  const bool has_behind =
      !stage.target->touched().empty() || (backdrop != nullptr && !backdrop->touched().empty());
  if (stage.look == Look::color && has_behind) {
    blend(Defines().flag("SHIFT"), distortion.shifts(*stage.target), kAdd);
    distortion.apply(*stage.target, backdrop);
  }
  blend(with_translucents(Defines().flag("COVERS")), *stage.target, kOver);
  return is_flat(world_, emitter) ? nullptr : &*glass_;
}

}  // namespace pfx
