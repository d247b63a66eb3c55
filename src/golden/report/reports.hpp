// The forms in which results are told. In each, names from the user stay text.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "golden/results.hpp"

namespace pfx {

/// Why a check did not pass, a fact a line. For one that passed, its measures.
std::vector<std::string> explain(const Check& check);
/// "31 passed, 1 failed"
std::string tally(const Results& results);

/// The case's lines in the log, which explain a failure with no other file at hand.
std::string case_log(const Case& result);
/// What follows the last case.
std::string closing_log(const Results& results);

/// Workflow commands for GitHub Actions.
std::string github_annotations(const Results& results);

nlohmann::ordered_json json_report(const Results& results);
std::string junit_report(const Results& results);
/// One page that needs no other file.
std::string html_report(const Results& results);

/// The page's style and script.
std::string_view golden_file(std::string_view path);

}  // namespace pfx
