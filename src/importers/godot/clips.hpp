// Plays a scene's AnimationPlayers, by giving each node its channels.
#pragma once

#include "importers/godot/tree.hpp"

namespace pfx::importers::godot {

struct Playing {
  double length = 0;  ///< of the longest clip that drives particles; 0 if none does
  bool loops = false;
};

/// Each player plays the clip named, if it has that, or else its autoplay one. If nothing plays by
/// itself and one clip alone shows particles, that is played. Throws an input
/// Error if none has it.
Playing play_clips(const Tree& tree, Project& project, const std::optional<std::string>& given);

/// Leaves each property as the clips leave it.
void hold_clips_at_end(const Tree& tree);

}  // namespace pfx::importers::godot
