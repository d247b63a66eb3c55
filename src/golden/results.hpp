// What a run of `test` or `compare` found, as plain data for the reports.
#pragma once

#include <optional>

#include "base/diagnostic.hpp"
#include "base/file.hpp"
#include "image/compare.hpp"

namespace pfx {

/// From the best to the worst.
enum class Verdict {
  passed,
  updated,  ///< it failed or was missing, and --update wrote it
  missing,  ///< one of the two images does not exist
  failed,
  error,  ///< a file or the scene could not be read
};

std::string_view verdict_word(Verdict verdict);

struct Dimensions {
  int width = 0;
  int height = 0;
  bool operator==(const Dimensions&) const = default;
};

/// PNG files to show. One that is missing is empty.
struct Pictures {
  std::string channel;  ///< such as "Red", if they are of only one
  std::string expected;
  std::string actual;
  std::string heat;
};

/// One pair of images, or what a record holds if that has changed.
struct Check {
  std::string name;
  fs::path expected_file;
  Verdict verdict = Verdict::passed;
  Thresholds thresholds;
  bool is_data = false;                     ///< its alpha is, so it is compared channel by channel
  std::optional<Dimensions> expected_size;  ///< nothing if that image is missing or unreadable
  std::optional<Dimensions> actual_size;
  std::optional<Difference> difference;  ///< if the sizes agree
  std::vector<std::string> changed;      ///< since the golden: scene, simulation, program, driver
  std::string problem;                   ///< why it does not pass, if that is not in its pixels
  std::string cause;                     ///< the same as a sentence
  std::vector<Pictures> pictures;        ///< if they were asked for and it did not pass
};

/// One scene of `test`, or one file of `compare`.
struct Case {
  std::string name;
  fs::path file;
  std::vector<Check> checks;
  std::vector<Diagnostic> errors;
  bool record_updated = false;
  std::string accept_command;  ///< makes it pass; empty if none does
  double seconds = 0;

  [[nodiscard]] Verdict verdict() const;
};

struct Results {
  std::string command;  ///< "test" or "compare"
  std::string driver;
  std::vector<Case> cases;
  std::vector<fs::path> orphans;  ///< those still there
  std::vector<fs::path> pruned;
  std::string accept_command;

  [[nodiscard]] size_t count(Verdict verdict) const;
  /// Whether images differ or one is missing.
  [[nodiscard]] bool differ() const;
};

}  // namespace pfx
