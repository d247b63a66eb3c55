#include "scene/node.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "scene/values.hpp"

namespace pfx {

Node Node::string(std::string text) {
  return {.kind = Kind::scalar, .text = std::move(text), .quoted = true};
}

Node Node::number(double value) {
  return {.kind = Kind::scalar, .text = fmt::format("{}", value + 0.0)};  // + 0.0: never "-0"
}

Node Node::boolean(bool value) {
  return {.kind = Kind::scalar, .text = value ? "true" : "false"};
}

Node Node::list() {
  return {.kind = Kind::list};
}

Node Node::list(std::vector<Node> items) {
  return {.kind = Kind::list, .items = std::move(items)};
}

Node Node::map() {
  return {.kind = Kind::map};
}

Node Node::map(std::vector<Entry> entries) {
  return {.kind = Kind::map, .entries = std::move(entries)};
}

const Node* Node::find(std::string_view key) const {
  for (const Entry& entry : entries) {
    if (entry.key == key) {
      return &entry.value;
    }
  }
  return nullptr;
}

Node* Node::find(std::string_view key) {
  return const_cast<Node*>(std::as_const(*this).find(key));
}

void Node::add(std::string key, Node value) {
  Location place = value.where;
  entries.push_back({std::move(key), std::move(value), std::move(place)});
}

bool Node::operator==(const Node& other) const {
  const auto same = [](const Entry& a, const Entry& b) {
    return a.key == b.key && a.value == b.value;
  };
  return kind == other.kind && text == other.text && items == other.items &&
         std::equal(entries.begin(), entries.end(), other.entries.begin(), other.entries.end(),
                    same);
}

bool Origin::has(std::string_view field) const {
  return &of(field) != &where;
}

const Location& Origin::of(std::string_view field) const {
  for (const auto& [name, place] : fields) {
    if (name == field) {
      return place;
    }
  }
  return where;
}

}  // namespace pfx
