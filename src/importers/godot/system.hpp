// One particle node, and the steps that make an emitter of it.
#pragma once

#include "importers/engines/placing.hpp"
#include "importers/engines/tracks.hpp"
#include "importers/godot/clips.hpp"

namespace pfx::importers::godot {

using Shaping = std::function<double(double)>;
using Ramp = std::function<Color(double)>;

class System {
 public:
  System(const TreeNode& particles, Project& files, TextureLibrary& images, const Playing& clip);

  const TreeNode& node;
  Project& project;
  TextureLibrary& textures;
  Playing playing;
  bool is_2d;
  bool is_gpu;
  Properties own;
  Resource material;   ///< a GPU node's process material
  Properties process;  ///< its properties, or a CPU node's own
  bool is_local;
  bool is_flat;       ///< it moves in XY alone
  double length = 0;  ///< over which a clip changes it; 0 if none does
  std::vector<Placing> placings;
  Placing usual;  ///< the largest of those, for what cannot change with time

  void lose(const Value& where, const std::string& loss) const {
    importers::lose(where, node.name, loss);
  }
  [[nodiscard]] Resource resolve(const Value& reference) const {
    return project.resolve(reference, node.name);
  }
  /// One of the `particle_flag_` properties.
  [[nodiscard]] bool has_flag(const std::string& name) const;
  [[nodiscard]] const Placing& placing(When when) const;
  [[nodiscard]] double pace(When when) const;
  /// From its lengths to its emitter's. Outside a local space, a node's scale reaches only the
  /// places and velocities of births.
  [[nodiscard]] double unit() const { return is_local || usual.scale == 0 ? 1 : 1 / usual.scale; }
  /// From Godot's axes, in which +Y is down in two dimensions.
  [[nodiscard]] Vec3 upright(const Vec3& v) const { return is_2d ? Vec3(v.x, -v.y, 0) : v; }

  /// Keyframes of a function of When.
  template <class Function>
  auto keyed(const Function& function) const {
    return fit_track([&](double time) { return function(When(time)); }, length);
  }

  /// A `_min` and a `_max`. Where they cross, the one that was given or was set later wins.
  [[nodiscard]] Span range(const std::string& name, double fallback, When when) const;
  /// Whether a parameter is a value with a `_random`, and not a `_min` and a `_max`.
  [[nodiscard]] bool is_old_style(const std::string& name) const;
  /// A parameter such as `damping`, and its curve. It is multiplied by `factor`, and by the pace to
  /// a power. With `swings`, the randomness of Godot 3 reaches the opposite sign.
  [[nodiscard]] Factored parameter(const std::string& name, double factor, int power,
                                   bool swings = false) const;
};

// resources.cpp. A function is empty if there is no such resource.
/// `axis` picks one of a CurveXYZTexture's curves.
Shaping read_curve(const System& system, const Value& reference, char axis = 'x');
Ramp read_ramp(const System& system, const Value& reference);
/// Of a PackedByteArray; empty if it is damaged.
std::string read_bytes(const Value& array);
/// The pixels of an embedded image, as numbers.
std::vector<Color> read_pixels(const System& system, const Value& reference);
struct Picture {
  Sprite sprite;
  bool is_sharp = false;  ///< its import settings turn filtering off
};
Picture read_picture(const System& system, const Value& reference);

/// What one mesh or texture, with its material, makes of a particle's values.
struct Surface {
  double width = 1;
  bool scales = true;
  bool wraps_frames = false;
  /// Which way the angle turns it: about Z, counter-clockwise or clockwise; about Y; or not at all.
  enum class Turn { left, right, upright, none } turn = Turn::left;
  bool takes_color = true;
  bool is_color_linear = false;
  bool is_opaque = false;
  /// Where what is past white is cut off before it is blended: the colour that gives the same light
  /// with none cut off. Otherwise empty.
  std::function<Color(const Color&)> clip;
  Color albedo{1};
  Color emission{0};  ///< linear
  /// Emission that the colour of the particle and of its texture cannot give, for a twin to add.
  struct Glow {
    Texture texture;
    Color color;
  };
  std::optional<Glow> glow;
};

/// What the node and those above it multiply all particles by.
Color modulation(const System& system, When when);

// Each of these is in the file of its name.
/// With `insist`, it emits even if it waits for a script to turn it on. False if it never emits.
bool read_emission(const System& system, bool insist, Emitter& emitter);
/// The births that a CPU node of Godot 4 adds by starting a short-lived particle again at once.
/// False if it has none.
bool make_restarts(const System& system, Emitter& emitter);
void read_shape(const System& system, Emitter& emitter);
void read_motion(const System& system, Emitter& emitter);
/// Adds the colliders to `objects`, if it is the first to need them.
void read_surroundings(const System& system, const Tree& tree, std::vector<Object>& objects,
                       Emitter& emitter);
/// `mesh` is one of the node's draw passes, in three dimensions.
Surface read_drawing(const System& system, const Value& mesh, Emitter& emitter);
void read_appearance(const System& system, const Surface& surface, Emitter& emitter);
/// Makes a twin of a drawn emitter add its glow, as strongly as the particle's alpha says.
void draw_glow(const Surface::Glow& glow, Emitter& twin);

// losses.cpp
void warn_of_losses(const System& system);
/// Once all systems are read: scripts, tracks that nothing followed, and what else is drawn.
void warn_of_the_rest(const Tree& tree);

}  // namespace pfx::importers::godot
