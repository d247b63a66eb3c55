// The fields of gas volumes.
#include "scene/fields/records.hpp"

namespace pfx {
namespace {

/// Of smoke, heat or fuel. It keeps their products finite.
constexpr double kMostAmount = 1000;

}  // namespace

template <>
Record declare<SourceNoise>() {
  Fields<SourceNoise> f("source noise",
                        "Multiplies what a source gives by max(1 + amount * n, 0), for smooth "
                        "noise n whose mean square is 1, and roughens its velocity alike.");
  f.shorthand("amount");
  f.add("amount", &SourceNoise::amount, "How uneven it is.").range(0, 10);
  f.add("size", &SourceNoise::size, "Of a patch.")
      .unit("units")
      .above(0)
      .implied("a twentieth of the volume's longest side");
  f.add("evolution", &SourceNoise::evolution, "How fast the patches change.")
      .unit("cycles/s")
      .range(0, 1000);
  return f.record();
}

template <>
Record declare<VolumeSource>() {
  using S = VolumeSource;
  Fields<S> f("source",
              "While it is on, each cell is raised to its values times the share of the cell that "
              "it covers. It is one of `shape`, `object` and `emitter`.");
  f.add("name", &S::name, "For `--set`.");
  f.add("shape", &S::shape,
        "A sphere, box or circle is solid. Other shapes, shells and arcs are `radius` thick.");
  f.add("object", &S::object,
        "The name of an object in this file. A model gives from its surface.");
  f.add("emitter", &S::emitter,
        "The name of an emitter in this file. Each particle is a ball, swept along its path, whose "
        "alpha multiplies the values.");
  f.add<Keyed<Vector>>("position", &S::position, "Of a shape, from the volume's `position`.")
      .unit("units");
  f.add<Keyed<Euler>>("orientation", &S::orientation, "Turns a shape, and its `velocity`.");
  f.add("radius", &S::radius, "Of a particle's ball, or around a point, a line or a surface.")
      .unit("units")
      .above(0)
      .implied("half a particle's size; otherwise a fiftieth of the volume's longest side");
  f.add("start", &S::start, "When it comes on.").unit("s").min(0);
  f.add("duration", &S::duration, "How long it stays on.").unit("s").min(0).implied("for ever");
  f.add<Keyed<Number>>("smoke", &S::smoke, "It hides and scatters light.").range(0, kMostAmount);
  f.add<Keyed<Number>>("heat", &S::heat, "It rises, and glows from 0.3 up; 1 is a flame.")
      .range(0, kMostAmount);
  f.add<Keyed<Number>>("fuel", &S::fuel, "It burns into heat and smoke; see `burn`.")
      .range(0, kMostAmount);
  f.add<Maybe<Keyed<Vector>>>(
       "velocity", &S::velocity,
       "Of the gas in it, in the axes of the shape or object, or of the volume "
       "for an emitter.")
      .unit("units/s")
      .implied("the gas keeps its own");
  f.add("inherit_velocity", &S::inherit_velocity,
        "The share of its own motion that is added to `velocity`.");
  f.add<Keyed<Number>>("expansion", &S::expansion,
                       "How fast the gas in it swells, as a share of its volume: a blast with no "
                       "fire.")
      .unit("1/s")
      .range(-kMostAmount, kMostAmount);
  f.add<Maybe<Keyed<Tint>>>("color", &S::color,
                            "Of its smoke, and of the smoke that its fuel makes. Colours mix as "
                            "the smoke does. Its alpha multiplies `smoke`.")
      .implied("the volume's");
  f.add("noise", &S::noise, "Makes it patchy.");
  f.common("shape position start duration smoke heat fuel velocity");
  return f.record();
}

template <>
Record declare<Burn>() {
  Fields<Burn> f("burn", "Fuel falls as exp(-rate * t). The rest is what each unit of it gives.");
  f.add("rate", &Burn::rate, "How fast fuel burns.").unit("1/s").range(0, kMostAmount);
  f.add("heat", &Burn::heat, "The heat.").range(0, kMostAmount);
  f.add("smoke", &Burn::smoke, "The smoke; 0 is a clean flame.").range(0, kMostAmount);
  f.add("expansion", &Burn::expansion,
        "The gas swells by exp of this, and keeps its values as it does. It makes a blast of a "
        "flame.")
      .range(0, 10)
      .implied(
          "for each source, 1.6 if its `duration` is up to 0.25 s, and less for longer, down to "
          "0.1");
  f.add("ignition", &Burn::ignition,
        "Fuel waits until it has this much heat, so that fire spreads and one blast sets off the "
        "next. It burns at the full `rate` from 1.2 times this.")
      .range(0, kMostAmount);
  f.add("spread", &Burn::spread,
        "With `ignition`, about how fast fire creeps through fuel that lies still.")
      .unit("units/s")
      .min(0)
      .implied("2, scaled in two dimensions");
  return f.record();
}

template <>
Record declare<Disturbance>() {
  Fields<Disturbance> f("disturbance",
                        "Random kicks to the thin edge of moving gas, hot or cold. They break up "
                        "smooth caps, and leave gas at rest alone.");
  f.shorthand("strength");
  f.add("strength", &Disturbance::strength, "How hard, beside the gas's own speed; try 2.")
      .range(0, 20);
  f.add("size", &Disturbance::size, "Of a lump. It is at least two cells.")
      .unit("units")
      .above(0)
      .implied("0.12, scaled in two dimensions");
  return f.record();
}

template <>
Record declare<GasBound>() {
  Fields<GasBound> f(
      "bound", "A ball that gas cannot leave. Towards its surface, gas slows down and fades out.");
  f.shorthand("radius");
  f.add("radius", &GasBound::radius, "No gas lies farther from its centre.")
      .unit("units")
      .above(0)
      .required();
  f.add("softness", &GasBound::softness, "The outer share of the radius in which it acts.")
      .range(0.01, 1);
  f.add("position", &GasBound::position, "Its centre, from the volume's `position`.").unit("units");
  return f.record();
}

template <>
Record declare<GasTurbulence>() {
  using T = GasTurbulence;
  Fields<T> f(
      "gas turbulence",
      "Noise that pushes hot or swelling gas, and makes it burn and cool unevenly. It breaks a "
      "smooth ball into billows, and leaves cold gas alone.");
  f.shorthand("strength");
  f.add("strength", &T::strength, "The push at a heat of 1 or more; 0 turns all of it off.")
      .unit("units/s^2")
      .min(0)
      .implied("7, scaled in two dimensions");
  f.add("size", &T::size, "Of a billow. It is at least two cells.")
      .unit("units")
      .above(0)
      .implied("0.07, scaled in two dimensions");
  f.add("evolution", &T::evolution, "How fast the noise changes.").unit("cycles/s").range(0, 1000);
  return f.record();
}

template <>
Record declare<Fire>() {
  Fields<Fire> f("fire", "Hot gas glows, and the smoke in it glows too.");
  f.shorthand("intensity");
  f.add<Keyed<Number>>("intensity", &Fire::intensity, "Multiplies its light; 0 is no fire.")
      .range(0, 1e6);
  f.add("temperature", &Fire::temperature, "Of the black body whose colour a heat of 1 has.")
      .unit("K")
      .range(800, 20000);
  f.add<Maybe<Curve<Tint>>>("gradient", &Fire::gradient,
                            "Colours for heats from 0 to 1, instead of a black body's. Alpha says "
                            "how much the gas glows.");
  f.add("density", &Fire::density,
        "A flame with no smoke shows 1 - exp(-density * length) of its full light.")
      .unit("1/unit")
      .min(0)
      .implied("6; for a plane, 2 over its depth");
  f.add("opacity", &Fire::opacity,
        "How much flames hide what is behind them. At 0 they only add light, which is lost on "
        "white.")
      .range(0, 1)
      .implied("1; 0 with a `gradient`");
  f.add("peak", &Fire::peak,
        "Its brightest parts roll off through yellow towards this much light, times `intensity` "
        "if that is above 1. At 0 they are left to clip.")
      .range(0, 1e6)
      .implied("1; 1.6 with bloom; 0 with a `tonemap` or a `gradient`");
  f.add("sheets", &Fire::sheets,
        "Draws a flame as thin sheets round a darker core, which are brightest at their edges. At "
        "0, all of it glows evenly.")
      .range(0, 1)
      .implied("1; 0 with a `gradient`, and for a plane");
  f.add("blue", &Fire::blue,
        "Makes a flame blue where its `fuel` is fresh. Try 0.3 for its base, and 0.8 for most of "
        "it.")
      .range(0, 1);
  f.add("soot", &Fire::soot,
        "How much smoke blackens near flames, and leaves their glow to the cracks between its "
        "billows.")
      .range(0, 1);
  f.add("glow", &Fire::glow, "Multiplies the light that it casts on its own smoke.").range(0, 1000);
  f.add("light", &Fire::light, "Multiplies the light that it casts on objects and `lit` particles.")
      .range(0, 1000);
  return f.record();
}

template <>
Record declare<VolumeFile>() {
  using F = VolumeFile;
  Fields<F> f("volume file",
              "OpenVDB files to play. The last one is held, or in a loop they repeat.");
  f.shorthand("path");
  f.add<SequenceName>("path", &F::path, "One file, or a sequence with `####` for its numbers.")
      .required();
  f.add("fps", &F::fps, "Files a second.")
      .range(0.001, 100000)
      .implied("that of pfxrender's own files, or else the scene's");
  f.add("start", &F::start, "When the first one shows.").unit("s");
  f.add("up", &F::up, "The files' upward axis.").implied("`y` if Houdini made them, or else `z`");
  f.add("smoke", &F::smoke, "The grid that holds the smoke, or `none`. A level set is solid smoke.")
      .implied("`density` or `smoke`; or else a file's only grid");
  f.add("heat", &F::heat,
        "The grid that holds the heat, or `none`. One that passes 100 is taken to be in kelvins, "
        "where 1900 is a heat of 1.")
      .implied(
          "the first of `flame`, `flames`, `fire`, `temperature` and `heat` that is not empty");
  f.add("velocity", &F::velocity, "The grid that moves the gas between files, or `none`.")
      .implied("`velocity`, `vel` or `v`, also as the three grids `vel.x`, `vel.y` and `vel.z`");
  f.add("velocity_scale", &F::velocity_scale, "Multiplies that grid, to give units a second.")
      .range(0, 1e6);
  return f.record();
}

template <>
Record declare<Volume>() {
  using V = Volume;
  auto f = placed_fields<V>(
      "volume",
      "Fire and smoke from a fluid solver; see volumes.md. With no `size`, its longest side counts "
      "as 3 units, or in a two-dimensional scene as the frame's. A default that is \"scaled in two "
      "dimensions\" is, in such a scene, multiplied by a third of that side.");
  f.section("The grid");
  f.add<Maybe<FullExtent>>("size", &V::size,
                           "The full extent of a box with open sides, outside which gas is gone. A "
                           "plane takes [x, y], and is 1 deep unless z is given.")
      .unit("units")
      .min(0)
      .implied("no box: the gas goes where it goes; a file's own");
  f.add("resolution", &V::resolution,
        "Cells across 3 units, or along the longest side of a `size`. The motion is solved on "
        "these.")
      .range(4, 65536);
  f.add("upres", &V::upres,
        "Carries smoke, heat, fuel and colour on cells so many times as fine. The motion stays the "
        "same.")
      .range(1, 4);
  f.add("dimensions", &V::dimensions, "2 solves only its XY plane.")
      .range(2, 3)
      .implied("the scene's");
  f.add("sources", &V::sources, "Where gas comes from.");
  f.add("file", &V::file, "Plays gas that is already solved, instead.");
  f.add("floor", &V::floor,
        "Closes the bottom of the box. With no `size`, that is 1.5 units below `position`, or in a "
        "two-dimensional scene half the frame's height.");
  f.add("obstacles", &V::obstacles, "Names of the objects that the gas flows around.")
      .implied("every object that is not one of its sources");
  f.add("forces", &V::forces, "Wind, turbulence and vortex forces, besides the scene's.");
  f.add("warm_up", &V::warm_up,
        "How long it runs before time 0, in a loop or with `prewarm: auto`.")
      .unit("s")
      .range(0, 1000);

  f.section("Motion");
  f.add("buoyancy", &V::buoyancy, "The upward acceleration for each unit of heat.")
      .unit("units/s^2")
      .implied("3.5, scaled in two dimensions");
  f.add("weight", &V::weight, "The downward acceleration for each unit of smoke.")
      .unit("units/s^2");
  f.add("cooling", &V::cooling, "Heat h falls at cooling * (h + h^4) / 2.")
      .unit("1/s")
      .range(0, kMostAmount);
  f.add("dissipation", &V::dissipation, "Smoke falls as exp(-dissipation * t).")
      .unit("1/s")
      .range(0, kMostAmount);
  f.add("vorticity", &V::vorticity, "Strengthens the small swirls that the grid would lose.")
      .unit("1/s")
      .range(0, 100);
  f.add("turbulence", &V::turbulence, "Breaks up hot gas.");
  f.add("disturbance", &V::disturbance, "Breaks up the edge of any moving gas.");
  f.add("shredding", &V::shredding,
        "Draws flames up into tongues, where they would roll into mushrooms; try 1. A "
        "tongue is as wide as `turbulence.size`.")
      .range(0, 10);
  f.add("drag", &V::drag, "The gas's speed through the air falls as exp(-drag * t).")
      .unit("1/s")
      .range(0, kMostAmount);
  f.add("bound", &V::bound, "Keeps the gas within a ball.");
  f.add("burn", &V::burn, "What fuel does.");
  f.add("detail", &V::detail, "Structure finer than the grid, which moves with the gas; try 1.")
      .range(0, 4);
  f.add("wisps", &V::wisps, "Tears smoke into strands as it thins. At 0 it fades evenly.")
      .range(0, 1)
      .implied("0.7 with `detail`; otherwise 0");

  f.section("Look");
  f.add<Implied<Keyed<Number>>>(
       "density", &V::density,
       "Coverage is 1 - exp(-density * the integral of smoke along the ray).")
      .unit("1/unit")
      .min(0)
      .implied("24; for a plane, 3 over its depth");
  f.add<Keyed<Tint>>(
       "color", &V::color,
       "Of the smoke from sources that have no `color`. Its alpha multiplies `density`.")
      .implied("`#666666`; white with `color_over_age`");
  f.add<Maybe<AgeCurve<Tint>>>("color_over_age", &V::color_over_age,
                               "Multiplies the smoke's colour, by the seconds since it left its "
                               "source. Its alpha thins the smoke.");
  f.add("bounce", &V::bounce, "The share of light that scatters on into shadows.").range(0, 1);
  f.add("rim", &V::rim,
        "How much its thin edges shine with a light behind them. At 1, a light straight behind "
        "counts three times.")
      .range(0, 10);
  f.add("cast_shadows", &V::cast_shadows,
        "It shadows other volumes, and under lights that have `shadows`, all other things.");
  f.add("cutoff", &V::cutoff, "A hard edge. Such a volume is drawn over those listed before it.");
  f.add("fire", &V::fire, "How heat looks.");
  f.add("edge_fade", &V::edge_fade,
        "Gas fades out over this share of the box, at each open side. Giving it also ends the "
        "warning that gas has reached one.")
      .range(0, 0.5)
      .implied("0.08");
  f.common("name position resolution sources buoyancy vorticity dissipation density color fire");
  return f.record();
}

}  // namespace pfx
