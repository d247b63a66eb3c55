#include "cli/comparison.hpp"

#include <climits>
#include <cstdlib>

#include "cli/console.hpp"
#include "cli/json.hpp"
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
  }
}

bool is_github_actions() {
  const char* value = std::getenv("GITHUB_ACTIONS");
  return value != nullptr && std::string_view(value) == "true";
}

class CaseLog : public Console {
 public:
  explicit CaseLog(const ResultOptions& options) : Console(options.quiet), options_(options) {}

  void judged(const Case& result) override {
    if (!options_.quiet || result.verdict() != Verdict::passed) {
      wipe_bar();
      print_log(case_log(result), options_.json);
    }
  }

 private:
  const ResultOptions& options_;
};

}  // namespace

void ThresholdOptions::declare(std::vector<Option>& options) {
  options.insert(options.end(), {{"--tolerance",
                                  "N",
                                  "Levels by which a premultiplied channel may be off; 2",
                                  &tolerance,
                                  false,
                                  {0, 255}},
                                 {"--max-pixels",
                                  "N",
                                  "How many pixels of an image may be off by more; 0",
                                  &max_pixels,
                                  false,
                                  {0, INT_MAX}},
                                 {"--exact", "", "Every stored number must be equal", &exact}});
}

RunThresholds ThresholdOptions::thresholds() const {
  if (exact && (tolerance || max_pixels)) {
    throw Error(Failure::input, "--exact allows no difference; drop it, or the other thresholds");
  }
  return *this;
}

void ResultOptions::declare(std::vector<Option>& options) {
  options.insert(options.end(), {{"--junit", "FILE", "Write the results as JUnit XML", &junit},
                                 {"--report", "DIR", "Write them as DIR/index.html", &report},
                                 force_option(force),
                                 json_option(json),
                                 {"-q,--quiet", "", "Do not list what passes", &quiet}});
}

int ResultOptions::run(const Invocation& call,
                       const std::function<std::optional<Results>(Job&)>& judge) const {
  CaseLog log(*this);
  Job job(log, call.cancellation, {.force = force});
  std::optional<Results> results;
  job.run(call.warnings, [&] {
    if (report) {
      job.refuse_foreign({report_page(*report)});
    }
    results = judge(job);
    log.wipe_bar();
    if (results) {
      print_log(closing_log(*results) + (is_github_actions() ? github_annotations(*results) : ""),
                json);
      write_reports(*results, junit, report, job);
    }
  });
  if (json) {
    print_json(results ? json_report(*results) : Json::object(), job.problems());
  }
  return std::max(job.exit_code(), results && results->differ() ? 1 : 0);
}

}  // namespace pfx
