#include "jobs/godot_plugin.hpp"

#include <fmt/core.h>

#include "base/os/system.hpp"
#include "base/paths.hpp"
#include "base/version.hpp"
#include "output/sheet/meta/godot_text.hpp"

namespace pfx {

std::string_view jobs_file(std::string_view path);

namespace {

constexpr size_t kLargestProjectFile = size_t{64} << 20;

}  // namespace

std::map<fs::path, std::string> godot_plugin_files(const fs::path& project) {
  const fs::path folder = project / "addons" / "pfxrender";
  const std::string settings = fmt::format(
      "[plugin]\n\nname=\"pfxrender\"\ndescription=\"Imports *.pfx.yaml as SpriteFrames.\"\n"
      "author=\"pfxrender\"\nversion=\"{}\"\nscript=\"plugin.gd\"\n\n[pfxrender]\n\nprogram={}\n",
      program_version(), godot_string(path_text(fs::weakly_canonical(os::running_program()))));
  return {{folder / "plugin.cfg", settings},
          {folder / "plugin.gd", std::string(jobs_file("godot_plugin/plugin.gd"))},
          {folder / "importer.gd", std::string(jobs_file("godot_plugin/importer.gd"))}};
}

FileBytes enable_godot_plugin(const fs::path& project) {
  const fs::path path = project / "project.godot";
  if (!is_taken(path)) {
    throw Error(Failure::input, "there is no such file; give the folder of a Godot project with -o",
                file_location(path));
  }
  std::string text = read_file(path, kLargestProjectFile);
  const std::string entry = R"("res://addons/pfxrender/plugin.cfg")";
  const std::string list = "enabled=PackedStringArray(";
  const size_t at = text.find(list, text.find("[editor_plugins]"));
  if (at == std::string::npos) {
    text += "\n[editor_plugins]\n\n" + list + entry + ")\n";
  } else if (text.find(entry, at) == std::string::npos) {
    text.insert(at + list.size(), text[at + list.size()] == ')' ? entry : entry + ", ");
  }
  return {path, std::move(text)};
}

}  // namespace pfx
