// What `test` and `compare` share: thresholds, and the ways of telling the results.
#pragma once

#include "cli/command.hpp"
#include "cli/run.hpp"
#include "golden/judge.hpp"

namespace pfx {

/// --exact, --tolerance and --max-pixels.
struct ThresholdOptions {
  bool exact = false;
  Argument tolerance;
  Argument max_pixels;

  void declare(std::vector<Option>& options);
  [[nodiscard]] RunThresholds thresholds() const;
};

/// --junit, --report, --json and -q.
struct ResultOptions {
  Argument junit;
  Argument report;
  bool json = false;
  bool quiet = false;

  void declare(std::vector<Option>& options);

  /// Runs the work as one case, prints its part of the log, and adds it to the results.
  void run_case(Case result, Run& run, Results& results,
                const std::function<void(Case&, Diagnostics&)>& work) const;

  /// Ends the log, writes the reports, and returns the exit code.
  int finish(const Results& results, Run& run) const;
};

}  // namespace pfx
