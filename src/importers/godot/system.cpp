#include "importers/godot/system.hpp"

namespace pfx::importers::godot {

System::System(const TreeNode& particles, Project& files, TextureLibrary& images,
               const Playing& clip)
    : node(particles),
      project(files),
      textures(images),
      playing(clip),
      is_2d(node.is_2d()),
      is_gpu(!node.type.starts_with("CPU")),
      own(node.properties()),
      material(resolve(own["process_material"])),
      process(is_gpu ? own.below("process_material", material.properties) : own),
      is_local(own.flag("local_coords", node.is_old)),
      is_flat(is_2d || has_flag("disable_z")) {
  constexpr int kSteps = 200;  // as many as fit_track() asks for
  for (const TreeNode* up = &node; up != nullptr; up = up->carrier()) {
    length = up->channels.empty() ? length : playing.length;
  }
  for (int step = 0; step <= (length > 0 ? kSteps : 0); ++step) {
    placings.push_back(decompose(node.to_world(is_2d, length * step / kSteps), is_2d));
  }
  usual = *std::ranges::max_element(placings, {}, &Placing::scale);
}

bool System::has_flag(const std::string& name) const {
  return process.flag("particle_flag_" + name) || process.flag("flag_" + name);
}

const Placing& System::placing(When when) const {
  const double share = length > 0 ? when.value_or(0) / length : 0;
  return placings[static_cast<size_t>(
      std::lround(share * static_cast<double>(placings.size() - 1)))];
}

double System::pace(When when) const {
  return std::clamp(own.number("speed_scale", 1, when), 0.01, 100.0);
}

bool System::is_old_style(const std::string& name) const {
  return !process.has(name + "_min") && !process.has(name + "_max") &&
         (node.is_old || process.has(name) || process.has(name + "_random"));
}

Span System::range(const std::string& name, double fallback, When when) const {
  const double low = process.number(name + "_min", fallback, when);
  const double high = process.number(name + "_max", fallback, when);
  return low <= high ? Span(low, high) : Span(process.has(name + "_max") ? high : low);
}

Factored System::parameter(const std::string& name, double factor, int power, bool swings) const {
  const Shaping curve = read_curve(*this, process[name + "_curve"]);
  const auto unit_at = [&](When when) { return factor * std::pow(pace(when), power); };
  if (!is_old_style(name)) {
    return {keyed([&](When when) { return range(name, 0, when) * unit_at(when); }),
            curve ? fit_curve(curve) : NumberTrack(1.0)};
  }
  Factored shaped;
  if (curve) {
    const double value = process.number(name);
    shaped = importers::factor(fit_curve([&](double x) { return value + curve(x); }));
  }
  return {keyed([&](When when) {
            const double value = curve ? shaped.base.first().min : process.number(name, 0, when);
            const double lowest = 1 - process.number(name + "_random", 0, when) * (swings ? 2 : 1);
            return ordered(lowest, 1) * (value * unit_at(when));
          }),
          shaped.curve};
}

}  // namespace pfx::importers::godot
