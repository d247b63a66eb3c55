#include "importers/pixi/formula.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <map>
#include <numbers>

namespace pfx::importers {
namespace {

constexpr size_t kLongestFormula = 1000;  ///< which also bounds the recursion

namespace numbers = std::numbers;

const std::map<std::string_view, double> kConstants{
    {"E", numbers::e},         {"LN2", numbers::ln2},
    {"LN10", numbers::ln10},   {"LOG2E", numbers::log2e},
    {"PI", numbers::pi},       {"LOG10E", numbers::log10e},
    {"SQRT2", numbers::sqrt2}, {"SQRT1_2", numbers::sqrt2 / 2}};

const std::map<std::string_view, double (*)(double)> kOfOne{
    {"abs", std::fabs},
    {"acos", std::acos},
    {"acosh", std::acosh},
    {"asin", std::asin},
    {"asinh", std::asinh},
    {"atan", std::atan},
    {"atanh", std::atanh},
    {"cbrt", std::cbrt},
    {"ceil", std::ceil},
    {"cos", std::cos},
    {"cosh", std::cosh},
    {"exp", std::exp},
    {"expm1", std::expm1},
    {"floor", std::floor},
    {"fround", [](double x) { return x; }},
    {"log", std::log},
    {"log1p", std::log1p},
    {"log10", std::log10},
    {"log2", std::log2},
    {"round", [](double x) { return std::floor(x + 0.5); }},
    {"sign", [](double x) { return x == 0 ? 0 : std::copysign(1.0, x); }},
    {"sin", std::sin},
    {"sinh", std::sinh},
    {"sqrt", std::sqrt},
    {"tan", std::tan},
    {"tanh", std::tanh}};

const std::map<std::string_view, double (*)(double, double)> kOfTwo{{"atan2", std::atan2},
                                                                    {"hypot", std::hypot},
                                                                    {"max", std::fmax},
                                                                    {"min", std::fmin},
                                                                    {"pow", std::pow}};

/// Recursive descent, one function for each level of precedence.
class Formula {
 public:
  Formula(std::string_view text, double x) : rest_(text), x_(x) {}

  std::optional<double> evaluate() {
    const double value = sum();
    return valid_ && take("") && rest_.empty() ? std::optional(value) : std::nullopt;
  }

 private:
  bool take(std::string_view token) {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(' '), rest_.size()));
    const bool found = valid_ && rest_.starts_with(token);
    rest_.remove_prefix(found ? token.size() : 0);
    return found;
  }

  double sum() {
    double value = product();
    while (true) {
      if (take("+")) {
        value += product();
      } else if (take("-")) {
        value -= product();
      } else {
        return value;
      }
    }
  }

  double product() {
    double value = power();
    while (true) {
      if (take("*")) {
        value *= power();
      } else if (take("/")) {
        value /= power();
      } else {
        return value;
      }
    }
  }

  double power() {
    if (take("-")) {
      return -power();
    }
    take("+");
    const double base = atom();
    return take("**") ? std::pow(base, power()) : base;
  }

  double atom() {
    if (take("(")) {
      const double value = sum();
      valid_ = take(")");
      return value;
    }
    double value = 0;
    const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
    if (error == std::errc()) {
      rest_.remove_prefix(end - rest_.data());
      return value;
    }
    take("Math.");
    const auto in_name = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
    const std::string_view name(rest_.begin(),
                                std::find_if_not(rest_.begin(), rest_.end(), in_name));
    rest_.remove_prefix(name.size());
    return name == "x" ? x_ : kConstants.contains(name) ? kConstants.at(name) : call(name);
  }

  double call(std::string_view name) {
    valid_ = (kOfOne.contains(name) || kOfTwo.contains(name)) && take("(");
    if (!valid_) {
      return 0;
    }
    double value = sum();
    if (kOfOne.contains(name)) {
      value = kOfOne.at(name)(value);
    }
    while (kOfTwo.contains(name) && take(",")) {
      value = kOfTwo.at(name)(value, sum());
    }
    valid_ = take(")");
    return value;
  }

  std::string_view rest_;
  double x_;
  bool valid_ = true;
};

}  // namespace

std::optional<double> evaluate_formula(std::string_view text, double x) {
  return text.size() > kLongestFormula ? std::nullopt : Formula(text, x).evaluate();
}

}  // namespace pfx::importers
