#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "base/write_files.hpp"
#include "cli/command.hpp"
#include "cli/console.hpp"
#include "cli/gallery.hpp"
#include "loader/describe.hpp"

namespace pfx {
namespace {

constexpr std::string_view kSchemaFile = "pfxrender.schema.json";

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

fs::path new_scene_path(const NewArguments& arguments) {
  fs::path output = arguments.output.value_or("");
  if (!output.has_extension()) {
    return output / (*arguments.name + ".yaml");
  }
  if (const std::string extension = lower_case(output.extension().string());
      extension != ".yaml" && extension != ".yml") {
    throw Error(Failure::input, "a scene is a .yaml file; end a folder's name with '/'",
                file_location(output.string()));
  }
  return output;
}

bool is_taken(const fs::path& path) {
  std::error_code error;
  return fs::exists(fs::symlink_status(path, error));
}

bool already_holds(const fs::path& path, const std::string& bytes) {
  std::error_code error;
  return fs::file_size(path, error) == bytes.size() && read_file(path, bytes.size()) == bytes;
}

/// Drops the files that need not be written, and refuses to replace the user's own.
void keep_existing(std::map<fs::path, std::string>& files, const fs::path& scene) {
  Diagnostics problems;
  std::erase_if(files, [&](const auto& file) {
    const auto& [path, bytes] = file;
    if (!is_taken(path)) {
      return false;
    }
    if (path != scene && already_holds(path, bytes)) {
      return true;
    }
    if (path.filename() == kSchemaFile) {
      problems.warning(file_location(path.string()),
                       "kept, though it is not this version's; 'pfxrender schema' prints that");
    } else {
      problems.error(file_location(path.string()),
                     "this file exists; choose another name with -o, or replace it with --force");
    }
    return true;
  });
  problems.throw_if_errors();
  print_diagnostics(problems.all());
}

int make_new(const NewArguments& arguments) {
  if (!arguments.name) {
    if (arguments.output || arguments.force) {
      throw Error(Failure::input, "name a template to copy; 'pfxrender new' lists them");
    }
    list_templates();
    return 0;
  }
  const std::string& name = *arguments.name;
  if (const std::vector<std::string> names = template_names();
      std::ranges::find(names, name) == names.end()) {
    const std::string suggestion = did_you_mean(name, names);
    throw Error(Failure::input,
                fmt::format("there is no template '{}'{}", name,
                            suggestion.empty() ? "; 'pfxrender new' lists them" : suggestion));
  }
  const fs::path scene = new_scene_path(arguments);
  std::map<fs::path, std::string> files = copy_template(name, scene);
  files[scene].insert(0, fmt::format("# yaml-language-server: $schema=./{}\n", kSchemaFile));
  files[scene.parent_path() / kSchemaFile] = scene_json_schema();
  if (!arguments.force) {
    keep_existing(files, scene);
  }
  write_files(files);
  for (const auto& file : files) {
    print_result(printable(file.first.string()) + "\n");
  }
  return 0;
}

}  // namespace

Command new_command() {
  const auto a = std::make_shared<NewArguments>();
  return {"new",
          "List the gallery, or copy one of its scenes with what it needs",
          {"pfxrender new", "pfxrender new campfire -o my.yaml"},
          {{"TEMPLATE", "", "A scene of the gallery; without one, they are listed", &a->name},
           {"-o,--output", "FILE", "The new scene, or its folder; by default TEMPLATE.yaml",
            &a->output},
           {"--force", "", "Replace files that exist", &a->force}},
          [a] { return make_new(*a); }};
}

}  // namespace pfx
