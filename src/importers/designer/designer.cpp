#include "importers/designer/designer.hpp"

#include <array>
#include <glm/common.hpp>

#include "importers/motion.hpp"

namespace pfx::importers {
namespace {

/// Past any variance: the colour was probably written from 0 to 255.
constexpr double kFurthestChannel = 8;

/// From one draw to another, independent of it.
template <class T>
Track<T> ramp(const T& start, const T& end, bool random) {
  if (!random && same(start, end)) {
    return start;
  }
  Track<T> track({{0, start}, {1, end}});
  track.per_key = random;
  return track;
}

NumberTrack number_ramp(const Span& start, const Span& end) {
  return ramp(start, end, varies(start) && varies(end));
}

ColorRange read_color(const Value& root, const std::string& name) {
  constexpr std::array kChannels{"Red", "Green", "Blue", "Alpha"};
  ColorRange color;
  for (int i = 0; i < 4; ++i) {
    const Span span = read_varied(root, name + kChannels[i], name + "Variance" + kChannels[i]);
    if (std::max(-span.min, span.max) > kFurthestChannel) {
      root[name + kChannels[i]].fail("is, with its variance, far outside 0 to 1");
    }
    const bool random = half_width(span) > 1e-4;
    color.min[i] = random ? span.min : std::clamp(span.min, 0.0, 1.0);
    color.max[i] = random ? span.max : color.min[i];
  }
  color.min = snap_color(color.min);
  color.max = snap_color(color.max);
  color.per_channel = true;
  return color;
}

bool overshoots(const ColorRange& color) {
  return glm::clamp(color.min, 0.0, 1.0) != color.min ||
         glm::clamp(color.max, 0.0, 1.0) != color.max;
}

void read_colors(const Value& root, const Dialect& dialect, Emitter& emitter) {
  const ColorRange start = read_color(root, "startColor");
  const ColorRange end = read_color(root, "finishColor");
  ColorTrack track = ramp(start, end, start.min != start.max && end.min != end.max);
  track.clamp = dialect.clamps_colors && (overshoots(start) || overshoots(end));
  (track.constant() ? emitter.color : emitter.color_over_life) = track;
}

void read_size(const Value& root, const Dialect& dialect, Emitter& emitter) {
  const auto floored = [&](const Span& span) {
    return span.max <= dialect.smallest_size ? Span(dialect.smallest_size) : span;
  };
  const Span start = floored(read_varied(root, "startParticleSize"));
  const Span end = floored(read_varied(root, "finishParticleSize"));
  const bool holds = dialect.minus_one_holds && root["finishParticleSize"].number() == -1;
  NumberTrack curve = holds ? start : number_ramp(start, end);
  if (start.min < 0 || (end.min < 0 && !holds)) {
    curve.clamp = true;
  }
  const Factored size = factor(curve);
  emitter.size = size.base;
  emitter.size_over_life = size.curve;
}

/// Both runtimes turn sprites clockwise on screen, wherever +Y points.
void read_rotation(const Value& root, const Dialect& dialect, Emitter& emitter) {
  Span start = read_varied(root, "rotationStart") * -1;
  Span end = read_varied(root, "rotationEnd") * -1;
  const Value follows = root["rotationIsDir"];
  emitter.rotate_to_launch = follows.flag() && emitter.direction;
  if (emitter.rotate_to_launch) {
    // The launch angle replaces the start, and the turn from start to end stays.
    if (varies(start) && varies(end)) {
      follows.warn("keeps the mean and spread of the sprites' turn, but not its distribution");
    }
    // A particle that runs backwards still points the way that it was aimed.
    const double reversal = dialect.backwards ? 180 : 0;
    end =
        around(reversal + mean(end) - mean(start), std::hypot(half_width(start), half_width(end)));
    start = reversal;
  }
  const Factored rotation = factor(number_ramp(start, end));
  emitter.rotation = rotation.base;
  emitter.rotation_over_life = rotation.curve;
}

void read_gravity_mode(const Value& root, const Dialect& dialect, Emitter& emitter) {
  const double sign = dialect.backwards ? -1 : 1;
  use_box(emitter.shape,
          Vec2(root["sourcePositionVariancex"].number(), root["sourcePositionVariancey"].number()) *
              2.0);
  aim(emitter, read_varied(root, "angle") + (dialect.backwards ? 180 : 0), root["angleVariance"]);
  emitter.speed = read_varied(root, "speed");
  emitter.gravity = Vec3(root["gravityx"].number(), root["gravityy"].number(), 0) * sign;
  const Span radial = read_varied(root, "radialAcceleration", "radialAccelVariance");
  const Span tangential = read_varied(root, "tangentialAcceleration", "tangentialAccelVariance");
  add_force(emitter, {.type = ForceType::radial, .strength = radial * sign});
  add_force(emitter, {.type = ForceType::tangential, .strength = tangential * sign});
}

/// position = -(cos phase, sin phase) * radius.
void read_radius_mode(const Value& root, const Dialect& dialect, Emitter& emitter) {
  const auto read = [&](const std::string& name) {
    const double centre = root[name].number();
    return around(dialect.whole_orbits ? std::trunc(centre) : centre,
                  root[name + "Variance"].number());
  };
  const Span start = read("maxRadius");
  const bool holds = dialect.minus_one_holds && root["minRadius"].number() == -1;
  const Span end = holds ? start : read("minRadius");
  if (start.min < 0 || end.min < 0) {
    root[start.min < 0 ? "maxRadiusVariance" : "minRadiusVariance"].warn(
        "allows a radius below 0; such a particle waits at the centre instead of crossing it");
  }
  const Span phase = read_varied(root, "angle") + 180;
  const double half = half_angle(phase, root["angleVariance"]);
  // The ring only gives the phase: the force sets the radius from birth on.
  emitter.shape = {.type = ShapeType::ring,
                   .radius = std::max(mean(start), 1.0),
                   .arc = 2 * half,
                   .arc_start = half < 180 ? phase.min : 0};
  emitter.speed = Span(0);
  emitter.forces.push_back({.type = ForceType::orbit,
                            .strength = read("rotatePerSecond"),
                            .radius_over_life = holds ? start : number_ramp(start, end)});
}

/// Editors write the fields of both modes, and where the emitter sat on their screen.
void check_idle_fields(const Value& root) {
  for (const char* name :
       {"sourcePositionx", "sourcePositiony", "sourcePositionVariancex", "sourcePositionVariancey",
        "speed", "speedVariance", "gravityx", "gravityy", "radialAcceleration",
        "radialAccelVariance", "tangentialAcceleration", "tangentialAccelVariance", "maxRadius",
        "maxRadiusVariance", "minRadius", "minRadiusVariance", "rotatePerSecond",
        "rotatePerSecondVariance"}) {
    static_cast<void>(root[name].number());
  }
  for (const char* name : {"absolutePosition", "positionType", "blendAdditive", "configName"}) {
    root[name].ignore();
  }
}

}  // namespace

Span read_varied(const Value& root, const std::string& mean, const std::string& variance) {
  return around(root[mean].number(),
                root[variance.empty() ? mean + "Variance" : variance].number());
}

Emitter read_designer_particle(const Value& root, const Dialect& dialect) {
  Emitter emitter;
  const Value type = root["emitterType"];
  if (type.number() == 1) {
    read_radius_mode(root, dialect, emitter);
  } else {
    read_gravity_mode(root, dialect, emitter);
  }
  if (type.number() != 0 && type.number() != 1) {
    type.fail("must be 0 (gravity) or 1 (radius)");
  }
  if (dialect.y_axis == YAxis::down) {
    mirror_y(emitter);
  }
  read_size(root, dialect, emitter);
  read_rotation(root, dialect, emitter);
  read_colors(root, dialect, emitter);
  check_idle_fields(root);
  return emitter;
}

double set_visible_life(Emitter& emitter, const Span& life) {
  emitter.life = Span(std::max(life.min, 0.0), std::max(life.max, 0.0));
  return life.max <= 0 ? 0 : life.min >= 0 ? 1 : life.max / (life.max - life.min);
}

void set_capped_rate(Emitter& emitter, double rate) {
  // A loop's cap would keep the shortest lives of too many births, where a full pool takes any.
  const double life = mean(emitter.life.first());
  const bool saturates = !emitter.duration && rate * life > *emitter.max_particles;
  emitter.rate = saturates ? *emitter.max_particles / life : rate;
}

std::optional<Image8> replacement_for(const Value& name, const TextureLibrary& textures) {
  const std::vector<Image8>& given = textures.replacements();
  if (given.size() > 1) {
    name.warn("takes one image, so only the first --texture is used");
  }
  return given.empty() ? std::nullopt : std::optional(given.front());
}

}  // namespace pfx::importers
