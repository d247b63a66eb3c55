#include "loader/overrides.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "loader/yaml.hpp"
#include "scene/fields/hints.hpp"
#include "scene/fields/records.hpp"

namespace pfx {
namespace {

/// Removes the first step from a dotted path.
std::string take_step(std::string_view& path) {
  const size_t dot = path.find('.');
  const std::string_view step = path.substr(0, dot);
  path.remove_prefix(dot == std::string_view::npos ? path.size() : dot + 1);
  return std::string(step);
}

/// Removes the name from the front of the path, if it is there. Names and keys may hold dots.
bool take_name(std::string_view& path, const std::string& name) {
  if (name.empty() || (path != name && !path.starts_with(name + "."))) {
    return false;
  }
  path.remove_prefix(std::min(name.size() + 1, path.size()));
  return true;
}

void locate_all(Node& node, const Location& where) {
  node.where = where;
  for (Node& item : node.items) {
    locate_all(item, where);
  }
}

class Setter {
 public:
  Setter(const Node::Entry& change, Diagnostics& diagnostics)
      : change_(change), diagnostics_(diagnostics) {}

  void in_block(Node& node, const Record& record, std::string_view path) {
    if (!node.is_map()) {
      const bool is_bare = !record.shorthand.empty() && node.kind != Node::Kind::null;
      Node bare = std::exchange(node, {.kind = Node::Kind::map, .where = change_.where});
      if (is_bare) {
        node.add(record.shorthand, std::move(bare));
      }
    }
    const std::string_view whole = path;
    const std::string name = take_step(path);
    const Field* field = record.find(name);
    if (field == nullptr && record.name == "effect" && record_of<Scene>().find(name) != nullptr) {
      Node& set = member(node, "set");
      set.kind = Node::Kind::map;
      set.entries.push_back(change_);
      set.entries.back().key = whole;
    } else if (field == nullptr) {
      fail(fmt::format("there is no field '{}' in the {}{}", name, record.name,
                       field_hint(record.name, name, record.field_names())));
    } else if (&record == &record_of<Scene>() && name == "include") {
      fail("files are included before anything is set");
    } else if (&record == &record_of<Scene>() && name == "params") {
      in_parameters(node.find(name), path);
    } else if (path.empty()) {
      if (record.name == "emitter" && (name == "rate" || name == "spawn_interval")) {
        erase(node, name == "rate" ? "spawn_interval" : "rate");
      }
      assign(node, name);
    } else {
      in_field(member(node, name), *field, record, path);
    }
  }

 private:
  /// Only one that is declared can be set, so that a slip of the hand does not pass.
  void in_parameters(Node* declared, std::string_view path) {
    if (path.empty()) {
      if (!change_.value.is_map()) {
        fail("name one parameter, as in params.tint");
      }
      for (const Node::Entry& one : change_.value.entries) {
        Setter(one, diagnostics_).in_parameters(declared, one.key.empty() ? " " : one.key);
      }
      return;
    }
    const std::vector<std::string> names = declared != nullptr
                                               ? texts_of(declared->entries, &Node::Entry::key)
                                               : std::vector<std::string>();
    const bool is_whole = std::ranges::count(names, path) > 0;
    const std::string name = is_whole ? std::string(std::exchange(path, {})) : take_step(path);
    if (declared == nullptr || declared->find(name) == nullptr) {
      const std::string hint = did_you_mean(name, names);
      fail(fmt::format("the scene has no parameter '{}'{}", name,
                       hint.empty() && !names.empty() ? "; it has " + join(names, ", ") : hint));
    } else if (change_.value.kind != Node::Kind::null || !change_.value.text.empty()) {
      in_value(*declared->find(name), path);
    }
  }

  void in_field(Node& value, const Field& field, const Record& owner, std::string_view path) {
    const Record* block = field.type().record();
    if (block != nullptr && field.type().is_list) {
      in_list(value, *block, path);
    } else if (block != nullptr) {
      in_block(value, *block, path);
    } else {
      if (value.kind == Node::Kind::null) {
        value = field.write(owner.defaults.get());
        locate_all(value, change_.where);
      }
      in_value(value, path);
    }
  }

  void in_list(Node& list, const Record& record, std::string_view path) {
    std::vector<std::string> names;
    std::optional<size_t> chosen;
    for (size_t i = 0; i < list.items.size(); ++i) {
      const Node* name = list.items[i].find("name");
      names.push_back(name != nullptr ? name->text : list.items.size() == 1 ? record.name : "");
      if (std::string_view rest = path;
          take_name(rest, names[i]) && (!chosen || names[i].size() > names[*chosen].size())) {
        chosen = i;
      }
    }
    if (chosen) {
      take_name(path, names[*chosen]);
    } else {
      const std::string step = take_step(path);
      chosen = index_in(list, step);
      if (!chosen) {
        fail(fmt::format("there is no {} '{}'{}", record.name, step, did_you_mean(step, names)));
        return;
      }
    }
    if (!path.empty()) {
      in_block(list.items[*chosen], record, path);
    } else if (change_.value.kind == Node::Kind::null) {
      list.items.erase(list.items.begin() + static_cast<ptrdiff_t>(*chosen));
    } else {
      list.items[*chosen] = change_.value;
    }
  }

  /// Below the declared fields: a vector's component, a range's end, a curve's key.
  void in_value(Node& node, std::string_view path) {
    if (path.empty()) {
      node = change_.value;
    } else if (node.is_list()) {
      const std::string step = take_step(path);
      if (const auto index = index_in(node, step)) {
        in_value(node.items[*index], path);
      } else {
        fail(fmt::format("the list has no item '{}'; it has {}, numbered from 0", step,
                         node.items.size()));
      }
    } else if (node.is_scalar()) {
      fail(fmt::format("'{}' has no part '{}'; set the whole value", node.text, path));
    } else {
      node.kind = Node::Kind::map;
      node.where = node.where.file ? node.where : change_.where;
      const std::string key =
          parse_number(path) ? std::string(std::exchange(path, {})) : take_step(path);
      path.empty() ? assign(node, key) : in_value(member(node, key), path);
    }
  }

  static std::optional<size_t> index_in(const Node& list, const std::string& step) {
    const auto index = parse_integer(step);
    const bool valid = index && *index >= 0 && *index < static_cast<int64_t>(list.items.size());
    return valid ? std::optional<size_t>(*index) : std::nullopt;
  }

  static void erase(Node& map, std::string_view key) {
    std::erase_if(map.entries, [&](const Node::Entry& entry) { return entry.key == key; });
  }

  Node& member(Node& map, const std::string& key) const {
    if (map.find(key) == nullptr) {
      map.add(key, {.where = change_.where});
    }
    return *map.find(key);
  }

  void assign(Node& map, const std::string& key) const {
    erase(map, key);
    // An empty value that carries a message is a colour without quotes; reading reports it.
    if (change_.value.kind != Node::Kind::null || !change_.value.text.empty()) {
      map.entries.push_back({key, change_.value, change_.where});
    }
  }

  void fail(const std::string& problem) {
    diagnostics_.error(change_.where, fmt::format("cannot set '{}': {}", change_.key, problem));
  }

  const Node::Entry& change_;
  Diagnostics& diagnostics_;
};

}  // namespace

Node::Entry parse_override(const std::string& text, const std::string& option) {
  const auto file = std::make_shared<SourceFile>(SourceFile{option, printable(text)});
  const Location where{file, 1, 1};
  const size_t equals = file->text.find('=');
  if (equals == std::string::npos || trim(file->text.substr(equals + 1)).empty()) {
    throw Error(Failure::input,
                option == "--param" ? "write NAME=VALUE, such as power=2"
                                    : "write PATH=VALUE, such as emitters.smoke.rate=40",
                where);
  }
  Node value;
  if (const std::string rest = file->text.substr(equals + 1); rest.starts_with('#')) {
    value = Node::string(rest);  // the shell has taken its quotes, and a comment makes no sense
    value.where = Locator(file).at(equals + 1);
  } else {
    Diagnostics diagnostics;
    value = parse_yaml(file, diagnostics, equals + 1);
    diagnostics.throw_if_errors();
  }
  return {std::string(trim(file->text.substr(0, equals))), std::move(value), where};
}

void apply_overrides(Node& root, const Overrides& overrides, Diagnostics& diagnostics) {
  for (const Node::Entry& change : overrides) {
    if (split(change.key, '.').size() > kMaxNesting) {
      diagnostics.error(change.where, "this path is longer than any field's");
    } else {
      Setter(change, diagnostics).in_block(root, record_of<Scene>(), change.key);
    }
  }
}

}  // namespace pfx
