// Typed access to a parsed effect. It remembers what was read, so that nothing is lost silently.
#pragma once

#include <optional>
#include <unordered_set>

#include "scene/node.hpp"

namespace pfx::importers {

class Document;

/// A field, which may be absent. A wrong type is reported as an error and gives the fallback, so
/// that one run finds all of a file's errors.
class Value {
 public:
  Value() = default;

  explicit operator bool() const { return node_ != nullptr; }
  [[nodiscard]] bool is_map() const { return node_ != nullptr && node_->is_map(); }
  [[nodiscard]] bool is_list() const { return node_ != nullptr && node_->is_list(); }

  [[nodiscard]] const Location& where() const { return where_; }
  /// Null if it is absent.
  [[nodiscard]] const Node* node() const { return node_; }
  /// Another tree, such as a second file's, whose problems are reported with this one's.
  [[nodiscard]] Value view(const Node& other, std::string name = "") const {
    return {document_, &other, std::move(name), other.where};
  }

  /// A field of this one, in any letter case.
  Value operator[](std::string_view key) const;
  /// The same, and an error if it is absent from a field that is present.
  [[nodiscard]] Value need(std::string_view key) const;
  [[nodiscard]] std::vector<Value> items() const;

  /// Takes a decimal comma too.
  [[nodiscard]] double number(double fallback = 0) const;
  [[nodiscard]] int whole(int fallback = 0) const { return static_cast<int>(number(fallback)); }
  [[nodiscard]] bool flag(bool fallback = false) const;
  [[nodiscard]] std::string text() const;
  /// In lower case.
  [[nodiscard]] std::string word() const;

  /// Marks it and all that it holds as having no bearing on the picture.
  void ignore() const;

  /// The message follows the field's name.
  void warn(const std::string& message) const;
  void fail(const std::string& message) const;
  /// The count of something that it holds; if that is past the limit, an error and the limit.
  [[nodiscard]] size_t limited(size_t count, size_t limit, const char* things) const;
  /// A warning at its place, in words of its own.
  void remark(const std::string& message) const;

 private:
  friend class Document;

  Value(Document* document, const Node* node, std::string name, Location where);
  [[nodiscard]] bool is_a(Node::Kind kind, const char* wanted) const;
  void expected(const char* wanted) const;
  [[nodiscard]] std::string subject() const;

  Document* document_ = nullptr;
  const Node* node_ = nullptr;
  std::string name_;
  Location where_;  ///< of its parent, if it is absent
};

class Document {
 public:
  Document(Node root, Diagnostics& diagnostics)
      : root_(std::move(root)), diagnostics_(diagnostics) {}

  Value root() { return {this, &root_, "", root_.where}; }
  void warn_of_unread() { warn_below(root_); }

 private:
  friend class Value;

  void warn_below(const Node& node);

  Node root_;
  Diagnostics& diagnostics_;
  std::unordered_set<const Node*> read_;
  std::unordered_set<const Node*> ignored_;
};

}  // namespace pfx::importers
