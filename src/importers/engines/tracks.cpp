#include "importers/engines/tracks.hpp"

#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

#include "base/math.hpp"
#include "importers/thinning.hpp"

namespace pfx::importers {
namespace {

template <class Visit>
void for_each_color(Track<Color>& track, Visit visit) {
  for (Key<Color>& key : track.keys) {
    visit(key.value);
  }
}

template <class Visit>
void for_each_color(ColorTrack& track, Visit visit) {
  for (Key<ColorRange>& key : track.keys) {
    if (key.value.choose.empty()) {
      visit(key.value.min);
      visit(key.value.max);
    }
    std::ranges::for_each(key.value.choose, visit);
  }
}

Color tidy_color(const Color& color) {
  const Color levels = glm::round(color * 255.0) / 255.0;
  const bool is_close = std::abs(levels.a - color.a) <= std::max(color.a / 50, 5e-4);
  return is_close ? levels : snap_color(color);
}

/// To about three digits of its largest value.
void round_curve(NumberTrack& curve) {
  double peak = 0;
  for (const Key<Span>& key : curve.keys) {
    peak = std::max({peak, std::abs(key.value.min), std::abs(key.value.max)});
  }
  const double steps = peak > 1e-6 ? std::pow(10, 3 - std::round(std::log10(peak))) : 1;
  for (Key<Span>& key : curve.keys) {
    key.value = {std::round(key.value.min * steps) / steps,
                 std::round(key.value.max * steps) / steps};
  }
}

/// Returns what the colours and the alphas were divided by.
template <class T>
Vec2 normalise(Track<T>& track) {
  Vec2 peak(1);
  for_each_color(track, [&](const Color& c) {
    peak = glm::max(peak, Vec2(std::max({c.r, c.g, c.b}), c.a));
  });
  for (int i = 0; i < 2; ++i) {
    peak[i] = peak[i] < 1.005 ? 1 : peak[i];
  }
  for_each_color(track, [&](Color& c) {
    c = tidy_color(glm::clamp(c / Color(Vec3(peak.x), peak.y), 0.0, 1.0));
  });
  return peak;
}

/// Artists shrink a particle to almost nothing, and let it fly on. The camera would follow it, so
/// it is made to vanish, and to die if nothing depends on its life.
void drop_specks(Emitter& emitter) {
  constexpr double kSpeck = 0.025;
  constexpr double kLate = 0.9;
  std::vector<Key<Span>>& keys = emitter.size_over_life.keys;
  const double speck = kSpeck * largest(emitter.size_over_life);
  const auto first = std::find_if(keys.rbegin(), keys.rend(), [&](const Key<Span>& key) {
                       return std::max(key.value.min, key.value.max) > speck;
                     }).base();
  if (first == keys.end() || first == keys.begin() || first->time > kLate) {
    return;
  }
  first->value = 0;
  keys.erase(first + 1, keys.end());
  if (emitter.sub_emitters.empty() && !emitter.light && !emitter.trail && !emitter.max_particles &&
      is_always(emitter.life_share, 1)) {
    emitter.life_share = Span(keys.back().time);
  }
}

}  // namespace

double Spline::at(double time) const {
  const auto after = std::ranges::find_if(points, [&](const Point& p) { return p.time > time; });
  if (after == points.begin() || after == points.end()) {
    return points.empty() ? 0 : after == points.begin() ? after->value : points.back().value;
  }
  const Point& a = *(after - 1);
  if (std::isinf(a.slope_out) || std::isinf(after->slope_in)) {
    return a.value;
  }
  const double span = after->time - a.time;
  const double s = (time - a.time) / span;
  return a.value + (after->value - a.value) * s * s * (3 - 2 * s) +
         span * s * (1 - s) * (a.slope_out * (1 - s) - after->slope_in * s);
}

Color as_point(const ColorRange& value) {
  return value.choose.empty()
             ? value.min * 0.6 + value.max * 0.4
             : value.choose.front() * 0.6 + value.choose[value.choose.size() / 2] * 0.4;
}

NumberTrack fit_curve(const std::function<double(double)>& function) {
  return fit_track([&](double x) { return Span(function(x)); });
}

bool is_always(const NumberTrack& track, double value) {
  return track.constant() && same(track.first(), value);
}

void multiply(NumberTrack& track, double factor) {
  for (Key<Span>& key : track.keys) {
    key.value = key.value * factor;
  }
}

Force* add_force(Emitter& emitter, ForceType type, const Factored& strength) {
  if (is_always(strength.base, 0) || is_always(strength.curve, 0)) {
    return nullptr;
  }
  Force& force = emitter.forces.emplace_back();
  force.type = type;
  force.strength = strength.base;
  force.strength_over_life = strength.curve;
  return &force;
}

ColorRange choice_of(std::vector<Color> colors) {
  ColorRange range(colors.front());
  if (std::ranges::count(colors, colors.front()) < std::ssize(colors)) {
    range.choose = std::move(colors);
  }
  return range;
}

Color decoded(const Color& srgb) {
  Color color = srgb;
  for (int i = 0; i < 3; ++i) {
    color[i] = precise::srgb_to_linear(color[i]);
  }
  return color;
}

Color encoded(const Color& linear) {
  Color color = linear;
  for (int i = 0; i < 3; ++i) {
    color[i] = precise::linear_to_srgb(color[i]);
  }
  return color;
}

void settle(Emitter& emitter, ColorSpace space) {
  constexpr double kUnseen = 0.02;
  constexpr double kMostAlpha = 16;
  constexpr double kMostIntensity = 1000;
  Vec2 peak = normalise(emitter.color) * normalise(emitter.color_over_life) *
              normalise(emitter.color_by_speed) * normalise(emitter.tint);
  if (emitter.trail) {
    peak *= normalise(emitter.trail->color_over_length);
  }
  const double gain = space == ColorSpace::linear && peak.x > 1 ? decoded(Color(peak.x)).r : peak.x;
  multiply(emitter.intensity, std::min(gain, kMostIntensity));
  multiply(emitter.alpha_over_life, std::min(peak.y, kMostAlpha));
  drop_specks(emitter);
  thin_curves(emitter, kUnseen);
  for (NumberTrack* curve :
       {&emitter.size_over_life, &emitter.width_over_life, &emitter.height_over_life,
        &emitter.speed_over_life, &emitter.rotation_over_life, &emitter.spin_over_life}) {
    round_curve(*curve);
  }
  for (Force& force : emitter.forces) {
    round_curve(force.strength_over_life);
  }
  if (!emitter.has_heads()) {
    SizeAndRotation plain;
    plain.size = emitter.size;
    plain.size_over_life = emitter.size_over_life;
    plain.width_over_life = emitter.width_over_life;
    plain.size_by_speed = emitter.size_by_speed;
    static_cast<SizeAndRotation&>(emitter) = plain;
    emitter.billboard = Billboard::camera;
    emitter.mesh_scale = Vec3(1);
  }
}

}  // namespace pfx::importers
