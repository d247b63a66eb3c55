#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "loader/steps.hpp"

namespace pfx {
namespace {

/// The characters between a scalar and what follows it on its line.
std::optional<int> gap_after(const Node& scalar, const Location& next) {
  if (!scalar.is_scalar() || scalar.quoted || scalar.where.line != next.line) {
    return std::nullopt;
  }
  return next.column - scalar.where.column - static_cast<int>(scalar.text.size());
}

void warn_if_one_number(const Node& whole, const std::string& digits, const Location& digits_at,
                        Diagnostics& diagnostics) {
  if (gap_after(whole, digits_at) == 1 && parse_integer(whole.text) && !digits.empty() &&
      digits.find_first_not_of("0123456789") == std::string::npos) {
    diagnostics.warning(
        whole.where, fmt::format("'{0},{1}' is read as two values; for a decimal, write {0}.{1}, "
                                 "and for two, put a space after the comma",
                                 whole.text, digits));
  }
}

}  // namespace

void warn_of_decimal_commas(const Node& node, Diagnostics& diagnostics) {
  // A list with no space after any comma is only a style.
  const auto are_apart = [](const Node& a, const Node& b) { return gap_after(a, b.where) != 1; };
  const bool is_spaced = std::ranges::adjacent_find(node.items, are_apart) != node.items.end();
  for (size_t i = 0; i < node.items.size(); ++i) {
    if (is_spaced && i > 0) {
      warn_if_one_number(node.items[i - 1], node.items[i].text, node.items[i].where, diagnostics);
    }
    warn_of_decimal_commas(node.items[i], diagnostics);
  }
  for (size_t i = 0; i < node.entries.size(); ++i) {
    const Node::Entry& entry = node.entries[i];
    if (i > 0 && entry.value.kind == Node::Kind::null) {
      warn_if_one_number(node.entries[i - 1].value, entry.key, entry.where, diagnostics);
    }
    warn_of_decimal_commas(entry.value, diagnostics);
  }
}

}  // namespace pfx
