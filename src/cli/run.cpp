#include "cli/run.hpp"

#include <fmt/core.h>

#include "base/real_path.hpp"
#include "cli/console.hpp"

namespace pfx {

bool Run::attempt(const std::function<void(Diagnostics&)>& work) {
  Diagnostics found;
  std::optional<Error> failure;
  int code = guard([&] {
    try {
      work(found);
    } catch (const Error& error) {
      failure = error;
    }
  });
  if (failure && failure->failure() == Failure::gl) {
    print_diagnostics(found.all());
    throw Error(*failure);
  }
  std::vector<Diagnostic> all = found.all();
  if (failure) {
    all.insert(all.end(), failure->diagnostics().begin(), failure->diagnostics().end());
    code = static_cast<int>(failure->failure());
  } else if (strict_ && !all.empty()) {
    all.push_back({Severity::error, {}, "with --strict, the warnings above are errors"});
    code = static_cast<int>(Failure::input);
  }
  print_diagnostics(all);
  problems_.insert(problems_.end(), all.begin(), all.end());
  exit_code_ = std::max(exit_code_, code);
  return code == 0;
}

void Run::for_each_scene(const std::vector<std::string>& arguments, const OpenOptions& options,
                         const std::function<void(const SceneSource&, Diagnostics&)>& work) {
  for (const std::string& argument : arguments) {
    std::vector<SceneFile> files;
    attempt([&](Diagnostics& /*warnings*/) { files = find_scenes(argument); });
    for (SceneFile& file : files) {
      SceneSource source{std::move(file)};
      attempt([&](Diagnostics& warnings) {
        open_scene(source, options, warnings);
        work(source, warnings);
      });
      const std::vector<fs::path>& read = source.loader->assets().files();
      inputs_.insert(inputs_.end(), read.begin(), read.end());
    }
  }
}

void Run::claim(const std::vector<fs::path>& outputs, const std::string& owner) {
  for (const fs::path& output : outputs) {
    refuse_if_input(output);
    const auto [claim, is_new] = owners_.emplace(real_path(output), owner);
    if (!is_new) {
      throw Error(
          Failure::input,
          fmt::format("{} and {} would both write this file; put {{name}} in the output, or "
                      "give the scenes different names",
                      claim->second, owner),
          file_location(output.string()));
    }
  }
}

}  // namespace pfx
