// The shapes of JSON Schema that codecs describe their values with.
#pragma once

#include <nlohmann/json.hpp>

#include "scene/fields/record.hpp"

namespace pfx {

inline Schema type_schema(const char* type) {
  return {{"type", type}};
}

inline Schema bounded_schema(const char* type, const Bounds& bounds) {
  return {{"type", type},
          {bounds.excludes_min ? "exclusiveMinimum" : "minimum", bounds.min},
          {"maximum", bounds.max}};
}

inline Schema pattern_schema(const char* pattern) {
  return {{"type", "string"}, {"pattern", pattern}};
}

inline Schema words_schema(const std::vector<std::string>& words) {
  return {{"enum", words}};
}

inline Schema reference_schema(const std::string& definition) {
  return {{"$ref", "#/definitions/" + definition}};
}

inline Schema any_of_schema(const std::vector<Schema>& choices) {
  return {{"anyOf", choices}};
}

inline Schema array_schema(const Schema& item, int least = 0, int most = 0) {
  Schema schema{{"type", "array"}, {"items", item}, {"minItems", least}};
  if (most > 0) {
    schema["maxItems"] = most;
  }
  return schema;
}

inline Schema object_schema(const Schema& properties,
                            const std::vector<std::string>& required = {}) {
  return {{"type", "object"},
          {"properties", properties},
          {"required", required},
          {"additionalProperties", false}};
}

inline Schema map_schema(const Schema& value) {
  return {{"type", "object"}, {"additionalProperties", value}};
}

}  // namespace pfx
