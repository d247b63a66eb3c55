// The foreign formats. Each is a parser and a converter, and one entry of the table.
#pragma once

#include <array>

#include "importers/syntax/parsers.hpp"
#include "importers/syntax/value.hpp"
#include "importers/textures/library.hpp"
#include "scene/scene.hpp"

namespace pfx::importers {

struct Context {
  TextureLibrary& textures;
  std::optional<YAxis> y_axis;
  std::optional<std::string> clip;
  fs::path path;
  Assets& assets;  ///< for the other files of a project
};

/// Returns a plain scene that is not yet loaded.
using Converter = Scene(const Value& root, const Context& context);

/// Those of the files that have particles, their own or placed, or that cannot be read.
using Sieve = std::vector<fs::path>(std::vector<fs::path> files);

struct EffectFormat {
  const char* tool;
  const char* title;
  /// The usual extension first. A file that has one is this format's to complain about.
  std::array<std::string_view, 2> extensions;
  Parser* parse;
  Converter* convert;
  bool shares_extension = false;  ///< with scenes, so only the root can tell
  Sieve* sift = nullptr;          ///< for an engine, whose files are mostly no effects
  bool has_clips = false;
  const char* telling_key = nullptr;  ///< that sets an effect apart from other files of its syntax
};

Converter convert_plist, convert_pex, convert_libgdx, convert_pixi, convert_godot, convert_unity;
Sieve sift_godot, sift_unity;

// clang-format off
inline constexpr auto kEffectFormats = std::to_array<EffectFormat>({
    {"Godot", "a Godot scene", {".tscn", ".scn"}, parse_godot, convert_godot, false, sift_godot,
     true},
    {"Unity", "a Unity prefab", {".prefab"}, parse_unity, convert_unity, false, sift_unity},
    {"cocos2d", "a cocos2d property list", {".plist"}, parse_plist, convert_plist, false, nullptr,
     false, "maxParticles"},
    {"Starling", "a Starling effect", {".pex"}, parse_pex, convert_pex},
    {"libGDX", "a libGDX effect", {".p", ".party"}, parse_libgdx, convert_libgdx},
    {"PixiJS", "a PixiJS particle-emitter configuration", {".json"}, parse_pixi, convert_pixi,
     true},
});
// clang-format on

}  // namespace pfx::importers
