// A beam and its parts. Each field's meaning, range and unit are declared in fields/.
#pragma once

#include "scene/emitter.hpp"

namespace pfx {

/// Only `parent`, `joint` and `position` are used.
struct BeamEnd : Placed {};

struct Jitter {
  double amount = 0;
  double rate = 15;
  int octaves = 5;
  Origin origin;
};

struct Branches {
  int count = 3;
  double length = 0.3;
  double angle = 35;
  double width = 0.6;
  Origin origin;
};

struct Beam : RibbonLook {
  Beam() { width_over_length = Range(1.0); }

  std::string name;
  BeamEnd from;
  BeamEnd to;
  Resolved<Track<double>> width;
  double start = 0;
  std::optional<double> duration;
  Track<double> grow{1};
  Track<Extent> bow;
  std::optional<Jitter> jitter;
  std::optional<Branches> branches;
  std::string random_as;

  ColorTrack color;
  NumberTrack alpha_over_life{1.0};
  NumberTrack intensity{1.0};
  Blend blend = Blend::alpha;
  bool blur = false;
  bool visible = true;
  double softness = 0;
  bool lit = false;
  bool cast_shadows = true;
  std::optional<Cutoff> cutoff;
  Origin origin;

  /// In a loaded scene: an emitter with no particles and the beam's look, which stands for it among
  /// the others.
  Emitter drawn;
};

}  // namespace pfx
