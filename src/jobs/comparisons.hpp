// The jobs that judge images: scenes against their goldens, and files against each other.
#pragma once

#include "golden/judge.hpp"
#include "jobs/job.hpp"

namespace pfx {

struct TestRequest {
  SceneRequest scenes;
  fs::path golden;
  std::vector<std::string> filters;
  RunThresholds thresholds;
  bool update = false;
  bool prune = false;
  bool pictures = false;  ///< keep what the HTML report shows
  /// The command that would update the scenes that these filters select.
  std::function<std::string(const std::vector<std::string>&)> accept_command;
};

Results test_scenes(const TestRequest& request, Studio& studio, Job& job);

struct CompareRequest {
  fs::path expected;  ///< both are images, or both folders
  fs::path actual;
  std::optional<fs::path> diff;
  std::optional<AlphaUse> alpha;  ///< by default as the images say
  Thresholds thresholds;
  bool pictures = false;
};

/// Nothing if the images cannot be paired.
std::optional<Results> compare_images(const CompareRequest& request, Job& job);

/// Attempts the work as one case, and adds it to the results.
void run_case(Case result, Job& job, Results& results,
              const std::function<void(Case&, Diagnostics&)>& work);

/// The page that `--report` writes into its folder.
inline fs::path report_page(const fs::path& folder) {
  return folder / "index.html";
}

/// Writes those that are named: JUnit XML, and FOLDER/index.html.
void write_reports(const Results& results, const std::optional<fs::path>& junit,
                   const std::optional<fs::path>& folder, Job& job);

}  // namespace pfx
