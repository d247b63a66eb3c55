#include <yaml-cpp/emitter.h>

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "loader/yaml.hpp"

namespace pfx {
namespace {

constexpr size_t kFlowWidth = 72;

/// Would some YAML reader take this text, left bare, for another type or for a merge?
bool needs_quotes(const std::string& text) {
  const std::vector<std::string> words{"true", "false", "yes", "no", "on",
                                       "off",  "null",  "~",   "<<"};
  return text.empty() || parse_number(text) ||
         std::find(words.begin(), words.end(), lower_case(text)) != words.end() ||
         text.find_first_of("#?") != std::string::npos;
}

void emit(YAML::Emitter& out, const Node& node, bool in_flow, bool is_root) {
  if (node.kind == Node::Kind::null) {
    out << YAML::Null;
    return;
  }
  if (node.is_scalar()) {
    out << (node.quoted && needs_quotes(node.text) ? YAML::DoubleQuoted : YAML::Auto) << node.text;
    return;
  }
  const bool plain_list = node.is_list() && std::none_of(node.items.begin(), node.items.end(),
                                                         [](const Node& n) { return n.is_map(); });
  const bool flow =
      in_flow || (!is_root && (plain_list || to_flow_yaml(node).size() <= kFlowWidth));
  out << (flow ? YAML::Flow : YAML::Block) << (node.is_list() ? YAML::BeginSeq : YAML::BeginMap);
  for (const Node& item : node.items) {
    emit(out, item, flow, false);
  }
  for (const Node::Entry& entry : node.entries) {
    out << YAML::Key << entry.key << YAML::Value;
    emit(out, entry.value, flow, false);
  }
  out << (node.is_list() ? YAML::EndSeq : YAML::EndMap);
}

/// The emitter would take most of the time of loading a scene, whose hash is that of this text. So
/// it gets only the scalars that may need quotes.
void append_scalar(const Node& node, std::string& text) {
  const auto is_plain = [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '_' || c == '.';
  };
  const std::string_view rest =
      std::string_view(node.text).substr(node.text.starts_with('-') ? 1 : 0);
  if (!rest.empty() && rest != "null" && std::ranges::all_of(rest, is_plain) &&
      !(node.quoted && needs_quotes(node.text))) {
    text += node.text;
    return;
  }
  YAML::Emitter out;
  emit(out, Node::list({node}), true, true);
  text.append(out.c_str() + 1, out.size() - 2);
}

void append_flow(const Node& node, std::string& text) {
  if (!node.is_list() && !node.is_map()) {
    append_scalar(node, text);
    return;
  }
  text += node.is_list() ? '[' : '{';
  const char* separator = "";
  for (const Node& item : node.items) {
    append_flow(item, text += std::exchange(separator, ", "));
  }
  for (const Node::Entry& entry : node.entries) {
    append_scalar({.kind = Node::Kind::scalar, .text = entry.key},
                  text += std::exchange(separator, ", "));
    append_flow(entry.value, text += ": ");
  }
  text += node.is_list() ? ']' : '}';
}

}  // namespace

std::string to_yaml(const Node& root) {
  YAML::Emitter out;
  emit(out, root, false, true);
  return std::string(out.c_str()) + "\n";
}

std::string to_flow_yaml(const Node& node) {
  std::string text;
  append_flow(node, text);
  return text;
}

}  // namespace pfx
