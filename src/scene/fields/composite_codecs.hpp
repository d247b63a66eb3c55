// Codecs that are made from other codecs: optionals, lists, words, blocks, keyframes and curves.
#pragma once

#include "scene/fields/codecs.hpp"
#include "scene/fields/track_syntax.hpp"
#include "scene/fields/words.hpp"

namespace pfx {

template <class C>
const Record* record_in() {
  if constexpr (requires { C::record(); }) {
    return C::record();
  }
  return nullptr;
}

template <class C>
Schema control_of() {
  if constexpr (requires { C::control(); }) {
    return C::control();
  }
  return {{"kind", "yaml"}};
}

inline Schema with(Schema control, const char* key, Schema value) {
  control[key] = std::move(value);
  return control;
}

template <class E>
struct Word {
  using Value = E;
  static bool read(const Node& node, E& value, const Reading& in) {
    const auto index = read_word(node, words_of<E>(), in);
    value = index ? static_cast<E>(*index) : value;
    return index.has_value();
  }
  static Node write(const E& value) { return Node::string(word_for(value)); }
  static Schema schema(const Field& /*field*/) { return words_schema(words_of<E>()); }
  static std::string describe() { return describe_words(words_of<E>()); }
  static Schema control() { return {{"kind", "word"}, {"words", words_of<E>()}}; }
};

/// The name of an entry in some table.
template <std::vector<std::string> (&names)()>
struct NameIn : Text {
  static bool read(const Node& node, std::string& value, const Reading& in) {
    return read_word(node, names(), in) && Text::read(node, value, in);
  }
  static Schema schema(const Field& /*field*/) { return words_schema(names()); }
  static std::string describe() { return describe_words(names()); }
  static Schema control() { return {{"kind", "word"}, {"words", names()}}; }
};

template <class T>
struct Block {
  using Value = T;
  static const Record* record() { return &record_of<T>(); }
  static bool read(const Node& node, T& value, const Reading& in) {
    return record()->read(node, &value, value.origin, in);
  }
  static Node write(const T& value) { return record()->write(&value); }
  static Schema schema(const Field& /*field*/) { return block_schema(*record()); }
  static std::string describe() { return describe_block(*record()); }
  static Schema control() { return {{"kind", "block"}, {"record", record()->name}}; }
};

template <class C, class Holder = std::optional<typename C::Value>>
struct Maybe {
  using Value = Holder;
  using Inner = C;
  static const Record* record() { return record_in<C>(); }
  static bool read(const Node& node, Value& value, const Reading& in) {
    return C::read(node, value.emplace(), in);
  }
  static Node write(const Value& value) { return value.has_value() ? C::write(*value) : Node(); }
  static Schema schema(const Field& field) { return C::schema(field); }
  static std::string describe() { return C::describe(); }
  static Schema control() { return with(control_of<C>(), "optional", true); }
};

/// A block that `true` turns on with its defaults, and `false` leaves out.
template <class T>
struct Switch : Maybe<Block<T>> {
  static bool read(const Node& node, std::optional<T>& value, const Reading& in) {
    const std::optional<bool> is_on = truth_of(node);
    if (!is_on) {
      return Maybe<Block<T>>::read(node, value, in);
    }
    value = *is_on ? std::optional(T{.origin = {node.where}}) : std::nullopt;
    return true;
  }
  static Schema schema(const Field& field) {
    return any_of_schema({Boolean::schema(field), Block<T>::schema(field)});
  }
  static std::string describe() { return "true, or " + Block<T>::describe(); }
};

template <class C>
using Implied = Maybe<C, Resolved<typename C::Value>>;

template <class C>
struct List {
  using Value = std::vector<typename C::Value>;
  using Inner = C;
  static constexpr bool kIsList = true;
  static const Record* record() { return record_in<C>(); }
  static bool read(const Node& node, Value& value, const Reading& in) {
    if (!node.is_list()) {
      return in.expected(node, "a list", node.is_map() ? "; start each item with '- '" : "");
    }
    if (node.items.size() > kMaxListItems) {
      return in.expected(node, "a list of at most " + std::to_string(kMaxListItems));
    }
    value = Value(node.items.size());
    bool valid = true;
    for (size_t i = 0; i < value.size(); ++i) {
      valid &= C::read(node.items[i], value[i], in);
    }
    return valid;
  }
  static Node write(const Value& value) {
    Node list = Node::list();
    for (const auto& item : value) {
      list.items.push_back(C::write(item));
    }
    return list;
  }
  static Schema schema(const Field& field) { return array_schema(C::schema(field)); }
  static std::string describe() { return "list of " + C::describe(); }
  static Schema control() { return {{"kind", "list"}, {"item", control_of<C>()}}; }
};

template <class C, Along along>
struct TrackOf {
  using Value = Track<typename C::Value>;
  static bool read(const Node& node, Value& value, const Reading& in) {
    const std::optional<TrackSyntax> syntax = read_track(node, along, in);
    if (!syntax) {
      return false;
    }
    value.interpolation = syntax->interpolation;
    value.per_key = syntax->per_key;
    value.clamp = syntax->clamp;
    value.keys.assign(syntax->keys.size(), {});
    bool valid = true;
    for (size_t i = 0; i < value.keys.size(); ++i) {
      value.keys[i].time = syntax->keys[i].time;
      valid &= C::read(syntax->keys[i].value, value.keys[i].value, in);
    }
    return valid;
  }
  static Node write(const Value& value) {
    TrackSyntax syntax{{}, value.interpolation, value.per_key, value.clamp};
    for (const auto& key : value.keys) {
      syntax.keys.push_back({key.time, C::write(key.value)});
    }
    return write_track(std::move(syntax), along);
  }
  static Schema schema(const Field& field) { return track_schema(C::schema(field), along); }
  static std::string describe() { return describe_track(C::describe(), along); }
  static Schema control() { return with(control_of<C>(), "along", along_name(along)); }
};

template <class C>
using Keyed = TrackOf<C, Along::time>;
template <class C>
using Curve = TrackOf<C, Along::unit>;
template <class C>
using SpeedCurve = TrackOf<C, Along::speed>;
template <class C>
using AgeCurve = TrackOf<C, Along::age>;

using PerParticle = Keyed<Span>;
using LifeCurve = Curve<Between>;

}  // namespace pfx
