#include <fmt/core.h>

#include "base/text.hpp"
#include "golden/report/reports.hpp"

namespace pfx {
namespace {

std::string junit_outcome(const Case& result) {
  const std::string log = escape_markup(case_log(result) + result.accept_command);
  if (!result.errors.empty()) {
    return fmt::format(R"(<error message="{}">{}</error>)",
                       escape_markup(result.errors.front().message),
                       escape_markup(Error(Failure::input, result.errors).what()));
  }
  for (const Check& check : result.checks) {
    if (check.verdict > Verdict::updated) {
      return fmt::format(R"(<failure type="{}" message="{}">{}</failure>)",
                         verdict_word(check.verdict),
                         escape_markup(check.name + ": " + explain(check).front()), log);
    }
  }
  return fmt::format("<system-out>{}</system-out>", log);
}

}  // namespace

std::string junit_report(const Results& results) {
  std::string cases;
  double seconds = 0;
  for (const Case& result : results.cases) {
    seconds += result.seconds;
    cases += fmt::format(
        "    <testcase classname=\"pfxrender.{}\" name=\"{}\" file=\"{}\" time=\"{:.3f}\">\n"
        "      {}\n"
        "    </testcase>\n",
        results.command, escape_markup(result.name), escape_markup(result.file.string()),
        result.seconds, junit_outcome(result));
  }
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
      "<testsuites {0}>\n"
      "  <testsuite {0}>\n"
      "{1}"
      "  </testsuite>\n"
      "</testsuites>\n",
      fmt::format(R"(name="pfxrender {}" tests="{}" failures="{}" errors="{}" time="{:.3f}")",
                  results.command, results.cases.size(),
                  results.count(Verdict::failed) + results.count(Verdict::missing),
                  results.count(Verdict::error), seconds),
      cases);
}

}  // namespace pfx
