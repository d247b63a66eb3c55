// Vectors, sizes, directions and orientations.
#include <fmt/core.h>

#include "base/text.hpp"
#include "scene/expression.hpp"
#include "scene/fields/composite_codecs.hpp"

namespace pfx {
namespace {

template <class Element, class V>
bool read_components(const Node& list, V& value, const Reading& in) {
  bool valid = true;
  value = V(0);
  for (size_t i = 0; i < list.items.size(); ++i) {
    valid &= Element::read(list.items[i], value[static_cast<int>(i)], in);
  }
  return valid;
}

}  // namespace

bool Pair::read(const Node& node, Vec2& value, const Reading& in) {
  return node.items.size() == 2 ? read_components<Number>(node, value, in)
                                : in.expected(node, "[x, y]");
}

Node Pair::write(const Vec2& value) {
  return Node::list({Node::number(value.x), Node::number(value.y)});
}

Schema Pair::schema(const Field& field) {
  return array_schema(Number::schema(field), 2, 2);
}

bool Dimensions::read(const Node& node, Size& value, const Reading& in) {
  Node list = node;
  if (const std::string text = lower_case(node.text); node.is_scalar()) {
    for (const std::string_view part : split(text, 'x')) {
      list.items.push_back(
          {.kind = Node::Kind::scalar, .text = std::string(trim(part)), .where = node.where});
    }
  }
  if (list.items.size() != 2) {
    return in.expected(node, "two whole numbers, as [64, 32] or 64x32");
  }
  Size size;
  const bool valid = read_components<Integer>(list, size, in);
  value = valid ? size : value;
  return valid;
}

Node Dimensions::write(const Size& value) {
  return Pair::write(value);
}

Schema Dimensions::schema(const Field& field) {
  return any_of_schema(
      {array_schema(Integer::schema(field), 2, 2), pattern_schema("^[0-9]+x[0-9]+$")});
}

bool Vector::read(const Node& node, Vec3& value, const Reading& in) {
  if (node.items.size() == 2 || node.items.size() == 3) {
    return read_components<Number>(node, value, in);
  }
  std::string hint;
  if (const auto number = number_in(node.text); number && in.field->name() == "gravity") {
    hint = fmt::format("; to pull down, write [0, {}, 0]", -std::abs(*number) + 0.0);
  }
  return in.expected(node, "a vector, [x, y, z] or [x, y]", hint);
}

Node Vector::write(const Vec3& value) {
  Node list = Pair::write(value);
  if (value.z != 0) {
    list.items.push_back(Node::number(value.z));
  }
  return list;
}

Schema Vector::schema(const Field& field) {
  return array_schema(Number::schema(field), 2, 3);
}

bool FullExtent::read(const Node& node, Extent& value, const Reading& in) {
  value.uniform = !node.is_list();
  if (!value.uniform) {
    return Vector::read(node, value.value, in);
  }
  const bool valid = Number::read(node, value.value.x, in);
  value.value = Vec3(value.value.x);
  return valid;
}

Node FullExtent::write(const Extent& value) {
  return value.uniform ? Node::number(value.value.x) : Vector::write(value.value);
}

Schema FullExtent::schema(const Field& field) {
  return any_of_schema({Number::schema(field), Vector::schema(field)});
}

bool PerAxis::read(const Node& node, Vec3& value, const Reading& in) {
  Extent extent;
  const bool valid = FullExtent::read(node, extent, in);
  value = extent.value;
  return valid;
}

Node PerAxis::write(const Vec3& value) {
  return FullExtent::write({value, value == Vec3(value.x)});
}

Schema PerAxis::schema(const Field& field) {
  return FullExtent::schema(field);
}

bool Heading::read(const Node& node, Direction& value, const Reading& in) {
  if (node.is_map()) {
    return in.expected(node, "degrees from +X or a vector", "; for a range, use 'spread'");
  }
  if (!node.is_list()) {
    return Number::read(node, value.degrees.emplace(), in);
  }
  return Vector::read(node, value.vector, in) &&
         (value.vector != Vec3(0) || in.fail(node.where, "must not be a vector of length 0"));
}

Node Heading::write(const Direction& value) {
  return value.degrees ? Node::number(*value.degrees) : Vector::write(value.vector);
}

Schema Heading::schema(const Field& field) {
  return FullExtent::schema(field);
}

bool Euler::read(const Node& node, Vec3& value, const Reading& in) {
  if (node.is_list()) {
    return Vector::read(node, value, in);
  }
  if (!number_in(node.text)) {
    return in.expected(node, "degrees about Z, [x, y, z] or along_path",
                       did_you_mean(node.text, {"along_path"}));
  }
  return Number::read(node, value.z, in);
}

Node Euler::write(const Vec3& value) {
  return value.x == 0 && value.y == 0 ? Node::number(value.z) : Vector::write(value);
}

Schema Euler::schema(const Field& field) {
  return FullExtent::schema(field);
}

bool Turn::read(const Node& node, Orientation& value, const Reading& in) {
  value.along_path = node.is("along_path");
  return value.along_path || Keyed<Euler>::read(node, value.degrees, in);
}

Node Turn::write(const Orientation& value) {
  return value.along_path ? Node::string("along_path") : Keyed<Euler>::write(value.degrees);
}

Schema Turn::schema(const Field& field) {
  return any_of_schema({Keyed<Euler>::schema(field), words_schema({"along_path"})});
}

}  // namespace pfx
