// The fields of trails and beams.
#include <algorithm>

#include "scene/fields/records.hpp"

namespace pfx {

template <>
Record declare<BeamEnd>();

namespace {

/// `types` are those that have a middle line; empty if the block has no type.
template <class T>
void declare_ribbon_look(Fields<T>& f, const char* types) {
  using R = RibbonLook;
  const auto lined = [&](Field& field) { return *types != 0 ? field.only(types) : field; };
  f.template add<LifeCurve>("width_over_length", &R::width_over_length,
                            "Makes it thicker or thinner along its length.")
      .shows({"1", "[0, 2]", "[0, 2, 0]"});
  f.template add<Curve<ColorDraw>>("color_over_length", &R::color_over_length,
                                   "Changes its colour along its length.")
      .shows({"white", "[white, red]", "[transparent, white, transparent]"});
  f.add("texture", &R::texture, "The image that is stretched along it, from left to right.")
      .shows({"builtin:beam", "builtin:square", "builtin:smoke"});
  f.add("tiles", &R::tiles, "How often the texture repeats along it.")
      .shows({"1", "3", "6"})
      .above(0);
  f.add("scroll", &R::scroll, "Slides the texture and the noise along it, and across.")
      .unit("tiles/s");
  f.template add<Maybe<Curve<Tint>>>("gradient_map", &R::gradient_map,
                                     "Colours it by its texture's brightness, as for an emitter.");
  f.add("dissolve", &R::dissolve, "Eats it away through a noise texture, one for each tile.");
  lined(f.add("smooth", &R::smooth,
              "Follows a curve through its points, instead of straight lines."));
  lined(f.add("ends", &R::ends,
              "`round` adds half a disc to each end, and `pointed` a tip as long as it is wide.")
            .shows({"flat", "round", "pointed"}));
  lined(f.add("billboard", &R::billboard,
              "`camera` turns it to face you. `plane` keeps it flat, in the XY plane of its "
              "emitter or its file."));
}

/// A name, a point with keyframes, or the whole block.
struct EndOfBeam : Block<BeamEnd> {
  static Schema control() { return control_of<Keyed<Vector>>(); }
  static bool read(const Node& node, BeamEnd& value, const Reading& in) {
    value.origin.where = node.where;
    if (node.is_scalar()) {
      return Text::read(node, value.parent, in);
    }
    const bool is_block = std::ranges::any_of(node.entries, [](const Node::Entry& entry) {
      return record()->find(entry.key) != nullptr;
    });
    return is_block ? Block::read(node, value, in) : Keyed<Vector>::read(node, value.position, in);
  }
  static Node write(const BeamEnd& value) {
    return value.parent.empty() ? Keyed<Vector>::write(value.position) : Block::write(value);
  }
  static Schema schema(const Field& field) {
    return any_of_schema({Text::schema(field), Keyed<Vector>::schema(field), Block::schema(field)});
  }
  static std::string describe() { return "name; vector, keyframes; or " + Block::describe(); }
};

}  // namespace

template <>
Record declare<Trail>() {
  Fields<Trail> f("trail",
                  "A ribbon in the emitter's colour and blend mode. Length runs from 0 at the head "
                  "to 1 at the tail.");
  f.add("type", &Trail::type,
        "`path` draws a tail behind each particle. `chain` joins the particles into one ribbon, "
        "from the youngest to the oldest. `sweep` is a sword's slash: the surface that a line from "
        "`from` to `to` passes through as the emitter moves. It needs no particles, and its life "
        "is the emitter's time and the trail's `duration`.")
      .shows({"path", "chain"});
  f.add("duration", &Trail::duration, "How long the tail is, in time.")
      .shows({"0.1", "0.3", "0.8"})
      .unit("s")
      .above(0)
      .only("path sweep");
  f.add("width", &Trail::width, "How wide it is, as a multiple of the particle's width.")
      .shows({"0.4", "1", "2.5"})
      .min(0)
      .only("path chain");
  f.add("from", &Trail::from, "The hilt of the blade, from the emitter.")
      .unit("units")
      .only("sweep");
  f.add("to", &Trail::to,
        "The tip of the blade. It has the top of the texture, and the ribbon narrows towards it.")
      .unit("units")
      .only("sweep");
  f.add("by_distance", &Trail::by_distance,
        "Measures the length along the ribbon, and not in time or in particles. So it keeps its "
        "shape when it slows down.");
  declare_ribbon_look(f, "path chain");
  f.add("head", &Trail::head, "Whether the particles' own sprites are drawn too.")
      .shows({"true", "false"});
  f.common("type duration width texture color_over_length head");
  return f.record();
}

template <>
Record declare<BeamEnd>() {
  Fields<BeamEnd> f("beam end", "A name alone is that of an object, an emitter or a joint.");
  f.add("parent", &Placed::parent, "The object or emitter that it follows.");
  f.add("joint", &Placed::joint, "A node or joint of the parent's model.");
  f.add<Keyed<Vector>>("position", &Placed::position, "In that frame.").unit("units");
  return f.record();
}

template <>
Record declare<Jitter>() {
  Fields<Jitter> f("jitter", "Kinks like those of lightning, which leave the ends in place.");
  f.shorthand("amount");
  f.add("amount", &Jitter::amount, "How jagged it is: the most that its middle moves aside.")
      .shows({"0", "0.2", "0.6"})
      .unit("units")
      .min(0);
  f.add("rate", &Jitter::rate, "How often it takes a new shape, branches too. 0 keeps one.")
      .unit("1/s")
      .range(0, 10000);
  f.add("octaves", &Jitter::octaves, "How fine the kinks are. There are 2^octaves straight pieces.")
      .shows({"2", "4", "7"})
      .range(1, 8);
  return f.record();
}

template <>
Record declare<Branches>() {
  Fields<Branches> f("branches", "Forks that leave it at random places, and taper to nothing.");
  f.shorthand("count");
  f.add("count", &Branches::count, "How many forks it has.").shows({"0", "3", "10"}).range(0, 256);
  f.add("length", &Branches::length, "The length of the longest, as a share of the beam's.")
      .shows({"0.15", "0.3", "0.6"})
      .range(0, 16);
  f.add("angle", &Branches::angle, "How far they may turn away from the beam.")
      .shows({"10", "35", "90"})
      .unit("degrees")
      .range(0, 180);
  f.add("width", &Branches::width, "How thick they start, as a share of the beam's width.")
      .shows({"0.2", "0.6", "1.5"})
      .min(0);
  return f.record();
}

template <>
Record declare<Beam>() {
  Fields<Beam> f("beam", "A ribbon between two ends. Length runs from 0 at `from` to 1 at `to`.");
  f.add("name", &Beam::name, "For shapes, `--set` and messages. It picks the random stream.");
  f.add<EndOfBeam>("from", &Beam::from, "Where it starts.").required();
  f.add<EndOfBeam>("to", &Beam::to, "Where it ends.").required();
  f.add<Implied<Keyed<Number>>>("width", &Beam::width, "How wide it is.")
      .shows({"0.1", "0.3", "0.8"})
      .unit("units")
      .min(0)
      .implied("0.1; 8 in two dimensions");
  f.add("start", &Beam::start, "When it comes on.").unit("s");
  f.add("duration", &Beam::duration, "How long it is on, which is its life.")
      .unit("s")
      .min(0)
      .implied("for ever");
  f.add<Keyed<Number>>(
       "grow", &Beam::grow,
       "How much of it shows, starting at `from`. Give it keyframes to shoot it out.")
      .shows({"0.3", "0.6", "1"})
      .range(0, 1);
  f.add<Keyed<FullExtent>>("bow", &Beam::bow,
                           "Bends it into an arch. A number moves its middle to the left by that "
                           "much, and a vector moves it that way.")
      .shows({"0", "0.5", "-1"})
      .unit("units");
  f.add("jitter", &Beam::jitter, "Makes it jagged.");
  f.add("branches", &Beam::branches, "Makes it fork.");
  f.add("random_as", &Beam::random_as, "Takes that beam's random numbers, as for a matching core.");
  f.add<Keyed<ColorDraw>>("color", &Beam::color, "Its colour, which multiplies its texture.");
  f.add<LifeCurve>("alpha_over_life", &Beam::alpha_over_life, "Fades it in or out while it is on.");
  f.add<PerParticle>("intensity", &Beam::intensity,
                     "Makes it brighter. It multiplies the colour, and may pass 1.")
      .min(0);
  declare_ribbon_look(f, "");
  f.add("blend", &Beam::blend, "How it mixes with what is behind it, as for an emitter.");
  f.add("cutoff", &Beam::cutoff, "A hard edge round it and its branches.");
  f.add("blur", &Beam::blur, "Leaves fading marks; see `motion_blur`.");
  f.add("softness", &Beam::softness, "Fades near objects, as an emitter's.").unit("units").min(0);
  f.add("lit", &Beam::lit, "Lets the scene's lights shade it.");
  f.add("cast_shadows", &Beam::cast_shadows, "Whether it casts a shadow, as for an emitter.");
  f.add("visible", &Beam::visible, "Particles can still be born along a hidden beam.");
  f.common("name from to width color intensity blend jitter start duration");
  f.on_retime([](Beam& beam, double pace) { record_of<Emitter>().retime(&beam.drawn, pace); });
  return f.record();
}

}  // namespace pfx
