// The formats' syntaxes, each read into a Node tree that keeps its positions.
// A syntax error is thrown as an input Error.
#pragma once

#include <optional>

#include "base/text.hpp"
#include "scene/node.hpp"

namespace pfx::importers {

using Source = std::shared_ptr<const SourceFile>;

inline Source make_source(std::string_view bytes, const std::string& name) {
  return std::make_shared<SourceFile>(decode_source(bytes, name));
}

inline Node scalar_at(std::string_view text, Location where) {
  return {.kind = Node::Kind::scalar, .text = as_utf8(text), .where = std::move(where)};
}

/// The tree of a file, or nothing if its root is of another kind. Only the file's start is read to
/// tell, and damage after that is thrown. With `insist`, so is the wrong root.
using Parser = std::optional<Node>(std::string_view bytes, const std::string& name, bool insist);

/// The top dictionary, from XML or binary. A nested list or dictionary is left empty, since no
/// effect has one. Data is given as base64.
Parser parse_plist;
Node parse_binary_plist(std::string_view bytes, const std::string& name);

/// Flat, as the property list of the same effect is: <gravity x="1"/> is `gravityx`.
Parser parse_pex;

/// A list of emitters. Each maps `name`, its headings, and `Images` to their contents.
Parser parse_libgdx;

/// A map with a key that only an emitter's configuration has.
Parser parse_pixi;

/// A list of sections. Each has its tag as its text, and the maps `heading` and `properties`. A
/// call such as Vector2(0, 1) is a list with the name as its text. A packed array of numbers stays
/// a scalar, to be read by packed_numbers() if it is needed.
Parser parse_godot;
constexpr size_t kMaxGodotValues = 2'000'000;
/// A .res file, as if it were a .tres.
Node parse_godot_binary(std::string_view bytes, const std::string& name);
std::vector<double> packed_numbers(const Node& array);

/// Only an empty map at the file's start, since most of a prefab is never needed.
Parser parse_unity;
/// One YAML document of Unity's, which begins at the start of a line. `budget` is how many more
/// values may be read.
constexpr size_t kMaxUnityValues = 2'000'000;
Node parse_unity_yaml(std::string_view text, const Location& start, size_t& budget);

Node parse_json(const Source& source);

}  // namespace pfx::importers
