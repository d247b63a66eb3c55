// Results go to stdout; progress, warnings and errors to stderr.
#pragma once

#include <mutex>

#include "jobs/job.hpp"
#include "pipeline/stopwatch.hpp"

namespace pfx {

/// A line shows as soon as it ends. Throws an output Error if stdout cannot be written.
void print_result(std::string_view text);

void print_message(std::string_view text);
void print_diagnostics(const std::vector<Diagnostic>& diagnostics);

/// "1 frame", "2 frames".
std::string counted(size_t count, std::string_view noun);

/// "a.png", or "a.png ... z.png".
std::string describe_files(const std::vector<fs::path>& files);

/// Prints a job's problems and, on a terminal, a bar for the stage that it is in. A log gets a line
/// whenever it has been silent for long.
class Console : public Listener {
 public:
  explicit Console(bool quiet = false) : quiet_(quiet) {}
  Console(const Console&) = delete;
  ~Console() override { wipe_bar(); }

  void problems(const std::vector<Diagnostic>& found) override;
  void noted(const std::string& text) override;
  void planned(ptrdiff_t frames) override;
  void drew(const std::string& take) override;
  void advanced(const Progress& progress) override;

  /// Must come before anything else is printed.
  void wipe_bar();

 private:
  void show(double done, const std::string& text);

  std::mutex mutex_;  ///< of the bar
  bool quiet_;
  bool bar_is_showing_ = false;
  ptrdiff_t total_ = 0;
  ptrdiff_t done_ = 0;
  Stopwatch drawing_;  ///< since the first of the planned frames
  Stopwatch watch_;
  double last_shown_ = -1;
  double last_outer_ = -1;  ///< when a stage that is not an inner one last spoke
  double last_logged_ = 0;
};

}  // namespace pfx
