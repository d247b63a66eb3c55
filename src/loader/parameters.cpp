#include "loader/parameters.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "loader/yaml.hpp"
#include "scene/expression.hpp"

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

bool is_in_name(std::string_view text, size_t i) {
  return i < text.size() &&
         (std::isalnum(static_cast<unsigned char>(text[i])) != 0 || text[i] == '_');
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
    if (entry.key == "text" && entry.value.is_scalar() && !values_.contains(entry.value.text)) {
      fill_in(entry.value, depth);
    } else {
      in_value(entry.value, depth);
    }
    if (entry.key.find('$') != std::string::npos) {  // a keyframe's time
      Node key{.kind = Node::Kind::scalar, .text = entry.key, .where = entry.where};
      compute(key, depth);
      entry.key = key.text;
      entry.where = key.where;
    }
  }

 private:
  void in_value(Node& node, size_t depth) {
    if (node.is_scalar() && node.text.find('$') != std::string::npos) {
      values_.contains(node.text) ? replace(node, depth) : compute(node, depth);
      return;
    }
    for (Node& item : node.items) {
      in_value(item, depth + 1);
    }
    for (Node::Entry& entry : node.entries) {
      in_entry(entry, depth + 1);
    }
  }

  /// That the text starts with. The longest wins, since a name may have a hyphen.
  [[nodiscard]] std::string_view name_at(std::string_view text) const {
    std::string_view name;
    for (const Node::Entry& entry : declared_.value.entries) {
      if (entry.key.size() > name.size() && text.starts_with(entry.key) &&
          !is_in_name(text, entry.key.size())) {
        name = entry.key;
      }
    }
    return name;
  }

  /// In words that are to be drawn, `$name` is its value's text, and nothing is computed.
  void fill_in(Node& words, size_t depth) {
    std::string& text = words.text;
    for (size_t at = text.find('$'); at != text.npos; at = text.find('$', at)) {
      Node value{.kind = Node::Kind::scalar,
                 .text = fmt::format("${}", name_at(std::string_view(text).substr(at + 1))),
                 .where = words.where};
      const size_t length = value.text.size();
      if (length > 1) {
        nodes_ += text.size() / 8;
        replace(value, depth + 1);
        value.text = value.is_scalar() ? value.text : to_flow_yaml(value);
      }
      text.replace(at, length, value.text);
      at += value.text.size();
    }
  }

  NamedNumber number_named(std::string_view text, const Location& where, size_t depth) {
    std::string_view name = name_at(text);
    if (name.empty()) {
      name = text.substr(0, text.find_first_of(" +-*/(),"));
      return {
          0, std::nullopt,
          fmt::format("no parameter is named '{}'{}", name,
                      did_you_mean(name, texts_of(declared_.value.entries, &Node::Entry::key)))};
    }
    Node value{.kind = Node::Kind::scalar, .text = fmt::format("${}", name), .where = where};
    replace(value, depth + 1);
    return {name.size(), value.is_scalar() ? number_in(value.text) : std::nullopt,
            fmt::format("${} is not a number; on line {} it is {}", name, value.where.line,
                        to_flow_yaml(value).substr(0, 40))};
  }

  /// Text that is not arithmetic stays as it is. If a number was wanted, its note then says why.
  void compute(Node& use, size_t depth) {
    nodes_ += use.text.size() / 8;
    const Evaluation found = evaluate(
        use.text, [&](std::string_view text) { return number_named(text, use.where, depth); });
    Location where = use.where;
    if (found.value) {
      const std::string text = std::move(use.text);
      use = Node::number(*found.value);
      use.where = where;
      use.where.note =
          note_at(declared_.where, fmt::format("with these parameters, {} is {}", text, use.text));
    } else if (found.offset == 0 && use.text.find_first_of(" +*/(") == std::string::npos) {
      use.where.note = note_at(declared_.where, found.problem);
    } else {
      where.column += where.column > 0 ? static_cast<int>(found.offset) + (use.quoted ? 1 : 0) : 0;
      use.where.note = note_at(where, found.problem);
    }
  }

  void replace(Node& use, size_t depth) {
    const auto found = values_.find(use.text);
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

bool has_word(const std::string& text, const std::string& word) {
  for (size_t at = text.find(word); at != std::string::npos; at = text.find(word, at + 1)) {
    if (!is_in_name(text, at + word.size())) {
      return true;
    }
  }
  return false;
}

bool mentions(const Node& node, const std::string& word) {
  return has_word(node.text, word) ||
         std::ranges::any_of(node.items, [&](const Node& item) { return mentions(item, word); }) ||
         std::ranges::any_of(node.entries, [&](const Node::Entry& entry) {
           return has_word(entry.key, word) || mentions(entry.value, word);
         });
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
          fmt::format("nothing uses the parameter '{0}'; write ${0} where its value should go",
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
