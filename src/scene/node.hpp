// The document tree that scenes are read from and written to.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostic.hpp"

namespace pfx {

/// A YAML value with its position. Aliases and merge keys are already resolved.
struct Node {
  enum class Kind { null, scalar, list, map };
  struct Entry;

  Kind kind = Kind::null;
  std::string text;     ///< of a scalar; of a null, why it seems to be a mistake
  bool quoted = false;  ///< the scalar is text, even if it looks like a number
  std::vector<Node> items;
  std::vector<Entry> entries;  ///< in the order written
  Location where;

  static Node string(std::string text);
  static Node number(double value);
  static Node boolean(bool value);
  // Overloads, since Clang would need Entry to be complete for a default argument.
  static Node list();
  static Node list(std::vector<Node> items);
  static Node map();
  static Node map(std::vector<Entry> entries);

  [[nodiscard]] bool is_scalar() const { return kind == Kind::scalar; }
  [[nodiscard]] bool is_list() const { return kind == Kind::list; }
  [[nodiscard]] bool is_map() const { return kind == Kind::map; }
  [[nodiscard]] bool is(std::string_view word) const { return is_scalar() && text == word; }

  /// A map's value, or null.
  [[nodiscard]] const Node* find(std::string_view key) const;
  Node* find(std::string_view key);
  void add(std::string key, Node value);

  /// By content, whatever the positions.
  bool operator==(const Node& other) const;
};

struct Node::Entry {
  std::string key;
  Node value;
  Location where;  ///< of the key
};

}  // namespace pfx
