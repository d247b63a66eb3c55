#include "scene/fields/record.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/os/per_thread.hpp"
#include "base/text.hpp"
#include "scene/fields/hints.hpp"

namespace pfx {
namespace {

std::string in_owner(const std::string& owner) {
  return owner.empty() ? "" : " in " + owner;
}

bool contains(const std::vector<std::string>& words, const std::string& word) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

/// "emitter 'smoke'", "shape of emitter 'smoke'", or nothing for the scene.
std::string owner_of(const Record& record, const Node& node, const Reading& in) {
  if (in.field == nullptr) {
    return "";
  }
  const Node* name = record.find("name") != nullptr ? node.find("name") : nullptr;
  return record.name + (name != nullptr && name->is_scalar() ? " '" + name->text + "'" : "") +
         (in.owner.empty() ? "" : " of " + in.owner);
}

/// Reports fields that are missing, or that the block's type makes no use of.
void check_presence(const Record& record, const void* block, const Origin& origin,
                    const Reading& in) {
  for (const Field& field : record.fields) {
    const Field::Facts& facts = field.facts();
    if (facts.required && !origin.has(facts.name)) {
      in.diagnostics.error(origin.where, fmt::format("{} needs '{}'", in.owner, facts.name));
    }
    if (facts.only.empty() || !origin.has(facts.name)) {
      continue;
    }
    const std::string chosen = record.find(record.selector)->write(block).text;
    if (!contains(facts.only, chosen)) {
      in.diagnostics.error(
          origin.of(facts.name),
          fmt::format("'{}'{} has no effect with '{}: {}'; it is for {}", facts.name,
                      in_owner(in.owner), record.selector, chosen, join(facts.only, ", ")));
    }
  }
}

}  // namespace

bool Reading::fail(const Location& where, const std::string& problem) const {
  diagnostics.error(where, field == nullptr
                               ? "a scene " + problem
                               : fmt::format("'{}'{} {}", field->name(), in_owner(owner), problem));
  return false;
}

bool Reading::expected(const Node& node, const std::string& what, const std::string& hint) const {
  if (node.kind == Node::Kind::null) {
    return fail(node.where, "has no value; " + (node.text.empty() ? "write " + what : node.text));
  }
  const std::string found = node.is_list()  ? fmt::format("a list of {}", node.items.size())
                            : node.is_map() ? "a map"
                                            : fmt::format("'{}'", node.text.substr(0, 60));
  const std::string pasted =
      pasting_hint(node.text) + (field != nullptr ? value_hint(field->name(), node) : "");
  return fail(node.where,
              fmt::format("must be {}, not {}{}", what, found, pasted.empty() ? hint : pasted));
}

bool Reading::only_keys(const Node& map, const std::vector<std::string>& allowed) const {
  bool valid = true;
  for (const Node::Entry& entry : map.entries) {
    if (!contains(allowed, entry.key)) {
      const std::string suggestion = did_you_mean(entry.key, allowed);
      valid = fail(entry.where, fmt::format("has an unknown key '{}'{}", entry.key,
                                            suggestion.empty() ? "; it takes " + join(allowed, ", ")
                                                               : suggestion));
    }
  }
  return valid;
}

Field& Field::unit(const char* unit) {
  facts_.unit = unit;
  return *this;
}

Field& Field::implied(const char* words) {
  facts_.implied = words;
  return *this;
}

Field& Field::min(double least) {
  facts_.bounds.min = least;
  return *this;
}

Field& Field::above(double least) {
  facts_.bounds.excludes_min = true;
  return min(least);
}

Field& Field::max(double most) {
  facts_.bounds.max = most;
  return *this;
}

Field& Field::range(double least, double most) {
  return min(least).max(most);
}

Field& Field::only(const char* words) {
  for (const std::string_view word : split(words, ' ')) {
    facts_.only.emplace_back(word);
  }
  return *this;
}

Field& Field::required() {
  facts_.required = true;
  return *this;
}

Field& Field::shows(std::initializer_list<const char*> values) {
  facts_.examples.assign(values.begin(), values.end());
  return *this;
}

bool Field::read(const Node& node, void* block, const Reading& in) const {
  return type_->read(node, static_cast<char*>(block) + offset_,
                     {in.diagnostics, in.assets, this, in.owner});
}

Node Field::write(const void* block) const {
  return type_->write(static_cast<const char*>(block) + offset_);
}

void Field::retime(void* block, double pace) const {
  const std::string& unit = facts_.unit;
  const int power = unit == "s" ? -1 : unit.ends_with("/s") ? 1 : unit.ends_with("/s^2") ? 2 : 0;
  type_->retime(static_cast<char*>(block) + offset_, pace, power);
}

void Record::retime(void* block, double pace) const {
  for (const Field& field : fields) {
    field.retime(block, pace);
  }
  if (retime_more) {
    retime_more(block, pace);
  }
}

const Field* Record::find(std::string_view field) const {
  const auto found = std::find_if(fields.begin(), fields.end(),
                                  [&](const Field& other) { return other.name() == field; });
  return found == fields.end() ? nullptr : &*found;
}

std::vector<std::string> Record::field_names() const {
  return texts_of(fields, &Field::name);
}

bool Record::read(const Node& node, void* block, Origin& origin, const Reading& in) const {
  origin.where = node.where;
  if (!node.is_map()) {
    if (shorthand.empty()) {
      return in.expected(node, fmt::format("a map of {} fields", name));
    }
    Reading bare = in;
    const Field* field = find(shorthand);
    const bool unnamed = node.kind == Node::Kind::null;
    bare.owner = owner_of(*this, node, in);
    return unnamed ? in.expected(node, "a value or a map") : field->read(node, block, bare);
  }
  const size_t errors = in.diagnostics.error_count();
  const Reading inside{in.diagnostics, in.assets, nullptr, owner_of(*this, node, in)};
  bool selector_is_valid = true;
  for (const Node::Entry& entry : node.entries) {
    if (const Field* field = find(entry.key)) {
      origin.fields.emplace_back(entry.key, entry.where);
      selector_is_valid &= field->read(entry.value, block, inside) || entry.key != selector;
    } else if (in.field != nullptr || !entry.key.starts_with("x-")) {
      in.diagnostics.error(entry.where,
                           fmt::format("unknown field '{}'{}{}", entry.key, in_owner(inside.owner),
                                       field_hint(name, entry.key, field_names())));
    }
  }
  if (selector_is_valid) {
    check_presence(*this, block, origin, inside);
  }
  return in.diagnostics.error_count() == errors;
}

Node Record::write(const void* block) const {
  // Each take's hash comes this way, so the defaults are written only once.
  auto& written = os::per_thread<std::map<const Record*, std::vector<Node>>>();
  std::vector<Node>& usual = written[this];
  for (size_t i = usual.size(); i < fields.size(); ++i) {
    usual.push_back(fields[i].write(defaults.get()));
  }
  Node map = Node::map();
  for (size_t i = 0; i < fields.size(); ++i) {
    const Field& field = fields[i];
    Node value = field.write(block);
    // A default that depends on other fields cannot be told from here, so any value is kept.
    const bool is_implied = !field.facts().implied.empty() && !value.text.empty();
    if (field.facts().required || is_implied || !(value == usual[i])) {
      map.add(field.name(), std::move(value));
    }
  }
  const bool is_bare = map.entries.size() == 1 && map.entries[0].key == shorthand;
  return is_bare ? map.entries[0].value : map;
}

}  // namespace pfx
