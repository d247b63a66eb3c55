// Other tools' effect files as scenes.
#pragma once

#include "importers/options.hpp"
#include "loader/load.hpp"

namespace pfx {

constexpr size_t kMaxEffectBytes = size_t{64} << 20;

/// "Godot (.tscn), ... or PixiJS (.json)".
std::string effect_formats();

/// Whether it ends as a Godot scene or a Unity prefab does.
bool is_engine_name(const fs::path& file);

/// Those of the files that are Godot scenes or Unity prefabs with particles.
std::vector<fs::path> engine_effects(const std::vector<fs::path>& files);

/// Whether it is, by its name and its start, an effect of a tool that is no engine.
bool is_lone_effect(const fs::path& file);

/// What `pfxrender import` writes.
struct ImportedScene {
  std::string yaml;
  std::vector<TextureFile> textures;  ///< to be put beside the YAML
};

/// Nothing if the file is in none of the formats, as a scene is not.
/// The textures' names are `stem` and the letters of their sources' names. Reads files through
/// `assets`, and adds a warning for whatever is not carried over. Throws an input Error.
std::optional<ImportedScene> import_if_effect(const fs::path& path, const std::string& stem,
                                              const ImportOptions& options, Assets& assets,
                                              Diagnostics& diagnostics);

/// The same, with an input Error instead of nothing.
ImportedScene import_effect(const fs::path& path, const std::string& stem,
                            const ImportOptions& options, Assets& assets, Diagnostics& diagnostics);

/// The scene's document, as if its files had been written beside the effect.
Node open_imported(const ImportedScene& imported, const fs::path& path, SceneLoader& loader);

}  // namespace pfx
