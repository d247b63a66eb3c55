// The jobs that write a scene or a plug-in. Each returns the files written, and replaces none
// without `force`.
#pragma once

#include "jobs/job.hpp"

namespace pfx {

/// `output` is the scene, its folder, or empty.
std::vector<fs::path> copy_from_gallery(const std::string& name, const fs::path& output, bool force,
                                        Job& job);

/// Puts the plug-in into a Godot project, and switches it on.
std::vector<fs::path> add_godot_plugin(const fs::path& project, bool force, Job& job);

/// Of effects, and folders of them. `output` is the scene of one effect, or a folder for all.
std::vector<fs::path> import_to_files(const std::vector<std::string>& effects,
                                      const fs::path& output, const ImportOptions& options,
                                      bool force, Job& job);

}  // namespace pfx
