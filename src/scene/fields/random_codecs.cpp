// Colours, and the ranges that particles draw from.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "base/text.hpp"
#include "scene/color_names.hpp"
#include "scene/fields/composite_codecs.hpp"

namespace pfx {
namespace {

/// Reads {min: A, max: B}.
template <class Element, class T>
bool read_ends(const Node& map, T& min, T& max, const Reading& in) {
  const Node* low = map.find("min");
  const Node* high = map.find("max");
  if (low == nullptr || high == nullptr) {
    return in.fail(map.where, "needs both 'min' and 'max'");
  }
  const bool valid = Element::read(*low, min, in);
  return Element::read(*high, max, in) && valid;
}

template <class Element, class T>
Node write_ends(const T& min, const T& max) {
  return min == max ? Element::write(min)
                    : Node::map({{"min", Element::write(min)}, {"max", Element::write(max)}});
}

/// Enough for any variance, and too little for a channel mistakenly written from 0 to 255.
constexpr double kMostOvershoot = 8;

bool read_color(const Node& node, Color& value, double least, double most, const Reading& in) {
  if (const auto color = node.is_scalar() ? parse_color(node.text) : std::nullopt) {
    value = *color;
    return true;
  }
  if (node.items.size() != 3 && node.items.size() != 4) {
    return in.expected(node, R"(a colour: "#rrggbb", a CSS name or [r, g, b])",
                       parse_color("#" + node.text) ? fmt::format("; write \"#{}\"", node.text)
                                                    : did_you_mean(node.text, color_names()));
  }
  value = Color(1);
  for (size_t i = 0; i < node.items.size(); ++i) {
    double& channel = value[static_cast<int>(i)];
    if (!Number::read(node.items[i], channel, in)) {
      return false;
    }
    if (channel < least || channel > most) {
      return in.expected(node.items[i], "from 0 to 1 in each channel",
                         channel > 1 ? "; divide by 255, or use 'intensity' for more light" : "");
    }
  }
  return true;
}

/// An end of a colour range. It may lie outside 0..1, so that many particles get the extreme.
struct ColorEnd {
  static bool read(const Node& node, Color& value, const Reading& in) {
    return read_color(node, value, -kMostOvershoot, 1 + kMostOvershoot, in);
  }
};

Schema ends_schema(const Schema& end) {
  return object_schema({{"min", end}, {"max", end}}, {"min", "max"});
}

}  // namespace

bool Between::read(const Node& node, Range<double>& value, const Reading& in) {
  if (node.is_map()) {
    return in.only_keys(node, {"min", "max", "keys"}) &&
           read_ends<Number>(node, value.min, value.max, in);
  }
  if (node.is_list()) {
    Vec2 ends;
    if (node.items.size() != 2) {
      return in.expected(node, "a number or a range [min, max]");
    }
    const bool valid = Pair::read(node, ends, in);
    value = {ends.x, ends.y};
    return valid;
  }
  const bool valid = Number::read(node, value.min, in);
  value.max = value.min;
  return valid;
}

Node Between::write(const Range<double>& value) {
  return value.min == value.max ? Node::number(value.min) : Pair::write({value.min, value.max});
}

Schema Between::schema(const Field& field) {
  const Schema number = Number::schema(field);
  return any_of_schema({number, Pair::schema(field), ends_schema(number)});
}

bool Span::read(const Node& node, Range<double>& value, const Reading& in) {
  return Between::read(node, value, in) &&
         (value.min <= value.max ||
          in.fail(node.where, fmt::format("has its minimum above its maximum; write [{}, {}]",
                                          value.max, value.min)));
}

bool Count::read(const Node& node, Range<int>& value, const Reading& in) {
  Range<double> span;
  if (!Span::read(node, span, in)) {
    return false;
  }
  value = {static_cast<int>(span.min), static_cast<int>(span.max)};
  return (value.min == span.min && value.max == span.max) ||
         in.expected(node, node.is_scalar() ? "a whole number" : "a range of whole numbers");
}

Node Count::write(const Range<int>& value) {
  return Between::write(Range<double>(value.min, value.max));
}

Schema Count::schema(const Field& field) {
  const Schema whole = Integer::schema(field);
  return any_of_schema({whole, array_schema(whole, 2, 2), ends_schema(whole)});
}

bool Angles::read(const Node& node, Range<Vec3>& value, const Reading& in) {
  return node.is_map() ? in.only_keys(node, {"min", "max"}) &&
                             read_ends<Vector>(node, value.min, value.max, in)
                       : Velocity::read(node, value, in);
}

Schema Angles::schema(const Field& field) {
  return any_of_schema({Vector::schema(field), ends_schema(Vector::schema(field))});
}

bool Velocity::read(const Node& node, Range<Vec3>& value, const Reading& in) {
  if (!node.is_map()) {
    const bool valid = Vector::read(node, value.min, in);
    value.max = value.min;
    return valid;
  }
  if (node.find("min") != nullptr || node.find("max") != nullptr) {
    return in.only_keys(node, {"min", "max"}) && read_ends<Vector>(node, value.min, value.max, in);
  }
  bool valid = in.only_keys(node, {"horizontal", "vertical"});
  Range<double> across;
  Range<double> up;
  if (const Node* horizontal = node.find("horizontal")) {
    valid &= Span::read(*horizontal, across, in);
  }
  if (const Node* vertical = node.find("vertical")) {
    valid &= Span::read(*vertical, up, in);
  }
  value = {{across.min, up.min, across.min}, {across.max, up.max, across.max}};
  return valid;
}

Node Velocity::write(const Range<Vec3>& value) {
  return write_ends<Vector>(value.min, value.max);
}

Schema Velocity::schema(const Field& field) {
  const Schema span = Span::schema(field);
  return any_of_schema({Vector::schema(field), ends_schema(Vector::schema(field)),
                        object_schema({{"horizontal", span}, {"vertical", span}})});
}

bool Tint::read(const Node& node, Color& value, const Reading& in) {
  return read_color(node, value, 0, 1, in);
}

Node Tint::write(const Color& value) {
  if (value == Color(1) || value == Color(0)) {
    return Node::string(value.a == 1 ? "white" : "transparent");
  }
  std::string hex = "#";
  Node list = Node::list();
  for (int i = 0; i < (value.a == 1 ? 3 : 4); ++i) {
    hex += fmt::format("{:02x}", std::lround(std::clamp(value[i], 0.0, 1.0) * 255));
    list.items.push_back(Node::number(value[i]));
  }
  return parse_color(hex) == value ? Node::string(hex) : list;
}

Schema Tint::schema(const Field& /*field*/) {
  return reference_schema("color");
}

bool ColorDraw::read(const Node& node, ColorRange& value, const Reading& in) {
  if (!node.is_map()) {
    const bool valid = Tint::read(node, value.min, in);
    value.max = value.min;
    return valid;
  }
  if (const Node* choose = node.find("choose")) {
    return in.only_keys(node, {"choose"}) && List<Tint>::read(*choose, value.choose, in) &&
           (!value.choose.empty() || in.fail(choose->where, "has nothing to choose from"));
  }
  const Node* per_channel = node.find("per_channel");
  return in.only_keys(node, {"min", "max", "per_channel", "choose", "keys"}) &&
         read_ends<ColorEnd>(node, value.min, value.max, in) &&
         (per_channel == nullptr || Boolean::read(*per_channel, value.per_channel, in));
}

Node ColorDraw::write(const ColorRange& value) {
  if (!value.choose.empty()) {
    return Node::map({{"choose", List<Tint>::write(value.choose)}});
  }
  if (value.min == value.max && value.min == glm::clamp(value.min, 0.0, 1.0)) {
    return Tint::write(value.min);
  }
  Node node = Node::map({{"min", Tint::write(value.min)}, {"max", Tint::write(value.max)}});
  if (value.per_channel) {
    node.add("per_channel", Node::boolean(true));
  }
  return node;
}

Schema ColorDraw::schema(const Field& field) {
  const Schema color = Tint::schema(field);
  const Schema end = any_of_schema({color, array_schema(type_schema("number"), 3, 4)});
  return any_of_schema(
      {color, object_schema({{"choose", array_schema(color, 1)}}, {"choose"}),
       object_schema({{"min", end}, {"max", end}, {"per_channel", Boolean::schema(field)}},
                     {"min", "max"})});
}

}  // namespace pfx
