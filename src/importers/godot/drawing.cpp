// A node's texture or mesh, and its material.
#include <fmt/core.h>

#include <glm/geometric.hpp>

#include "image/pixels.hpp"
#include "importers/godot/body.hpp"
#include "importers/import.hpp"

namespace pfx::importers::godot {
namespace {

using Turn = Surface::Turn;

constexpr double kStandInPixels = 32;

void set_blend(int mode, Sprite& sprite, Emitter& emitter) {
  constexpr int kPremultiplied = 4;
  emitter.blend = mode == 1   ? Blend::additive
                  : mode == 2 ? Blend::subtract
                  : mode == 3 ? Blend::multiply
                              : Blend::alpha;
  if (mode == kPremultiplied) {
    emitter.blend = sprite.straighten();
  }
}

/// In an 8-bit target, the product of the colour and a texel stops at 1.
std::function<Color(const Color&)> clipping_of(const Sprite& sprite) {
  std::array<Vec3, 256> coverage{};  // of each level, in each channel
  coverage.back() = Vec3(sprite.image ? 0 : 1);
  for (size_t i = 0; sprite.image && i < sprite.image->pixels.size(); ++i) {
    const Rgba8& texel = sprite.image->pixels[i];
    coverage[texel.r].r += texel.a;
    coverage[texel.g].g += texel.a;
    coverage[texel.b].b += texel.a;
  }
  return [coverage](const Color& color) {
    if (std::max({color.r, color.g, color.b}) <= 1) {
      return color;
    }
    Vec3 clipped(0);
    Vec3 plain(1e-9);
    for (size_t level = 0; level < coverage.size(); ++level) {
      const double texel = from_level(static_cast<uint8_t>(level));
      clipped += coverage[level] * glm::min(Vec3(color) * texel, 1.0);
      plain += coverage[level] * texel;
    }
    return Color(clipped / plain, color.a);
  };
}

struct Guess {
  int blend = 0;
  Value texture;
};

/// A shader is never run. Its `render_mode` and its first texture are all that is taken.
Guess guess_at_shader(const System& system, const Value& reference, const Resource& material) {
  system.lose(reference, "its shader is not run, so its texture is drawn plainly");
  const Resource shader = system.resolve(material.properties["shader"]);
  const std::string code = shader.file && shader.text == nullptr
                               ? system.project.assets().read(*shader.file, kMaxEffectBytes)
                               : shader.properties["code"].text();
  const auto has = [&](const char* word) { return code.find(word) != std::string::npos; };
  Guess guess{has("blend_add")   ? 1
              : has("blend_sub") ? 2
              : has("blend_mul") ? 3
                                 : 0,
              material.properties["texture"]};
  for (size_t i = 0; material.properties && i < material.properties.node()->entries.size(); ++i) {
    const Node::Entry& entry = material.properties.node()->entries[i];
    const Value value = material.properties[entry.key];
    const bool is_picture = entry.key.starts_with("shader_param") &&
                            entry.value.text == "ExtResource" &&
                            system.resolve(value).type.find("Texture") != std::string::npos;
    if (is_picture && (!guess.texture || entry.key.find("albedo") != std::string::npos)) {
      guess.texture = value;
    }
  }
  return guess;
}

bool is_sharp_2d(const System& system) {
  for (const TreeNode* node = &system.node; node != nullptr; node = node->carrier()) {
    if (const int filter = node->properties().whole("texture_filter"); filter != 0) {
      return filter % 2 == 1;
    }
  }
  return system.project.setting(system.project.settings(),
                                "textures/canvas_textures/default_texture_filter") == "0";
}

void use_trail(const System& system, const Shaping& width, Emitter& emitter) {
  Trail& trail = emitter.trail.emplace();
  trail.duration = std::max(system.own.number("trail_lifetime", 0.3), 0.01) / system.pace({});
  trail.texture = emitter.textures.front();
  trail.width_over_length =
      width ? fit_curve([&](double x) { return std::abs(width(x)); }) : NumberTrack(1.0);
  trail.head = false;
  emitter.flipbook.reset();
  emitter.textures = Emitter().textures;
}

/// A ribbon's texture runs from left to right, and that of Godot's trails downward.
void keep_for_trail(Sprite& sprite) {
  constexpr uint32_t kQuarterTurnLeft = 8;
  if (sprite.image) {
    sprite.image = upright(std::move(*sprite.image), kQuarterTurnLeft);
  }
}

Surface draw_2d(const System& system, Emitter& emitter) {
  const Properties& own = system.own;
  const TreeNode* holder = &system.node;
  while (holder->properties().flag("use_parent_material") && holder->carrier() != nullptr) {
    holder = holder->carrier();
  }
  const Value reference = holder->properties()["material"];
  const Resource material = system.resolve(reference);
  const Value& m = material.properties;
  const bool is_shader = material.type == "ShaderMaterial";
  const int blend =
      is_shader ? guess_at_shader(system, reference, material).blend : m["blend_mode"].whole();
  auto [sprite, is_sharp] = read_picture(system, own["texture"]);
  set_blend(blend, sprite, emitter);
  if (is_sharp || is_sharp_2d(system)) {
    emitter.filter = Filter::nearest;
  }
  Surface surface;
  if (!system.node.is_old &&
      system.project.setting(system.project.settings(), "viewport/hdr_2d") != "true") {
    surface.clip = clipping_of(sprite);
  }
  surface.wraps_frames = m["particles_anim_loop"].flag() || system.process.flag("anim_loop");
  emitter.flipbook =
      m["particles_animation"].flag()
          ? grid_of(sprite, m["particles_anim_h_frames"], m["particles_anim_v_frames"])
          : grid_of(sprite, own["h_frames"], own["v_frames"]);
  surface.width = sprite.image
                      ? sprite.image->width / (emitter.flipbook ? emitter.flipbook->columns : 1.0)
                  : own["texture"] ? kStandInPixels
                                   : 1;
  if (system.is_local) {
    const Vec3 stretch = glm::max(glm::abs(system.usual.stretch), 1e-3);
    surface.width *= stretch.x;
    emitter.aspect = Span(stretch.y / stretch.x);
    if (system.usual.handedness() < 0) {
      surface.turn = Turn::right;
      sprite.image =
          sprite.image && !emitter.flipbook ? upright(std::move(*sprite.image), 4) : sprite.image;
    }
    if (emitter.orientation.degrees.first() != Vec3(0) || !emitter.orientation.degrees.constant()) {
      emitter.billboard = Billboard::plane;
    }
  }
  if (system.has_flag("align_y")) {
    emitter.billboard = Billboard::velocity;
    emitter.rotation = Span(180);
    surface.turn = Turn::none;
  }
  const bool has_trail = own.flag("trail_enabled");
  if (has_trail) {
    keep_for_trail(sprite);
  }
  emitter.textures = {sprite.keep(system.textures)};
  if (has_trail) {
    use_trail(system, {}, emitter);
  }
  return surface;
}

/// The emission is a colour plus a texture, or their product, times the energy.
void read_glow(const System& system, const Value& m, bool is_card, Surface& surface, Sprite& sprite,
               Emitter& emitter) {
  const double energy =
      std::max(m["emission_energy_multiplier"].number(m["emission_energy"].number(1)), 0.0);
  const Vec3 color = Vec3(decoded(glm::max(read_parts(m["emission"], Color(0)), 0.0))) * energy;
  const bool multiplies = m["emission_operator"].whole() == 1;
  const Value pattern = m["emission_texture"];
  const Vec3 even = multiplies ? Vec3(0) : color;
  const Vec3 gain = !pattern ? Vec3(0) : multiplies ? color : Vec3(energy);
  if (even + gain == Vec3(0)) {
    return;
  }
  const Sprite shown = read_picture(system, pattern).sprite;
  const auto is_white = [](const Rgba8& p) { return p.a == 0 || std::min({p.r, p.g, p.b}) > 250; };
  emitter.lit = false;
  if (!pattern && (!sprite.image || std::ranges::all_of(sprite.image->pixels, is_white))) {
    surface.emission = Color(color, 0);
  } else if (surface.takes_color && is_card) {
    Sprite glow = sprite;
    glow.source = shown.source.empty() ? "glow" : shown.source;
    const Color tint = glow.add_glow(Color(0, 0, 0, 1), even, gain, shown);
    surface.glow = {glow.keep(system.textures), tint};
    return;
  } else {
    if (surface.takes_color) {
      system.lose(m["emission_enabled"], "the particle's colour tints its emission too");
    }
    surface.albedo = sprite.add_glow(surface.albedo, even, gain, shown);
  }
  emitter.emissive = emitter.blend == Blend::alpha;
}

/// Returns the billboard mode.
int read_material_3d(const System& system, const Value& reference, bool is_card, Surface& surface,
                     Sprite& sprite, Emitter& emitter) {
  constexpr int kParticleBillboard = 3;
  const Resource material = system.resolve(reference);
  if (material.type == "ShaderMaterial") {
    const Guess guess = guess_at_shader(system, reference, material);
    sprite = guess.texture ? read_picture(system, guess.texture).sprite : Sprite::soft();
    set_blend(guess.blend, sprite, emitter);
    surface.is_color_linear = !system.project.uses_compatibility();
    return kParticleBillboard;
  }
  const Value& m = material.properties;
  const auto either = [&](const char* key) {
    return m[key] ? m[key] : m[std::string("params_") + key];
  };
  const Picture picture = read_picture(system, m["albedo_texture"]);
  sprite = picture.sprite;
  const int transparency = m["params_use_alpha_scissor"].flag() ? 2
                           : m["flags_transparent"].flag()      ? 1
                                                                : m["transparency"].whole();
  const bool is_soft = m["proximity_fade_enabled"].flag() || m["proximity_fade_enable"].flag();
  surface.is_opaque = transparency == 2 || (transparency == 0 && !is_soft);
  if (surface.is_opaque) {
    sprite.harden(transparency == 2 ? either("alpha_scissor_threshold").number(0.5) : 0);
  }
  set_blend(either("blend_mode").whole(), sprite, emitter);
  if (picture.is_sharp || m["texture_filter"].whole(3) % 2 == 0) {
    emitter.filter = Filter::nearest;
  }
  surface.takes_color = m["vertex_color_use_as_albedo"].flag();
  surface.is_color_linear =
      !m["vertex_color_is_srgb"].flag() && !system.project.uses_compatibility();
  surface.albedo = glm::max(read_parts(m["albedo_color"], Color(1)), 0.0);
  surface.albedo.a = surface.is_opaque ? 1 : surface.albedo.a;
  emitter.lit = !m["flags_unshaded"].flag() && m["shading_mode"].whole(1) != 0;
  if (emitter.lit && m["emission_enabled"].flag()) {
    read_glow(system, m, is_card, surface, sprite, emitter);
  }
  const int mode = either("billboard_mode").whole();
  surface.scales = mode == 0 || either("billboard_keep_scale").flag() ||
                   (mode == kParticleBillboard && material.type == "SpatialMaterial");
  surface.wraps_frames = m["particles_anim_loop"].flag();
  if (mode == kParticleBillboard) {
    emitter.flipbook = grid_of(sprite, m["particles_anim_h_frames"], m["particles_anim_v_frames"]);
  }
  return mode;
}

void face(const System& system, int mode, const Body& body, Surface& surface, Emitter& emitter) {
  const int alignment = system.own.whole("transform_align");
  const bool follows = alignment >= 2 || (mode == 0 && system.has_flag("align_y"));
  const bool is_billboard = mode != 0 || alignment == 1;
  emitter.billboard = follows         ? Billboard::velocity
                      : !is_billboard ? Billboard::plane
                      : mode == 2     ? Billboard::upright
                                      : Billboard::camera;
  surface.turn = follows                                      ? Turn::none
                 : mode == 3 || (mode == 0 && system.is_flat) ? Turn::right
                 : mode == 0 && system.has_flag("rotate_y")   ? Turn::upright
                                                              : Turn::none;
  if (surface.turn == Turn::upright && body.lying.x != 0) {
    surface.turn = Turn::left;  // a level card turns in its own plane
  }
  // A mesh turns about Z only if it has this.
  const bool needs_axes = emitter.mesh && (surface.turn == Turn::right || is_billboard);
  if ((body.lying != Vec3(0) && !is_billboard && !follows) || needs_axes) {
    emitter.rotation_3d = Range<Vec3>(body.lying);
  }
}

Surface draw_3d(const System& system, const Value& reference, Emitter& emitter) {
  const Resource mesh = system.resolve(reference);
  Body body = mesh.type.empty() ? Body{"", Vec3(0.1)} : body_of(system, reference, mesh);
  body.size = glm::max(glm::abs(body.size), 1e-4);
  Surface surface;
  Sprite sprite;
  const int mode = read_material_3d(system, material_of(system, mesh.properties),
                                    body.model.empty() && !body.is_trail, surface, sprite, emitter);
  if (body.own_texture && !material_of(system, mesh.properties)) {
    sprite = {.image = body.own_texture, .source = fs::path(mesh.written).stem().string()};
  }
  surface.width = body.size.x;
  if (system.project.uses_compatibility()) {
    surface.clip = clipping_of(sprite);
  }
  if (body.model.empty()) {
    emitter.lit = false;  // how bright the game's light makes a card is not in the effect
    emitter.aspect = Span(body.size.y / body.size.x * sprite.cell_shape(emitter.flipbook));
    emitter.pivot = 0.5 + body.offset * Vec2(-1, 1) / Vec2(body.size);
  } else {
    emitter.mesh = ModelFile{body.model};
    emitter.mesh_scale = body.size / body.size.x;
  }
  face(system, mode, body, surface, emitter);
  const bool has_trail = body.is_trail && system.own.flag("trail_enabled");
  if (has_trail) {
    keep_for_trail(sprite);
  }
  emitter.textures = {sprite.keep(system.textures)};
  if (has_trail) {
    use_trail(system, read_curve(system, mesh.properties["curve"]), emitter);
  }
  return surface;
}

}  // namespace

Surface read_drawing(const System& system, const Value& mesh, Emitter& emitter) {
  emitter.newest_behind =
      system.own.whole("draw_order") == 2 && !system.node.is_old && system.is_gpu;
  return system.is_2d ? draw_2d(system, emitter) : draw_3d(system, mesh, emitter);
}

}  // namespace pfx::importers::godot
