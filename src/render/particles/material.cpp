#include "render/particles/material.hpp"

#include <glm/matrix.hpp>

#include "scene/track.hpp"

namespace pfx {
namespace {

constexpr int kGradientEntries = 1024;

/// Stands for a softness of 0, which shaders would divide by.
constexpr float kHardEdge = 1e-12F;
constexpr float kHardCut = 1e-4F;

constexpr std::string_view kNativeParticleFeatures =
    "CHANNELS PROFILE GRADIENT LINEAR DETAILED CROSSFADE WRAP_U WRAP_V SCROLLS DARK FLAT FRESNEL "
    "OCCLUDED SHIFT ADDS_LIGHT STRENGTH LIT LIGHTS WHITE DIMMED MAPPED DISSOLVE";

std::vector<RgbaF> gradient_entries(const Track<Color>& curve, ColorSpace space) {
  std::vector<RgbaF> entries(kGradientEntries);
  for (int i = 0; i < kGradientEntries; ++i) {
    const Color color = sample(curve, i / (kGradientEntries - 1.0));
    const glm::vec4 entry = premultiplied(glm::clamp(color, 0.0, 1.0), space);
    entries[i] = {entry.r, entry.g, entry.b, entry.a};
  }
  return entries;
}

/// It is read back, so that it is rounded just as the shader's is.
Raster repeating_copy(const gl::Texture& noise) {
  const Size size = noise.size();
  const std::vector<float> values = noise.read_red();
  Raster copy(size + 1, 1);
  for (int y = 0; y <= size.y; ++y) {
    const float* row = &values[static_cast<size_t>(y % size.y) * size.x];
    *std::copy_n(row, size.x, copy.row(y)) = row[0];
  }
  return copy;
}

}  // namespace

Material::Material(Resources& resources, const Emitter& emitter, Primitive primitive,
                   ColorSpace space)
    : resources_(resources),
      emitter_(emitter),
      primitive_(primitive),
      space_(space),
      dissolve_(primitive == Primitive::ribbon ? emitter.trail->dissolve : emitter.dissolve),
      scroll_(primitive == Primitive::ribbon ? emitter.trail->scroll : emitter.scroll),
      wraps_(scroll_.x != 0, scroll_.y != 0) {
  AtlasSpec spec{.space = space, .filter = *emitter.filter};
  if (primitive == Primitive::ribbon) {
    spec.images = {emitter.trail->texture.image};
    wraps_.x = wraps_.x || emitter.trail->tiles > 1;
  } else {
    for (const Texture& texture : emitter.textures) {
      spec.images.push_back(texture.image);
    }
    if (emitter.flipbook) {
      spec.grid = {emitter.flipbook->columns, emitter.flipbook->rows};
      frames_ = emitter.flipbook->frame_count();
      crossfades_ = emitter.flipbook->crossfade;
    }
    spec.may_spread = primitive != Primitive::mesh;
    wraps_ = spec.may_spread ? wraps_ : glm::bvec2(true);
  }
  if (dissolve_) {
    noise_ = resources.textures.tile(
        {dissolve_->texture.image, ColorSpace::srgb, TexelAlpha::ignore, spec.filter});
    if (resources.driver.native) {
      native_noise_ = repeating_copy(*noise_);
    }
  }
  if (const auto& map =
          primitive == Primitive::ribbon ? emitter.trail->gradient_map : emitter.gradient_map;
      map && emitter.distortion == 0) {
    const std::vector<RgbaF> entries = gradient_entries(*map, space);
    const Size size(kGradientEntries, 1);
    gradient_.emplace(gl::TextureSpec{size, GL_RGBA32F, GL_LINEAR})
        .write({0, 0}, size, entries.data());
    packed_gradient_.emplace(size, 4).write({0, 0}, size.x, entries);
  }
  if (gradient_ || emitter.distortion != 0) {
    spec.space = ColorSpace::srgb;  // the texels are numbers, not colours
  }
  spec.wraps = wraps_;
  atlas_ = resources.textures.atlas(spec);
}

bool Material::is_dark(const Stage& stage) const {
  return stage.look == Look::emission && covers(emitter_) && !emitter_.emissive;
}

bool Material::is_lit(const Stage& stage) const {
  return stage.has_lamps() || (emitter_.lit && stage.look == Look::color &&
                               stage.lights != nullptr && stage.output != Output::shift);
}

bool Material::is_detailed(const Stage& stage) const {
  const bool is_round = primitive_ == Primitive::sprite && (is_lit(stage) || stage.wants_normals());
  return crossfades_ || noise_ || scroll_ != Vec2(0) || is_round;
}

ParticleDetail Material::detail(const Particles& particles, size_t index, const Bounds2& box,
                                const glm::vec2& next_cell) const {
  // The texture moves right and up, so the place that is read moves left and down.
  const Vec2 scroll = Vec2(-emitter_.scroll.x, emitter_.scroll.y) * double{particles.age[index]};
  return {{(box.low + box.high) * 0.5F, (box.high - box.low) * 0.5F},
          next_cell,
          glm::fract(scroll),
          particles.dissolve.empty() ? glm::vec3(0) : particles.dissolve[index],
          particles.frame.empty() ? 0 : glm::fract(particles.frame[index])};
}

float Material::hardness(float scale) const {
  return 1 / std::max(static_cast<float>(emitter_.softness) * scale, kHardEdge);
}

glm::vec4 Material::fresnel(const Stage& stage) const {
  const Fresnel& given = *emitter_.fresnel;
  return {given.power, given.opacity, given.brightness, stage.view->orthographic ? 1 : 0};
}

float Material::distortion(const Stage& stage) const {
  return static_cast<float>(std::clamp(emitter_.distortion * stage.view->scene_pixel, -1e6, 1e6));
}

bool Material::fades_in() const {
  return primitive_ == Primitive::ribbon && is_smooth() && emitter_.trail->head &&
         emitter_.trail->needs_particles() && emitter_.trail->ends == RibbonEnds::flat &&
         atlas_->channels() != Channels::none;
}

bool Material::suits_splats(const FacetBrush& brush) const {
  return atlas_->fades_out() && !brush.is_solid_white && !brush.is_lit &&
         brush.plane == FacetPlane::none && !brush.dissolve && !brush.distortion && !wraps_.x &&
         !wraps_.y;
}

FacetDissolve Material::dissolve(const Stage& stage) const {
  const Dissolve& given = *dissolve_;
  const auto intensity =
      static_cast<float>(stage.has_glow() ? std::min(given.edge_intensity, 1e6) : 0);
  const glm::vec4 rim = given.edge > 0 ? premultiplied(given.edge_color, space_) : glm::vec4(0);
  return {native_noise_ ? &*native_noise_ : nullptr,
          glm::vec2(std::max<double>(given.softness, kHardCut), given.edge),
          rim * glm::vec4(glm::vec3(intensity), 1)};
}

FacetPlane Material::native_plane(const Stage& stage) const {
  if (stage.plane == kNormalPlane && primitive_ != Primitive::ribbon) {
    return FacetPlane::normal;
  }
  if (stage.plane == kMotionPlane && scroll_ == Vec2(0)) {
    return FacetPlane::motion;
  }
  return stage.plane == kDepthPlane ? FacetPlane::depth : FacetPlane::none;
}

std::shared_ptr<const FacetBrush> Material::brush(const Stage& stage,
                                                  const Particles& particles) const {
  const bool is_solid_white = atlas_->channels() == Channels::none;
  const bool has_texels =
      atlas_->packed() != nullptr || ((atlas_->profile() || is_solid_white) && !gradient_);
  const bool has_blend = emitter_.blend == Blend::alpha || emitter_.blend == Blend::additive;
  const FacetPlane plane = native_plane(stage);
  const bool is_shadow = stage.output == Output::shadow;
  if (stage.target->deferred() == nullptr || !has_texels || !has_blend || !is_smooth() ||
      (primitive_ == Primitive::ribbon && is_lit(stage)) ||
      !variant(stage, plane != FacetPlane::none ? Defines() : stage.plane_defines(), particles)
           .are_among(kNativeParticleFeatures)) {
    return nullptr;
  }
  const auto brush = std::make_shared<FacetBrush>(FacetBrush{
      {atlas_->packed(), atlas_->profile() ? atlas_->profile()->coefficients : glm::vec4(0),
       packed_gradient_ ? &*packed_gradient_ : nullptr, crossfades_, covers(emitter_),
       stage.native_distances, hardness(particles.scale)}});
  brush->atlas = is_solid_white && !gradient_ ? nullptr : brush->atlas;
  brush->primitive = primitive_;
  brush->wraps = wraps_;
  brush->is_solid_white = is_solid_white;
  brush->is_orthographic = stage.view->orthographic;
  brush->is_linear = space_ == ColorSpace::linear;
  brush->is_dark = is_dark(stage);
  brush->plane = plane;
  brush->fades_in = fades_in();
  brush->hides_faces = primitive_ == Primitive::mesh && covers(emitter_) && !is_shadow;
  if (primitive_ == Primitive::mesh && emitter_.fresnel && !is_shadow) {
    brush->fresnel = fresnel(stage);
  }
  if (dissolve_) {
    brush->dissolve = dissolve(stage);
  }
  if (stage.output == Output::shift) {
    brush->distortion = distortion(stage);
  }
  brush->limit = stage.needed.value_or(whole_area(stage.view->size));
  if (is_lit(stage)) {
    brush->is_lit = true;
    brush->is_white = stage.has_lamps();
    brush->ambient = stage.lights->ambient();
    brush->lights = stage.lights->all();
    brush->dimmed = screens(stage, particles) != nullptr ? stage.lighting->dimmed : 0;
    for (size_t i = 0; stage.shadows != nullptr && i < stage.shadows->plans.size(); ++i) {
      brush->maps.push_back(stage.shadows->native(i, glm::inverse(stage.view->from_world)));
    }
  }
  return brush;
}

Blending blending_of(Blend blend, const Stage& stage) {
  if (stage.output == Output::shift) {
    return kAdd;
  }
  if (stage.plane != nullptr || blend == Blend::alpha) {
    return kOver;
  }
  if (blend == Blend::additive) {
    // The blur layer's strength needs `over`, which with an alpha of 0 adds all the same.
    return stage.output == Output::blur_layer ? kOver : kAdd;
  }
  if (blend == Blend::subtract) {
    return {GL_ONE, GL_ONE, true, GL_FUNC_REVERSE_SUBTRACT};
  }
  if (blend == Blend::multiply) {
    return {GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA, true};
  }
  return {static_cast<GLenum>(stage.output == Output::backdrop ? GL_ZERO : GL_ONE),
          GL_ONE_MINUS_SRC_COLOR, true};
}

Defines Material::variant(const Stage& stage, Defines defines, const Particles& particles) const {
  const Blend blend = stage.merges ? Blend::alpha : emitter_.blend;
  const Blending blending = blending_of(blend, stage);
  const bool is_flat =
      primitive_ == Primitive::ribbon
          ? !emitter_.trail->faces_camera()
          : primitive_ == Primitive::sprite && (emitter_.billboard == Billboard::plane ||
                                                emitter_.billboard == Billboard::horizontal);
  if (is_lit(stage)) {
    stage.add_light_defines(defines);
  }
  if (screens(stage, particles) != nullptr) {
    defines.number("DIMMED", static_cast<int>(stage.lighting->dimmed));
  }
  defines.number("CHANNELS", static_cast<int>(atlas_->channels()))
      .flag("LINEAR", space_ == ColorSpace::linear)
      .flag("WRAP_U", wraps_.x)
      .flag("WRAP_V", wraps_.y)
      .flag("DETAILED", is_detailed(stage))
      .flag("CROSSFADE", crossfades_)
      .flag("DISSOLVE", noise_ != nullptr)
      .flag("LIT", is_lit(stage))
      .flag("DARK", is_dark(stage))
      .flag("FLAT", is_flat)
      .flag("FRESNEL",
            primitive_ == Primitive::mesh && emitter_.fresnel && stage.output != Output::shadow)
      .flag("SCROLLS", scroll_ != Vec2(0) && atlas_->channels() != Channels::none)
      .flag("OCCLUDED", stage.distances != nullptr)
      .flag("GLASS", stage.glass != nullptr)
      .flag("GAS", stage.gas != nullptr)
      .flag("COVERS", (stage.glass != nullptr || stage.gas != nullptr) && blending == kOver)
      .flag("ADDS_LIGHT", blend == Blend::additive || blend == Blend::screen)
      .flag("SCREEN", blend == Blend::screen)
      .flag("SHIFT", stage.output == Output::shift)
      .flag("STRENGTH",
            stage.output == Output::blur_layer || stage.plane != nullptr || stage.merges);
  if (atlas_->profile()) {
    defines.vector("PROFILE", atlas_->profile()->coefficients);
  }
  if (gradient_) {
    defines.number("GRADIENT", kGradientEntries);
  }
  return defines;
}

const gl::Program& Material::use(const Stage& stage, Defines defines,
                                 const Particles& particles) const {
  const char* vertex = primitive_ == Primitive::sprite   ? "sprite"
                       : primitive_ == Primitive::ribbon ? "ribbon"
                                                         : "mesh";
  const gl::Program& program =
      resources_.shaders.use(vertex, "particle", variant(stage, std::move(defines), particles));
  set_uniforms(program, stage, particles.scale);
  set_blending(blending_of(stage.merges ? Blend::alpha : emitter_.blend, stage));
  return program;
}

void Material::set_uniforms(const gl::Program& program, const Stage& stage, float scale) const {
  program.set("u_projection", stage.view->projection());
  if (atlas_->texture() != nullptr) {
    program.set("u_atlas", *atlas_->texture(), 0);
  }
  stage.set_plane_uniforms(program);
  stage.set_translucent_uniforms(program);
  if (stage.next != nullptr) {
    program.set("u_scroll", glm::vec2(scroll_.x, -scroll_.y) * stage.next->interval);
  }
  if (stage.distances != nullptr) {
    program.set("u_distances", *stage.distances, 1);
    program.set("u_hardness", hardness(scale));
  }
  if (emitter_.fresnel) {
    program.set("u_fresnel", fresnel(stage));
  }
  if (gradient_) {
    program.set("u_gradient", *gradient_, 2);
  }
  if (noise_) {
    const FacetDissolve cut = dissolve(stage);
    program.set("u_noise", *noise_, 3);
    program.set("u_dissolve", cut.widths);
    program.set("u_rim", cut.rim);
  }
  if (is_lit(stage)) {
    stage.set_light_uniforms(program);
  }
  if (stage.output == Output::shift) {
    program.set("u_distortion", distortion(stage));
  }
}

}  // namespace pfx
