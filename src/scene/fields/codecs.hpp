// A codec says how one type of value is written in a scene. It has:
//
//   Value                        the C++ type
//   read(node, value, reading)   false, after reporting why, if the node is no such value
//   write(value)                 the shortest form that reads back the same
//   schema(field)                JSON Schema
//   describe()                   its name in the reference
//
// These are the single values; composite_codecs.hpp builds lists, curves and blocks from them.
#pragma once

#include "scene/fields/record.hpp"
#include "scene/scene.hpp"

namespace pfx {

#define PFX_CODEC(Name, ...)                                             \
  struct Name {                                                          \
    using Value = __VA_ARGS__;                                           \
    static bool read(const Node& node, Value& value, const Reading& in); \
    static Node write(const Value& value);                               \
    static std::string schema(const Field& field);                       \
    static std::string describe();                                       \
  }

PFX_CODEC(Number, double);
PFX_CODEC(Integer, int);
PFX_CODEC(Seed, int64_t);
PFX_CODEC(NumberOrAuto, MaybeAuto);
PFX_CODEC(Boolean, bool);
PFX_CODEC(Text, std::string);
PFX_CODEC(FrameList, std::string);

PFX_CODEC(Pair, Vec2);
PFX_CODEC(Dimensions, Size);
PFX_CODEC(Vector, Vec3);
PFX_CODEC(PerAxis, Vec3);  // a vector, or one number for all three axes
PFX_CODEC(Euler, Vec3);    // a vector, or one number for Z
PFX_CODEC(FullExtent, Extent);
PFX_CODEC(Heading, Direction);
PFX_CODEC(Turn, Orientation);

PFX_CODEC(Between, Range<double>);  // in any order, so that two curves may cross
PFX_CODEC(Velocity, Range<Vec3>);
PFX_CODEC(Tint, Color);
PFX_CODEC(ColorDraw, ColorRange);

PFX_CODEC(TextureName, Texture);
PFX_CODEC(TextureChoice, std::vector<Texture>);
PFX_CODEC(ModelName, ModelFile);
PFX_CODEC(Paths, Overrides);
PFX_CODEC(Variants, std::vector<Variant>);

#undef PFX_CODEC

/// A range with the smaller end first.
struct Span : Between {
  static bool read(const Node& node, Value& value, const Reading& in);
};

/// JSON Schema builders. Their arguments are JSON.
std::string any_of_schema(const std::vector<std::string>& choices);
std::string array_schema(const std::string& item, int least = 0, int most = 0);
std::string object_schema(const std::vector<std::pair<std::string, std::string>>& properties,
                          const std::vector<std::string>& required = {});
std::string map_schema(const std::string& value);
std::string words_schema(const std::vector<std::string>& words);

/// The index of the node's word among those given.
std::optional<size_t> read_word(const Node& node, const std::vector<std::string>& words,
                                const Reading& in);

}  // namespace pfx
