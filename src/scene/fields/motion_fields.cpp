// The fields of the blocks that say where particles are born and how they move.
#include "scene/fields/records.hpp"

namespace pfx {

template <>
Record declare<Burst>() {
  Fields<Burst> f("burst", "Births at one instant.");
  f.add("time", &Burst::time, "Counted from the emitter's `start`.").unit("s").min(0);
  f.add<Count>("count", &Burst::count, "How many. A range is drawn each time, ends included.")
      .min(0);
  f.add("interval", &Burst::interval, "Repeats at this pace.").unit("s").above(0).implied("once");
  f.add("cycles", &Burst::cycles, "How many times in all, with `interval`.")
      .min(1)
      .implied("while the emitter emits");
  f.add("probability", &Burst::probability, "The chance that it comes, each time.").range(0, 1);
  return f.record();
}

template <>
Record declare<Shape>() {
  Fields<Shape> f("shape",
                  "Shapes are filled evenly and centred. `point` launches in any direction; "
                  "`sphere`, `circle`, `ring` and `torus` outward; `cone` within `angle` of +Y; "
                  "`mesh` along its normals; the others along +Y. `circle`, `ring`, `torus` and "
                  "`image` lie in the XY plane.");
  f.shorthand("type");
  f.add("type", &Shape::type, "Which shape.");
  f.add<Keyed<Number>>("radius", &Shape::radius, "For a cone, of its base in the XZ plane.")
      .unit("units")
      .min(0)
      .only("sphere circle cone ring torus");
  f.add<Keyed<FullExtent>>("size", &Shape::size,
                           "The full extent. One number is a cube, a line along X, or an image's "
                           "width. An image without it has one unit a pixel.")
      .unit("units")
      .only("box line image");
  f.add("angle", &Shape::angle, "The half-angle.").unit("degrees").range(0, 180).only("cone");
  f.add("thickness", &Shape::thickness, "The full width of the band or tube around `radius`.")
      .unit("units")
      .min(0)
      .only("ring torus");
  f.add("length", &Shape::length,
        "A cone fills its volume up to this height, and launches as with `fan`. The others become "
        "cylinders of this full length along Z.")
      .unit("units")
      .min(0)
      .only("circle cone ring");
  f.add("fan", &Shape::fan,
        "Launches away from the cone's apex: along +Y from the middle, at `angle` from the rim.")
      .only("cone");
  f.add("shell", &Shape::shell, "Uses only the surface or outline.")
      .only("sphere circle cone box torus");
  f.add("hollow", &Shape::hollow, "The share of the radius that stays empty.")
      .range(0, 1)
      .only("sphere circle cone torus");
  f.add("projected", &Shape::projected,
        "Drops the depth of each place, so that in two dimensions too it is a ball seen from the "
        "front, and not a circle.")
      .only("sphere");
  f.add("fill", &Shape::fill,
        "`radius` draws the distance evenly, so the middle is denser; for a cone, the distance "
        "along its `length`. `angle` keeps the angles of places and launches as they were before "
        "`scale`.")
      .only("sphere circle cone ring");
  f.add("arc", &Shape::arc, "Uses this much of the turn: about Z, or about Y for a cone.")
      .unit("degrees")
      .range(-360, 360)
      .only("sphere circle cone ring torus");
  f.add("arc_start", &Shape::arc_start, "Where the arc begins, counter-clockwise from +X.")
      .unit("degrees")
      .only("sphere circle cone ring torus");
  f.add("even", &Shape::even, "Takes evenly spaced places in turn, instead of random ones.")
      .only("point sphere circle cone line ring torus path mesh image beam points");
  f.add("places", &Shape::places, "How many places `even` has.")
      .min(1)
      .implied("a burst's count, or one second of the rate");
  f.add("points", &Shape::points,
        "The corners of a `path`, which is filled evenly by length; or the very places.")
      .only("path points");
  f.add("directions", &Shape::directions, "Where each point launches.").only("points");
  f.add("colors", &Shape::colors, "Each multiplies the colour of those born at its point.")
      .only("points");
  f.add("closed", &Shape::closed, "Joins the last point to the first.").only("path");
  f.add("segments", &Shape::segments, "Takes the points in pairs, as separate lines.").only("path");
  f.add("mesh", &Shape::mesh, "The model whose surface is filled, but for its holes.").only("mesh");
  f.add("animation", &Shape::animation, "The name or number of a clip that the model repeats.")
      .implied("`none`")
      .only("mesh");
  f.add("image", &Shape::image, "Particles are born on its opaque pixels and take their colour.")
      .only("image");
  f.add("threshold", &Shape::threshold, "The alpha from which a pixel counts as opaque.")
      .range(0, 1)
      .only("image");
  f.add("beam", &Shape::beam,
        "Particles are born along it while it is on, wherever the emitter is, and launch sideways.")
      .implied("the only one")
      .only("beam");
  f.add<PerAxis>("scale", &Shape::scale,
                 "Stretches the shape: a circle becomes an ellipse, which is filled evenly and "
                 "launches along its own normals.")
      .only("point sphere circle cone box line ring torus path mesh image points");
  f.add<Euler>("orientation", &Shape::orientation,
               "Turns the shape and its launches, after `scale`.")
      .unit("degrees")
      .only("point sphere circle cone box line ring torus path mesh image points");
  f.add("offset", &Shape::offset, "Moves the shape within the emitter.").unit("units");
  f.common("type radius size angle thickness shell points mesh image beam");
  return f.record();
}

template <>
Record declare<Collision>() {
  using C = Collision;
  Fields<C> f(
      "collision",
      "Particles hit the scene's objects, however fast they go. Objects may move, turn, grow "
      "and be animated; one that jumps gives no push. For an obstacle that is not drawn, "
      "give an object `visible: false`.");
  f.add("with", &C::with, "Names of objects.").implied("every object");
  f.add("each_other", &C::each_other,
        "Particles also hit each other, as balls of their own sizes, and come to rest in a pile. "
        "All emitters that have it share one pile.");
  f.add("response", &C::response, "What a particle does when it hits.");
  f.add("bounce", &C::bounce, "The share of the speed into the surface that comes back.")
      .range(0, 1);
  f.add("friction", &C::friction,
        "How much it slows when it slides, and how soon it stops spinning at rest. The speed along "
        "the surface falls by this times the change of speed across it.")
      .min(0)
      .implied("0; 0.6 with `each_other`");
  f.add("dampen", &C::dampen,
        "The share of the speed along the surface that each hit takes, however soft. Sliding "
        "counts as 30 hits a second.")
      .range(0, 1);
  f.add("life_loss", &C::life_loss,
        "Each hit brings the particle's death nearer by this share of its `life`.")
      .range(0, 1);
  f.add("radius", &C::radius, "How far the particle's centre stays from surfaces.")
      .unit("units")
      .min(0)
      .implied("0; its own radius with `each_other`");
  return f.record();
}

template <>
Record declare<SubEmitter>() {
  using S = SubEmitter;
  Fields<S> f("sub-emitter",
              "The named emitter's shape is centred on the particle at the instant of the event. "
              "That emitter usually has no rate or bursts of its own.");
  f.selector("event");
  f.add("emitter", &S::emitter, "The name of another emitter in this file.").required();
  f.add("event", &S::event,
        "When. `path` is all along the particle's life. `spray` is wherever a liquid's surface is "
        "churned up.");
  f.add("count", &S::count, "Births an event.").min(0);
  f.add("rate", &S::rate, "Events a second for each particle; for `spray`, at the most.")
      .above(0)
      .only("path spray");
  f.add("probability", &S::probability, "The chance that an event gives births.").range(0, 1);
  f.add("inherit_velocity", &S::inherit_velocity, "The share of the particle's velocity added.");
  f.add("inherit_color", &S::inherit_color,
        "Multiplies the newborn's colour by the particle's at that instant, without its alpha.");
  return f.record();
}

}  // namespace pfx
