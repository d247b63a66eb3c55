// Arithmetic in a scene, such as `($a + $b) / 2`. It computes a number, and can do nothing else.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace pfx {

/// A parameter whose name a text starts with.
struct NamedNumber {
  size_t length = 0;
  std::optional<double> value;
  std::string problem{};  ///< if there is no value
};

/// It is given what follows a `$`.
using ParameterLookup = std::function<NamedNumber(std::string_view)>;

struct Evaluation {
  std::optional<double> value;
  size_t offset = 0;  ///< of the problem
  std::string problem{};
};

/// The same bits on every compiler and CPU. The result is rounded to 15 digits, so that `0.1 * 30`
/// is a whole number.
Evaluation evaluate(std::string_view text, const ParameterLookup& lookup = {});

/// A plain number, or arithmetic with no parameters.
std::optional<double> number_in(std::string_view text);

}  // namespace pfx
