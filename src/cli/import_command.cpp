#include <fmt/core.h>

#include "base/text.hpp"
#include "base/write_files.hpp"
#include "cli/console.hpp"
#include "cli/options.hpp"
#include "cli/run.hpp"
#include "importers/import.hpp"

namespace pfx {
namespace {

struct ImportArguments {
  Argument effect;
  Argument output;
  OpenOptions open;
  bool force = false;
  bool json = false;
  bool quiet = false;
};

struct ImportedFile {
  fs::path path;
  std::string_view bytes;
};

void write_imported(const std::vector<ImportedFile>& files, bool force) {
  for (const ImportedFile& file : files) {
    refuse_if_input(file.path);
    if (std::error_code error; !force && fs::exists(fs::symlink_status(file.path, error))) {
      throw Error(Failure::input, "the file exists; use --force to replace it",
                  file_location(file.path.string()));
    }
  }
  write_files(files);
}

void import_to_files(const ImportArguments& arguments, Diagnostics& warnings) {
  const fs::path effect = *arguments.effect;
  const fs::path output = *arguments.output;
  if (const std::string extension = lower_case(output.extension().string());
      extension != ".yaml" && extension != ".yml") {
    throw Error(Failure::input,
                fmt::format("-o must name a .yaml file, not '{}'", output.string()));
  }
  SceneLoader loader;
  const ImportedScene imported = import_effect(
      effect, output.stem().string(), arguments.open.import_options(), loader.assets(), warnings);
  loader.load(open_imported(imported, effect, loader), {}, warnings);  // never write a bad scene

  std::vector<ImportedFile> files;
  files.reserve(imported.textures.size() + 1);
  for (const TextureFile& texture : imported.textures) {
    files.push_back({output.parent_path() / texture.name, texture.png});
  }
  files.push_back({output, imported.yaml});
  write_imported(files, arguments.force);

  std::vector<std::string> names;
  names.reserve(files.size());
  for (const ImportedFile& file : files) {
    names.push_back(arguments.json ? json_string(file.path.string())
                                   : printable(file.path.string()));
  }
  if (arguments.json) {
    print_result(fmt::format("{{\"scene\": {}, \"files\": [{}]}}\n", json_string(output.string()),
                             join(names, ", ")));
  } else if (!arguments.quiet) {
    print_result(join(names, "\n") + "\n");
  }
}

}  // namespace

Command import_command() {
  const auto a = std::make_shared<ImportArguments>();
  std::vector<Option> options{
      {"FILE", "", "A cocos2d .plist, Starling .pex, libGDX .p or PixiJS .json", &a->effect, true},
      {"-o,--output", "SCENE", "The YAML file to write; its textures go beside it", &a->output,
       true},
      {"--force", "", "Replace files that exist", &a->force}};
  a->open.declare(options);
  options.insert(options.end(), {json_option(a->json), quiet_option(a->quiet)});
  return {"import",
          "Convert another tool's effect to a scene",
          {"pfxrender import sun.pex -o sun.yaml",
           "pfxrender import rain.json --texture drop.png -o rain.yaml"},
          options,
          [a] {
            Run run;
            run.attempt([&](Diagnostics& warnings) { import_to_files(*a, warnings); });
            return run.exit_code();
          }};
}

}  // namespace pfx
