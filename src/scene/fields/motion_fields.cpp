// The fields of the blocks that say where particles are born and how they move.
#include "scene/fields/records.hpp"

namespace pfx {

template <>
Record declare<Burst>() {
  Fields<Burst> f("burst", "Many particles at once.");
  f.add("time", &Burst::time, "When it goes off, counted from the emitter's `start`.")
      .unit("s")
      .min(0);
  f.add<Count>("count", &Burst::count,
               "How many particles. With a range, each burst gets its own number.")
      .shows({"5", "30", "200"})
      .min(0);
  f.add("interval", &Burst::interval, "Makes it go off again after this long.")
      .unit("s")
      .above(0)
      .implied("once");
  f.add("cycles", &Burst::cycles, "How many times in all, with `interval`.")
      .min(1)
      .implied("while the emitter emits");
  f.add("probability", &Burst::probability, "The chance that it comes, each time.").range(0, 1);
  return f.record();
}

template <>
Record declare<Shape>() {
  Fields<Shape> f(
      "shape",
      "Where particles are born, and which way they set off. Each shape is centred on the emitter, "
      "and filled evenly.\n\n| type | born | set off | |\n| --- | --- | --- | --- |\n| `point` | "
      "at one point | every way | ![](images/reference/shapes.point.webp) |\n| `sphere` | in a "
      "ball | outward | ![](images/reference/shapes.sphere.webp) |\n| `circle` | in a disc that "
      "faces you | outward | ![](images/reference/shapes.circle.webp) |\n| `cone` | on a level "
      "disc | up, within `angle` | ![](images/reference/shapes.cone.webp) |\n| `box` | in a box | "
      "up | ![](images/reference/shapes.box.webp) |\n| `line` | along a line | up | "
      "![](images/reference/shapes.line.webp) |\n| `ring` | on a band that faces you | outward | "
      "![](images/reference/shapes.ring.webp) |\n| `torus` | in a doughnut that faces you | "
      "outward | ![](images/reference/shapes.torus.webp) |\n| `path` | along lines between "
      "`points` | up | ![](images/reference/shapes.path.webp) |\n| `points` | at the very `points` "
      "| up, or in their `directions` | ![](images/reference/shapes.points.webp) |\n| `mesh` | on "
      "a model's surface | away from it | ![](images/reference/shapes.mesh.webp) |\n| `image` | on "
      "the solid parts of an image, or of [text](#text) | up | "
      "![](images/reference/shapes.image.webp) |\n| `beam` | along a beam | sideways | "
      "![](images/reference/shapes.beam.webp) |\n\nUp is +Y, and what faces you lies in the XY "
      "plane.");
  f.shorthand("type");
  f.add("type", &Shape::type, "Which of the shapes above.");
  f.add<Keyed<Number>>("radius", &Shape::radius,
                       "How far it reaches from its middle. For a cone, that is at its base.")
      .shows({"0.4", "0.8", "1.2"})
      .unit("units")
      .min(0)
      .only("sphere circle cone ring torus");
  f.add<Keyed<FullExtent>>("size", &Shape::size,
                           "Its whole size. One number gives a cube, a line along X, or an image's "
                           "width. An image with no `size` has one unit for each pixel.")
      .shows({"1", "[2.4, 0.6, 0]", "[0.4, 2.4, 0]"})
      .unit("units")
      .only("box line image");
  f.add("angle", &Shape::angle, "How wide the cone opens, from its axis to its side.")
      .shows({"5", "25", "60"})
      .unit("degrees")
      .range(0, 180)
      .only("cone");
  f.add("thickness", &Shape::thickness, "How wide the band or the tube is.")
      .shows({"0", "0.3", "0.8"})
      .unit("units")
      .min(0)
      .only("ring torus");
  f.add("length", &Shape::length,
        "Fills a cone up to this height, and launches as `fan` does. A circle or a ring becomes a "
        "cylinder of this length, along Z.")
      .unit("units")
      .min(0)
      .only("circle cone ring");
  f.add("fan", &Shape::fan,
        "Launches particles in an orderly fan: straight up from the middle, and at `angle` from "
        "the rim.")
      .shows({"false", "true"})
      .only("cone");
  f.add("shell", &Shape::shell, "Uses only its surface or its outline.")
      .shows({"false", "true"})
      .only("sphere circle cone box torus");
  f.add("hollow", &Shape::hollow, "Leaves this share of its radius empty, in the middle.")
      .shows({"0", "0.5", "0.85"})
      .range(0, 1)
      .only("sphere circle cone torus");
  f.add("projected", &Shape::projected,
        "In a 2D scene, fills it as a ball seen from the front would be, and not as a flat circle.")
      .only("sphere");
  f.add("fill", &Shape::fill,
        "`area` fills it evenly. `radius` makes the middle denser, or for a cone its start. "
        "`angle` keeps the angles that places and launches had before `scale`.")
      .shows({"area", "radius"})
      .only("sphere circle cone ring");
  f.add("arc", &Shape::arc, "Uses only this much of the way round: about Z, or about Y for a cone.")
      .shows({"90", "180", "300"})
      .unit("degrees")
      .range(-360, 360)
      .only("sphere circle cone ring torus");
  f.add("arc_start", &Shape::arc_start, "Where the arc begins, counter-clockwise from +X.")
      .shows({"0", "90", "200"})
      .unit("degrees")
      .only("sphere circle cone ring torus");
  f.add("even", &Shape::even, "Spaces particles evenly, and not at random.")
      .shows({"false", "true"})
      .only("point sphere circle cone line ring torus path mesh image beam points");
  f.add("places", &Shape::places, "How many places `even` has.")
      .shows({"3", "6", "12"})
      .min(1)
      .implied("a burst's count, or one second of the rate");
  f.add("points", &Shape::points,
        "The corners of a `path`; or for `points`, the very places where particles are born.")
      .only("path points");
  f.add("directions", &Shape::directions, "Where each point launches.").only("points");
  f.add("colors", &Shape::colors, "Each multiplies the colour of those born at its point.")
      .only("points");
  f.add("closed", &Shape::closed, "Joins the last point to the first.")
      .shows({"false", "true"})
      .only("path");
  f.add("segments", &Shape::segments, "Takes the points in pairs, as separate lines.")
      .shows({"false", "true"})
      .only("path");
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
                 "Stretches the shape, so that a circle becomes an ellipse. It is still filled "
                 "evenly, and launches straight out from its edge.")
      .shows({"1", "[1, 0.4, 1]", "[0.3, 1, 1]"})
      .only("point sphere circle cone box line ring torus path mesh image points");
  f.add<Euler>("orientation", &Shape::orientation,
               "Turns the shape and its launches, after `scale`.")
      .unit("degrees")
      .only("point sphere circle cone box line ring torus path mesh image points");
  f.add("offset", &Shape::offset, "Moves the shape within the emitter.").unit("units");
  f.common("type radius size angle thickness shell points mesh image beam");
  f.on_retime([](Shape& shape, double pace) { shape.pace *= pace; });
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
  f.add("with", &C::with, "The names of the objects that they hit.").implied("every object");
  f.add("each_other", &C::each_other,
        "Particles also hit each other, as balls of their own sizes, and come to rest in a pile. "
        "All emitters that have it share one pile.");
  f.add("response", &C::response, "What a particle does when it hits.")
      .shows({"bounce", "stick", "die"});
  f.add("bounce", &C::bounce, "How high they bounce: the share of their speed that comes back.")
      .shows({"0", "0.4", "0.8"})
      .range(0, 1);
  f.add("friction", &C::friction,
        "How soon they stop sliding and spinning. The speed along the surface falls by this times "
        "the change of speed across it.")
      .shows({"0", "0.15", "0.6"})
      .min(0)
      .implied("0; 0.6 with `each_other`");
  f.add("dampen", &C::dampen,
        "Takes this share of their sideways speed at each hit, however soft. Sliding counts as 30 "
        "hits a second.")
      .range(0, 1);
  f.add("life_loss", &C::life_loss,
        "Each hit brings the particle's death nearer by this share of its `life`.")
      .range(0, 1);
  f.add("radius", &C::radius,
        "How far the particle's centre stays from surfaces. With `each_other`, 0 stands for its "
        "own radius.")
      .unit("units")
      .min(0);
  f.on_retime([](Collision& collision, double pace) { collision.pace *= pace; });
  return f.record();
}

template <>
Record declare<SubEmitter>() {
  using S = SubEmitter;
  Fields<S> f("sub-emitter",
              "Makes each particle give off particles of another emitter, as a rocket gives off "
              "sparks. That emitter's shape is centred on the particle, and it usually has no rate "
              "or bursts of its own.");
  f.selector("event");
  f.add("emitter", &S::emitter, "The name of another emitter in this file.").required();
  f.add("event", &S::event,
        "When it happens. `path` is all along the particle's life, and `spray` is wherever a "
        "liquid is churned up.")
      .shows({"birth", "death", "path"});
  f.add("count", &S::count, "How many particles it gives off each time.")
      .shows({"3", "12", "50"})
      .min(0);
  f.add("rate", &S::rate, "How often it happens for each particle. For `spray`, that is the most.")
      .unit("1/s")
      .above(0)
      .only("path spray");
  f.add("probability", &S::probability, "The chance that it happens, each time.").range(0, 1);
  f.add("inherit_velocity", &S::inherit_velocity,
        "Throws the new particles along with the old one, by this share of its velocity.")
      .shows({"0", "0.5", "1"});
  f.add("inherit_color", &S::inherit_color,
        "Gives the new particles the old one's colour. It multiplies theirs, and leaves their "
        "alpha alone.")
      .shows({"false", "true"});
  return f.record();
}

}  // namespace pfx
