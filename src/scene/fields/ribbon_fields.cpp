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
  f.template add<LifeCurve>("width_over_length", &R::width_over_length, "Multiplies the width.");
  f.template add<Curve<ColorDraw>>("color_over_length", &R::color_over_length,
                                   "Multiplies the colour.");
  f.add("texture", &R::texture, "Its left edge is where the length is 0.");
  f.add("tiles", &R::tiles, "How often the texture repeats along it.").above(0);
  f.add("scroll", &R::scroll, "Slides the texture and the noise along it, and across.")
      .unit("tiles/s");
  f.template add<Maybe<Curve<Tint>>>("gradient_map", &R::gradient_map, "As an emitter's.");
  f.add("dissolve", &R::dissolve, "Eats it away through a noise texture, one for each tile.");
  lined(f.add("smooth", &R::smooth,
              "Follows a curve through its points, instead of straight lines."));
  lined(f.add("ends", &R::ends,
              "`round` adds half a disc to each end, and `pointed` a tip as long as it is wide."));
  lined(f.add("billboard", &R::billboard,
              "`camera` faces the view. `plane` lies in the XY plane of its emitter or its file."));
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
        "`path` follows each particle's recent path; after it dies, the tail catches up. `chain` "
        "joins the living particles, from the youngest to the oldest. `sweep` needs no particles: "
        "it is the surface that a segment of the emitter has passed through while the emitter is "
        "on, and its life is that time and the trail's `duration`.");
  f.add("duration", &Trail::duration, "How much of the past it shows.")
      .unit("s")
      .above(0)
      .only("path sweep");
  f.add("width", &Trail::width, "As a multiple of the particle's width.").min(0).only("path chain");
  f.add("from", &Trail::from, "The segment's hilt, in the emitter's frame.")
      .unit("units")
      .only("sweep");
  f.add("to", &Trail::to, "Its tip, which has the texture's top. The ribbon narrows towards it.")
      .unit("units")
      .only("sweep");
  f.add("by_distance", &Trail::by_distance,
        "Measures the length along the ribbon, and not in time or in particles. So it keeps its "
        "shape when it slows down.");
  declare_ribbon_look(f, "path chain");
  f.add("head", &Trail::head, "Whether the particles' own sprites are drawn too.");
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
  f.add("amount", &Jitter::amount, "The most that the middle moves aside; finer kinks are smaller.")
      .unit("units")
      .min(0);
  f.add("rate", &Jitter::rate, "New shapes a second, branches too; 0 keeps one.").range(0, 10000);
  f.add("octaves", &Jitter::octaves, "There are 2^octaves straight pieces.").range(1, 8);
  return f.record();
}

template <>
Record declare<Branches>() {
  Fields<Branches> f("branches", "Forks that leave it at random places, and taper to nothing.");
  f.shorthand("count");
  f.add("count", &Branches::count, "How many.").range(0, 256);
  f.add("length", &Branches::length, "The longest, as a share of the beam's.").range(0, 16);
  f.add("angle", &Branches::angle, "The widest, from the beam's direction.")
      .unit("degrees")
      .range(0, 180);
  f.add("width", &Branches::width, "At the fork, as a share of the beam's.").min(0);
  return f.record();
}

template <>
Record declare<Beam>() {
  Fields<Beam> f("beam", "A ribbon between two ends. Length runs from 0 at `from` to 1 at `to`.");
  f.add("name", &Beam::name, "For shapes, `--set` and messages. It picks the random stream.");
  f.add<EndOfBeam>("from", &Beam::from, "Where it starts.").required();
  f.add<EndOfBeam>("to", &Beam::to, "Where it ends.").required();
  f.add<Implied<Keyed<Number>>>("width", &Beam::width, "Its full width.")
      .unit("units")
      .min(0)
      .implied("0.1; 8 in two dimensions");
  f.add("start", &Beam::start, "When it comes on.").unit("s");
  f.add("duration", &Beam::duration, "How long it is on, which is its life.")
      .unit("s")
      .min(0)
      .implied("for ever");
  f.add<Keyed<Number>>("grow", &Beam::grow, "The share of it that shows, from `from` on.")
      .range(0, 1);
  f.add<Keyed<FullExtent>>("bow", &Beam::bow,
                           "Bends it into a parabola by moving its middle: by a vector, or by a "
                           "number to its left in the XY plane.")
      .unit("units");
  f.add("jitter", &Beam::jitter, "Makes it jagged.");
  f.add("branches", &Beam::branches, "Makes it fork.");
  f.add("random_as", &Beam::random_as, "Takes that beam's random numbers, as for a matching core.");
  f.add<Keyed<ColorDraw>>("color", &Beam::color, "Multiplies the texture.");
  f.add<LifeCurve>("alpha_over_life", &Beam::alpha_over_life, "Multiplies the colour's alpha.");
  f.add<PerParticle>("intensity", &Beam::intensity, "Multiplies the colour; may pass 1.").min(0);
  declare_ribbon_look(f, "");
  f.add("blend", &Beam::blend, "As an emitter's.");
  f.add("cutoff", &Beam::cutoff, "A hard edge round it and its branches.");
  f.add("blur", &Beam::blur, "Leaves fading marks; see `motion_blur`.");
  f.add("softness", &Beam::softness, "Fades near objects, as an emitter's.").unit("units").min(0);
  f.add("lit", &Beam::lit, "Multiplies the colour by the scene's light.");
  f.add("cast_shadows", &Beam::cast_shadows, "As an emitter's.");
  f.add("visible", &Beam::visible, "Particles can still be born along a hidden beam.");
  f.common("name from to width color intensity blend jitter start duration");
  return f.record();
}

}  // namespace pfx
