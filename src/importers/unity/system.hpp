// One ParticleSystem, and the steps that make an emitter of it.
#pragma once

#include "importers/engines/placing.hpp"
#include "importers/unity/project.hpp"
#include "importers/unity/values.hpp"

namespace pfx::importers::unity {

enum RenderMode { kBillboard, kStretched, kHorizontal, kVertical, kMesh, kNone };

struct System {
  Project& project;
  TextureLibrary& textures;
  ColorSpace space;
  std::string name;
  Value main;
  Value renderer;  ///< absent if it has none, or that is off
  Placing placing{};
  /// From its own axes, once mirrored, to its emitter's. An emitter is turned only if its sprites
  /// lie in its plane.
  glm::dmat3 frame{1};
  double pace = 1;
  double cycle = 1;  ///< its duration, in the scene's seconds
  bool loops = false;

  void lose(const Value& where, const std::string& loss) const {
    importers::lose(where, name, loss);
  }
  /// A module, which is absent unless it is enabled.
  [[nodiscard]] Value enabled(const char* key) const;
  [[nodiscard]] Value initial(const char* key) const { return main["InitialModule"][key]; }
  /// From the world's lengths to its emitter's.
  [[nodiscard]] double unit() const { return placing.scale > 0 ? 1 / placing.scale : 1; }

  /// Keyframes of a function of the share of its duration, for an emitter that starts then.
  template <class Function>
  auto keyed(double start, const Function& function) const {
    auto track = fit_track([&](double time) { return function(time / cycle); }, cycle);
    for (auto& key : track.keys) {
      key.time += track.constant() ? 0 : start;
    }
    return track;
  }
  /// Of a value that is drawn at birth. It is at least `least`.
  [[nodiscard]] NumberTrack at_birth(double start, const Amount& amount, double gain,
                                     double least = -HUGE_VAL) const;
};

struct Material {
  Sprite sprite = Sprite::soft();
  Blend blend = Blend::alpha;
  Color tint{1};
  bool takes_color = true;
  bool is_opaque = false;
  bool is_lit = false;
  bool is_emissive = false;
  bool is_sharp = false;
  bool mixes_frames = false;
  bool is_two_sided = true;
};

// material.cpp
Material read_material(const System& system, const Value& reference);
/// A texture, or a sprite within one.
Sprite read_sprite(const System& system, const Value& reference, bool& is_sharp);

// Each of these is in the file of its name.
/// With `insist`, a system that would show nothing until a script or a move made it gets a
/// stand-in.
void read_emission(const System& system, bool insist, Emitter& emitter);
/// Adds the laps a second of a shape that emits in turn to `rates`.
void read_shape(const System& system, Emitter& emitter, std::vector<double>& rates);
void read_motion(const System& system, Emitter& emitter);
void read_appearance(const System& system, Emitter& emitter);
/// The emitter as its renderer draws it, and a twin if it has trails too.
std::vector<Emitter> read_drawing(const System& system, const Emitter& emitter, Names& names);

// losses.cpp
void warn_of_losses(const System& system);

}  // namespace pfx::importers::unity
