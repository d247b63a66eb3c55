// What both layouts of a particle-emitter configuration say about a particle.
#pragma once

#include "importers/pixi/lists.hpp"
#include "importers/textures/library.hpp"
#include "scene/emitter.hpp"

namespace pfx::importers {

struct PixiAnimation {
  Value field;
  std::vector<Value> frames;
  double framerate = -1;  ///< negative: once over the life
  bool loop = false;
};

struct PixiParticle {
  Emitter emitter;  ///< what maps directly, in PixiJS's axes
  Ease ease;
  int wave = 1;  ///< particles born together

  Span scale = 1;  ///< of the texture's size
  bool shape_aims = false;
  Span angle;  ///< added to the shape's; both the heading and the sprite's rotation
  Value angle_field;
  Span spin;
  Value spin_acceleration;
  std::optional<double> fixed_rotation;
  bool faces_motion = false;
  Value path;

  std::vector<Value> textures;
  std::vector<PixiAnimation> animations;

  void set_color(const Value& list);
  void set_scale(const Value& list, double least_multiplier);
  /// With `on_path`, a speed that starts at 0 still moves.
  void set_speed(const Value& list, double least_multiplier, bool on_path);
  void set_acceleration(const Value& vector, const Value& max_speed);
  void set_blend(const Value& name);
};

void read_behaviors(const Value& list, PixiParticle& particle);
void read_legacy(const Value& root, PixiParticle& particle);

void use_rectangle(const Value& data, PixiParticle& particle);
void use_torus(const Value& data, double outer, double inner, bool outward, PixiParticle& particle);
void use_chains(const Value& data, PixiParticle& particle);
void use_burst(double start, const Value& spacing, double distance, PixiParticle& particle);

/// Makes the particle follow its path's formula, by its heading and speed over its life.
void follow_path(PixiParticle& particle);

/// Sets the textures and flipbook, and returns a sprite's width in pixels.
double read_pixi_art(const Value& root, TextureLibrary& textures, PixiParticle& particle);

}  // namespace pfx::importers
