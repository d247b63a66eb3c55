// A block of the scene format as a table of fields. Reading, writing, `--set`, the JSON Schema and
// the reference all walk these tables, so a field is declared once.
#pragma once

#include <functional>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "scene/node.hpp"
#include "scene/values.hpp"

namespace pfx {

class Assets;
class Field;
struct Record;

/// JSON Schema, draft 7.
using Schema = nlohmann::ordered_json;

/// Where a value is being read, for messages.
struct Reading {
  Diagnostics& diagnostics;
  Assets& assets;
  const Field* field = nullptr;
  std::string owner;  ///< "emitter 'smoke'"; empty at the top level

  /// Reports "'life' in emitter 'smoke' " and the problem. Returns false, for `return in.fail()`.
  bool fail(const Location& where, const std::string& problem) const;
  /// Fails with "must be ..., not ...".
  bool expected(const Node& node, const std::string& what, const std::string& hint = "") const;
  /// Fails, with a suggestion, for each key of a map that is not among those allowed.
  [[nodiscard]] bool only_keys(const Node& map, const std::vector<std::string>& allowed) const;
};

/// A codec (see codecs.hpp) with its value's type erased.
struct Type {
  bool (*read)(const Node&, void* value, const Reading&);
  Node (*write)(const void* value);
  void (*retime)(void* value, double pace, int power);
  Schema (*schema)(const Field&);
  std::string (*describe)();
  Schema (*control)();
  const Record* (*record)();  ///< the block that it is, or is a list of; or null
  bool is_list;
  bool has_keyframes;
  bool is_angle;
};

/// Applies to every number in the field's value.
struct Bounds {
  /// Keeps products of a few fields finite in single precision.
  static constexpr double kLargest = 1e9;

  double min = -kLargest;
  double max = kLargest;
  bool excludes_min = false;
};

class Field {
 public:
  struct Facts {
    std::string name;
    std::string help;
    std::string section;
    std::string unit;
    std::string implied;  ///< the default in words, where no one value is the default
    Bounds bounds;
    std::vector<std::string> only;  ///< the values of the block's selector that it applies to
    bool required = false;
    std::vector<std::string> examples;  ///< as YAML
  };

  Field(Facts facts, const Type& type, size_t offset)
      : facts_(std::move(facts)), type_(&type), offset_(offset) {}

  Field& unit(const char* unit);
  Field& implied(const char* words);
  Field& min(double least);
  Field& above(double least);
  Field& max(double most);
  Field& range(double least, double most);
  Field& only(const char* words);
  Field& required();
  /// Two or three values, of which the reference has a picture. See scripts/make-reference.
  Field& shows(std::initializer_list<const char*> values);

  [[nodiscard]] const Facts& facts() const { return facts_; }
  [[nodiscard]] const std::string& name() const { return facts_.name; }
  [[nodiscard]] const Type& type() const { return *type_; }

  bool read(const Node& node, void* block, const Reading& in) const;
  /// A null node if the value is an unset optional.
  [[nodiscard]] Node write(const void* block) const;
  void retime(void* block, double pace) const;

 private:
  Facts facts_;
  const Type* type_;
  size_t offset_;
};

struct Record {
  std::string name;
  std::string help;
  std::string shorthand;          ///< the field that a bare value stands for, if any
  std::string selector = "type";  ///< the field that Field::only refers to
  std::vector<Field> fields;
  std::vector<std::string> common;  ///< the fields that the editor shows first; if empty, all
  std::shared_ptr<const void> defaults;
  std::function<void(void* block, double pace)> retime_more;

  [[nodiscard]] const Field* find(std::string_view field) const;
  [[nodiscard]] std::vector<std::string> field_names() const;

  /// Reports every problem, and leaves the default in a field that has one.
  bool read(const Node& node, void* block, Origin& origin, const Reading& in) const;
  /// Leaves out fields that have their default.
  [[nodiscard]] Node write(const void* block) const;
  /// Makes all in the block happen so many times as fast, going by the fields' units.
  void retime(void* block, double pace) const;
};

/// The table of each block type; defined in the *_fields.cpp files.
template <class T>
Record declare();

template <class T>
const Record& record_of() {
  static const Record record = declare<T>();
  return record;
}

}  // namespace pfx
