// The state of one run over a batch of scenes, in which a bad scene does not stop the others.
#pragma once

#include "cli/open_scene.hpp"

namespace pfx {

class Run {
 public:
  explicit Run(bool strict = false) : strict_(strict) {}

  /// Does one piece of work and prints its warnings and errors. False if it failed, or warned
  /// under --strict. A lack of GL ends the whole run, so that Error is let through.
  bool attempt(const std::function<void(Diagnostics&)>& work);

  /// An attempt for each scene that the arguments stand for.
  void for_each_scene(const std::vector<std::string>& arguments, const OpenOptions& options,
                      const std::function<void(const SceneSource&, Diagnostics&)>& work);

  /// Declares that `owner` will write these. Throws an input Error if one is an input, or is
  /// another's output.
  void claim(const std::vector<fs::path>& outputs, const std::string& owner);

  /// Every file that was read, or asked for in vain.
  [[nodiscard]] const std::vector<fs::path>& inputs() const { return inputs_; }
  /// Everything that was printed.
  [[nodiscard]] const std::vector<Diagnostic>& problems() const { return problems_; }
  /// The highest met.
  [[nodiscard]] int exit_code() const { return exit_code_; }

 private:
  bool strict_;
  int exit_code_ = 0;
  std::vector<fs::path> inputs_;
  std::vector<Diagnostic> problems_;
  std::map<fs::path, std::string> owners_;
};

}  // namespace pfx
