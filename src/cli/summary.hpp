// What `render` and `sheet` share: the options that say what is told, and running them.
#pragma once

#include "cli/command.hpp"
#include "jobs/bakes.hpp"

namespace pfx {

struct ReportOptions {
  bool watch = false;
  Argument depfile;
  Argument depfile_target;
  bool stats = false;
  bool force = false;
  bool strict = false;
  bool json = false;
  bool quiet = false;

  void declare(std::vector<Option>& options);

  /// Bakes, and returns the exit code. With `watch`, bakes again after every change, whatever
  /// mistakes it meets, until it is cancelled.
  int run(const BakeRequest& request, Studio& studio, const Invocation& call,
          const std::function<std::vector<TakeSummary>(Job&)>& bake) const;
};

}  // namespace pfx
