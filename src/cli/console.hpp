// Results go to stdout; progress, warnings and errors to stderr.
#pragma once

#include <functional>

#include "base/diagnostic.hpp"
#include "pipeline/stopwatch.hpp"

namespace pfx {

/// These two throw an output Error if stdout cannot be written.
void print_result(std::string_view text);
void flush_results();

void print_message(std::string_view text);
void print_diagnostics(const std::vector<Diagnostic>& diagnostics);

/// Runs the work. If it fails, prints why and returns the exit code; otherwise returns 0.
int guard(const std::function<void()>& work);

/// Text as a JSON string, with its quotes.
std::string json_string(std::string_view text);

/// "1 frame", "2 frames".
std::string counted(size_t count, std::string_view noun);

/// A bar with the time left, shown only on a terminal, and wiped when anything else is printed.
class Progress {
 public:
  Progress(size_t total, bool quiet);
  Progress(const Progress&) = delete;
  ~Progress();

  void advance(std::string_view label);
  /// For work that turns out to be done already.
  void skip(size_t count) { total_ -= count; }

 private:
  size_t total_;
  size_t done_ = 0;
  bool shown_;
  Stopwatch watch_;
  double last_shown_ = -1;
};

}  // namespace pfx
