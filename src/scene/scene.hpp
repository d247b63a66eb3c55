// A scene as plain data. Each field's meaning, range and unit are declared in fields/.
#pragma once

#include "assets/lettering.hpp"
#include "image/alpha.hpp"
#include "scene/beam.hpp"
#include "scene/node.hpp"
#include "scene/volume.hpp"

namespace pfx {

/// The newest scene format that this program reads.
constexpr int kSceneVersion = 1;

enum class Projection { perspective, orthographic };

struct Camera {
  Resolved<Projection> projection;
  Resolved<Track<Vec3>> position;
  Resolved<Track<Vec3>> target;
  Track<double> fov{45};
  Resolved<Track<double>> height;
  Track<double> roll;
  std::string parent;
  std::string joint;
  bool fit = false;
  double margin = 0.03;
  std::optional<double> max_height;
  Origin origin;
};

enum class LightType { point, directional, ambient };

struct Flicker {
  double amount = 0.3;
  double rate = 10;
  Origin origin;
};

struct Light : Placed {
  LightType type = LightType::point;
  Track<Color> color{Color(1)};
  Track<double> intensity{1};
  Track<Vec3> direction{Vec3(0, -1, 0)};
  std::optional<double> range;
  std::optional<Flicker> flicker;
  bool shadows = false;
  double shadow_softness = 0.05;
};

enum class ObjectType { box, plane, sphere, cylinder, model };

/// In a loaded scene, `file` holds the geometry of every type.
struct Object : Placed {
  ObjectType type = ObjectType::box;
  Track<Extent> size{Extent{Vec3(1)}};
  Track<Color> color{Color(1)};
  Track<Color> emissive{Color(0, 0, 0, 1)};
  std::optional<Texture> texture;
  Vec2 texture_repeat{1};
  ModelFile file;
  std::optional<std::string> animation;
  double animation_speed = 1;
  bool holdout = false;
  bool shadow_catcher = false;
  bool cast_shadows = true;
  bool visible = true;

  /// Whether it hides what is behind it, and shows no surface of its own.
  [[nodiscard]] bool is_matte() const { return holdout || shadow_catcher; }
};

/// The index of a model's node, or -1.
int find_joint(const Model& model, const std::string& name);

/// The index of the clip with that name or number; -1 for `none`; nothing if there is no such clip.
std::optional<int> find_clip(const Model& model, const std::string& name);
/// The same for the clip that an object plays.
std::optional<int> find_clip(const Object& object);

/// Field paths and their new values, as `--set` gives them.
using Overrides = std::vector<Node::Entry>;

struct Scene;

struct Effect : Placed {
  std::string file;
  double start = 0;
  double time_scale = 1;
  Overrides params;
  Overrides set;
  std::shared_ptr<const Scene> scene;  ///< in a loaded scene
};

struct TextBlock : Lettering {
  std::string font;
  Origin origin;
};

struct Overlay {
  std::string name;
  Texture image;
  Track<Vec2> position;
  std::optional<Vec2> size;
  Track<double> opacity{1};
  Origin origin;
};

struct Background {
  Color color{0};
  std::optional<Texture> image;
  Origin origin;
};

enum class Tonemap { none, reinhard, aces, soft };

struct Bloom {
  double intensity = 0.5;
  double threshold = 0.8;
  double radius = 16;
  Origin origin;
};

struct Outline {
  double width = 1;
  Color color{0, 0, 0, 1};
  Origin origin;
};

struct Palette {
  std::string file;  ///< if it is from one
  /// In their order. One of a file's that has no alpha only holds the place of transparency.
  std::vector<Color> entries;

  /// Those that a pixel may take.
  [[nodiscard]] std::vector<Rgba8> colors() const;
  /// All the entries.
  [[nodiscard]] std::vector<Rgba8> order() const;
};

struct Post {
  double exposure = 1;
  Tonemap tonemap = Tonemap::none;
  std::optional<Bloom> bloom;
  int supersample = 1;
  std::optional<Outline> outline;
  Palette palette;
  double dither = 0;
  std::optional<double> hard_alpha;
  Origin origin;
};

struct MotionBlur {
  double fade = 0.02;
  double rate = 60;
  double shutter = 0;
  int samples = 8;
  Origin origin;
};

/// In a loaded scene, parse_channel() reads each of the four.
struct ChannelsBlock {
  std::string name;
  std::string r = "0";
  std::string g = "0";
  std::string b = "0";
  std::string a = "1";
  Origin origin;
};

struct PassesBlock {
  std::optional<double> motion_scale;
  std::optional<double> emissive_scale;
  std::optional<double> temperature_scale;
  std::optional<double> thickness_scale;
  std::optional<Vec2> depth_range;
  std::optional<Color> six_way_tint;
  Origin origin;
};

enum class SheetFit { none, whole, each_effect, each_frame };

struct SheetBlock {
  std::optional<std::string> engine;
  std::optional<Size> grid;
  std::optional<Size> size;
  std::optional<int> padding;
  std::optional<int> extrude;
  bool pot = false;
  bool pack = false;
  std::optional<int> max_size;
  std::vector<std::string> meta{"json"};
  std::vector<std::string> pass{"color"};
  std::vector<ChannelsBlock> channels;
  int seeds = 1;
  int directions = 1;
  SheetFit fit = SheetFit::none;
  std::optional<int> corners;
  std::vector<std::string> texture_format;
  int bit_depth = 8;
  bool indexed = false;
  Origin origin;
};

struct GoldenBlock {
  std::optional<std::string> frames;  ///< as for `--frames`
  std::optional<Size> size;
  std::optional<int> tolerance;
  std::optional<int> max_pixels;
  std::optional<int> resolution;
  Origin origin;
};

struct Variant {
  std::string name;
  Overrides set;
  Location where;
};

/// One way in which a matrix varies a scene.
struct Axis {
  std::string name;
  std::vector<Variant> choices;
};

struct Mark {
  std::string name;
  double time = 0;
  Origin origin;
};

struct Section {
  std::string name;
  double start = 0;
  bool loop = false;
  Origin origin;
};

enum class DepthSort { emitter, scene };
enum class Tiling { none, x, y, xy };

struct Scene {
  int version = kSceneVersion;
  // These two are resolved before the fields are read, so they are empty in a loaded scene.
  std::vector<std::string> include;
  Overrides params;
  Size size{256, 256};
  double fps = 30;
  MaybeAuto duration{2};
  double time_scale = 1;
  /// All times in a loaded scene are true seconds. If that has changed them, this is as it was
  /// written.
  std::shared_ptr<const Scene> unscaled;
  std::optional<Track<double>> time_curve;
  double tick_rate = 120;
  int64_t seed = 0;
  MaybeAuto prewarm;
  bool loop = false;
  std::vector<Section> sections;
  std::vector<Mark> marks;
  Track<Vec3> pivot;
  Background background;
  ColorSpace color_space = ColorSpace::srgb;
  AlphaMode alpha = AlphaMode::straight;
  std::optional<ColorSpace> target_space;
  int dimensions = 3;
  Filter filter = Filter::linear;
  DepthSort depth_sort = DepthSort::emitter;
  Tiling tile = Tiling::none;
  Camera camera;
  Post post;
  MotionBlur motion_blur;
  std::vector<Light> lights;
  std::vector<Object> objects;
  std::vector<Force> forces;
  std::vector<Effect> effects;
  std::vector<Overlay> overlays;
  std::vector<Volume> volumes;
  std::vector<Beam> beams;
  std::vector<Emitter> emitters;
  std::vector<Variant> variants;
  std::vector<Axis> matrix;
  PassesBlock passes;
  std::optional<SheetBlock> sheet;
  GoldenBlock golden;
  Origin origin;

  /// Calls visit(word, list) for each kind of thing that goes along when the scene is placed.
  template <class Visit>
  void for_each_kind(Visit visit) const {
    visit("beam", beams);
    visit("object", objects);
    visit("emitter", emitters);
    visit("volume", volumes);
    visit("light", lights);
    visit("effect", effects);
    visit("force", forces);
  }

  /// The time of frame 0.
  [[nodiscard]] double first_time() const { return prewarm.automatic ? 0 : prewarm.value; }
  /// The frame with which a section starts. One past the last section, it is the end of `duration`.
  [[nodiscard]] double first_frame_of(size_t section) const;

  [[nodiscard]] glm::bvec2 tiled_axes() const {
    return {tile == Tiling::x || tile == Tiling::xy, tile == Tiling::y || tile == Tiling::xy};
  }
};

}  // namespace pfx
