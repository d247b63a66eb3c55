// Other tools' effect files as scenes.
#pragma once

#include "importers/options.hpp"
#include "loader/load.hpp"

namespace pfx {

constexpr size_t kMaxEffectBytes = size_t{64} << 20;

/// Is it in one of the formats, rather than a scene? Told by content.
bool is_effect(const fs::path& path, Assets& assets);

/// What `pfxrender import` writes.
struct ImportedScene {
  std::string yaml;
  std::vector<TextureFile> textures;  ///< to be put beside the YAML
};

/// The textures' names begin with `stem`; no name comes from the effect. Reads files through
/// `assets`, and adds a warning for whatever is not carried over. Throws an input Error.
ImportedScene import_effect(const fs::path& path, const std::string& stem,
                            const ImportOptions& options, Assets& assets, Diagnostics& diagnostics);

/// The scene's document, as if its files had been written beside the effect.
Node open_imported(const ImportedScene& imported, const fs::path& path, SceneLoader& loader);

}  // namespace pfx
