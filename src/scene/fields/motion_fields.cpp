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
  return f.record();
}

template <>
Record declare<Force>() {
  Fields<Force> f(
      "force",
      "Below, s is `strength` times `strength_over_life`, r is the unit vector from `position` to "
      "the particle (0 at the centre), and t is `axis` x r, normalised.\n\n"
      "| type | effect |\n| --- | --- |\n"
      "| `acceleration` | a = s * direction |\n"
      "| `wind` | a = drag * (s * direction - v) |\n"
      "| `drift` | dx/dt gains s * direction, with no inertia |\n"
      "| `thrust` | a = s along the velocity |\n"
      "| `damping` | the speed falls by s a second, and stops at 0 |\n"
      "| `turbulence` | a = s * curl noise, which has no divergence and a mean square of 1 |\n"
      "| `noise_drift` | dx/dt gains s * that noise, with no inertia |\n"
      "| `vortex` | a = s * t, plus `pull` towards the axis |\n"
      "| `attractor` | a = -s * r |\n"
      "| `radial` | a = s * r |\n"
      "| `radial_drift` | dx/dt gains s * r, with no inertia; inward, it stops at the centre |\n"
      "| `tangential` | a = s * t |\n"
      "| `orbit` | the particle is carried round the axis at s degrees a second |\n"
      "| `steer` | the velocity turns about the axis at s degrees a second |\n"
      "| `veer` | dx/dt is v turned about the axis by s degrees; v itself stays |\n"
      "| `speed_limit` | the speed is at most s; with `rate`, the excess fades as exp(-rate * t) "
      "|\n"
      "| `gas` | a = drag * (s * u - v), where u is the gas's velocity, or 0 outside its box |");
  f.add("type", &Force::type, "Which force.").required();
  f.add("name", &Force::name, "For `--set`. It also keeps its random draws apart from others'.");
  f.add<PerParticle>("strength", &Force::strength,
                     "A range is drawn once for each particle. Keyframes act on living particles.");
  f.add<LifeCurve>("strength_over_life", &Force::strength_over_life, "Multiplies `strength`.");
  f.add<Keyed<Vector>>("direction", &Force::direction, "In world axes. Its length counts.")
      .only("acceleration wind drift");
  f.add("drag", &Force::drag,
        "How fast particles take up the velocity of the wind or gas. For `gas` the default is 8.")
      .unit("1/s")
      .min(0)
      .only("wind gas");
  f.add("rate", &Force::rate, "How fast the speed above the limit is lost.")
      .unit("1/s")
      .above(0)
      .implied("at once")
      .only("speed_limit");
  f.add("volume", &Force::volume, "The name of the volume, in this file, whose gas carries them.")
      .implied("the only one")
      .only("gas");
  f.add<Keyed<Vector>>("position", &Force::position, "The centre.")
      .unit("units")
      .only("vortex attractor radial radial_drift tangential orbit");
  f.add("axis", &Force::axis, "Turns are counter-clockwise about it.")
      .implied("Z; Y for a vortex in three dimensions")
      .only("vortex tangential orbit steer veer");
  f.add("radius", &Force::radius,
        "The force fades linearly to 0 at this distance from the centre, or a vortex's axis.")
      .unit("units")
      .above(0)
      .implied("no fading")
      .only("vortex attractor");
  f.add("kill_radius", &Force::kill_radius, "Particles die on coming this close.")
      .unit("units")
      .min(0)
      .only("attractor");
  f.add("pull", &Force::pull, "Acceleration towards the axis.").unit("units/s^2").only("vortex");
  f.add<Maybe<LifeCurve>>("radius_over_life", &Force::radius_over_life,
                          "Holds the particle at this distance from the axis.")
      .unit("units")
      .only("orbit");
  f.add("size", &Force::size, "The wavelength of the largest swirls.")
      .unit("units")
      .above(0)
      .implied("1; 64 in two dimensions")
      .only("turbulence noise_drift");
  f.add("octaves", &Force::octaves, "Each adds swirls of half the size and half the strength.")
      .range(1, 4)
      .only("turbulence noise_drift");
  f.add("evolution", &Force::evolution, "How fast the swirls change.")
      .unit("cycles/s")
      .range(0, 1000)
      .only("turbulence noise_drift");
  return f.record();
}

template <>
Record declare<Collision>() {
  using C = Collision;
  Fields<C> f("collision",
              "Each step's whole path is tested against planes, boxes, spheres and cylinders, "
              "which may move, turn and grow; a jump gives no speed. For a collider that is not "
              "drawn, give an object `visible: false`.");
  f.add("with", &C::with, "Names of objects.").implied("every object but models");
  f.add("response", &C::response, "What a particle does when it hits.");
  f.add("bounce", &C::bounce, "The share of the speed into the surface that comes back.")
      .range(0, 1);
  f.add("friction", &C::friction,
        "Coulomb's coefficient: the speed along the surface falls by this times the change of "
        "speed across it.")
      .min(0);
  f.add("radius", &C::radius, "How far the particle's centre stays from surfaces.")
      .unit("units")
      .min(0);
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
  f.add("event", &S::event, "When. `path` is all along the particle's life.");
  f.add("count", &S::count, "Births an event.").min(0);
  f.add("rate", &S::rate, "Events a second, from the particle's birth.").above(0).only("path");
  f.add("probability", &S::probability, "The chance that an event gives births.").range(0, 1);
  f.add("inherit_velocity", &S::inherit_velocity, "The share of the particle's velocity added.");
  f.add("inherit_color", &S::inherit_color,
        "Multiplies the newborn's colour by the particle's at that instant, without its alpha.");
  return f.record();
}

}  // namespace pfx
