#include "jobs/comparisons.hpp"

#include "golden/report/reports.hpp"
#include "pipeline/stopwatch.hpp"

namespace pfx {

void run_case(Case result, Job& job, Results& results,
              const std::function<void(Case&, Diagnostics&)>& work) {
  job.cancellation().check();
  const Stopwatch watch;
  const size_t known = job.problems().size();
  if (!job.attempt([&](Diagnostics& warnings) { work(result, warnings); })) {
    std::copy_if(job.problems().begin() + static_cast<ptrdiff_t>(known), job.problems().end(),
                 std::back_inserter(result.errors),
                 [](const Diagnostic& problem) { return problem.severity == Severity::error; });
    if (result.errors.empty()) {
      result.errors.push_back({Severity::error, {}, "it could not be finished; see the log"});
    }
  }
  result.seconds = watch.seconds();
  const bool has_bad_golden =
      std::ranges::count(result.checks, Verdict::error, &Check::verdict) > 0;
  if (result.verdict() != Verdict::failed && result.verdict() != Verdict::missing &&
      !has_bad_golden) {
    result.accept_command.clear();
  }
  job.listener().judged(results.cases.emplace_back(std::move(result)));
}

void write_reports(const Results& results, const std::optional<fs::path>& junit,
                   const std::optional<fs::path>& folder, Job& job) {
  const auto write = [&](const fs::path& file, const char* option, auto report) {
    job.attempt([&](Diagnostics& /*warnings*/) {
      job.files().claim({file}, option);
      write_file(file, report(results));
    });
  };
  if (junit) {
    write(*junit, "--junit", junit_report);
  }
  if (folder) {
    write(report_page(*folder), "--report", html_report);
  }
}

}  // namespace pfx
