// Numbers, words and text.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "scene/expression.hpp"
#include "scene/fields/codecs.hpp"
#include "scene/fields/hints.hpp"
#include "scene/frame_list.hpp"

namespace pfx {
namespace {

std::string number_hint(const Node& node) {
  if (node.quoted && parse_number(node.text)) {
    return "; remove the quotes";
  }
  std::string pointed = node.text;
  std::replace(pointed.begin(), pointed.end(), ',', '.');
  const std::vector<std::string_view> groups = split(node.text, ',');
  std::string joined = node.text;
  std::erase(joined, ',');
  const auto is_three = [](std::string_view group) {
    return trim(group.substr(0, group.find('.'))).size() == 3;
  };
  if (groups.size() > 1 && parse_integer(groups[0]).value_or(0) != 0 && parse_number(joined) &&
      std::all_of(groups.begin() + 1, groups.end(), is_three)) {
    return "; write " + joined + (parse_number(pointed) ? ", or use a point for a decimal" : "");
  }
  return parse_number(pointed) ? "; write " + pointed : "";
}

}  // namespace

std::optional<size_t> read_word(const Node& node, const std::vector<std::string>& words,
                                const Reading& in) {
  const auto found = std::find(words.begin(), words.end(), node.text);
  if (!node.is_scalar() || found == words.end()) {
    in.expected(node, "one of " + join(words, ", "), word_hint(node.text, words));
    return std::nullopt;
  }
  return found - words.begin();
}

bool Number::read(const Node& node, double& value, const Reading& in) {
  // Quotes make text of a plain number. Arithmetic may need them.
  const bool is_text = !node.is_scalar() || (node.quoted && parse_number(node.text));
  const auto number = is_text ? std::nullopt : number_in(node.text);
  if (!number) {
    const std::string hint = number_hint(node);
    return in.expected(node, "a finite number", hint.empty() ? arithmetic_hint(node) : hint);
  }
  const Bounds& bounds = in.field->facts().bounds;
  if (*number < bounds.min || (bounds.excludes_min && *number == bounds.min)) {
    return in.expected(
        node, fmt::format("{} {}", bounds.excludes_min ? "more than" : "at least", bounds.min));
  }
  if (*number > bounds.max) {
    return in.expected(node, fmt::format("at most {}", bounds.max));
  }
  value = *number;
  return true;
}

Node Number::write(const double& value) {
  return Node::number(value);
}

Schema Number::schema(const Field& field) {
  return bounded_schema("number", field.facts().bounds);
}

bool Integer::read(const Node& node, int& value, const Reading& in) {
  double number = 0;
  if (!Number::read(node, number, in)) {
    return false;
  }
  if (number != std::floor(number)) {
    return in.expected(node, "a whole number");
  }
  value = static_cast<int>(number);
  return true;
}

Node Integer::write(const int& value) {
  return Node::number(value);
}

Schema Integer::schema(const Field& field) {
  return bounded_schema("integer", field.facts().bounds);
}

bool Seed::read(const Node& node, int64_t& value, const Reading& in) {
  if (const auto exact =
          node.is_scalar() && !node.quoted ? parse_integer(node.text) : std::nullopt) {
    value = *exact;
    return true;
  }
  int small = 0;
  const bool valid = Integer::read(node, small, in);
  value = small;
  return valid;
}

Node Seed::write(const int64_t& value) {
  return {.kind = Node::Kind::scalar, .text = std::to_string(value)};
}

Schema Seed::schema(const Field& /*field*/) {
  return type_schema("integer");
}

bool NumberOrAuto::read(const Node& node, MaybeAuto& value, const Reading& in) {
  value.automatic = node.is("auto");
  if (!value.automatic && !number_in(node.text)) {
    return in.expected(node, "a number or 'auto'", number_hint(node));
  }
  return value.automatic || Number::read(node, value.value, in);
}

Node NumberOrAuto::write(const MaybeAuto& value) {
  return value.automatic ? Node::string("auto") : Node::number(value.value);
}

Schema NumberOrAuto::schema(const Field& field) {
  return any_of_schema({Number::schema(field), words_schema({"auto"})});
}

std::optional<bool> truth_of(const Node& node) {
  // YAML 1.1 writers still use the other four words.
  const std::string word = node.is_scalar() && !node.quoted ? lower_case(node.text) : "";
  if (word == "true" || word == "yes" || word == "on") {
    return true;
  }
  return word == "false" || word == "no" || word == "off" ? std::optional(false) : std::nullopt;
}

bool Boolean::read(const Node& node, bool& value, const Reading& in) {
  const std::optional<bool> truth = truth_of(node);
  value = truth.value_or(false);
  return truth.has_value() || in.expected(node, "true or false");
}

Node Boolean::write(const bool& value) {
  return Node::boolean(value);
}

Schema Boolean::schema(const Field& /*field*/) {
  return type_schema("boolean");
}

bool Text::read(const Node& node, std::string& value, const Reading& in) {
  if (!node.is_scalar() || node.text.empty() || node.text.find('\0') != std::string::npos) {
    return in.expected(node, "text");
  }
  value = node.text;
  return true;
}

Node Text::write(const std::string& value) {
  return Node::string(value);
}

Schema Text::schema(const Field& /*field*/) {
  return {{"type", {"string", "number"}}};
}

bool FrameList::read(const Node& node, std::string& value, const Reading& in) {
  std::vector<std::string> parts;
  for (const Node& item : node.is_list() ? node.items : std::vector{node}) {
    if (!item.is_scalar()) {
      return in.expected(item, "frame numbers, such as [0, 12] or 0-59x10");
    }
    parts.push_back(item.text);
  }
  try {
    const FrameSelection selection(join(parts, ","), node.where);
  } catch (const Error& error) {
    in.diagnostics.add(error.diagnostics().front());
    return false;
  }
  value = join(parts, ",");
  return true;
}

Node FrameList::write(const std::string& value) {
  return Node::string(value);
}

Schema FrameList::schema(const Field& field) {
  return any_of_schema({Text::schema(field), array_schema(Text::schema(field), 1)});
}

}  // namespace pfx
