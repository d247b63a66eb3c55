// libGDX's 2D effects. A particle's velocity is speed(t) * (cos, sin)(angle(t)) plus
// (wind(t), gravity(t)), with no acceleration.
#include <fmt/core.h>

#include <glm/common.hpp>
#include <set>

#include "base/text.hpp"
#include "image/pixels.hpp"
#include "importers/formats.hpp"
#include "importers/libgdx/cycle.hpp"
#include "importers/motion.hpp"
#include "importers/staging.hpp"
#include "importers/textures/edit.hpp"

namespace pfx::importers {
namespace {

constexpr size_t kMostGdxImages = 256;

/// Splits an angle that changes into a launch direction and a turn from it, at the point of the
/// curve where the two are separate draws.
void read_heading(const Scaled& angle, bool moves, Emitter& emitter) {
  if (emitter.shape.shell && !angle.has_timeline) {
    return;  // outward from the ellipse's edge
  }
  if (angle.scaling.constant() || !moves) {
    const Span launch = angle.at(angle.scaling.first());
    aim(emitter, ordered(launch.min, launch.max), angle.field);
    return;
  }
  const bool from_high = !angle.relative && varies(angle.low) && !varies(angle.high);
  if (!angle.relative && varies(angle.low) && varies(angle.high)) {
    angle.field.warn("runs from one random angle to another; only the first is kept exactly");
  }
  aim(emitter, from_high ? angle.high : angle.low, angle.field);
  const Span turn = angle.relative ? angle.high
                    : from_high    ? angle.low + -angle.high.min
                                   : angle.high + -mean(angle.low);
  std::vector<Key<Span>> shares;
  shares.reserve(angle.scaling.keys.size());
  for (const Key<double>& key : angle.scaling.keys) {
    shares.push_back({key.time, from_high ? 1 - key.value : key.value});
  }
  add_force(emitter,
            {.type = ForceType::veer, .strength = turn, .strength_over_life = make_track(shares)});
}

void read_drift(const Value& section, const Vec3& direction, Emitter& emitter) {
  const Factored speed = factor(read_scaled(section).over_life());
  add_force(emitter, {.type = ForceType::drift,
                      .strength = speed.base,
                      .strength_over_life = speed.curve,
                      .direction = direction});
}

/// A random start plus a random turn: the turn becomes a spin, which is a draw of its own.
void read_random_turn(const Scaled& rotation, Emitter& emitter) {
  const auto& keys = rotation.scaling.keys;
  std::vector<Key<Span>> slopes{{0, 0.0}};
  slopes.resize(keys.front().time > 0 ? 1 : 0);
  for (size_t i = 0; i + 1 < keys.size(); ++i) {
    slopes.push_back(
        {keys[i].time, (keys[i + 1].value - keys[i].value) / (keys[i + 1].time - keys[i].time)});
  }
  if (keys.back().time < 1) {
    slopes.push_back({keys.back().time, 0.0});
  }
  const Span life = emitter.life.first();
  if (varies(life) || !emitter.life.constant()) {
    rotation.field.warn("becomes a steady spin, so a longer life turns further");
  }
  const Span start = rotation.at(keys.front().value);
  emitter.rotation = ordered(start.min, start.max);
  emitter.spin = rotation.high * (1 / std::max(mean(life), 0.01));
  emitter.spin_over_life = make_track(slopes);
  if (!emitter.spin_over_life.constant()) {
    emitter.spin_over_life.interpolation = Interpolation::step;
  }
}

void read_sprite_rotation(Scaled rotation, double extra, Emitter& emitter) {
  rotation.low = rotation.low + extra;
  rotation.high = rotation.high + (rotation.relative ? 0 : extra);
  if (rotation.relative && varies(rotation.low) && varies(rotation.high) &&
      !rotation.scaling.constant()) {
    read_random_turn(rotation, emitter);
    return;
  }
  const Factored turn = factor(rotation.over_life());
  emitter.rotation = turn.base;
  emitter.rotation_over_life = turn.curve;
}

void read_motion(const Value& root, YAxis y_axis, Emitter& emitter) {
  const Scaled velocity = read_scaled(root["Velocity"]);
  const Scaled angle = read_scaled(root["Angle"]);
  const Scaled rotation = read_scaled(root["Rotation"]);
  const Value aligned = root["Options"]["aligned"];
  const Factored speed = factor(velocity.over_life());
  emitter.speed = speed.base;
  emitter.speed_over_life = speed.curve;
  if (aligned.flag() || velocity.active) {
    read_heading(angle, velocity.active, emitter);
  }
  const size_t steering_forces = emitter.forces.size();
  if (velocity.active) {
    read_drift(root["Wind"], {1, 0, 0}, emitter);
    read_drift(root["Gravity"], {0, 1, 0}, emitter);
  } else {
    root["Wind"].ignore();
    root["Gravity"].ignore();
  }

  // The cases in which libGDX adds the angle to the rotation.
  const bool follows_curve =
      aligned.flag() && velocity.active && angle.has_timeline && rotation.has_timeline;
  emitter.rotate_to_launch = aligned.flag() && !angle.has_timeline &&
                             (velocity.active || (rotation.active && !rotation.has_timeline));
  if (follows_curve) {
    emitter.billboard = Billboard::velocity;
    if (emitter.forces.size() > steering_forces) {
      aligned.warn("follows the whole velocity here, with wind and gravity");
    }
  }
  // That billboard points the sprite's top along the motion, and libGDX its right side.
  const double quarter_turn = y_axis == YAxis::up ? 90 : -90;
  read_sprite_rotation(rotation, follows_curve ? quarter_turn : 0, emitter);
  if (y_axis == YAxis::down) {
    mirror_y(emitter);
  }
}

void read_tint(const Value& root, Emitter& emitter) {
  const Value tint = root.need("Tint");
  const std::vector<double> channels = read_series(tint, "colors");
  const std::vector<double> timeline = read_series(tint, "timeline");
  if (channels.size() == 3 * timeline.size()) {
    std::vector<Key<ColorRange>> keys;
    for (size_t i = 0; i < timeline.size(); ++i) {
      const Color color(channels[3 * i], channels[3 * i + 1], channels[3 * i + 2], 1);
      keys.push_back({timeline[i], snap_color(glm::clamp(color, 0.0, 1.0))});
    }
    const ColorTrack track = make_track(keys);
    (track.constant() ? emitter.color : emitter.color_over_life) = track;
  } else if (tint) {
    tint["colorsCount"].fail("must be three times 'timelineCount'");
  }
  Scaled transparency = read_scaled(root.need("Transparency"));
  transparency.relative = false;
  emitter.alpha_over_life = transparency.over_life();
}

/// What libGDX's scale applies to is the first image, and a flipbook's cell may be larger.
struct SpriteShape {
  double aspect = 1;  ///< of the cell: its height over its width
  Vec2 excess{1};     ///< the cell over the first image
};

SpriteShape read_sprites(const Value& root, TextureLibrary& textures, Emitter& emitter) {
  const Value mode_field = root["Options"]["spriteMode"];
  const std::string mode = mode_field ? mode_field.word() : "single";
  if (mode != "single" && mode != "random" && mode != "animated") {
    mode_field.fail("must be single, random or animated");
  }
  const bool premultiplied = root["Options"]["premultipliedAlpha"].flag();
  const Value listed = root["Images"];
  std::vector<Value> names = listed.items();
  if (names.size() > kMostGdxImages) {
    listed.fail(fmt::format("passes the limit of {} images", kMostGdxImages));
    return {};
  }
  names.resize(mode == "single" ? std::min<size_t>(names.size(), 1) : names.size());
  std::vector<Image8> images = textures.replacements();
  images = images.empty() ? textures.find_all(names) : images;
  if (images.empty()) {
    if (names.empty()) {
      warn_of_stand_in(listed);
    }
    return {};
  }
  const std::vector<std::string> sources =
      texts_of(images, [&](const Image8& image) { return textures.source_of(image); });
  if (premultiplied) {
    std::for_each(images.begin(), images.end(), divide_by_alpha);
  }
  const Size first(images[0].width, images[0].height);
  Size size = first;
  if (mode == "animated" && images.size() > 1) {
    size = common_size(images);
    emitter.flipbook = flipbook_for(images.size());
    images = {compose(images, size, *emitter.flipbook, listed)};
  }
  emitter.textures.clear();
  for (size_t i = 0; i < images.size(); ++i) {
    emitter.textures.push_back(textures.keep(images[i], sources[i]));
  }
  return {static_cast<double>(size.y) / size.x, Vec2(size) / Vec2(first)};
}

/// A negative scale mirrors the sprite, which a scene cannot.
NumberTrack read_side(const Value& section) {
  NumberTrack side = read_scaled(section).over_life();
  for (Key<Span>& key : side.keys) {
    if (std::min(key.value.min, key.value.max) < 0) {
      section.warn("goes below 0; the sprite is not mirrored");
      key.value = {std::abs(key.value.min), std::abs(key.value.max)};
    }
  }
  return side;
}

void read_scale(const Value& root, const SpriteShape& sprite, Emitter& emitter) {
  const NumberTrack width = read_side(root["Scale"] ? root["Scale"] : root.need("X Scale"));
  if (is_active(root["Y Scale"])) {
    emitter.size = Span(sprite.excess.x);
    emitter.aspect = Span(sprite.excess.y / sprite.excess.x / sprite.aspect);
    emitter.width_over_life = width;
    emitter.height_over_life = read_side(root["Y Scale"]);
    return;
  }
  const Factored size = factor(width);
  emitter.size = size.base;
  for (Key<Span>& key : emitter.size->keys) {
    key.value = key.value * sprite.excess.x;
  }
  emitter.size_over_life = size.curve;
}

/// Different from those taken, and usable in a path of --set.
std::string unique_name(const Value& field, std::set<std::string>& taken) {
  std::string stem = printable(field.text());
  std::replace_if(
      stem.begin(), stem.end(), [](char c) { return c == '/' || c == '.' || c == '='; }, '_');
  stem = stem.empty() ? "emitter" : stem;
  std::string name = stem;
  for (int number = 2; !taken.insert(name).second; ++number) {
    name = fmt::format("{}_{}", stem, number);
  }
  return name;
}

}  // namespace

Scene convert_libgdx(const Value& root, const Context& context) {
  std::vector<Emitter> emitters;
  std::vector<Cycle> cycles;
  std::set<std::string> names;
  for (const Value& entry : root.items()) {
    Emitter& emitter = emitters.emplace_back();
    emitter.name = unique_name(entry["name"], names);
    cycles.push_back(read_cycle(entry, emitter));
    read_motion(entry, context.y_axis.value_or(YAxis::up), emitter);
    read_tint(entry, emitter);
    read_scale(entry, read_sprites(entry, context.textures, emitter), emitter);
    const Value options = entry["Options"];
    emitter.blend = options["additive"].flag() ? Blend::additive : Blend::alpha;
    emitter.space = options["attached"].flag() ? Space::local : Space::world;
    options["behind"].ignore();  // a hint to the game, which libGDX itself does not act on
  }
  const std::optional<double> period = lay_out_cycles(cycles, emitters);
  return stage(std::move(emitters), root, period);
}

}  // namespace pfx::importers
