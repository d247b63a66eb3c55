// The blocks that say how a sheet and its passes are stored.
#include "base/text.hpp"
#include "image/channels.hpp"
#include "image/decode.hpp"
#include "image/gpu/formats.hpp"
#include "scene/fields/records.hpp"

namespace pfx {
namespace {

/// A test holds these to the writers of output/sheet/meta/.
std::vector<std::string> meta_words() {
  return split_words("json aseprite godot libgdx sparrow css");
}

/// And these to those of output/sheet/engines/.
std::vector<std::string> engine_words() {
  return split_words("godot unity unreal web");
}

struct FitWord {
  using Value = SheetFit;
  static bool read(const Node& node, SheetFit& value, const Reading& in) {
    const auto named = std::ranges::find(words(), node.text);
    Diagnostics unused;
    Reading quietly{unused, in.assets, in.field};
    bool is_on = false;
    if (named == words().end() && !Boolean::read(node, is_on, quietly)) {
      return in.expected(node, "true, false, " + join_choices(words(), "or"),
                         did_you_mean(node.text, words()));
    }
    value = static_cast<SheetFit>(named != words().end() ? named - words().begin() + 2 : is_on);
    return true;
  }
  static Node write(const SheetFit& value) {
    return value <= SheetFit::whole ? Node::boolean(value == SheetFit::whole)
                                    : Node::string(words()[static_cast<size_t>(value) - 2]);
  }
  static Schema schema(const Field& /*field*/) {
    return any_of_schema({type_schema("boolean"), words_schema(words())});
  }
  static std::string describe() { return "true, false, " + describe_words(words()); }

  static const std::vector<std::string>& words() {
    static const std::vector<std::string> all = split_words("each_effect each_frame");
    return all;
  }
};

struct FormatWord : Text {
  static bool read(const Node& node, std::string& value, const Reading& in) {
    return Text::read(node, value, in) &&
           (parse_format_choice(value) ||
            in.expected(node,
                        "one of " + join(texture_format_names(), ", ") +
                            ", or an image and its format as in motion=plain",
                        did_you_mean(value, texture_format_names())));
  }
  static std::string describe() { return "`FORMAT` or `IMAGE=FORMAT`"; }
};

struct ChannelName : Text {
  static bool read(const Node& node, std::string& value, const Reading& in) {
    return Text::read(node, value, in) &&
           (parse_channel(value) ||
            in.expected(node, "a channel such as depth.r or 1-color.a, or a number from 0 to 1",
                        did_you_mean(value, channel_names())));
  }
  static std::string describe() { return "channel"; }
};

}  // namespace

template <>
Record declare<ChannelsBlock>() {
  using C = ChannelsBlock;
  Fields<C> f("channels",
              "An image made of other images' channels, whether or not `pass` writes those. A "
              "channel is `IMAGE.r`, `.g`, `.b` or `.a`; `1-IMAGE.r` for its inverse; or a number "
              "from 0 to 1. The images are `color` (`alpha` and `add` with split alpha), `motion`, "
              "`normal`, `six_way_positive`, `six_way_negative`, `emissive`, `depth`, `albedo`, "
              "`temperature` and `thickness`.");
  f.add("name", &C::name, "The file is `NAME_` and this: letters, digits and `_`.").required();
  f.add<ChannelName>("r", &C::r, "Its red.");
  f.add<ChannelName>("g", &C::g, "Its green.");
  f.add<ChannelName>("b", &C::b, "Its blue.");
  f.add<ChannelName>("a", &C::a, "Its alpha.");
  return f.record();
}

template <>
Record declare<PassesBlock>() {
  using P = PassesBlock;
  Fields<P> f("passes",
              "Fixes what the passes' stored numbers stand for, so that several bakes can share a "
              "material. Values outside a range are cut off, except in an EXR.");
  f.add("motion_scale", &P::motion_scale, "The motion that a full channel stands for.")
      .unit("frame sizes")
      .range(1e-6, 1)
      .implied("the fastest, but for outliers");
  f.add("emissive_scale", &P::emissive_scale, "The linear light that white stands for.")
      .min(1e-6)
      .implied("the brightest, but for outliers, and at least 1");
  f.add("temperature_scale", &P::temperature_scale, "The heat that white stands for.")
      .min(1e-6)
      .implied("the hottest, but for outliers, and at least 1");
  f.add("thickness_scale", &P::thickness_scale, "The thickness of liquid that white stands for.")
      .unit("units")
      .min(1e-6)
      .implied("the thickest, but for outliers");
  f.add("depth_range", &P::depth_range, "The distances from the camera of black and of white.")
      .unit("units")
      .implied("the nearest and the farthest");
  f.add("six_way_tint", &P::six_way_tint, "The colour to give the white smoke of the six-way maps.")
      .implied("that of the smoke");
  return f.record();
}

template <>
Record declare<SheetBlock>() {
  using S = SheetBlock;
  Fields<S> f("sheet",
              "Each field but `channels` is also an option of `pfxrender sheet`, which wins.");
  f.add<Maybe<NameIn<engine_words>>>(
      "engine", &S::engine,
      "Also writes what that engine needs, and sets `alpha` and `target_space` to suit it.");
  f.add("grid", &S::grid, "Columns and rows. That many frames are spread over the duration.")
      .range(1, 1024)
      .implied("the scene's frames, near square");
  f.add("size", &S::size, "The size of each frame in it.")
      .unit("pixels")
      .range(1, kMaxImageSide)
      .implied("the scene's");
  f.add("padding", &S::padding, "Empty space around each frame.")
      .unit("pixels")
      .range(0, 256)
      .implied("none in a grid");
  f.add("extrude", &S::extrude, "Repeats each frame's edge outward.")
      .unit("pixels")
      .range(0, 256)
      .implied("none in a grid");
  f.add("pot", &S::pot, "Makes the sheet's sides powers of two.");
  f.add("pack", &S::pack,
        "Saves space: it trims each frame, merges identical ones, and packs them tightly.");
  f.add("max_size", &S::max_size, "The longest side of a page.")
      .unit("pixels")
      .range(1, kMaxImageSide)
      .implied("see sprite-sheets.md");
  f.add<List<NameIn<meta_words>>>("meta", &S::meta, "The metadata files to write.");
  f.add<List<NameIn<pass_names>>>("pass", &S::pass, "The images to write, in one layout.");
  f.add("channels", &S::channels, "Further images, in a layout of your own.");
  f.add("seeds", &S::seeds, "Bakes this many takes, with seeds counted up from the scene's.")
      .range(1, 256);
  f.add("directions", &S::directions,
        "Bakes the effect turned this many times, counter-clockwise about Y, or Z in two "
        "dimensions, as NAME_d0, NAME_d1 and so on.")
      .range(1, 360);
  f.add<FitWord>("fit", &S::fit,
                 "`true` frames the effect, at the same scale as the other 2D effects of its "
                 "atlas. `each_effect` lets it fill its own cells. `each_frame` zooms in on every "
                 "frame.");
  f.add("corners", &S::corners, "Gives each frame a tight outline with at most so many corners.")
      .range(4, 16);
  f.add<List<FormatWord>>("texture_format", &S::texture_format,
                          "For a `.dds` or `.ktx2` file: `bc7`, `bc5`, `bc4`, `astc` or `plain`.")
      .implied("what suits each image");
  f.add("bit_depth", &S::bit_depth, "8 or 16 bits a channel.").range(8, 16);
  f.add("indexed", &S::indexed,
        "Writes the colour as an indexed PNG, in the order of the `palette`.");
  return f.record();
}

}  // namespace pfx
