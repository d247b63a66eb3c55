// Builds the tree from the parser's events, so that aliases, merges and budgets are in our hands.
#include <fmt/core.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <map>
#include <set>
#include <sstream>

#include "base/text.hpp"
#include "loader/yaml.hpp"
#include "loader/yaml_slips.hpp"

namespace pfx {
namespace {

class TreeBuilder : public YAML::EventHandler {
 public:
  TreeBuilder(std::shared_ptr<const SourceFile> file, size_t offset, Diagnostics& diagnostics)
      : file_(std::move(file)), offset_(offset), diagnostics_(diagnostics) {}

  Node take_root() { return std::move(root_); }

  [[noreturn]] void syntax_error(const YAML::Exception& error) const {
    const std::string_view text = file_->text;
    const size_t at = position(error.mark);
    if (const auto slip = find_slip(text, offset_, text.find('\n', at))) {
      throw Error(Failure::input, slip->message, Locator(file_).at(slip->offset));
    }
    const Slip slip = explain_syntax_error(text, at, error.msg);
    throw Error(Failure::input, slip.message, Locator(file_).at(slip.offset));
  }

  void OnDocumentStart(const YAML::Mark& mark) override {
    if (++documents_ > 1) {
      fail(mark, "a second YAML document starts here; a file holds one scene");
    }
  }
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    spend(mark, 1);
    // An empty value is marked at the next token, so what comes before it is a better place.
    const bool keyed = !open_.empty() && open_.back().key;
    Node null{.where = keyed ? open_.back().key->where : Location()};
    if (const auto slip = find_slip(file_->text, std::max(counted_to_, offset_), position(mark))) {
      null.text = slip->message;
      null.where = locator_.at(slip->offset);
    }
    null.where = null.where.file ? null.where : locate(mark);
    finish(std::move(null), anchor);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) {
      fail(mark, "an alias cannot be used inside its own anchor");
    }
    spend(mark, count_nodes(found->second));
    check_depth(mark, depth_of(found->second));
    finish(found->second, YAML::NullAnchor);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    spend(mark, 1 + value.size() / 64);
    check_tag(mark, tag);
    const std::string_view source = std::string_view(file_->text).substr(position(mark));
    if (source.starts_with('"') || source.starts_with('\'')) {
      // Text may be folded over lines, but not text that has swallowed further fields.
      const size_t end = closing_quote(source);
      const std::string_view inside = source.substr(0, end);
      if (end == source.npos || inside.find(": ", inside.find('\n')) != source.npos) {
        fail(mark, kUnclosedQuote);
      }
      // Such as "fx\new.png", which is valid, and has a line break.
      if (const auto slip = value.find_first_of("\a\b\t\n\v\f\r\x1b") != value.npos
                                ? find_slip(source, 0, end + 1)
                                : std::nullopt;
          slip && slip->message != kUnclosedQuote) {
        fail(mark, slip->message);
      }
    }
    if (const auto fault = encoding_fault({file_}, value)) {
      fail(mark, "this " + *fault);
    }
    const bool quoted = tag == "!" || tag.ends_with(":str");
    finish({.kind = Node::Kind::scalar, .text = value, .quoted = quoted, .where = locate(mark)},
           anchor);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    begin(Node::Kind::list, mark, tag, anchor);
  }
  void OnSequenceEnd() override { end(); }

  void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    begin(Node::Kind::map, mark, tag, anchor);
  }
  void OnMapEnd() override { end(); }

 private:
  /// A list or map whose end has not come yet.
  struct Open {
    Node node;
    YAML::anchor_t anchor = YAML::NullAnchor;
    std::optional<Node> key;
    std::set<std::string> keys;
    std::vector<Node> merged;
  };

  static size_t depth_of(const Node& node) {
    size_t depth = 0;
    for (const Node& item : node.items) {
      depth = std::max(depth, depth_of(item));
    }
    for (const Node::Entry& entry : node.entries) {
      depth = std::max(depth, depth_of(entry.value));
    }
    return depth + 1;
  }

  [[nodiscard]] size_t position(const YAML::Mark& mark) const {
    return std::min(offset_ + static_cast<size_t>(std::max(mark.pos, 0)), file_->text.size());
  }

  Location locate(const YAML::Mark& mark) { return locate(position(mark)); }
  Location locate(size_t offset) { return locator_.at(counted_to_ = offset); }

  [[noreturn]] void fail(const YAML::Mark& mark, const std::string& message) {
    throw Error(Failure::input, message, locate(mark));
  }

  void spend(const YAML::Mark& mark, size_t nodes) {
    nodes_ += nodes;
    if (nodes_ > kMaxNodes) {
      fail(mark, fmt::format("with its aliases expanded, the file passes the limit of {} values",
                             kMaxNodes));
    }
  }

  void check_depth(const YAML::Mark& mark, size_t more) {
    if (open_.size() + more > kMaxNesting) {
      fail(mark, fmt::format("values are nested deeper than the limit of {}", kMaxNesting));
    }
  }

  void check_tag(const YAML::Mark& mark, const std::string& tag) {
    if (tag.size() > 1 && !tag.starts_with("tag:yaml.org,")) {
      fail(mark, fmt::format("the tag '{}' has no meaning in a scene", tag));
    }
  }

  void begin(Node::Kind kind, const YAML::Mark& mark, const std::string& tag,
             YAML::anchor_t anchor) {
    spend(mark, 1);
    check_tag(mark, tag);
    check_depth(mark, 1);
    open_.push_back({{.kind = kind, .where = locate(mark)}, anchor});
  }

  void end() {
    Open open = std::move(open_.back());
    open_.pop_back();
    for (Node& source : open.merged) {
      if (!source.is_map()) {
        diagnostics_.error(source.where, "'<<' merges a map, or a list of maps");
      }
      for (Node::Entry& entry : source.entries) {
        if (open.keys.insert(entry.key).second) {
          open.node.entries.push_back(std::move(entry));
        }
      }
    }
    finish(std::move(open.node), open.anchor);
  }

  void finish(Node node, YAML::anchor_t anchor) {
    if (anchor != YAML::NullAnchor) {
      nodes_ += count_nodes(node);
      anchors_[anchor] = node;
    }
    if (open_.empty()) {
      root_ = std::move(node);
    } else if (Open& parent = open_.back(); parent.node.is_list()) {
      parent.node.items.push_back(std::move(node));
    } else if (!parent.key) {
      parent.key = std::move(node);
    } else {
      add_entry(parent, *std::exchange(parent.key, std::nullopt), std::move(node));
    }
  }

  void add_entry(Open& map, Node key, Node value) {
    if (!key.is_scalar()) {
      diagnostics_.error(key.where, "a key must be a name or a number");
    } else if (!map.keys.insert(key.text).second) {
      diagnostics_.error(key.where, fmt::format("duplicate key '{}'", key.text));
    } else if (key.text == "<<" && !key.quoted) {
      map.merged = value.is_list() ? std::move(value.items) : std::vector{std::move(value)};
    } else {
      map.node.entries.push_back({std::move(key.text), std::move(value), std::move(key.where)});
    }
  }

  std::shared_ptr<const SourceFile> file_;
  size_t offset_;
  Diagnostics& diagnostics_;
  Node root_;
  std::vector<Open> open_;
  std::map<YAML::anchor_t, Node> anchors_;
  size_t nodes_ = 0;
  int documents_ = 0;
  Locator locator_{file_};
  size_t counted_to_ = 0;  ///< the offset last located
};

}  // namespace

Node parse_yaml(const std::shared_ptr<const SourceFile>& file, Diagnostics& diagnostics,
                size_t offset) {
  // The parser takes these two for the end of the input, or for a sign of UTF-16.
  if (const size_t at = file->text.find_first_of(std::string_view("\0\4", 2));
      at != std::string::npos) {
    throw Error(Failure::input,
                "this is not a text file, or its encoding is not UTF-8; " +
                    conversion_advice(*file, at == 0 ? "UTF-16BE" : "UTF-16LE"),
                Locator(file).at(at));
  }
  std::istringstream stream(file->text.substr(offset));
  TreeBuilder builder(file, offset, diagnostics);
  try {
    YAML::Parser parser(stream);
    while (parser.HandleNextDocument(builder)) {
    }
  } catch (const YAML::Exception& error) {
    builder.syntax_error(error);
  }
  Node root = builder.take_root();
  if (!root.where.file) {
    root.where = Locator(file).at(offset);
  }
  return root;
}

size_t count_nodes(const Node& root) {
  size_t count = 1 + root.text.size() / 64;
  for (const Node& item : root.items) {
    count += count_nodes(item);
  }
  for (const Node::Entry& entry : root.entries) {
    count += 1 + entry.key.size() / 64 + count_nodes(entry.value);
  }
  return count;
}

}  // namespace pfx
