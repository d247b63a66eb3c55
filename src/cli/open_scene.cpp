#include "cli/open_scene.hpp"

#include "importers/import.hpp"

namespace pfx {

void OpenOptions::declare(std::vector<Option>& options) {
  options.push_back({"--texture", "PATH",
                     "For another tool's effect: an image to use, or a folder or JSON atlas that "
                     "holds those it names; repeatable",
                     &textures});
  options.push_back({"--y-axis", "up|down",
                     "For another tool's effect: where its +Y points (default: as in its runtime)",
                     &y_axis});
}

ImportOptions OpenOptions::import_options() const {
  ImportOptions options{.textures = {textures.begin(), textures.end()}};
  if (y_axis && *y_axis != "up" && *y_axis != "down") {
    throw Error(Failure::input, "--y-axis must be up or down, not '" + *y_axis + "'");
  }
  if (y_axis) {
    options.y_axis = *y_axis == "up" ? YAxis::up : YAxis::down;
  }
  return options;
}

void open_scene(SceneSource& source, const OpenOptions& options, Diagnostics& warnings) {
  const fs::path& path = source.file.path;
  SceneLoader& loader = *source.loader;
  const ImportOptions import = options.import_options();
  if (is_effect(path, loader.assets())) {
    // By way of the YAML, so that the picture is the imported scene's by construction.
    const ImportedScene imported =
        import_effect(path, path.filename().string(), import, loader.assets(), warnings);
    source.document = open_imported(imported, path, loader);
    return;
  }
  if (!import.textures.empty() || import.y_axis) {
    warnings.warning(file_location(path.string()),
                     "--texture and --y-axis have no effect on a YAML scene; use --set");
  }
  source.document = loader.read(path);
}

}  // namespace pfx
