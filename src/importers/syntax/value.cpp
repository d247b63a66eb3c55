#include "importers/syntax/value.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cmath>

#include "base/text.hpp"

namespace pfx::importers {
namespace {

/// Leaves room for what is derived from a number to stay within a scene's own bounds.
constexpr double kLargestNumber = 1e7;

bool same_key(std::string_view a, std::string_view b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(), [](unsigned char x, unsigned char y) {
    return std::tolower(x) == std::tolower(y);
  });
}

}  // namespace

Value::Value(Document* document, const Node* node, std::string name, Location where)
    : document_(document), name_(std::move(name)), where_(std::move(where)) {
  if (node != nullptr) {
    document_->read_.insert(node);
    where_ = node->where;
    node_ = node->kind == Node::Kind::null ? nullptr : node;
  }
}

Value Value::operator[](std::string_view key) const {
  const Node* found = nullptr;
  if (is_a(Node::Kind::map, "an object with fields")) {
    for (const Node::Entry& entry : node_->entries) {
      found = same_key(entry.key, key) ? &entry.value : found;
    }
  }
  return {document_, found, fmt::format("{}{}{}", name_, name_.empty() ? "" : ".", key), where_};
}

Value Value::need(std::string_view key) const {
  Value field = (*this)[key];
  if (!field && is_map()) {
    field.fail("is missing");
  }
  return field;
}

std::vector<Value> Value::items() const {
  std::vector<Value> all;
  if (is_a(Node::Kind::list, "a list")) {
    for (const Node& item : node_->items) {
      // The emitters of a file that is a list of them are told apart by their lines.
      const std::string name = name_.empty() ? "" : fmt::format("{}[{}]", name_, all.size());
      all.push_back({document_, &item, name, where_});
    }
  }
  return all;
}

double Value::number(double fallback) const {
  if (!is_a(Node::Kind::scalar, "a number")) {
    return fallback;
  }
  std::string digits(trim(node_->text));
  const size_t comma = digits.find(',');
  std::replace(digits.begin(), digits.end(), ',', '.');
  const auto value = parse_number(digits);
  if (!value || std::abs(*value) > kLargestNumber) {
    expected(value ? "a number within ten million of 0" : "a number");
    return fallback;
  }
  if (comma != std::string::npos && comma + 4 == digits.size() && std::abs(*value) >= 1) {
    warn(fmt::format("is read as {}: its comma is taken for a decimal point", *value));
  }
  return *value;
}

bool Value::flag(bool fallback) const {
  if (!is_a(Node::Kind::scalar, "true or false")) {
    return fallback;
  }
  const std::string written = word();
  if (const auto number = parse_number(written)) {
    return *number != 0;
  }
  if (written != "true" && written != "false") {
    expected("true or false");
  }
  return written == "true";
}

std::string Value::text() const {
  const std::string_view text = is_a(Node::Kind::scalar, "text") ? trim(node_->text) : "";
  // The folders of a path are those of its author's computer, and need not be read right.
  if (const auto fault = encoding_fault(where_, text.substr(text.find_last_of("/\\") + 1))) {
    fail(*fault);
  }
  return std::string(text);
}

std::string Value::word() const {
  return lower_case(text());
}

void Value::ignore() const {
  if (node_ != nullptr) {
    document_->ignored_.insert(node_);
  }
}

void Value::warn(const std::string& message) const {
  document_->diagnostics_.warning(where_, subject() + " " + message);
}

void Value::fail(const std::string& message) const {
  document_->diagnostics_.error(where_, subject() + " " + message);
}

size_t Value::limited(size_t count, size_t limit, const char* things) const {
  if (count > limit) {
    fail(fmt::format("passes the limit of {} {}", limit, things));
  }
  return std::min(count, limit);
}

void Value::remark(const std::string& message) const {
  document_->diagnostics_.warning(where_, message);
}

bool Value::is_a(Node::Kind kind, const char* wanted) const {
  if (node_ != nullptr && node_->kind != kind) {
    expected(wanted);
  }
  return node_ != nullptr && node_->kind == kind;
}

void Value::expected(const char* wanted) const {
  const std::string_view start(node_->text.data(), utf8_offset(node_->text, 40));
  const std::string found = is_map()    ? "an object"
                            : is_list() ? "a list"
                                        : fmt::format("'{}'", start);
  fail(fmt::format("must be {}, not {}", wanted, found));
}

std::string Value::subject() const {
  return name_.empty() ? "the effect" : "'" + name_ + "'";
}

void Document::warn_below(const Node& node) {
  if (ignored_.contains(&node)) {
    return;
  }
  for (const Node& item : node.items) {
    warn_below(item);
  }
  for (const Node::Entry& entry : node.entries) {
    if (read_.contains(&entry.value)) {
      warn_below(entry.value);
    } else {
      diagnostics_.warning(
          entry.where, fmt::format("'{}' is unknown here or repeated, and is left out", entry.key));
    }
  }
}

}  // namespace pfx::importers
