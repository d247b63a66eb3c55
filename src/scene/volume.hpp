// A gas volume and its parts. Each field's meaning, range and unit are declared in fields/.
#pragma once

#include <algorithm>

#include "assets/sequence.hpp"
#include "scene/emitter.hpp"

namespace pfx {

struct SourceNoise {
  double amount = 0;
  Resolved<double> size;
  double evolution = 2;
  Origin origin;
};

struct VolumeSource {
  std::string name;
  std::optional<Shape> shape;
  std::string object;
  std::string emitter;
  Track<Vec3> position;
  Track<Vec3> orientation;
  std::optional<double> radius;
  double start = 0;
  std::optional<double> duration;
  Track<double> smoke;
  Track<double> heat;
  Track<double> fuel;
  std::optional<Track<Vec3>> velocity;
  double inherit_velocity = 0;
  Track<double> expansion;
  std::optional<Track<Color>> color;
  SourceNoise noise;
  Origin origin;
};

inline bool moves_gas(ForceType type) {
  return type == ForceType::wind || type == ForceType::turbulence || type == ForceType::vortex;
}

struct Burn {
  double rate = 8;
  double heat = 2.2;
  double smoke = 1;
  std::optional<double> expansion;  ///< without, each source has its own
  double ignition = 0;
  Resolved<double> spread;
  Origin origin;
};

struct Disturbance {
  double strength = 0;
  Resolved<double> size;
  Origin origin;
};

struct GasBound {
  double radius = 1;
  double softness = 0.3;
  Vec3 position{0};
  Origin origin;
};

struct GasTurbulence {
  Resolved<double> strength;
  Resolved<double> size;
  double evolution = 1;
  Origin origin;
};

struct Fire {
  Track<double> intensity{1};
  double temperature = 1900;
  std::optional<Track<Color>> gradient;
  Resolved<double> density;
  Resolved<double> opacity;
  Resolved<double> peak;
  Resolved<double> sheets;
  double blue = 0;
  double soot = 0.8;
  double glow = 1;
  double light = 1;
  Origin origin;
};

struct FileSequence {
  std::string name;
  std::vector<SequenceFile> files;  ///< in a loaded scene, by their numbers
};

enum class UpAxis { z, y };

struct VolumeFile {
  FileSequence path;
  std::optional<double> fps;
  double start = 0;
  std::optional<UpAxis> up;
  std::optional<std::string> smoke;
  std::optional<std::string> heat;
  std::optional<std::string> velocity;
  double velocity_scale = 1;
  Origin origin;
};

struct Volume : Placed {
  double pace = 1;  ///< as an emitter's
  std::optional<Extent> size;
  /// In a loaded scene: the `size`, or else a usual one, which sets the cells' width and the floor.
  Vec3 sides{3};
  int resolution = 96;
  int upres = 1;
  Resolved<int> dimensions;
  std::vector<VolumeSource> sources;
  std::optional<VolumeFile> file;
  bool floor = false;
  std::optional<std::vector<std::string>> obstacles;
  std::vector<Force> forces;
  double warm_up = 3;

  Resolved<double> buoyancy;
  double weight = 0;
  double cooling = 1.2;
  double dissipation = 0;
  double vorticity = 8;
  GasTurbulence turbulence;
  Disturbance disturbance;
  double shredding = 0;
  double drag = 0;
  std::optional<GasBound> bound;
  Burn burn;
  double detail = 0;
  Resolved<double> wisps;

  Resolved<Track<double>> density;
  Track<Color> color{Color(0.4, 0.4, 0.4, 1)};
  std::optional<Track<Color>> color_over_age;
  double bounce = 0.25;
  double rim = 1;
  bool cast_shadows = true;
  Fire fire;
  std::optional<double> edge_fade;
  std::optional<Cutoff> cutoff;

  /// Of a plane, along Z.
  [[nodiscard]] double depth() const {
    return !size || size->uniform || size->value.z == 0 ? 1 : size->value.z;
  }
  [[nodiscard]] double longest_side() const {
    return std::max({sides.x, sides.y, dimensions == 2 ? 0 : sides.z});
  }
  [[nodiscard]] bool has_colored_source() const {
    return std::ranges::any_of(sources, [](const VolumeSource& s) { return s.color.has_value(); });
  }
};

}  // namespace pfx
