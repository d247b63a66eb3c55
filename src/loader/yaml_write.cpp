#include <yaml-cpp/emitter.h>

#include <algorithm>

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

}  // namespace

std::string to_yaml(const Node& root) {
  YAML::Emitter out;
  emit(out, root, false, true);
  return std::string(out.c_str()) + "\n";
}

std::string to_flow_yaml(const Node& node) {
  YAML::Emitter out;
  emit(out, node, true, true);
  return out.c_str();
}

}  // namespace pfx
