// What `test` and `compare` share: thresholds, and the ways of telling the results.
#pragma once

#include "cli/command.hpp"
#include "jobs/comparisons.hpp"

namespace pfx {

/// --exact, --tolerance and --max-pixels.
struct ThresholdOptions : RunThresholds {
  void declare(std::vector<Option>& options);
  [[nodiscard]] RunThresholds thresholds() const;
};

/// --junit, --report, --force, --json and -q.
struct ResultOptions {
  Argument junit;
  Argument report;
  bool force = false;
  bool json = false;
  bool quiet = false;

  void declare(std::vector<Option>& options);

  /// Runs the job with its log, writes the reports, and returns the exit code.
  int run(const Invocation& call, const std::function<std::optional<Results>(Job&)>& judge) const;
};

}  // namespace pfx
