#pragma once

#include <map>

#include "base/file.hpp"

namespace pfx {

/// What `pfxrender new` knows it by.
constexpr std::string_view kGodotPlugin = "godot-plugin";

/// The files of the Godot 4 plug-in, in a project's folder.
std::map<fs::path, std::string> godot_plugin_files(const fs::path& project);

/// The project's project.godot with the plug-in switched on. An input Error if it has none.
FileBytes enable_godot_plugin(const fs::path& project);

}  // namespace pfx
