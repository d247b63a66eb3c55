// What `render` and `sheet` say and record when they are done.
#pragma once

#include "cli/command.hpp"
#include "pipeline/bake.hpp"

namespace pfx {

struct ReportOptions {
  bool json = false;
  bool quiet = false;
  bool stats = false;
  bool strict = false;
  Argument depfile;

  void declare(std::vector<Option>& options);
};

struct TakeSummary {
  fs::path scene;
  std::string name;
  std::vector<fs::path> files;
  size_t frames = 0;   ///< rendered
  size_t skipped = 0;  ///< by --resume
  BakeResult result;
  double seconds = 0;
};

class Summary {
 public:
  explicit Summary(const ReportOptions& options) : options_(options) {}

  /// Prints the take's line, and its statistics if they were asked for.
  void add(TakeSummary take);

  /// Prints the JSON and, if the run succeeded, writes the depfile.
  void finish(Studio& studio, const std::vector<fs::path>& inputs, bool succeeded) const;

 private:
  const ReportOptions& options_;
  std::vector<TakeSummary> takes_;
};

std::string json_files(const std::vector<fs::path>& files);

/// "a.png", or "a.png ... z.png".
std::string describe_files(const std::vector<fs::path>& files);

}  // namespace pfx
