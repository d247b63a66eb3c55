// The syntax of Godot 4's text resources.
#pragma once

#include <span>

#include "output/sheet/meta/meta.hpp"

namespace pfx {

std::string godot_string(std::string_view text);

/// A PackedByteArray of 32-bit floats.
std::string godot_floats(std::span<const float> values);

/// `metadata/marks` and `metadata/next`, each a dictionary by animation, if the atlas has any.
std::string godot_timeline(const Atlas& atlas);

/// Of a heading such as [ext_resource id="page_0"]; empty if it has none.
std::string_view attribute_of(std::string_view heading, std::string_view name);

/// Such as "uid://c4f0x". Equal for each bake of a file beside the sheet.
std::string godot_uid(const MetaJob& job, const std::string& name);

/// A scene or resource beside the sheet, with the uids that the file which it replaces has. The
/// game's scenes refer to it by those.
MetaFile godot_file(const MetaJob& job, std::string name, const std::string& text);

}  // namespace pfx
