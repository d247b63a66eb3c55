// An emitter and its parts. Each field's meaning, range and unit are declared in fields/.
#pragma once

#include <algorithm>

#include "scene/liquid.hpp"

namespace pfx {

/// What everything with a place in the world has.
struct Placed {
  std::string name;
  std::string parent;
  std::string joint;
  Track<Vec3> position;
  Orientation orientation;
  Track<double> scale{1};
  Origin origin;
};

struct Burst {
  double time = 0;
  Range<int> count;
  std::optional<double> interval;
  std::optional<int> cycles;
  double probability = 1;
  Origin origin;
};

enum class ShapeType {
  point,
  sphere,
  circle,
  cone,
  box,
  line,
  ring,
  torus,
  path,
  mesh,
  image,
  beam,
  points
};

enum class Fill { area, radius, angle };

struct Shape {
  double pace = 1;  ///< as an emitter's
  ShapeType type = ShapeType::point;
  Track<double> radius;
  Track<Extent> size;
  double angle = 0;
  double thickness = 0;
  double length = 0;
  bool fan = false;
  bool shell = false;
  double hollow = 0;
  bool projected = false;
  Fill fill = Fill::area;
  double arc = 360;
  double arc_start = 0;
  bool even = false;
  std::optional<int> places;
  std::vector<Vec3> points;
  std::vector<Vec3> directions;
  std::vector<Color> colors;
  bool closed = false;
  bool segments = false;
  ModelFile mesh;
  std::optional<std::string> animation;
  Texture image;
  double threshold = 0.5;
  std::string beam;
  Vec3 offset{0};
  Vec3 scale{1};
  Vec3 orientation{0};
  bool has_image_size =
      false;  ///< a unit for each pixel; the loader sets it where `size` is not given
  Origin origin;
};

enum class ForceType {
#define PFX_FORCE(name, number, power, fields, help) name = (number),
#include "scene/forces.def"
};

struct Force {
  ForceType type = ForceType::acceleration;
  std::string name;
  NumberTrack strength{1.0};
  NumberTrack strength_over_life{1.0};
  Track<Vec3> direction{Vec3(1, 0, 0)};
  double drag = 1;
  Track<Vec3> position;
  std::optional<Vec3> axis;
  std::optional<double> radius;
  double kill_radius = 0;
  double pull = 0;
  std::optional<NumberTrack> radius_over_life;
  Resolved<double> size;
  int octaves = 1;
  double evolution = 0.5;
  std::optional<double> rate;
  std::string volume;
  Origin origin;

  [[nodiscard]] bool has_noise() const {
    return type == ForceType::turbulence || type == ForceType::noise_drift;
  }
};

enum class Response { bounce, stick, die };

struct Collision {
  double pace = 1;  ///< as an emitter's
  std::vector<std::string> with;
  bool each_other = false;
  Response response = Response::bounce;
  Range<double> bounce = 0.5;
  Resolved<double> friction;  ///< left unset for 0, except in a pile
  double dampen = 0;
  double life_loss = 0;
  double radius = 0;
  Origin origin;
};

enum class Event { birth, death, collision, path, spray };

struct SubEmitter {
  std::string emitter;
  Event event = Event::death;
  int count = 1;
  double rate = 30;
  double probability = 1;
  double inherit_velocity = 0;
  bool inherit_color = false;
  Origin origin;
};

struct Flipbook {
  int columns = 1;
  int rows = 1;
  std::optional<int> frames;
  std::optional<double> frame_time;
  Range<double> start_frame;
  std::optional<NumberTrack> frame_over_life;
  bool crossfade = false;
  Origin origin;

  [[nodiscard]] int frame_count() const { return frames.value_or(columns * rows); }
};

struct ParticleLight {
  double intensity = 1;
  std::optional<double> range;
  int max_lights = 8;
  Origin origin;
};

struct Dissolve {
  Texture texture{"builtin:noise"};
  NumberTrack amount_over_life{{{0, 0.0}, {1, 1.0}}};
  Track<double> amount_over_length;
  double softness = 0.05;
  double edge = 0;
  Color edge_color{1};
  double edge_intensity = 1;
  Origin origin;
};

enum class RibbonEnds { flat, round, pointed };
enum class RibbonFacing { camera, plane };

/// What trails and beams share.
struct RibbonLook {
  NumberTrack width_over_length{{{0, 1.0}, {1, 0.0}}};
  ColorTrack color_over_length;
  Texture texture{"builtin:beam"};
  double tiles = 1;
  Vec2 scroll{0};
  std::optional<Track<Color>> gradient_map;
  std::optional<Dissolve> dissolve;
  bool smooth = false;
  RibbonEnds ends = RibbonEnds::flat;
  RibbonFacing billboard = RibbonFacing::camera;
};

/// A scene cannot name `beam`: it marks the emitter that a Beam is drawn as.
enum class TrailType { path, chain, sweep, beam };

struct Trail : RibbonLook {
  TrailType type = TrailType::path;
  double duration = 0.25;
  double width = 1;
  bool by_distance = false;
  Vec3 from{0};
  Vec3 to{0, 1, 0};
  bool head = true;
  Origin origin;

  [[nodiscard]] bool faces_camera() const {
    return type != TrailType::sweep && billboard == RibbonFacing::camera;
  }
  [[nodiscard]] bool needs_particles() const {
    return type == TrailType::path || type == TrailType::chain;
  }
};

struct Fresnel {
  double power = 2;
  double opacity = 1;
  double brightness = 0;
  Origin origin;
};

constexpr size_t kMaxCutoffColors = 8;

struct Cutoff {
  double alpha = 0.5;
  std::optional<int> bands;
  std::optional<Track<Color>> colors;
  Origin origin;
};

enum class Space { world, local };
enum class Blend { alpha, additive, multiply, screen, subtract };
enum class Billboard { camera, upright, velocity, plane, horizontal };
enum class Filter { linear, nearest };

// An emitter's fields, in the groups that the reference has.

struct Emission {
  double start = 0;
  std::optional<double> duration;
  std::optional<double> repeat;
  Track<double> rate;
  std::optional<double> spawn_interval;
  double rate_over_distance = 0;
  std::vector<Burst> bursts;
  double probability = 1;
  std::optional<int> max_particles;
  NumberTrack life{1.0};
  NumberTrack life_share{1.0};
  NumberTrack start_age;
  std::string random_as;
  Shape shape;
};

struct Motion {
  Resolved<NumberTrack> speed;
  NumberTrack speed_over_life{1.0};
  std::optional<Track<Direction>> direction;
  Track<double> spread;
  std::optional<Track<double>> vertical_spread;
  bool flat = false;  ///< in a loaded scene of two dimensions, always
  std::optional<VectorTrack> velocity;
  double inherit_velocity = 0;
  Space space = Space::world;
  Track<Vec3> gravity;
  NumberTrack drag;
  std::vector<Force> forces;
  std::optional<Collision> collision;
  std::optional<Liquid> liquid;
  std::vector<SubEmitter> sub_emitters;

  [[nodiscard]] bool is_pool() const { return liquid && liquid->pool; }
  [[nodiscard]] bool piles() const { return !liquid && collision && collision->each_other; }
};

struct SizeAndRotation {
  Resolved<NumberTrack> size;
  NumberTrack aspect{1.0};
  Vec2 pivot{0.5};
  NumberTrack size_over_life{1.0};
  NumberTrack width_over_life{1.0};
  NumberTrack height_over_life{1.0};
  NumberTrack size_by_speed{1.0};
  NumberTrack rotation;
  NumberTrack rotation_over_life{1.0};
  bool rotate_to_launch = false;
  NumberTrack spin;
  NumberTrack spin_over_life{1.0};
  std::optional<VectorTrack> rotation_3d;
  std::optional<VectorTrack> spin_3d;

  [[nodiscard]] bool turns_in_3d() const { return rotation_3d || spin_3d; }
};

struct Coloring {
  ColorTrack color;
  ColorTrack color_over_life;
  ColorTrack color_by_speed;
  NumberTrack hue;
  NumberTrack hue_over_life{1.0};
  Track<Color> tint{Color(1)};
  NumberTrack alpha_over_life{1.0};
  NumberTrack intensity{1.0};
  NumberTrack intensity_over_life{1.0};
  bool dim_with_alpha = false;
  std::optional<Track<Color>> gradient_map;
};

struct Drawing {
  std::vector<Texture> textures{{"builtin:soft"}};
  bool textures_in_turn = false;
  Resolved<Filter> filter;
  std::optional<Flipbook> flipbook;
  Blend blend = Blend::alpha;
  bool newest_behind = false;
  bool blur = false;
  bool visible = true;
  Billboard billboard = Billboard::camera;
  double stretch = 0;
  double softness = 0;
  bool lit = false;
  bool emissive = false;
  double self_shadow = 0;
  bool cast_shadows = true;
  std::optional<ModelFile> mesh;
  Vec3 mesh_scale{1};
  std::optional<std::string> animation;
  std::optional<Fresnel> fresnel;
  std::optional<bool> two_sided;
  std::optional<Cutoff> cutoff;
  std::optional<Trail> trail;
  std::optional<ParticleLight> light;
  std::optional<Dissolve> dissolve;
  Vec2 scroll{0};
  double distortion = 0;

  /// Whether its particles show as sprites or meshes, and not only as trails.
  [[nodiscard]] bool has_heads() const { return !trail || trail->head; }
  [[nodiscard]] bool darkens() const {
    return blend == Blend::multiply || blend == Blend::subtract;
  }
  [[nodiscard]] float largest_mesh_scale() const {
    return static_cast<float>(std::max({mesh_scale.x, mesh_scale.y, mesh_scale.z}));
  }
  [[nodiscard]] bool has_trail(TrailType type) const { return trail && trail->type == type; }
  /// Whether it is drawn to the accumulation blur. Distortion leaves no mark that could fade.
  [[nodiscard]] bool is_blurred() const { return blur && visible && distortion == 0; }
};

struct Emitter : Placed, Emission, Motion, SizeAndRotation, Coloring, Drawing {
  double pace = 1;  ///< the `time_scale` that is in its fields, for the rates that are no fields
};

}  // namespace pfx
