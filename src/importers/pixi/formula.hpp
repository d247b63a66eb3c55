#pragma once

#include <optional>
#include <string_view>

namespace pfx::importers {

/// The value of a formula in x, made of numbers, + - * / **, brackets, and the constants and
/// functions of JavaScript's Math but `random`. Nothing if it is not such a formula.
std::optional<double> evaluate_formula(std::string_view text, double x);

}  // namespace pfx::importers
