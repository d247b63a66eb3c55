#include "jobs/new_scene.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "importers/import.hpp"
#include "jobs/find_scenes.hpp"
#include "jobs/gallery.hpp"
#include "jobs/godot_plugin.hpp"
#include "loader/describe.hpp"

namespace pfx {
namespace {

constexpr std::string_view kSchemaFile = "pfxrender.schema.json";

bool already_holds(const fs::path& path, const std::string& bytes) {
  std::error_code error;
  return fs::file_size(path, error) == bytes.size() && read_file(path, bytes.size()) == bytes;
}

/// Drops the files that need not be written, and refuses to replace the user's own.
void keep_existing(std::map<fs::path, std::string>& files, const fs::path& scene,
                   Diagnostics& problems) {
  std::erase_if(files, [&](const auto& file) {
    const auto& [path, bytes] = file;
    if (!is_taken(path)) {
      return false;
    }
    if (path != scene && already_holds(path, bytes)) {
      return true;
    }
    if (path.filename() == kSchemaFile) {
      problems.warning(file_location(path),
                       "kept, though it is not this version's; 'pfxrender schema' prints that");
    } else {
      problems.error(file_location(path),
                     "this file exists; choose another name with -o, or replace it with --force");
    }
    return true;
  });
  problems.throw_if_errors();
}

std::vector<fs::path> write_all(Job& job,
                                const std::function<std::vector<FileBytes>(Diagnostics&)>& make) {
  std::vector<fs::path> written;
  job.attempt([&](Diagnostics& warnings) {
    const std::vector<FileBytes> files = make(warnings);
    write_files(files);
    std::ranges::transform(files, std::back_inserter(written), &FileBytes::first);
  });
  return written;
}

std::vector<fs::path> import_one(const fs::path& effect, const fs::path& output,
                                 const ImportOptions& options, bool force, Job& job) {
  return write_all(job, [&](Diagnostics& warnings) {
    SceneLoader loader;
    const ImportedScene imported =
        import_effect(effect, output.stem().string(), options, loader.assets(), warnings);
    loader.load(open_imported(imported, effect, loader), {}, warnings);  // never write a bad scene
    for (const fs::path& input : loader.assets().files()) {
      job.files().protect(input);
    }
    std::vector<FileBytes> files;
    files.reserve(imported.textures.size() + 1);
    for (const TextureFile& texture : imported.textures) {
      files.emplace_back(output.parent_path() / texture.name, texture.bytes);
    }
    files.emplace_back(output, imported.yaml);
    for (const auto& [path, bytes] : files) {
      job.files().claim({path}, path_text(effect));
      if (!force && is_taken(path) && !already_holds(path, bytes)) {
        warnings.error(
            file_location(path),
            "this file exists, and differs from the import; --force replaces it, with any "
            "edits of yours");
      }
    }
    warnings.throw_if_errors();
    return files;
  });
}

}  // namespace

std::vector<fs::path> copy_from_gallery(const std::string& name, const fs::path& output, bool force,
                                        Job& job) {
  if (const std::vector<std::string> names = template_names();
      std::ranges::count(names, name) == 0) {
    const std::string suggestion = name.starts_with("godot")
                                       ? fmt::format("; did you mean '{}'?", kGodotPlugin)
                                       : did_you_mean(name, names);
    throw Error(Failure::input,
                fmt::format("there is no template '{}'{}", name,
                            suggestion.empty() ? "; 'pfxrender new' lists them" : suggestion));
  }
  const fs::path scene = output.has_extension() ? output : output / (name + ".yaml");
  if (!is_yaml_name(scene)) {
    throw Error(Failure::input, "a scene is a .yaml file; end a folder's name with '/'",
                file_location(output));
  }
  return write_all(job, [&](Diagnostics& warnings) {
    std::map<fs::path, std::string> files = copy_template(name, scene);
    files[scene].insert(0, fmt::format("# yaml-language-server: $schema=./{}\n", kSchemaFile));
    files[scene.parent_path() / kSchemaFile] = scene_json_schema();
    if (!force) {
      keep_existing(files, scene, warnings);
    }
    return std::vector<FileBytes>(files.begin(), files.end());
  });
}

std::vector<fs::path> add_godot_plugin(const fs::path& project, bool force, Job& job) {
  return write_all(job, [&](Diagnostics& /*warnings*/) {
    std::vector<FileBytes> files{enable_godot_plugin(project)};
    for (const auto& [path, bytes] : godot_plugin_files(project)) {
      if (!force && is_taken(path) && !already_holds(path, bytes)) {
        throw Error(Failure::input,
                    "this is another version of the plug-in, or was edited; --force replaces it",
                    file_location(path));
      }
      files.emplace_back(path, bytes);
    }
    return files;
  });
}

std::vector<fs::path> import_to_files(const std::vector<std::string>& effects,
                                      const fs::path& output, const ImportOptions& options,
                                      bool force, Job& job) {
  std::error_code error;
  const bool is_one = effects.size() == 1 && !fs::is_directory(effects[0], error);
  const bool is_folder = !output.has_filename() || fs::is_directory(output, error) ||
                         (!is_one && !output.has_extension());
  if (is_one && !is_folder && is_yaml_name(output)) {
    return import_one(effects[0], output, options, force, job);
  }
  if (!is_folder) {
    throw Error(Failure::input, fmt::format("-o must name {}a folder, as in 'effects/', not '{}'",
                                            is_one ? "a .yaml file or " : "", path_text(output)));
  }
  std::vector<SceneFile> found;
  for (const std::string& argument : effects) {
    job.attempt([&](Diagnostics& /*warnings*/) {
      std::ranges::copy(find_effects(argument), std::back_inserter(found));
    });
  }
  std::map<std::string, int> namesakes;
  for (const SceneFile& effect : found) {
    ++namesakes[caseless(effect.name)];
  }
  std::vector<fs::path> written;
  for (const SceneFile& effect : found) {
    job.cancellation().check();
    std::string kind = namesakes[caseless(effect.name)] > 1 ? extension_of(effect.path) : "";
    std::ranges::replace(kind, '.', '_');
    std::ranges::copy(
        import_one(effect.path, output / (effect.name + kind + ".yaml"), options, force, job),
        std::back_inserter(written));
  }
  return written;
}

}  // namespace pfx
