#include "cli/comparison.hpp"

#include <climits>
#include <cstdlib>

#include "base/interrupt.hpp"
#include "cli/console.hpp"
#include "cli/options.hpp"
#include "golden/report/reports.hpp"

namespace pfx {
namespace {

/// The log is the result, unless stdout is kept for JSON.
void print_log(const std::string& text, bool json) {
  if (json) {
    print_message(text);
  } else {
    print_result(text);
    flush_results();
  }
}

bool is_github_actions() {
  const char* value = std::getenv("GITHUB_ACTIONS");
  return value != nullptr && std::string_view(value) == "true";
}

}  // namespace

void ThresholdOptions::declare(std::vector<Option>& options) {
  options.insert(
      options.end(),
      {{"--tolerance", "N", "Levels by which a premultiplied channel may be off; 2", &tolerance},
       {"--max-pixels", "N", "How many pixels of an image may be off by more; 0", &max_pixels},
       {"--exact", "", "Every stored number must be equal", &exact}});
}

RunThresholds ThresholdOptions::thresholds() const {
  if (exact && (tolerance || max_pixels)) {
    throw Error(Failure::input, "--exact allows no difference; drop it, or the other thresholds");
  }
  RunThresholds result{.exact = exact};
  if (tolerance) {
    result.tolerance = parse_count("--tolerance", *tolerance, 0, 255);
  }
  if (max_pixels) {
    result.max_pixels = parse_count("--max-pixels", *max_pixels, 0, INT_MAX);
  }
  return result;
}

void ResultOptions::declare(std::vector<Option>& options) {
  options.insert(options.end(), {{"--junit", "FILE", "Write the results as JUnit XML", &junit},
                                 {"--report", "DIR", "Write them as DIR/index.html", &report},
                                 json_option(json),
                                 {"-q,--quiet", "", "Do not list what passes", &quiet}});
}

void ResultOptions::run_case(Case result, Run& run, Results& results,
                             const std::function<void(Case&, Diagnostics&)>& work) const {
  check_interrupt();
  const Stopwatch watch;
  const size_t known = run.problems().size();
  if (!run.attempt([&](Diagnostics& warnings) { work(result, warnings); })) {
    std::copy_if(run.problems().begin() + static_cast<ptrdiff_t>(known), run.problems().end(),
                 std::back_inserter(result.errors),
                 [](const Diagnostic& problem) { return problem.severity == Severity::error; });
    if (result.errors.empty()) {
      result.errors.push_back({Severity::error, {}, "it could not be finished; see the log"});
    }
  }
  result.seconds = watch.seconds();
  if (result.verdict() != Verdict::failed && result.verdict() != Verdict::missing) {
    result.accept_command.clear();
  }
  if (!quiet || result.verdict() != Verdict::passed) {
    print_log(case_log(result), json);
  }
  results.cases.push_back(std::move(result));
}

int ResultOptions::finish(const Results& results, Run& run) const {
  print_log(closing_log(results), json);
  if (is_github_actions()) {
    print_log(github_annotations(results), json);
  }
  if (junit) {
    run.attempt([&](Diagnostics&) { write_file(*junit, junit_report(results)); });
  }
  if (report) {
    run.attempt(
        [&](Diagnostics&) { write_file(fs::path(*report) / "index.html", html_report(results)); });
  }
  if (json) {
    print_result(json_report(results));
  }
  return std::max(run.exit_code(), results.differ() ? 1 : 0);
}

}  // namespace pfx
