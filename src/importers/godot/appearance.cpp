// A particle's size, angle, frame and colour.
#include <glm/common.hpp>

#include "importers/godot/system.hpp"

namespace pfx::importers::godot {
namespace {

constexpr int kColorChoices = 8;

NumberTrack size_curve(const Shaping& curve) {
  return curve ? fit_curve([&](double x) { return std::abs(curve(x)); }) : NumberTrack(1.0);
}

void read_size(const System& system, const Surface& surface, Emitter& emitter) {
  const Properties& p = system.process;
  const std::string name = system.is_gpu ? "scale" : "scale_amount";
  const double width =
      surface.width *
      (surface.scales || system.usual.scale == 0 ? system.unit() : 1 / system.usual.scale);
  emitter.size = system.keyed([&](When when) {
    Span scale(1);
    if (system.is_old_style(name)) {
      const double value = p.number(name, 1, when);
      scale = {value, value + (1 - value) * p.number(name + "_random", 0, when)};
    } else {
      scale = system.range(name, 1, when);
    }
    return (surface.scales ? ordered(std::abs(scale.min), std::abs(scale.max)) : Span(1)) * width;
  });
  if (!surface.scales) {
    return;
  }
  const Value curve = p[name + "_curve"];
  if (p.flag("split_scale")) {
    emitter.width_over_life = size_curve(read_curve(system, p["scale_curve_x"]));
    emitter.height_over_life = size_curve(read_curve(system, p["scale_curve_y"]));
  } else if (system.resolve(curve).type == "CurveXYZTexture") {
    emitter.width_over_life = size_curve(read_curve(system, curve, 'x'));
    emitter.height_over_life = size_curve(read_curve(system, curve, 'y'));
  } else {
    emitter.size_over_life = size_curve(read_curve(system, curve));
  }
  const double slow = std::max(p.number("scale_over_velocity_min"), 0.0);
  const double fast = p.number("scale_over_velocity_max");
  if (const Shaping by_speed = read_curve(system, p["scale_over_velocity_curve"]);
      by_speed && fast > slow) {
    const double unit = system.pace({}) * system.unit();
    emitter.size_by_speed = fit_track(
        [&](double speed) { return Span(std::abs(by_speed(speed / unit / (fast - slow)))); },
        (fast - slow) * unit);
  }
}

void read_angle(const System& system, const Surface& surface, Emitter& emitter) {
  if (surface.turn == Surface::Turn::none) {
    return;
  }
  const double sign = surface.turn == Surface::Turn::right ? -1 : 1;
  const Factored angle = system.parameter("angle", sign, 0);
  const Factored spin = system.parameter("angular_velocity", sign, 1, true);
  if (!is_always(spin.base, 0)) {
    // Godot multiplies the age by the curve, where a scene integrates it.
    const auto turned = [&](double x) {
      return x * sample(spin.curve, x, [&](size_t i) { return spin.curve.keys[i].value.min; });
    };
    constexpr double kStep = 0.02;
    emitter.spin_over_life = spin.curve.constant() ? spin.curve : fit_curve([&](double x) {
      const double from = std::max(x - kStep, 0.0);
      const double to = std::min(x + kStep, 1.0);
      return (turned(to) - turned(from)) / (to - from);
    });
  }
  if (surface.turn == Surface::Turn::upright) {
    const auto about_y = [](const Span& span) {
      return VectorTrack(Range<Vec3>({0, span.min, 0}, {0, span.max, 0}));
    };
    emitter.spin_3d = about_y(spin.base.first());
    VectorTrack lying = about_y(angle.base.first());
    if (emitter.rotation_3d) {
      lying.keys[0].value = {lying.first().min + emitter.rotation_3d->first().min,
                             lying.first().max + emitter.rotation_3d->first().max};
    }
    emitter.rotation_3d = lying;
    return;
  }
  emitter.spin = spin.base;
  if (!is_always(angle.base, 0)) {
    emitter.rotation = angle.base;
    emitter.rotation_over_life = angle.curve;
  }
}

void read_frames(const System& system, const Surface& surface, Flipbook& book) {
  const double count = book.frame_count();
  Factored offset = system.parameter("anim_offset", count, 0);
  const Factored speed = system.parameter("anim_speed", count, 0);
  const auto at = [](const Factored& f, double x) {
    return f.base.first() * sample(f.curve, x, [&](size_t i) { return f.curve.keys[i].value.min; });
  };
  // Godot 4's GPU nodes add the curve to the offset.
  const Shaping added = system.is_gpu && !system.node.is_old
                            ? read_curve(system, system.process["anim_offset_curve"])
                            : Shaping();
  offset.curve = added ? NumberTrack(1.0) : offset.curve;
  const bool starts_still = offset.curve.constant() && !added;
  const bool is_still = is_always(speed.base, 0) && starts_still;
  // A whole frame is drawn evenly, which suits a range only if it is one frame or has them whole.
  const Span begun = at(offset, 0);
  const bool is_even = std::ceil(begun.max) - std::floor(begun.min) <= 1 ||
                       (begun.min == std::floor(begun.min) && begun.max == std::floor(begun.max));
  const bool draws_apart = starts_still && (is_still ? is_even : surface.wraps_frames);
  if (draws_apart) {
    const double low = std::clamp(std::floor(begun.min), 0.0, count - 1);
    book.start_frame = {low, std::clamp(std::ceil(begun.max) - 1, low, count - 1)};
  }
  if (is_still && draws_apart) {
    book.frame_time = 0;
    return;
  }
  book.frame_over_life = fit_track([&](double x) {
    const Span start = draws_apart ? Span(0) : at(offset, x) + (added ? added(x) * count : 0);
    const Span gone = at(speed, x) * x;
    // A little ahead, since the end is held a little back.
    const Vec2 frames = Vec2(start.min + gone.min, start.max + gone.max) + (added ? 0.02 : 0);
    const Vec2 kept = surface.wraps_frames ? frames : glm::clamp(frames, 0.0, count - 0.01);
    return Span(kept.x, kept.y);
  });
}

/// Godot applies its matrix of hue transposed, so that white and grey take on colour too.
Color godot_hue(const Color& color, double turns) {
  const double angle = turns * 360 / kDegreesPerRadian;
  const glm::dmat3 luma(Vec3(0.299, 0.587, 0.114), Vec3(0.299, 0.587, 0.114),
                        Vec3(0.299, 0.587, 0.114));
  const glm::dmat3 across(0.168, 0.330, -0.497, -0.328, 0.035, 0.292, 1.250, -1.050, -0.203);
  const glm::dmat3 matrix =
      luma + (glm::dmat3(1) - luma) * std::cos(angle) + across * std::sin(angle);
  return {glm::max(matrix * Vec3(color), 0.0), color.a};
}

/// Godot 4 makes this one colour linear for the GPU, even in 2D, where it is then shown as it is.
Color own_color(const System& system, When when) {
  const Color color = system.process.parts("color", Color(1), when);
  return system.is_gpu && !system.node.is_old && !system.project.uses_compatibility()
             ? decoded(glm::max(color, 0.0))
             : color;
}

void read_color(const System& system, const Surface& surface, Emitter& emitter) {
  const Properties& p = system.process;
  const Ramp initial = read_ramp(system, p["color_initial_ramp"]);
  const Ramp ramp = read_ramp(system, p["color_ramp"]);
  const Shaping alpha = read_curve(system, p["alpha_curve"]);
  const Shaping glow = read_curve(system, p["emission_curve"]);
  const Factored hue = system.parameter("hue_variation", 1, 0, true);
  // With no curve, a CPU node of Godot 4 multiplies it by 0.
  const bool has_hue =
      !is_always(hue.base, 0) && (system.is_gpu || system.node.is_old || p["hue_variation_curve"]);
  emitter.tint = system.keyed([&](When when) { return modulation(system, when); });
  const Color steady =
      emitter.tint.constant() ? std::exchange(emitter.tint, Color(1)).first() : Color(1);

  const auto as_srgb = [&](Color color) {
    color = glm::max(surface.takes_color ? color : Color(1), 0.0);
    color = system.node.is_old && !system.is_gpu ? glm::min(color, 1.0) : color;  // it has 8 bits
    color.a = surface.is_opaque ? 1 : color.a;
    return surface.is_color_linear ? encoded(color) : color;
  };
  const auto by_age = [&](double x) {
    const Color color = ramp ? ramp(x) : Color(1);
    return color * Color(Vec3(glow ? 1 + glow(x) : 1), alpha ? alpha(x) : 1);
  };
  const auto shown = [&](const Color& aged, double x, When when) {
    const double turning =
        sample(hue.curve, x, [&](size_t i) { return hue.curve.keys[i].value.min; });
    const Color own = own_color(system, when) * aged;
    std::vector<Color> colors;
    for (int i = 0; i < kColorChoices; ++i) {
      const double share = (i + 0.5) / kColorChoices;
      const double turns = glm::mix(hue.base.first().min, hue.base.first().max,
                                    (i * 3 % kColorChoices + 0.5) / kColorChoices);
      Color color = own * (initial ? initial(share) : Color(1));
      color =
          as_srgb(has_hue ? godot_hue(color, turns * turning) : color) * surface.albedo * steady;
      color = surface.clip ? surface.clip(color) : color;
      colors.push_back(surface.emission == Color(0) ? color
                                                    : encoded(decoded(color) + surface.emission));
    }
    return choice_of(std::move(colors));
  };
  const bool changes = ramp || glow || !hue.curve.constant();
  const Track<Color> brightness = fit_track(
      [&](double x) { return own_color(system, {}) * by_age(x) * surface.albedo * steady; });
  const bool is_clipped = surface.clip && std::ranges::any_of(brightness.keys, [](const auto& key) {
                            return std::max({key.value.r, key.value.g, key.value.b}) > 1.001;
                          });
  if (changes && (has_hue || surface.emission != Color(0) || is_clipped)) {  // no simple product
    emitter.color_over_life = fit_track([&](double x) { return shown(by_age(x), x, {}); });
    return;
  }
  emitter.color = system.keyed([&](When when) { return shown(Color(1), 0, when); });
  emitter.color_over_life = fit_track([&](double x) { return ColorRange(as_srgb(by_age(x))); });
}

}  // namespace

Color modulation(const System& system, When when) {
  Color color = system.own.parts("self_modulate", Color(1), when);
  color.a *= 1 - std::clamp(system.own.number("transparency", 0, when), 0.0, 1.0);
  for (const TreeNode* node = &system.node; node != nullptr; node = node->carrier()) {
    const Properties p = node->properties();
    color *= p.parts("modulate", Color(1), when);
    const bool is_switched = std::ranges::count(node->channels, "visible", &Channel::property) > 0;
    color.a *= is_switched && !p.flag("visible", true, when) ? 0 : 1;
  }
  return glm::max(color, 0.0);
}

void read_appearance(const System& system, const Surface& surface, Emitter& emitter) {
  read_size(system, surface, emitter);
  read_angle(system, surface, emitter);
  if (emitter.flipbook) {
    read_frames(system, surface, *emitter.flipbook);
  }
  read_color(system, surface, emitter);
}

void draw_glow(const Surface::Glow& glow, Emitter& twin) {
  const auto recolor = [](ColorTrack& track, const Vec3& light) {
    for (Key<ColorRange>& key : track.keys) {
      key.value = ColorRange(Color(light, as_point(key.value).a));
    }
  };
  recolor(twin.color, glow.color);
  recolor(twin.color_over_life, Vec3(1));
  twin.textures = {glow.texture};
  twin.blend = Blend::additive;
}

}  // namespace pfx::importers::godot
