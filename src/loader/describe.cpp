#include "loader/describe.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "assets/builtin/textures.hpp"
#include "assets/model/model.hpp"
#include "base/text.hpp"
#include "loader/load.hpp"
#include "loader/node_json.hpp"
#include "loader/yaml.hpp"
#include "scene/color_names.hpp"
#include "scene/fields/records.hpp"

namespace pfx {
namespace {

/// The record and all that it holds, each once, parents first.
void collect_records(const Record& record, std::vector<const Record*>& all) {
  if (std::find(all.begin(), all.end(), &record) == all.end()) {
    all.push_back(&record);
    for (const Field& field : record.fields) {
      if (const Record* inner = field.type().record()) {
        collect_records(*inner, all);
      }
    }
  }
}

std::vector<const Record*> all_records() {
  std::vector<const Record*> all;
  collect_records(record_of<Scene>(), all);
  collect_records(record_of<TextBlock>(), all);  // any image may be one
  return all;
}

std::string default_of(const Field& field, const Record& record) {
  if (field.facts().required || !field.facts().implied.empty()) {
    return field.facts().required ? "required" : field.facts().implied;
  }
  const Node value = field.write(record.defaults.get());
  const bool is_empty = value.text.empty() && value.items.empty() && value.entries.empty();
  return is_empty ? "" : "`" + to_flow_yaml(value) + "`";
}

/// The help, with the unit, the bounds and the types that the field applies to.
std::string meaning_of(const Field& field) {
  const Field::Facts& facts = field.facts();
  std::vector<std::string> notes;
  if (!facts.unit.empty()) {
    notes.push_back(facts.unit);
  }
  if (facts.bounds.min > -Bounds::kLargest) {
    notes.push_back(
        fmt::format("{} {}", facts.bounds.excludes_min ? "above" : "from", facts.bounds.min));
  }
  if (facts.bounds.max < Bounds::kLargest) {
    notes.push_back(fmt::format("up to {}", facts.bounds.max));
  }
  if (!facts.only.empty()) {
    notes.push_back("for " + describe_words(facts.only));
  }
  return facts.help + (notes.empty() ? "" : " (" + join(notes, "; ") + ")");
}

/// Lets `$NAME` stand for the value, and for any part of it.
Schema or_parameter(Schema schema) {
  for (const char* key : {"items", "additionalProperties"}) {
    if (schema.contains(key) && schema[key].is_object()) {
      schema[key] = or_parameter(schema[key]);
    }
  }
  for (const char* key : {"properties", "patternProperties", "anyOf"}) {
    if (schema.contains(key)) {
      for (Schema& part : schema[key]) {
        const Schema widened = or_parameter(part);
        part = schema[key].is_array() ? widened["anyOf"][0] : widened;
      }
    }
  }
  return any_of_schema({schema, reference_schema("parameter")});
}

Schema record_schema(const Record& record) {
  Schema schema = {{"type", "object"}, {"additionalProperties", false}};
  for (const Field& field : record.fields) {
    const std::string fallback = default_of(field, record);
    // Draft 7 ignores whatever stands beside a $ref, hence the allOf.
    schema["properties"][field.name()] = {
        {"description",
         meaning_of(field) + (fallback.empty() ? "" : " Default: " + fallback + ".")},
        {"allOf", Schema::array({or_parameter(field.type().schema(field))})}};
    for (const std::string& example : field.facts().examples) {
      schema["properties"][field.name()]["examples"].push_back(
          json_of(SceneLoader().parse("[" + example + "]", "").items.at(0)));
    }
    if (field.facts().required) {
      schema["required"].push_back(field.name());
    }
  }
  if (const Field* bare = record.find(record.shorthand)) {
    return any_of_schema({bare->type().schema(*bare), schema});
  }
  return schema;
}

std::string picture_link(std::string name) {
  std::ranges::replace(name, ' ', '-');
  return "![](images/reference/" + name + ".webp)";
}

std::string strip_of(const Field& field, const Record& record) {
  const std::vector<std::string>& values = field.facts().examples;
  const auto caption = [](const std::string& value) {
    return value == "null" ? "left out" : "`" + value + "`";
  };
  return values.empty() ? ""
                        : "<br>" + picture_link(record.name + "." + field.name()) + "<br>" +
                              join(texts_of(values, caption), " \u00B7 ");
}

std::string record_reference(const Record& record) {
  std::string title = record.name;
  title[0] = static_cast<char>(title[0] - 'a' + 'A');
  std::string text = fmt::format("\n## {}\n\n{}", title, record.help);
  if (!record.shorthand.empty()) {
    text += fmt::format(" For short, you can give just its `{}`.", record.shorthand);
  }
  text += "\n";
  const std::string* section = nullptr;
  for (const Field& field : record.fields) {
    if (section == nullptr || *section != field.facts().section) {
      section = &field.facts().section;
      text += section->empty() ? "" : "\n### " + *section + "\n";
      text += "\n| field | type | default | meaning |\n| --- | --- | --- | --- |\n";
    }
    text += fmt::format("| `{}` | {} | {} | {} |\n", field.name(), field.type().describe(),
                        default_of(field, record), meaning_of(field) + strip_of(field, record));
  }
  return text;
}

}  // namespace

std::string scene_controls() {
  Schema records;
  for (const Record* record : all_records()) {
    Schema& block = records[record->name] = {{"help", record->help},
                                             {"shorthand", record->shorthand},
                                             {"selector", record->selector},
                                             {"common", record->common}};
    for (const Field& field : record->fields) {
      const Field::Facts& facts = field.facts();
      Schema control = field.type().control();
      if (field.type().has_keyframes) {
        control["along"] = "time";
      }
      block["fields"].push_back({{"name", facts.name},
                                 {"help", facts.help},
                                 {"section", facts.section},
                                 {"unit", facts.unit},
                                 {"implied", facts.implied},
                                 {"min", facts.bounds.min},
                                 {"max", facts.bounds.max},
                                 {"excludesMin", facts.bounds.excludes_min},
                                 {"only", facts.only},
                                 {"usual", json_of(field.write(record->defaults.get()))},
                                 {"control", control}});
    }
  }
  return records.dump();
}

std::string scene_json_schema() {
  Schema schema = {{"$schema", "http://json-schema.org/draft-07/schema#"},
                   {"title", "pfxrender scene"}};
  schema.update(record_schema(record_of<Scene>()));
  schema["patternProperties"]["^x-"] = true;
  schema["definitions"]["parameter"] = pattern_schema(R"(^\$.)");
  schema["definitions"]["color"] = any_of_schema(
      {pattern_schema("^#([0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})$"),
       words_schema(color_names()), array_schema(bounded_schema("number", {0, 1}), 3, 4)});
  for (const Record* record : all_records()) {
    if (record != &record_of<Scene>()) {
      const auto reference = block_schema(*record)["$ref"].get<std::string>();
      schema[Schema::json_pointer(reference.substr(1))] = record_schema(*record);
    }
  }
  return schema.dump(1) + "\n";
}

std::string scene_reference() {
  std::string text =
      "# Scene reference\n\n"
      "This lists every field that a scene can have. Where a field has a picture, the values under "
      "it are\n"
      "those shown, from left to right. [Scenes](scenes.md#values) says how to write ranges, "
      "colours, curves and\n"
      "keyframes. `pfxrender schema --markdown` prints this page.\n\n"
      "Most effects need only [Emitter](#emitter), [Shape](#shape), [Force](#force) and the\n"
      "[built-in textures](#built-in-textures). Fire and smoke start at [Volume](#volume).\n";
  for (const Record* record : all_records()) {
    text += record_reference(*record);
  }
  text += "\n## Built-in textures\n\n| name | | what it is |\n| --- | --- | --- |\n";
  for (const std::string& name : builtin_texture_names()) {
    text += fmt::format("| `builtin:{}` | {} | {} |\n", name, picture_link("textures." + name),
                        builtin_texture_help(name));
  }
  text +=
      "\n## Built-in models\n\nEach fits in a cube of 1 unit. [Models](models.md#built-in-models) "
      "says how "
      "a texture lies on them.\n\n| name | |\n| --- | --- |\n";
  for (const std::string& name : builtin_model_names()) {
    text += fmt::format("| `builtin:{}` | {} |\n", name, picture_link("models." + name));
  }
  return text;
}

}  // namespace pfx
