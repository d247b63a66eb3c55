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
};

/// Returns a plain scene that is not yet loaded.
using Converter = Scene(const Value& root, const Context& context);

struct EffectFormat {
  const char* tool;
  const char* title;
  /// The usual extension first. A file that has one is this format's to complain about.
  std::array<std::string_view, 2> extensions;
  Parser* parse;
  Converter* convert;
  bool shares_extension = false;  ///< with scenes, so only the root can tell
};

Converter convert_plist, convert_pex, convert_libgdx, convert_pixi;

// clang-format off
inline constexpr auto kEffectFormats = std::to_array<EffectFormat>({
    {"cocos2d", "a cocos2d property list", {".plist"}, parse_plist, convert_plist},
    {"Starling", "a Starling effect", {".pex"}, parse_pex, convert_pex},
    {"libGDX", "a libGDX effect", {".p", ".party"}, parse_libgdx, convert_libgdx},
    {"PixiJS", "a PixiJS particle-emitter configuration", {".json"}, parse_pixi, convert_pixi,
     true},
});
// clang-format on

}  // namespace pfx::importers
