// The fields of a liquid.
#include "scene/fields/records.hpp"

namespace pfx {

template <>
Record declare<Toon>() {
  Fields<Toon> f("toon", "Paints a liquid like a cartoon: opaque, in flat bands, with an outline.");
  f.add("bands", &Toon::bands, "How many shades it has, besides its white highlights.")
      .shows({"1", "2", "4"})
      .range(1, 8);
  f.add("outline", &Toon::outline, "The width of the line around it. 0 gives none.")
      .shows({"0", "1.5", "4"})
      .unit("scene pixels")
      .range(0, 16);
  f.add("outline_color", &Toon::outline_color, "The colour of that line.")
      .shows({"null", "white"})
      .implied("a dark shade of the liquid's");
  return f.record();
}

template <>
Record declare<Liquid>() {
  using L = Liquid;
  constexpr const char* kByType = "by `type`";
  Fields<L> f("liquid",
              "The particles flow as one liquid, and are drawn as one smooth surface. The "
              "emitter's `size` is the distance between them at rest. See [liquids](liquids.md).");
  f.shorthand("type");
  f.add("type", &L::type, "What it is. This gives all the fields below their defaults.")
      .shows({"water", "blood", "lava"});
  f.add("pool", &L::pool,
        "Fills the emitter's box, sphere or circle with liquid that is there from the start, at "
        "rest, and never dies.");
  f.add("viscosity", &L::viscosity, "How thick it is: 0 runs like water, and 1 creeps like tar.")
      .shows({"0", "0.4", "1"})
      .range(0, 1)
      .implied(kByType);
  f.add("surface_tension", &L::surface_tension,
        "How strongly it holds together. Low values give a fine spray, and high ones give strands "
        "and round drops.")
      .shows({"0", "0.3", "0.8"})
      .range(0, 1)
      .implied(kByType);
  f.add("stickiness", &L::stickiness, "How strongly it clings to objects, and hangs under them.")
      .shows({"0", "0.4", "1"})
      .range(0, 1)
      .implied(kByType);
  f.add("color", &L::color, "Its colour. The emitter's own colours multiply it.")
      .shows({"null", "gold", "white"})
      .implied("by `type`; white if the emitter has a colour");
  f.add("clarity", &L::clarity,
        "How far you can see into it. Thin parts are clear and pale, and thick parts are opaque "
        "and deep in colour: alpha = 1 - exp(-thickness / clarity).")
      .shows({"0.02", "0.2", "1"})
      .unit("units")
      .min(0)
      .implied("by `type`, in proportion to `size`");
  f.add("gloss", &L::gloss, "How wet it looks: the strength of its highlights and reflections.")
      .shows({"0", "0.5", "1"})
      .range(0, 1)
      .implied(kByType);
  f.add("refraction", &L::refraction,
        "How much it bends the picture behind it. 1 is as water does.")
      .shows({"0", "1", "4"})
      .range(0, 4)
      .implied(kByType);
  f.add("glow", &L::glow, "Makes it shine by itself, hottest where it is thick.")
      .shows({"0", "0.7", "3"})
      .range(0, 100)
      .implied(kByType);
  f.add("crust", &L::crust, "The share of its surface that is covered by dark, cooled patches.")
      .shows({"0.2", "0.5", "0.8"})
      .range(0, 1)
      .implied(kByType);
  f.add<Switch<Toon>>("toon", &L::toon, "A cartoon look.").shows({"false", "true"});
  return f.record();
}

}  // namespace pfx
