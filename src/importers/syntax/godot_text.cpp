// Godot's text resources: sections in brackets, each followed by lines of `key = value`.
#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "importers/syntax/parsers.hpp"
#include "loader/yaml.hpp"

namespace pfx::importers {
namespace {

class GodotReader {
 public:
  explicit GodotReader(const Source& source) : text_(source->text), locator_(source) {}

  Node read() {
    Node sections = make(Node::Kind::list);
    while (peek() != '\0') {
      sections.items.push_back(section());
    }
    return sections;
  }

 private:
  [[noreturn]] void fail(const std::string& message) {
    const bool is_conflict = text_.find("\n<<<<<<< ") != std::string::npos;
    throw Error(Failure::input,
                at_ >= text_.size() ? "the file is cut short: " + message
                : is_conflict       ? message + "; the file has the marks of a merge conflict"
                                    : message,
                locator_.at(std::min(at_, text_.size())));
  }

  /// The next character that is neither space nor a comment; 0 at the end.
  char peek() {
    while (at_ < text_.size() &&
           (std::isspace(static_cast<unsigned char>(text_[at_])) != 0 || text_[at_] == ';')) {
      at_ = text_[at_] == ';' ? std::min(text_.find('\n', at_), text_.size()) : at_ + 1;
    }
    if (at_ < text_.size() && text_[at_] == '\0') {
      fail("this is not a text file");
    }
    return at_ < text_.size() ? text_[at_] : '\0';
  }

  bool take(char wanted) {
    const bool is_next = peek() == wanted;
    at_ += is_next ? 1 : 0;
    return is_next;
  }

  void expect(char wanted) {
    if (!take(wanted)) {
      fail(fmt::format("'{}' should come here", wanted));
    }
  }

  Node make(Node::Kind kind) {
    peek();
    if (++count_ > kMaxGodotValues) {
      fail(fmt::format("the file passes the limit of {} values", kMaxGodotValues));
    }
    return {.kind = kind, .where = locator_.at(at_)};
  }

  std::string word(const char* stops) {
    peek();
    const size_t end = std::min(text_.find_first_of(stops, at_), text_.size());
    const std::string_view found = trim(text_.substr(at_, end - at_));
    if (found.empty()) {
      fail("a name or a value should come here");
    }
    at_ = end;
    return std::string(found);
  }

  std::string quoted() {
    const size_t opened = at_++;
    std::string content;
    for (; at_ < text_.size() && text_[at_] != '"'; ++at_) {
      const bool is_escape = text_[at_] == '\\' && at_ + 1 < text_.size();
      at_ += is_escape ? 1 : 0;
      content += is_escape && text_[at_] == 'n'   ? '\n'
                 : is_escape && text_[at_] == 't' ? '\t'
                                                  : text_[at_];
    }
    if (at_++ == text_.size()) {
      at_ = opened;
      fail("this quote is not closed");
    }
    return content;
  }

  Node::Entry assignment() {
    Location where = make(Node::Kind::null).where;
    std::string key = peek() == '"' ? quoted() : word("=\n]");
    expect('=');
    return {std::move(key), value(0), std::move(where)};
  }

  Node section() {
    Node whole = make(Node::Kind::map);
    Node heading = whole;
    Node properties = whole;
    expect('[');
    whole.text = word(" \t\r\n]");
    while (!take(']')) {
      heading.entries.push_back(assignment());
    }
    while (peek() != '[' && peek() != '\0') {
      properties.entries.push_back(assignment());
    }
    whole.add("heading", std::move(heading));
    whole.add("properties", std::move(properties));
    return whole;
  }

  /// Keys are left out, as in Object(Type, "key": value).
  void items(Node& list, char closing, size_t depth) {
    list.kind = Node::Kind::list;
    while (!take(closing)) {
      list.items.push_back(value(depth + 1));
      if (peek() != closing && !take(':')) {
        expect(',');
      }
    }
  }

  void entries(Node& map, size_t depth) {
    map.kind = Node::Kind::map;
    while (!take('}')) {
      Node key = value(depth + 1);
      expect(':');
      map.entries.push_back({std::move(key.text), value(depth + 1), std::move(key.where)});
      if (peek() != '}') {
        expect(',');
      }
    }
  }

  void call(Node& node, size_t depth) {
    const bool is_packed = (node.text.starts_with("Packed") || node.text.starts_with("Pool")) &&
                           node.text.find("String") == std::string::npos;
    if (!is_packed) {
      items(node, ')', depth);
    } else if (peek() == '"') {  // base64
      node.text = quoted();
      node.quoted = true;
      expect(')');
    } else {
      node.text = peek() == ')' ? "" : word(")[=");
      expect(')');
    }
  }

  Node value(size_t depth) {
    Node node = make(Node::Kind::scalar);
    if (depth > kMaxNesting) {
      fail(fmt::format("values are nested deeper than the limit of {}", kMaxNesting));
    }
    if (text_.substr(at_).starts_with("&\"") || text_.substr(at_).starts_with("^\"") ||
        text_.substr(at_).starts_with("@\"")) {
      ++at_;
    }
    if (peek() == '"') {
      node.text = quoted();
      node.quoted = true;
    } else if (take('[')) {
      items(node, ']', depth);
    } else if (take('{')) {
      entries(node, depth);
    } else {
      node.text = word(" \t\r\n,:;=()[]{}\"");
      if ((node.text == "Array" || node.text == "Dictionary") && take('[')) {
        items(node, ']', depth);  // the types of its content
        expect('(');
        node = value(depth + 1);
        expect(')');
      } else if (take('(')) {
        call(node, depth);
      } else if (node.text == "null") {
        node.kind = Node::Kind::null;
      }
    }
    return node;
  }

  std::string_view text_;
  Locator locator_;
  size_t at_ = 0;
  size_t count_ = 0;
};

}  // namespace

std::optional<Node> parse_godot(std::string_view bytes, const std::string& name, bool insist) {
  if (bytes.starts_with("RSRC") || bytes.starts_with("RSCC")) {
    throw Error(Failure::input,
                "this is a binary Godot file; in Godot, use Save As and end its name with .tscn, "
                "or .tres for a resource",
                file_location(name));
  }
  constexpr size_t kStart = 1024;
  const SourceFile start = decode_source(bytes.substr(0, kStart), name);
  const std::vector<std::string_view> lines = split(start.text, '\n');
  const auto first = std::ranges::find_if(lines, [](std::string_view line) {
    return !trim(line).empty() && !trim(line).starts_with(';');
  });
  if (first != lines.end() && trim(*first).starts_with("[gd_")) {
    return GodotReader(make_source(bytes, name)).read();
  }
  if (insist) {
    throw Error(Failure::input, "this is not a Godot scene, which starts with [gd_scene",
                {make_source(bytes, name), 1, 1});
  }
  return std::nullopt;
}

std::vector<double> packed_numbers(const Node& array) {
  std::vector<std::string_view> words =
      split(array.is_scalar() ? std::string_view(array.text) : "", ',');
  std::erase_if(words, [](std::string_view word) { return trim(word).empty(); });
  for (const Node& item : array.items) {
    words.emplace_back(item.text);
  }
  std::vector<double> numbers;
  numbers.reserve(words.size());
  for (const std::string_view word : words) {
    const std::optional<double> number = parse_number(trim(word));
    if (constexpr double kLargest = 1e7; !number || std::abs(*number) > kLargest) {
      throw Error(Failure::input,
                  fmt::format("this must hold numbers within ten million of 0, not '{}'",
                              printable(trim(word).substr(0, 40))),
                  array.where);
    }
    numbers.push_back(*number);
  }
  return numbers;
}

}  // namespace pfx::importers
