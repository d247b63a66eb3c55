#include "loader/node_json.hpp"

#include <cmath>

#include "base/text.hpp"
#include "loader/yaml.hpp"
#include "scene/fields/codecs.hpp"

namespace pfx {
namespace {

Node node_at_depth(const OrderedJson& json, size_t depth) {
  if (depth > kMaxNesting) {
    throw Error(Failure::input, "the values are nested too deeply");
  }
  if (json.is_object() && json.contains("$yaml")) {
    Diagnostics problems;
    Node value = parse_yaml(
        std::make_shared<SourceFile>(SourceFile{"the value", json["$yaml"].get<std::string>()}),
        problems);
    problems.throw_if_errors();
    return value;
  }
  if (!json.is_structured()) {
    return json.is_string()    ? Node::string(json.get<std::string>())
           : json.is_boolean() ? Node::boolean(json.get<bool>())
           : json.is_number()  ? Node::number(json.get<double>())
                               : Node();
  }
  Node node = json.is_array() ? Node::list() : Node::map();
  for (const auto& [key, value] : json.items()) {
    if (json.is_array()) {
      node.items.push_back(node_at_depth(value, depth + 1));
    } else {
      node.add(key, node_at_depth(value, depth + 1));
    }
  }
  // JavaScript puts whole numbers first, which would shuffle a curve's keys.
  if (std::ranges::all_of(node.entries,
                          [](const Node::Entry& e) { return parse_number(e.key).has_value(); })) {
    std::ranges::stable_sort(node.entries, {},
                             [](const Node::Entry& e) { return parse_number(e.key); });
  }
  return node;
}

}  // namespace

OrderedJson json_of(const Node& node) {
  if (node.is_scalar()) {
    const std::optional<double> number = node.quoted ? std::nullopt : parse_number(node.text);
    if (number && std::abs(*number) < 0x1p53) {
      return *number;
    }
    const std::optional<bool> truth = truth_of(node);
    return truth ? OrderedJson(*truth) : OrderedJson(node.text);
  }
  OrderedJson json = node.is_list()  ? OrderedJson::array()
                     : node.is_map() ? OrderedJson::object()
                                     : OrderedJson();
  for (const Node& item : node.items) {
    json.push_back(json_of(item));
  }
  for (const Node::Entry& entry : node.entries) {
    json[entry.key] = json_of(entry.value);
  }
  return json;
}

Node node_of(const OrderedJson& json) {
  return node_at_depth(json, 0);
}

}  // namespace pfx
