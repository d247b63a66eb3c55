#include <fmt/core.h>

#include <algorithm>

#include "base/paths.hpp"
#include "base/text.hpp"
#include "cli/command.hpp"
#include "cli/console.hpp"
#include "jobs/gallery.hpp"
#include "jobs/godot_plugin.hpp"
#include "jobs/new_scene.hpp"

namespace pfx {
namespace {

struct NewArguments {
  Argument name;
  Argument output;
  bool force = false;
};

void list_templates() {
  const std::vector<std::string> names = template_names();
  const size_t width = std::ranges::max(names, {}, &std::string::size).size();
  for (const std::string& name : names) {
    print_result(fmt::format("{:{}}  {}\n", name, width, template_summary(name)));
  }
}

int make_new(const NewArguments& arguments, const Invocation& call) {
  if (!arguments.name) {
    if (arguments.output || arguments.force) {
      throw Error(Failure::input, "name a template to copy; 'pfxrender new' lists them");
    }
    list_templates();
    return 0;
  }
  print_diagnostics(call.warnings.all());
  Console console;
  Job job(console, call.cancellation);
  const fs::path output = arguments.output.value_or("");
  for (const fs::path& file :
       arguments.name == kGodotPlugin
           ? add_godot_plugin(output, arguments.force, job)
           : copy_from_gallery(*arguments.name, output, arguments.force, job)) {
    print_result(printable(path_text(file)) + "\n");
  }
  return job.exit_code();
}

}  // namespace

Command new_command() {
  const auto a = std::make_shared<NewArguments>();
  std::vector<std::string> names = template_names();
  names.emplace_back(kGodotPlugin);
  return {"new",
          "List the gallery, or copy one of its scenes with what it needs",
          {"pfxrender new", "pfxrender new campfire -o my.yaml",
           "pfxrender new godot-plugin -o my_game/"},
          {{"TEMPLATE",
            "",
            "A scene of the gallery, or godot-plugin; without one, the scenes are listed",
            &a->name,
            false,
            {},
            names},
           {"-o,--output", "FILE",
            "The new scene, or its folder; by default TEMPLATE.yaml. For the plug-in, the "
            "project's folder",
            &a->output},
           {"--force", "", "Replace files that exist", &a->force}},
          [a](const Invocation& call) { return make_new(*a, call); }};
}

}  // namespace pfx
