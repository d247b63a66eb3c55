// A particle's size, rotation and colour.
#include "importers/unity/system.hpp"

namespace pfx::importers::unity {
namespace {

NumberTrack magnitudes(const Amount& amount) {
  return fit_track([&](double x) {
    return Span(std::max(amount.at(x).min, 0.0), std::max(amount.at(x).max, 0.0));
  });
}

/// A curve over a module's range of speeds.
template <class Function>
auto by_speed(const System& system, const Value& block, const Function& function) {
  const Vec3 range = read_vector(block["range"], {0, 1, 0}) * system.pace;
  const double width = std::max(range.y - range.x, 1e-3);
  return fit_track([&](double speed) { return function((speed - range.x) / width); },
                   std::max(range.x + width, 1e-2));
}

void read_size(const System& system, Emitter& emitter) {
  const Amount width(system.initial("startSize"), 1);
  emitter.size = system.at_birth(emitter.start, width, 1, 0);
  if (system.initial("size3D").flag() && width.average() > 0) {
    emitter.aspect = system.at_birth(emitter.start, Amount(system.initial("startSizeY"), 1),
                                     1 / width.average(), 0);
    emitter.mesh_scale.z =
        std::max(Amount(system.initial("startSizeZ"), 1).average() / width.average(), 1e-3);
  }
  if (const Value block = system.enabled("SizeModule"); block["separateAxes"].flag()) {
    emitter.width_over_life = magnitudes(Amount(block["curve"], 1));
    emitter.height_over_life = magnitudes(Amount(block["y"], 1));
  } else if (block) {
    emitter.size_over_life = magnitudes(Amount(block["curve"], 1));
  }
  if (const Value block = system.enabled("SizeBySpeedModule")) {
    const Amount size(block["curve"], 1);
    emitter.size_by_speed = by_speed(system, block, [&](double x) { return size.at(x); });
  }
}

/// Degrees about X and Y. Nothing if both are 0.
std::optional<VectorTrack> tilt_of(const Span& x, const Span& y, double gain) {
  const Span about_x = x * gain;
  const Span about_y = y * gain;
  if (same(about_x, 0.0) && same(about_y, 0.0)) {
    return std::nullopt;
  }
  return VectorTrack(Range<Vec3>({about_x.min, about_y.min, 0}, {about_x.max, about_y.max, 0}));
}

/// In radians a second.
Span spin_by_speed(const System& system) {
  const Value block = system.enabled("RotationBySpeedModule");
  const Amount spin(block["curve"]);
  const Vec3 range = read_vector(block["range"], {0, 1, 0});
  const Span speed = Amount(system.initial("startSpeed"), 5).first();
  const auto at = [&](double own) {
    return spin.at(
        std::clamp((std::abs(own) - range.x) / std::max(range.y - range.x, 1e-3), 0.0, 1.0));
  };
  if (!spin.curve().constant() || block["separateAxes"].flag()) {
    system.lose(block, "its spin follows the start speed alone, and turns about one axis");
  }
  return ordered(at(speed.min).min, at(speed.max).max);
}

void read_rotation(const System& system, Emitter& emitter) {
  // A positive angle turns a billboard clockwise. A mesh turns as a transform does.
  const double gain =
      (system.renderer["m_RenderMode"].whole() == kMesh ? 1 : -1) * kDegreesPerRadian;
  const Value block = system.enabled("RotationModule");
  const Amount over_life(block["curve"]);
  const Span added = spin_by_speed(system);
  const Factored spin =
      same(added, 0.0) ? over_life.factored(gain * system.pace) : factor(fit_track([&](double x) {
        const Span own = over_life.at(x);
        return Span(own.min + added.min, own.max + added.max) * (gain * system.pace);
      }));
  emitter.rotation = system.at_birth(emitter.start, Amount(system.initial("startRotation")), gain);
  emitter.spin = spin.base;
  emitter.spin_over_life = spin.curve;
  if (const double flips = system.initial("randomizeRotationDirection").number(); flips >= 1) {
    multiply(emitter.rotation, -1);
    multiply(emitter.spin, -1);
  } else if (flips > 0 && !is_always(emitter.spin, 0)) {
    // Of the same mean square as spins of that size in both directions.
    emitter.spin =
        around(0, std::sqrt(3) * std::hypot(mean(spin.base.first()),
                                            half_width(spin.base.first()) / std::sqrt(3)));
  }
  if (system.initial("rotation3D").flag()) {
    emitter.rotation_3d = tilt_of(Amount(system.initial("startRotationX")).first(),
                                  Amount(system.initial("startRotationY")).first(), -gain);
  }
  if (block["separateAxes"].flag()) {
    const auto usual = [](const Amount& amount) {
      return amount.curve().constant() ? amount.first() : Span(amount.average());
    };
    emitter.spin_3d =
        tilt_of(usual(Amount(block["x"])), usual(Amount(block["y"])), -gain * system.pace);
  }
}

}  // namespace

void read_appearance(const System& system, Emitter& emitter) {
  read_size(system, emitter);
  read_rotation(system, emitter);
  // Left as they are, the colours are taken for linear light.
  const bool is_raw =
      system.space == ColorSpace::linear && !system.renderer["m_ApplyActiveColorSpace"].flag(true);
  const auto shown = [&](ColorRange range) {
    if (is_raw) {
      range.min = encoded(range.min);
      range.max = encoded(range.max);
      std::ranges::transform(range.choose, range.choose.begin(), encoded);
    }
    return range;
  };
  const Paint first(system.initial("startColor"));
  emitter.color = system.keyed(emitter.start, [&](double x) { return shown(first.at(x)); });
  if (const Value block = system.enabled("ColorModule")) {
    const Paint paint(block["gradient"]);
    emitter.color_over_life = fit_track([&](double x) { return shown(paint.at(x)); });
  }
  if (const Value block = system.enabled("ColorBySpeedModule")) {
    const Paint paint(block["gradient"]);
    emitter.color_by_speed = by_speed(system, block, [&](double x) { return shown(paint.at(x)); });
  }
}

}  // namespace pfx::importers::unity
