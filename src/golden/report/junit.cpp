#include <fmt/core.h>

#include <pugixml.hpp>
#include <sstream>

#include "base/file.hpp"
#include "base/text.hpp"
#include "golden/report/reports.hpp"

namespace pfx {
namespace {

using Attributes = std::vector<std::pair<const char*, std::string>>;

pugi::xml_node add_element(pugi::xml_node parent, const char* tag, const Attributes& attributes,
                           const std::string& text = {}) {
  pugi::xml_node element = parent.append_child(tag);
  for (const auto& [name, value] : attributes) {
    element.append_attribute(name) = printable(value).c_str();
  }
  if (!text.empty()) {
    element.text() = printable(text).c_str();
  }
  return element;
}

void add_outcome(pugi::xml_node test, const Case& result) {
  const std::string log = case_log(result) + result.accept_command;
  const auto failed = std::ranges::find_if(
      result.checks, [](const Check& check) { return check.verdict > Verdict::updated; });
  if (!result.errors.empty()) {
    add_element(test, "error", {{"message", result.errors.front().message}},
                Error(Failure::input, result.errors).what());
  } else if (failed != result.checks.end()) {
    add_element(test, "failure",
                {{"type", std::string(verdict_word(failed->verdict))},
                 {"message", failed->name + ": " + explain(*failed).front()}},
                log);
  } else {
    add_element(test, "system-out", {}, log);
  }
}

}  // namespace

std::string junit_report(const Results& results) {
  double seconds = 0;
  for (const Case& result : results.cases) {
    seconds += result.seconds;
  }
  const Attributes totals{{"name", fmt::format("pfxrender {}", results.command)},
                          {"tests", std::to_string(results.cases.size())},
                          {"failures", std::to_string(results.count(Verdict::failed) +
                                                      results.count(Verdict::missing))},
                          {"errors", std::to_string(results.count(Verdict::error))},
                          {"time", fmt::format("{:.3f}", seconds)}};
  pugi::xml_document document;
  const pugi::xml_node suite =
      add_element(add_element(document, "testsuites", totals), "testsuite", totals);
  for (const Case& result : results.cases) {
    add_outcome(add_element(suite, "testcase",
                            {{"classname", fmt::format("pfxrender.{}", results.command)},
                             {"name", result.name},
                             {"file", path_text(result.file)},
                             {"time", fmt::format("{:.3f}", result.seconds)}}),
                result);
  }
  std::ostringstream text;
  document.save(text, "  ");
  return text.str();
}

}  // namespace pfx
