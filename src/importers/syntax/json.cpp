#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <sstream>

#include "importers/syntax/parsers.hpp"
#include "loader/yaml.hpp"

namespace pfx::importers {
namespace {

/// Builds the tree from the parser's events. They carry no position, so it asks the stream. A
/// value in an object takes its key's position.
class JsonTree final : public nlohmann::json::json_sax_t {
 public:
  explicit JsonTree(const Source& source)
      : text_(source->text), stream_(source->text), locator_(source) {}

  Node read() {
    nlohmann::json::sax_parse(stream_, this, nlohmann::json::input_format_t::json,
                              /*strict=*/true, /*ignore_comments=*/true);
    return std::move(root_);
  }

  /// What read() had reached when it threw.
  [[nodiscard]] const Node& so_far() const { return root_; }

  bool null() override { return put({}); }
  bool boolean(bool value) override { return put(Node::boolean(value)); }
  bool number_integer(number_integer_t value) override { return put_text(std::to_string(value)); }
  bool number_unsigned(number_unsigned_t value) override { return put_text(std::to_string(value)); }
  bool number_float(number_float_t value, const string_t& /*text*/) override {
    return put(Node::number(value));
  }
  bool string(string_t& value) override { return put_text(std::move(value)); }
  bool binary(binary_t& /*value*/) override { return false; }
  bool start_object(size_t /*count*/) override { return put(Node::map()); }
  bool start_array(size_t /*count*/) override { return put(Node::list()); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool key(string_t& name) override {
    key_ = std::move(name);
    key_offset_ = text_.rfind('"', offset() - 2);
    return true;
  }

  bool parse_error(size_t position, const std::string& /*token*/,
                   const nlohmann::json::exception& error) override {
    // "[json.exception...] parse error at line 1, column 2: syntax error while ... - CAUSE"
    const std::string_view message = error.what();
    const size_t cause = message.find(" - ");
    const std::string_view reason =
        message.substr(cause == std::string_view::npos ? message.find(' ') + 1 : cause + 3, 120);
    throw Error(Failure::input, fmt::format("the JSON is damaged or cut short: {}", reason),
                locator_.at(position - 1));
  }

 private:
  size_t offset() { return stream_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in); }

  bool put_text(std::string text) { return put(Node::string(std::move(text))); }

  bool put(Node node) {
    const bool keyed = !open_.empty() && open_.back()->is_map();
    node.where = locator_.at(keyed ? key_offset_ : offset() - 1);
    if (open_.size() >= kMaxNesting || ++count_ > kMaxNodes) {
      throw Error(Failure::input,
                  fmt::format("the JSON passes the limit of {} levels or of {} values", kMaxNesting,
                              kMaxNodes),
                  node.where);
    }
    Node* placed = &root_;
    if (open_.empty()) {
      root_ = std::move(node);
    } else if (keyed) {
      open_.back()->add(key_, std::move(node));
      placed = &open_.back()->entries.back().value;
    } else {
      placed = &open_.back()->items.emplace_back(std::move(node));
    }
    if (placed->is_map() || placed->is_list()) {
      open_.push_back(placed);
    }
    return true;
  }

  bool close() {
    open_.pop_back();
    return true;
  }

  std::string_view text_;
  std::istringstream stream_;
  Locator locator_;
  Node root_;
  std::vector<Node*> open_;
  std::string key_;
  size_t key_offset_ = 0;
  size_t count_ = 0;
};

/// A scene may be written as JSON too.
bool is_pixi_root(const Node& root) {
  const auto tells = [](const Node::Entry& entry) {
    const std::string key = lower_case(entry.key);
    return key == "lifetime" || key == "behaviors" || key == "frequency" ||
           (key == "alpha" && entry.value.is_map());
  };
  return root.find("emitters") == nullptr && std::ranges::any_of(root.entries, tells);
}

}  // namespace

std::optional<Node> parse_pixi(std::string_view bytes, const std::string& name, bool insist) {
  const Source source = make_source(bytes, name);
  JsonTree tree(source);
  try {
    Node root = tree.read();
    return insist || is_pixi_root(root) ? std::optional(std::move(root)) : std::nullopt;
  } catch (const Error&) {
    if (insist || is_pixi_root(tree.so_far())) {
      throw;
    }
    return std::nullopt;
  }
}

Node parse_json(const Source& source) {
  return JsonTree(source).read();
}

}  // namespace pfx::importers
