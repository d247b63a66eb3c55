// The fields of a liquid.
#include "scene/fields/records.hpp"

namespace pfx {

template <>
Record declare<Toon>() {
  Fields<Toon> f("toon", "Paints a liquid like a cartoon: opaque, in flat bands, with an outline.");
  f.add("bands", &Toon::bands, "How many shades it has, besides its white highlights.").range(1, 8);
  f.add("outline", &Toon::outline, "The width of the line around it. 0 gives none.")
      .unit("scene pixels")
      .range(0, 16);
  f.add("outline_color", &Toon::outline_color, "The colour of that line.")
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
  f.add("type", &L::type, "What it is. This gives all the fields below their defaults.");
  f.add("pool", &L::pool,
        "Fills the emitter's box, sphere or circle with liquid that is there from the start, at "
        "rest, and never dies.");
  f.add("viscosity", &L::viscosity, "How thick it is: 0 runs like water, and 1 creeps like tar.")
      .range(0, 1)
      .implied(kByType);
  f.add("surface_tension", &L::surface_tension,
        "How strongly it holds together. Low values give a fine spray, and high ones give strands "
        "and round drops.")
      .range(0, 1)
      .implied(kByType);
  f.add("stickiness", &L::stickiness, "How strongly it clings to objects, and hangs under them.")
      .range(0, 1)
      .implied(kByType);
  f.add("color", &L::color, "Its colour. The emitter's own colours multiply it.")
      .implied("by `type`; white if the emitter has a colour");
  f.add("clarity", &L::clarity,
        "How far you can see into it. Thin parts are clear and pale, and thick parts are opaque "
        "and deep in colour: alpha = 1 - exp(-thickness / clarity).")
      .unit("units")
      .min(0)
      .implied("by `type`, in proportion to `size`");
  f.add("gloss", &L::gloss, "How wet it looks: the strength of its highlights and reflections.")
      .range(0, 1)
      .implied(kByType);
  f.add("refraction", &L::refraction,
        "How much it bends the picture behind it. 1 is as water does.")
      .range(0, 4)
      .implied(kByType);
  f.add("glow", &L::glow, "Makes it shine by itself, hottest where it is thick.")
      .range(0, 100)
      .implied(kByType);
  f.add("crust", &L::crust, "The share of its surface that is covered by dark, cooled patches.")
      .range(0, 1)
      .implied(kByType);
  f.add<Switch<Toon>>("toon", &L::toon, "A cartoon look.");
  return f.record();
}

}  // namespace pfx
