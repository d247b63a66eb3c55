// The fields of text that is used as an image.
#include "base/text.hpp"
#include "scene/fields/records.hpp"

namespace pfx {
namespace {

/// A list is joined, so that a parameter can stand among other words.
struct JoinedText : Text {
  static bool read(const Node& node, std::string& value, const Reading& in) {
    std::vector<std::string> parts;
    if (!node.is_list() || node.items.empty()) {
      return Text::read(node, value, in);
    }
    const bool is_valid = List<Text>::read(node, parts, in);
    value = join(parts, "");
    return is_valid;
  }
  static Schema schema(const Field& field) {
    const Schema part = any_of_schema({Text::schema(field), Number::schema(field)});
    return any_of_schema({part, array_schema(part, 1)});
  }
  static std::string describe() { return "text, or a list of pieces"; }
};

}  // namespace

template <>
Record declare<TextBlock>() {
  Fields<TextBlock> f(
      "text",
      "Words or numbers, wherever an image goes: `texture: {text: \"128\"}`. On a particle, `size` "
      "is then the size of the font, so longer text is wider.");
  f.add<JoinedText>(
       "text", &TextBlock::text,
       "What it says. `\\n` in double quotes starts a new line. `$NAME` in it is a parameter. To "
       "compute a number, give a list, which is joined: `[\"+\", $gold * 2]`.")
      .required();
  f.add("font", &TextBlock::font, "A `.ttf` or `.otf` file.").implied("DejaVu Sans Bold");
  f.add("color", &TextBlock::color, "The colour of the letters.")
      .shows({"white", "gold", "tomato"});
  f.add("outline", &TextBlock::outline,
        "Draws a line round the letters, this share of the font's size wide. Try 0.08.")
      .shows({"0", "0.06", "0.15"})
      .range(0, 0.5);
  f.add("outline_color", &TextBlock::outline_color, "The colour of that line.")
      .shows({"black", "red", "blue"});
  f.add("align", &TextBlock::align, "How several lines are lined up.")
      .shows({"left", "center", "right"});
  f.add("resolution", &TextBlock::resolution,
        "The font's size in the texture. Raise it if large text looks soft.")
      .unit("pixels")
      .range(4, 2048);
  return f.record();
}

}  // namespace pfx
