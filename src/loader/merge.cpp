#include "loader/merge.hpp"

#include <algorithm>

#include "scene/fields/records.hpp"

namespace pfx {
namespace {

void merge_block(Node& under, const Node& over, const Record& record);

void drop_key(Node& map, std::string_view key) {
  std::erase_if(map.entries, [&](const Node::Entry& entry) { return entry.key == key; });
}

/// An empty value that carries a message is a colour without quotes; reading reports it.
bool is_removal(const Node& value) {
  return value.kind == Node::Kind::null && value.text.empty();
}

/// Calls merge(under's value, over's) for a key that both have, unless `over` removes it.
template <class Merge>
void merge_keys(Node& under, const Node& over, Merge merge) {
  for (const Node::Entry& entry : over.entries) {
    const auto known = std::ranges::find(under.entries, entry.key, &Node::Entry::key);
    if (known == under.entries.end()) {
      under.entries.push_back(entry);
    } else if (is_removal(entry.value)) {
      under.entries.erase(known);
    } else {
      known->where = entry.where;
      merge(known->value, entry);
    }
  }
  under.where = over.where;
}

/// A bare value as the map that it is short for. One that may be a parameter stays as it is.
Node spelt_out(const Node& value, const Record& record) {
  if (value.is_map() || record.shorthand.empty() || value.text.starts_with('$')) {
    return value;
  }
  return {.kind = Node::Kind::map,
          .entries = {{record.shorthand, value, value.where}},
          .where = value.where};
}

void merge_value(Node& under, const Node& over, const Record& record) {
  const Node own = spelt_out(over, record);
  under = spelt_out(under, record);
  const Node* kind = own.find(record.selector);
  const Node* old_kind = under.find(record.selector);
  const bool is_other_kind = kind != nullptr && old_kind != nullptr && !(*kind == *old_kind);
  const bool has_fields = std::ranges::all_of(
      std::array<const Node*, 2>{&under, &own},
      [&](const Node* node) { return node->is_map() && node->find("keys") == nullptr; });
  if (has_fields && !is_other_kind) {
    merge_block(under, own, record);
  } else {
    under = over;
  }
}

void merge_named(Node& under, const Node& over, const Record& record) {
  std::vector<bool> is_taken(under.items.size());
  for (const Node& item : over.items) {
    const Node* name = item.find("name");
    size_t i = 0;
    for (; i < is_taken.size(); ++i) {
      const Node* other = under.items[i].find("name");
      if (name != nullptr && other != nullptr && other->text == name->text && !is_taken[i]) {
        break;
      }
    }
    if (i < is_taken.size()) {
      is_taken[i] = true;
      merge_value(under.items[i], item, record);
    } else {
      under.items.push_back(item);
    }
  }
}

void merge_block(Node& under, const Node& over, const Record& record) {
  const bool is_top = &record == &record_of<Scene>();
  if (record.name == "emitter" &&
      (over.find("rate") == nullptr) != (over.find("spawn_interval") == nullptr)) {
    drop_key(under, over.find("rate") != nullptr ? "spawn_interval" : "rate");
  }
  merge_keys(under, over, [&](Node& value, const Node::Entry& entry) {
    const Field* field = record.find(entry.key);
    const Record* block = field != nullptr ? field->type().record() : nullptr;
    const bool is_by_name = entry.key == "params" || entry.key == "set" ||
                            entry.key == "variants" || entry.key == "matrix";
    if (block != nullptr && !field->type().is_list) {
      merge_value(value, entry.value, *block);
    } else if (block != nullptr && is_top && value.is_list() && entry.value.is_list()) {
      merge_named(value, entry.value, *block);
    } else if (is_by_name && value.is_map() && entry.value.is_map()) {
      merge_keys(value, entry.value, [](Node& old, const Node::Entry& own) { old = own.value; });
    } else {
      value = entry.value;
    }
  });
}

}  // namespace

void merge_scene(Node& included, const Node& own) {
  merge_block(included, own, record_of<Scene>());
}

}  // namespace pfx
