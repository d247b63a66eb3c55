#include "base/paths.hpp"
#include "base/text.hpp"
#include "cli/console.hpp"
#include "cli/json.hpp"
#include "cli/options.hpp"
#include "importers/import.hpp"
#include "jobs/new_scene.hpp"

namespace pfx {
namespace {

struct ImportArguments {
  std::vector<std::string> effects;
  Argument output;
  OpenOptions open;
  bool force = false;
  bool json = false;
  bool quiet = false;
};

int import_file(const ImportArguments& a, const Invocation& call) {
  Console console;
  Job job(console, call.cancellation);
  std::vector<fs::path> files;
  job.run(call.warnings, [&] {
    files = import_to_files(a.effects, *a.output, a.open.import_options(), a.force, job);
  });
  if (a.json) {
    print_json({{"scene", printable(*a.output)}, {"files", json_of(files)}}, job.problems());
  } else if (!a.quiet && !files.empty()) {
    print_result(printable(join(texts_of(files, path_text), "\n")) + "\n");
  }
  return job.exit_code();
}

}  // namespace

Command import_command() {
  const auto a = std::make_shared<ImportArguments>();
  std::vector<Option> options{
      {"FILE", "", "Effects of " + effect_formats() + ", or folders of them", &a->effects, true},
      {"-o,--output", "SCENE",
       "The YAML file to write, or a folder for several; textures go beside their scene",
       &a->output, true},
      {"--force", "", "Replace files that exist", &a->force}};
  a->open.declare(options);
  options.insert(options.end(), {json_option(a->json), quiet_option(a->quiet)});
  return {"import",
          "Convert another tool's effect to a scene",
          {"pfxrender import sun.pex -o sun.yaml", "pfxrender import Assets/Effects -o effects/",
           "pfxrender import rain.json --texture drop.png -o rain.yaml"},
          options,
          [a](const Invocation& call) { return import_file(*a, call); }};
}

}  // namespace pfx
