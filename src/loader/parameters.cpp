#include "loader/parameters.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "loader/yaml.hpp"

namespace pfx {
namespace {

std::shared_ptr<const LocationNote> note_at(Location where, std::string text) {
  where.note = nullptr;
  return std::make_shared<const LocationNote>(LocationNote{std::move(where), std::move(text)});
}

void add_note(Node& node, const std::shared_ptr<const LocationNote>& note) {
  node.where.note = note;
  for (Node& item : node.items) {
    add_note(item, note);
  }
  for (Node::Entry& entry : node.entries) {
    entry.where.note = note;
    add_note(entry.value, note);
  }
}

class Substitution {
 public:
  Substitution(const Node::Entry& declared, Diagnostics& diagnostics)
      : declared_(declared), diagnostics_(diagnostics) {
    for (const Node::Entry& entry : declared.value.entries) {
      values_["$" + entry.key] = &entry.value;
    }
  }

  void in_entry(Node::Entry& entry, size_t depth) {
    if (const auto found = values_.find(entry.value.text); found != values_.end()) {
      entry.where.note = note_at(found->second->where, found->first + " has this value");
    }
    in_value(entry.value, depth);
  }

 private:
  void in_value(Node& node, size_t depth) {
    if (node.is_scalar() && node.text.starts_with('$')) {
      replace(node, depth);
      return;
    }
    for (Node& item : node.items) {
      in_value(item, depth + 1);
    }
    for (Node::Entry& entry : node.entries) {
      in_entry(entry, depth + 1);
    }
  }

  void replace(Node& use, size_t depth) {
    const auto found = values_.find(use.text);
    if (found == values_.end()) {
      const std::string name = use.text.substr(1);
      use.where.note = note_at(
          declared_.where,
          fmt::format("no parameter is named '{}'{}", name,
                      did_you_mean(name, texts_of(declared_.value.entries, &Node::Entry::key))));
      return;
    }
    nodes_ += count_nodes(*found->second);
    if (depth > kMaxNesting || nodes_ > kMaxNodes) {
      diagnostics_.error(
          use.where, depth > kMaxNesting
                         ? use.text + " stands for itself, or is nested too deep"
                         : fmt::format("the parameters stand for more than the limit of {} values",
                                       kMaxNodes));
      diagnostics_.throw_if_errors();
    }
    Node value = *found->second;
    in_value(value, depth + 1);
    add_note(value, note_at(use.where, found->first + " is used here"));
    use = std::move(value);
  }

  const Node::Entry& declared_;
  Diagnostics& diagnostics_;
  std::map<std::string, const Node*> values_;  ///< by `$NAME`
  size_t nodes_ = 0;
};

bool mentions(const Node& node, const std::string& word) {
  return node.is(word) ||
         std::ranges::any_of(node.items, [&](const Node& item) { return mentions(item, word); }) ||
         std::ranges::any_of(node.entries,
                             [&](const Node::Entry& entry) { return mentions(entry.value, word); });
}

}  // namespace

void apply_parameters(Node& document, Diagnostics& diagnostics) {
  const auto found = std::ranges::find(document.entries, "params", &Node::Entry::key);
  if (found == document.entries.end() || !found->value.is_map()) {
    return;  // reading reports one of the wrong kind
  }
  for (const Node::Entry& parameter : found->value.entries) {
    // A shared file may declare more than one scene needs.
    if (parameter.where.file == document.where.file && !mentions(document, "$" + parameter.key)) {
      diagnostics.warning(
          parameter.where,
          fmt::format("nothing uses the parameter '{0}'; write ${0} as a whole value",
                      parameter.key));
    }
  }
  const Node::Entry declared = std::move(*found);
  document.entries.erase(found);
  Substitution substitution(declared, diagnostics);
  for (Node::Entry& entry : document.entries) {
    if (entry.key != "variants" && entry.key != "matrix" && !entry.key.starts_with("x-")) {
      substitution.in_entry(entry, 0);
    }
  }
}

}  // namespace pfx
