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
                        "Makes a source patchy, so that its gas is uneven from the start. What it "
                        "gives is multiplied by max(1 + amount * n, 0), for smooth noise n whose "
                        "mean square is 1. Its velocity is roughened alike.");
  f.shorthand("amount");
  f.add("amount", &SourceNoise::amount, "How uneven it is.").range(0, 10);
  f.add("size", &SourceNoise::size, "How large a patch is.")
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
              "Where smoke, heat and fuel come from: a `shape`, an `object`, or the particles of "
              "an `emitter`. While it is on, it tops up the gas inside it to its values.");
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
  f.add("radius", &S::radius,
        "How thick the gas is round a particle, a point, a line or a surface.")
      .unit("units")
      .above(0)
      .implied("half a particle's size; otherwise a fiftieth of the volume's longest side");
  f.add("start", &S::start, "When it comes on.").unit("s").min(0);
  f.add("duration", &S::duration, "How long it stays on.").unit("s").min(0).implied("for ever");
  f.add<Keyed<Number>>("smoke", &S::smoke, "How much smoke it gives.")
      .shows({"0.05", "0.3", "2"})
      .range(0, kMostAmount);
  f.add<Keyed<Number>>("heat", &S::heat,
                       "How hot its gas is. Hot gas rises, and it glows from 0.3 up. 1 is a flame.")
      .shows({"0.25", "0.7", "1.5"})
      .range(0, kMostAmount);
  f.add<Keyed<Number>>("fuel", &S::fuel,
                       "How much fuel it gives, which burns into heat and smoke; see `burn`.")
      .shows({"0", "0.3", "1"})
      .range(0, kMostAmount);
  f.add<Maybe<Keyed<Vector>>>("velocity", &S::velocity,
                              "Blows its gas out as a jet. It turns with the shape or the object, "
                              "or with the volume for an emitter.")
      .shows({"null", "[0, 4, 0]", "[2, 1, 0]"})
      .unit("units/s")
      .implied("the gas keeps its own");
  f.add("inherit_velocity", &S::inherit_velocity,
        "The share of its own motion that is added to `velocity`.");
  f.add<Keyed<Number>>("expansion", &S::expansion,
                       "Makes its gas swell, for a blast with no fire. It is the share of its "
                       "volume gained each second.")
      .shows({"0", "5", "15"})
      .unit("1/s")
      .range(-kMostAmount, kMostAmount);
  f.add<Maybe<Keyed<Tint>>>("color", &S::color,
                            "The colour of its smoke, and of the smoke from its fuel. Colours mix "
                            "where smoke does. Its alpha multiplies `smoke`.")
      .implied("the volume's");
  f.add("noise", &S::noise, "Makes it patchy.");
  f.common("shape position start duration smoke heat fuel velocity");
  return f.record();
}

template <>
Record declare<Burn>() {
  Fields<Burn> f("burn", "How fuel turns into fire and smoke. Fuel falls as exp(-rate * t).");
  f.add("rate", &Burn::rate, "How fast fuel burns. Slow fuel makes long flames.")
      .shows({"1", "4", "20"})
      .unit("1/s")
      .range(0, kMostAmount);
  f.add("heat", &Burn::heat, "How hot the fire is: the heat from each unit of fuel.")
      .shows({"0.5", "2", "5"})
      .range(0, kMostAmount);
  f.add("smoke", &Burn::smoke,
        "How sooty it is: the smoke from each unit of fuel. 0 is a clean flame.")
      .shows({"0", "0.2", "2"})
      .range(0, kMostAmount);
  f.add("expansion", &Burn::expansion,
        "How much burning gas swells, which turns a flame into a blast. Each unit of fuel swells "
        "it by exp(expansion).")
      .shows({"0", "0.6", "1.5"})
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
  f.add("strength", &Disturbance::strength, "How rough the edge gets. Try 2.")
      .shows({"0", "3", "10"})
      .range(0, 20);
  f.add("size", &Disturbance::size, "How large the lumps are. They are at least two cells wide.")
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
  f.add("radius", &GasBound::radius, "How far the gas may go from its centre.")
      .shows({"0.7", "1.1", "2"})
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
  f.add("strength", &T::strength,
        "How much it breaks the gas up; 0 turns it off. It is the push at a heat of 1 or more.")
      .shows({"0", "7", "25"})
      .unit("units/s^2")
      .min(0)
      .implied("7, scaled in two dimensions");
  f.add("size", &T::size, "How large the billows are. They are at least two cells wide.")
      .shows({"0.08", "0.25", "0.6"})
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
  f.add<Keyed<Number>>("intensity", &Fire::intensity, "How bright the fire is. 0 shows none.")
      .shows({"0.3", "1", "3"})
      .range(0, 1e6);
  f.add("temperature", &Fire::temperature,
        "Its colour: low is red, and high is white or blue. It is the temperature of a heat of 1.")
      .shows({"1300", "2200", "7000"})
      .unit("K")
      .range(800, 20000);
  f.add<Maybe<Curve<Tint>>>(
       "gradient", &Fire::gradient,
       "Your own colours for heats from 0 to 1, for magic fire. Alpha says how much the gas glows.")
      .shows({"null", "[transparent, green, white]", "[transparent, purple, cyan]"});
  f.add("density", &Fire::density,
        "How solid a flame looks. With no smoke, it shows 1 - exp(-density * its depth) of its "
        "full light.")
      .shows({"1", "6", "30"})
      .unit("1/unit")
      .min(0)
      .implied("6; for a plane, 2 over its depth");
  f.add("opacity", &Fire::opacity,
        "How much flames hide what is behind them. At 0 they only add light, which is lost on "
        "white.")
      .shows({"0", "1"})
      .range(0, 1)
      .implied("1; 0 with a `gradient`");
  f.add("peak", &Fire::peak,
        "Keeps the hottest parts from burning out. They roll off through yellow to this much "
        "light, times `intensity` if that is above 1. At 0 they clip.")
      .range(0, 1e6)
      .implied("1; 1.6 with bloom; 0 with a `tonemap` or a `gradient`");
  f.add("sheets", &Fire::sheets,
        "Draws a flame as thin sheets round a darker core, which are brightest at their edges. At "
        "0, all of it glows evenly.")
      .shows({"0", "1"})
      .range(0, 1)
      .implied("1; 0 with a `gradient`, and for a plane");
  f.add("blue", &Fire::blue,
        "Makes a flame blue where its `fuel` is fresh. Try 0.3 for its base, and 0.8 for most of "
        "it.")
      .shows({"0", "0.3", "0.8"})
      .range(0, 1);
  f.add("soot", &Fire::soot,
        "How much smoke blackens near flames, and leaves their glow to the cracks between its "
        "billows.")
      .shows({"0", "0.5", "1"})
      .range(0, 1);
  f.add("glow", &Fire::glow, "How much the fire lights its own smoke.")
      .shows({"0", "1", "6"})
      .range(0, 1000);
  f.add("light", &Fire::light, "How much it lights objects and `lit` particles.").range(0, 1000);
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
  f.add("fps", &F::fps, "How many files play each second.")
      .unit("1/s")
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
      "Simulated fire and smoke; [Volumes](volumes.md) explains it. With no `size`, its longest "
      "side counts as 3 units, or in a 2D scene as that of the frame. A default that is \"scaled "
      "in two dimensions\" is multiplied there by a third of that side.");
  f.section("The grid");
  f.add<Maybe<FullExtent>>("size", &V::size,
                           "Keeps the gas in a box of this size; what leaves the box is gone. A "
                           "flat volume takes [x, y], and is 1 deep unless you give z.")
      .unit("units")
      .min(0)
      .implied("no box: the gas goes where it goes; a file's own");
  f.add("resolution", &V::resolution,
        "How much detail its motion has: the cells across 3 units, or along the longest side of "
        "its `size`. Twice as many take about ten times as long.")
      .shows({"24", "48", "96"})
      .range(4, 65536);
  f.add("upres", &V::upres,
        "Gives smoke and fire finer detail, on cells so many times as small. The motion stays the "
        "same.")
      .shows({"1", "2", "3"})
      .range(1, 4);
  f.add("dimensions", &V::dimensions, "2 makes it a flat sheet of gas, which is much quicker.")
      .range(2, 3)
      .implied("the scene's");
  f.add("sources", &V::sources, "Where gas comes from.");
  f.add("file", &V::file, "Plays gas that is already solved, instead.");
  f.add("floor", &V::floor,
        "Gives the gas a ground to spread over, at the bottom of its box. With no `size`, that is "
        "1.5 units below `position`, or half the frame's height in a 2D scene.");
  f.add("obstacles", &V::obstacles, "Names of the objects that the gas flows around.")
      .implied("every object that is not one of its sources");
  f.add("forces", &V::forces, "Wind, turbulence and vortex forces, besides the scene's.");
  f.add("warm_up", &V::warm_up,
        "How long it runs before time 0, in a loop or with `prewarm: auto`.")
      .unit("s")
      .range(0, 1000);

  f.section("Motion");
  f.add("buoyancy", &V::buoyancy,
        "How fast hot gas rises. It is the acceleration for each unit of heat.")
      .shows({"1", "3.5", "8"})
      .unit("units/s^2")
      .implied("3.5, scaled in two dimensions");
  f.add("weight", &V::weight, "Makes smoke sink. It is the acceleration for each unit of smoke.")
      .shows({"0", "1.5", "3"})
      .unit("units/s^2");
  f.add("cooling", &V::cooling,
        "How soon heat is lost, and so how short the flames are. Heat h falls at cooling * (h + "
        "h^4) / 2.")
      .shows({"0.8", "2", "6"})
      .unit("1/s")
      .range(0, kMostAmount);
  f.add("dissipation", &V::dissipation,
        "How soon smoke fades away. It falls as exp(-dissipation * t).")
      .shows({"0", "2", "5"})
      .unit("1/s")
      .range(0, kMostAmount);
  f.add("vorticity", &V::vorticity, "Makes it curl into more small swirls.")
      .shows({"0", "8", "20"})
      .unit("1/s")
      .range(0, 100);
  f.add("turbulence", &V::turbulence, "Breaks up hot gas.");
  f.add("disturbance", &V::disturbance, "Breaks up the edge of any moving gas.");
  f.add("shredding", &V::shredding,
        "Draws flames up into tongues, where they would roll into mushrooms; try 1. A "
        "tongue is as wide as `turbulence.size`.")
      .shows({"0", "1", "3"})
      .range(0, 10);
  f.add("drag", &V::drag,
        "Slows the gas down, as thick air would. Its speed falls as exp(-drag * t).")
      .shows({"0", "1.5", "5"})
      .unit("1/s")
      .range(0, kMostAmount);
  f.add("bound", &V::bound, "Keeps the gas within a ball.");
  f.add("burn", &V::burn, "What fuel does.");
  f.add("detail", &V::detail, "Adds fine grain, which moves with the gas. Try 1.")
      .shows({"0", "1", "3"})
      .range(0, 4);
  f.add("wisps", &V::wisps, "Tears smoke into strands as it thins. At 0 it fades evenly.")
      .shows({"0", "0.5", "1"})
      .range(0, 1)
      .implied("0.7 with `detail`; otherwise 0");

  f.section("Look");
  f.add<Implied<Keyed<Number>>>("density", &V::density,
                                "How thick the smoke looks. It hides 1 - exp(-density * the smoke "
                                "along the ray) of what is behind it.")
      .shows({"2", "8", "40"})
      .unit("1/unit")
      .min(0)
      .implied("24; for a plane, 3 over its depth");
  f.add<Keyed<Tint>>(
       "color", &V::color,
       "The colour of its smoke, unless a source has its own. Its alpha thins the smoke.")
      .shows({R"("#444")", "white", "orchid"})
      .implied("`#666666`; white with `color_over_age`");
  f.add<Maybe<AgeCurve<Tint>>>("color_over_age", &V::color_over_age,
                               "Changes the smoke's colour by the seconds since it left its "
                               "source. Its alpha thins the smoke.")
      .shows({"null", "{0: red, 0.8: white}", "{0: cyan, 0.8: purple}"});
  f.add("bounce", &V::bounce,
        "Lightens the smoke's shadowed side. It is the share of light that scatters on.")
      .shows({"0", "0.4", "1"})
      .range(0, 1);
  f.add("rim", &V::rim,
        "How much its thin edges shine with a light behind them. At 1, a light straight behind "
        "counts three times.")
      .shows({"0", "1", "5"})
      .range(0, 10);
  f.add("cast_shadows", &V::cast_shadows,
        "It shadows other volumes, and under lights that have `shadows`, all other things.");
  f.add("cutoff", &V::cutoff,
        "Gives it a hard, cartoon edge. Such a volume is drawn over those listed before it.")
      .shows({"null", "0.5", "{bands: 3}"});
  f.add("fire", &V::fire, "How heat looks.");
  f.add("edge_fade", &V::edge_fade,
        "Gas fades out over this share of the box, at each open side. Giving it also ends the "
        "warning that gas has reached one.")
      .range(0, 0.5)
      .implied("0.08");
  f.common("name position resolution sources buoyancy vorticity dissipation density color fire");
  f.on_retime([](Volume& volume, double pace) { volume.pace *= pace; });
  return f.record();
}

}  // namespace pfx
