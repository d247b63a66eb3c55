// A codec says how one type of value is written in a scene. It has:
//
//   Value                        the C++ type
//   read(node, value, reading)   false, after reporting why, if the node is no such value
//   write(value)                 the shortest form that reads back the same
//   schema(field)                JSON Schema
//   describe()                   its name in the reference
//   control()                    optional: what the editor shows for it, instead of YAML text
//
// These are the single values; composite_codecs.hpp builds lists, curves and blocks from them.
#pragma once

#include "scene/fields/record.hpp"
#include "scene/fields/schema.hpp"
#include "scene/scene.hpp"

namespace pfx {

#define PFX_CODEC(Name, Type, kind, words)                               \
  struct Name {                                                          \
    using Value = Type;                                                  \
    static bool read(const Node& node, Value& value, const Reading& in); \
    static Node write(const Value& value);                               \
    static Schema schema(const Field& field);                            \
    static std::string describe() { return words; }                      \
    static Schema control() { return {{"kind", kind}}; }                 \
  }

PFX_CODEC(Number, double, "number", "number");
PFX_CODEC(Integer, int, "integer", "whole number");
PFX_CODEC(Seed, int64_t, "integer", "whole number");
PFX_CODEC(NumberOrAuto, MaybeAuto, "number_or_auto", "number or `auto`");
PFX_CODEC(Boolean, bool, "boolean", "true or false");
PFX_CODEC(Text, std::string, "text", "text");
PFX_CODEC(FrameList, std::string, "yaml", "list of frames, or text as for `--frames`");

PFX_CODEC(Pair, Vec2, "pair", "[x, y]");
PFX_CODEC(Dimensions, Size, "size", "[w, h] or WxH");
PFX_CODEC(Vector, Vec3, "vector", "vector");
PFX_CODEC(PerAxis, Vec3, "extent",
          "number or vector");  // a vector, or one number for all three axes
PFX_CODEC(Euler, Vec3, "angles", "degrees about Z, or [x, y, z]");  // a vector, or one number for Z
PFX_CODEC(FullExtent, Extent, "extent", "number or vector");
PFX_CODEC(Heading, Direction, "heading", "degrees from +X, or vector");
PFX_CODEC(Turn, Orientation, "angles", "degrees about Z, or [x, y, z], keyframes; or `along_path`");

PFX_CODEC(Between, Range<double>, "range",
          "number or range");  // in any order, so that two curves may cross
PFX_CODEC(Velocity, Range<Vec3>, "vectors",
          "vector, `{min, max}`, or ranges `{horizontal, vertical}` (X and Z; Y)");
PFX_CODEC(Count, Range<int>, "count", "whole number or range");
PFX_CODEC(Tint, Color, "color", "colour");
PFX_CODEC(ColorDraw, ColorRange, "colors", "colour or colour range");

PFX_CODEC(TextureName, Texture, "texture", "image, or [text](#text)");
PFX_CODEC(TextureChoice, std::vector<Texture>, "texture",
          "image, [text](#text), or `{choose: [...]}`");
PFX_CODEC(ModelName, ModelFile, "model", "model");
PFX_CODEC(PaletteName, Palette, "yaml", "list of colour, or file name");
PFX_CODEC(SequenceName, FileSequence, "text", "file name");
PFX_CODEC(Paths, Overrides, "yaml", "`{PATH: VALUE}`");
PFX_CODEC(Variants, std::vector<Variant>, "yaml", "`{NAME: {PATH: VALUE}}`");
PFX_CODEC(Matrix, std::vector<Axis>, "yaml", "`{AXIS: {NAME: {PATH: VALUE}}}`");

#undef PFX_CODEC

/// A range with the smaller end first.
struct Span : Between {
  static bool read(const Node& node, Value& value, const Reading& in);
};

/// Degrees about X, Y and Z, with one draw for each.
struct Angles : Velocity {
  static bool read(const Node& node, Value& value, const Reading& in);
  static Schema schema(const Field& field);
  static std::string describe() { return "vector, or `{min, max}`"; }
};

struct Parameters : Paths {
  static std::string describe() { return "`{NAME: VALUE}`"; }
};

/// Nothing if the node is no word for true or false.
std::optional<bool> truth_of(const Node& node);

/// The index of the node's word among those given.
std::optional<size_t> read_word(const Node& node, const std::vector<std::string>& words,
                                const Reading& in);

}  // namespace pfx
