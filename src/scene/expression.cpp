#include "scene/expression.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "base/math.hpp"
#include "base/text.hpp"

namespace pfx {
namespace {

constexpr size_t kDeepest = 32;
constexpr std::string_view kDigits = "0123456789.";

using Arguments = std::vector<double>;

/// Of an angle in degrees.
portable::SinCos turned(double degrees) {
  return portable::sin_cos_turns(static_cast<float>(std::fmod(degrees, 360) / 360));
}

double power(double base, double exponent) {
  if (exponent == std::floor(exponent) && std::abs(exponent) <= 64) {
    double product = 1;
    for (int i = 0; i < std::abs(exponent); ++i) {
      product *= base;
    }
    return exponent < 0 ? 1 / product : product;
  }
  return base > 0 || (base == 0 && exponent > 0) ? portable::pow(base, exponent) : NAN;
}

struct Function {
  std::string_view name;
  size_t arguments;
  double (*apply)(const Arguments&);
};

constexpr auto kFunctions = std::to_array<Function>({
    {"min", 2, [](const Arguments& a) { return std::min(a[0], a[1]); }},
    {"max", 2, [](const Arguments& a) { return std::max(a[0], a[1]); }},
    {"abs", 1, [](const Arguments& a) { return std::abs(a[0]); }},
    {"round", 1, [](const Arguments& a) { return std::round(a[0]); }},
    {"floor", 1, [](const Arguments& a) { return std::floor(a[0]); }},
    {"ceil", 1, [](const Arguments& a) { return std::ceil(a[0]); }},
    {"sqrt", 1, [](const Arguments& a) { return std::sqrt(a[0]); }},
    {"pow", 2, [](const Arguments& a) { return power(a[0], a[1]); }},
    {"sin", 1, [](const Arguments& a) { return double{turned(a[0]).sin}; }},
    {"cos", 1, [](const Arguments& a) { return double{turned(a[0]).cos}; }},
});

/// After the first problem, it reads no further and gives zeros.
class Evaluator {
 public:
  Evaluator(std::string_view text, const ParameterLookup& lookup) : text_(text), lookup_(lookup) {}

  Evaluation run() {
    const double value = sum();
    if (skip_spaces() < text_.size()) {
      fail(at_, text_[at_] == ')' ? "this ')' closes nothing" : "one of + - * / must come here");
    }
    if (result_.problem.empty()) {
      // The very largest numbers would round up to infinity.
      result_.value = parse_number(fmt::format("{:.15g}", value + 0.0)).value_or(value);
    }
    return result_;
  }

 private:
  double fail(size_t offset, std::string problem) {
    if (result_.problem.empty()) {
      result_ = {std::nullopt, offset, std::move(problem)};
    }
    at_ = text_.size();
    return 0;
  }

  double finite(double value, size_t offset, const char* problem) {
    return std::isfinite(value) ? value : fail(offset, problem);
  }

  size_t skip_spaces() { return at_ = std::min(text_.find_first_not_of(' ', at_), text_.size()); }

  bool takes(char sign) {
    const bool is_there = skip_spaces() < text_.size() && text_[at_] == sign;
    at_ += is_there ? 1 : 0;
    return is_there;
  }

  std::string_view word_of(std::string_view letters) {
    const size_t first = at_;
    at_ = std::min(text_.find_first_not_of(letters, at_), text_.size());
    return text_.substr(first, at_ - first);
  }

  double sum() {
    double value = product();
    while (takes('+') || takes('-')) {
      const size_t sign = at_ - 1;
      const auto is_digit = [&](size_t i) {
        return i < text_.size() && kDigits.find(text_[i]) != kDigits.npos;
      };
      if (!lookup_ && text_[sign] == '-' && is_digit(sign - 1) && is_digit(sign + 1)) {
        return fail(sign, "write a range as [A, B], and a difference with spaces");
      }
      const double other = product();
      value = finite(text_[sign] == '+' ? value + other : value - other, sign, "this is too large");
    }
    return value;
  }

  double product() {
    double value = factor();
    while (takes('*') || takes('/')) {
      const size_t sign = at_ - 1;
      const double other = factor();
      value = text_[sign] == '/' && other == 0
                  ? fail(sign, "this divides by 0")
                  : finite(text_[sign] == '*' ? value * other : value / other, sign,
                           "this is too large");
    }
    return value;
  }

  double factor() {
    if (depth_ == kDeepest) {
      return fail(at_, fmt::format("this is nested deeper than the limit of {}", kDeepest));
    }
    ++depth_;
    const size_t first = skip_spaces();
    const double value = takes('-')   ? -factor()
                         : takes('(') ? closed(first, sum())
                         : takes('$') ? parameter(first)
                                      : number_or_call(first);
    --depth_;
    return value;
  }

  double closed(size_t opening, double value) {
    return takes(')') ? value
                      : fail(opening,
                             "this '(' is not closed; within [ ] or { }, put quotes round "
                             "arithmetic that has a comma");
  }

  double parameter(size_t first) {
    const NamedNumber found = lookup_ ? lookup_(text_.substr(at_))
                                      : NamedNumber{0, std::nullopt, "the scene has no 'params'"};
    at_ += found.length;
    return found.value ? *found.value : fail(first, found.problem);
  }

  double number_or_call(size_t first) {
    if (!word_of(kDigits).empty()) {
      if (at_ + 1 < text_.size() && (text_[at_] == 'e' || text_[at_] == 'E')) {
        at_ += text_[at_ + 1] == '-' || text_[at_ + 1] == '+' ? 2 : 1;
        word_of(kDigits);
      }
      const std::optional<double> number = parse_number(text_.substr(first, at_ - first));
      return number ? *number : fail(first, "this is not a number");
    }
    const std::string_view name = word_of("abcdefghijklmnopqrstuvwxyz_");
    const size_t opening = skip_spaces();
    if (name.empty() || !takes('(')) {
      return fail(first, "a number, a $parameter or '(' must come here");
    }
    const auto* function = std::ranges::find(kFunctions, name, &Function::name);
    if (function == kFunctions.end()) {
      return fail(first, fmt::format("there is no function '{}'; there are {}", name,
                                     join_choices(texts_of(kFunctions, &Function::name), "and")));
    }
    Arguments arguments{sum()};
    while (takes(',')) {
      arguments.push_back(sum());
    }
    closed(opening, 0);
    if (arguments.size() != function->arguments) {
      return fail(first, fmt::format("'{}' takes {}", name,
                                     function->arguments == 1 ? "one number" : "two numbers"));
    }
    return finite(function->apply(arguments), first, "this has no finite value");
  }

  std::string_view text_;
  const ParameterLookup& lookup_;
  size_t at_ = 0;
  size_t depth_ = 0;
  Evaluation result_;
};

}  // namespace

Evaluation evaluate(std::string_view text, const ParameterLookup& lookup) {
  return Evaluator(text, lookup).run();
}

std::optional<double> number_in(std::string_view text) {
  const std::optional<double> plain = parse_number(text);
  return plain ? plain : evaluate(text).value;
}

}  // namespace pfx
