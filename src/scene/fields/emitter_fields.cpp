// The fields of an emitter, and of the blocks that say how its particles look.
#include "scene/fields/records.hpp"

namespace pfx {

template <>
Record declare<Flipbook>() {
  using F = Flipbook;
  Fields<F> f("flipbook", "An animation in one texture, as a grid of frames.");
  f.add("columns", &F::columns, "How many frames there are across the texture.").range(1, 256);
  f.add("rows", &F::rows, "How many there are down it.").range(1, 256);
  f.add("frames", &F::frames, "How many cells are used.").min(1).implied("all");
  f.add("frame_time", &F::frame_time,
        "Shows each frame for this long, over and over. 0 holds the first.")
      .unit("s")
      .min(0)
      .implied("plays once over the life");
  f.add("start_frame", &F::start_frame,
        "The frame to start on. A range such as `[0, 15]` gives each particle its own.")
      .min(0);
  f.add<Maybe<LifeCurve>>("frame_over_life", &F::frame_over_life,
                          "The frame number by age, instead of `frame_time`.");
  f.add("crossfade", &F::crossfade, "Fades each frame into the next, for slow flipbooks.");
  return f.record();
}

template <>
Record declare<Fresnel>() {
  Fields<Fresnel> f("fresnel",
                    "Makes a mesh clear in its middle and strong at its rim, like a bubble or a "
                    "shield. Below, r is 1 at the rim and 0 in the middle: r = (1 - cos)^power, "
                    "for the angle between the surface's normal and the view.");
  f.shorthand("power");
  f.add("power", &Fresnel::power, "A higher one makes the rim narrower.")
      .shows({"1", "2", "6"})
      .above(0)
      .max(64);
  f.add("opacity", &Fresnel::opacity,
        "How see-through the middle is. It multiplies the alpha by 1 - opacity * (1 - r).")
      .shows({"0", "0.6", "1"})
      .range(0, 1);
  f.add("brightness", &Fresnel::brightness,
        "Makes the rim shine. It multiplies the colour by 1 + brightness * r.")
      .shows({"0", "3", "12"})
      .range(0, 10000);
  return f.record();
}

template <>
Record declare<Cutoff>() {
  Fields<Cutoff> f("cutoff",
                   "A hard, cartoon edge. Soft shapes first melt together, and are then made solid "
                   "from one alpha up. The edge is smooth, unless `filter` is `nearest`.");
  f.shorthand("alpha");
  f.add("alpha", &Cutoff::alpha, "Where the edge lies. A low value makes the shape fatter.")
      .shows({"0.1", "0.5", "0.9"})
      .range(0.001, 0.999);
  f.add("bands", &Cutoff::bands,
        "Toon shading in this many steps. The brightest channel times the alpha is rounded up to a "
        "multiple of 1 / bands.")
      .shows({"null", "2", "4"})
      .range(1, 64)
      .implied("none");
  f.add<Maybe<Curve<Tint>>>(
       "colors", &Cutoff::colors,
       "Paints it in up to 8 flat colours, from its thin edge to its bright middle. A pixel takes "
       "the key that is nearest to its brightness times its alpha.")
      .shows({"null", "[darkred, red, orange, yellow]"});
  return f.record();
}

template <>
Record declare<ParticleLight>() {
  using L = ParticleLight;
  Fields<L> f("particle light", "A point light with the particle's colour.");
  f.add("intensity", &L::intensity,
        "How bright each is. It is multiplied by the particle's alpha and intensity.")
      .shows({"0.1", "0.5", "2"})
      .min(0);
  f.add("range", &L::range, "Its light fades to nothing at this distance.")
      .unit("units")
      .above(0)
      .implied("endless");
  f.add("max_lights", &L::max_lights, "Only this many, the brightest, shine at once.").range(1, 64);
  return f.record();
}

template <>
Record declare<Dissolve>() {
  using D = Dissolve;
  Fields<D> f("dissolve",
              "Eats a sprite or a ribbon away in patches, as if it burned. With n for the noise's "
              "red channel, and d = n - amount * (1 + softness) + softness, alpha is multiplied by "
              "clamp(d / softness, 0, 1).");
  f.add("texture", &D::texture,
        "The pattern in which it is eaten away, from dark to bright. A built-in one is shifted at "
        "random for each particle.");
  f.add<LifeCurve>("amount_over_life", &D::amount_over_life,
                   "How much is eaten away as it ages: 0 is whole, and 1 is gone.")
      .shows({"0.2", "0.5", "0.8"});
  f.add<Curve<Number>>(
      "amount_over_length", &D::amount_over_length,
      "Eats more of a trail or a beam towards one end. It is added to the amount.");
  f.add("softness", &D::softness, "How blurred the cut is.").shows({"0", "0.2", "0.6"}).range(0, 1);
  f.add("edge", &D::edge, "Draws a coloured rim along the cut, this wide.")
      .shows({"0", "0.1", "0.3"})
      .range(0, 1);
  f.add("edge_color", &D::edge_color, "The rim's colour.").shows({"white", "orange", "lime"});
  f.add("edge_intensity", &D::edge_intensity, "Makes that rim brighter.").min(0);
  return f.record();
}

namespace {

using E = Emitter;

void declare_emission(Fields<E>& f) {
  f.section("Emission");
  f.add("start", &E::start, "When it starts to emit.").unit("s");
  f.add("duration", &E::duration, "How long it emits.").unit("s").min(0).implied("for ever");
  f.add("repeat", &E::repeat,
        "Starts it again after this long, for ever, with new random numbers. Its `duration`, its "
        "bursts and the keyframes for new particles all start again.")
      .unit("s")
      .min(0.001)
      .implied("once");
  f.add<Keyed<Number>>("rate", &E::rate, "How many particles it makes each second.")
      .shows({"10", "60", "300"})
      .unit("1/s")
      .min(0);
  f.add("spawn_interval", &E::spawn_interval,
        "The time from one particle to the next, instead of a `rate`.")
      .unit("s")
      .above(0);
  f.add("rate_over_distance", &E::rate_over_distance,
        "Makes this many particles for each unit that it moves, as for a trail of smoke.")
      .min(0);
  f.add("bursts", &E::bursts, "Many particles at once, as for an explosion.");
  f.add("probability", &E::probability, "The chance that each birth happens.").range(0, 1);
  f.add("max_particles", &E::max_particles,
        "The most that may be alive. While there are so many, no new ones are made.")
      .min(0)
      .implied("no cap");
  f.add<PerParticle>("life", &E::life, "How long each particle lasts.")
      .shows({"0.3", "0.7", "1.2"})
      .unit("s")
      .min(0);
  f.add<PerParticle>("life_share", &E::life_share,
                     "Ends a particle early, after this share of its life, and so part of the way "
                     "through its curves.")
      .range(0, 1);
  f.add<PerParticle>("start_age", &E::start_age,
                     "Makes a particle start this old, as if it had been born earlier.")
      .unit("s")
      .min(0);
  f.add("random_as", &E::random_as,
        "Uses another emitter's random numbers, so that their particles match, as for a glow round "
        "each spark.");
  f.add("shape", &E::shape, "Where particles are born, and which way they set off.");
}

void declare_motion(Fields<E>& f) {
  f.section("Motion");
  f.add<Implied<PerParticle>>(
       "speed", &E::speed,
       "How fast particles set off, the way that the shape or `direction` gives.")
      .shows({"1.5", "3", "4.5"})
      .unit("units/s")
      .implied("1; 64 in two dimensions; 0 with `velocity`");
  f.add<LifeCurve>("speed_over_life", &E::speed_over_life,
                   "Speeds a particle up or slows it as it ages. It multiplies the velocity.")
      .shows({"1", "[1, 0]", "[0, 2]"});
  f.add<Maybe<Keyed<Heading>>>("direction", &E::direction,
                               "The way that all particles set off, whatever the shape. An angle "
                               "of 0 is right, and 90 is up.")
      .shows({"60", "90", "120"});
  f.add<Keyed<Number>>("spread", &E::spread,
                       "Scatters them by up to this angle from their direction.")
      .shows({"0", "15", "60"})
      .unit("degrees")
      .range(0, 180);
  f.add<Maybe<Keyed<Number>>>(
       "vertical_spread", &E::vertical_spread,
       "Gives the scatter up and down its own angle, and leaves `spread` for the sides. 0 makes a "
       "level fan. For a direction along Y, the sides are along Z.")
      .unit("degrees")
      .range(0, 180);
  f.add("flat", &E::flat, "Keeps particles in the emitter's XY plane.");
  f.add<Maybe<Keyed<Velocity>>>(
       "velocity", &E::velocity,
       "A starting velocity, given axis by axis. It turns with the emitter.")
      .shows({"null", "[0.8, 0, 0]", "{min: [-1, 0, 0], max: [1, 0, 0]}"})
      .unit("units/s");
  f.add("inherit_velocity", &E::inherit_velocity,
        "Throws particles along with a moving emitter, by this share of its velocity.")
      .shows({"0", "0.5", "1"});
  f.add("space", &E::space,
        "With `world`, particles are left behind when the emitter moves. With `local`, they move, "
        "turn and grow with it; a sprite that faces the camera takes its turns about Z.")
      .shows({"world", "local"});
  f.add<Keyed<Vector>>(
       "gravity", &E::gravity,
       "Pulls particles one way. Earth's is [0, -9.8, 0]. It does not turn with the emitter.")
      .shows({"[0, -3, 0]", "[0, -7, 0]", "[2, -3, 0]"})
      .unit("units/s^2");
  f.add<PerParticle>("drag", &E::drag, "Slows particles down, as air does: dv/dt = -drag * v.")
      .shows({"0", "1", "3"})
      .unit("1/s")
      .min(0);
  f.add("forces", &E::forces,
        "Wind, turbulence and other forces on these particles. They move with the emitter.");
  f.add("collision", &E::collision, "Makes particles collide with objects, or with each other.")
      .implied("none; a liquid collides with every object");
  f.add<Switch<Liquid>>("liquid", &E::liquid, "Makes the particles water, blood, slime or lava.");
  f.add("sub_emitters", &E::sub_emitters, "Makes particles give off others, as a firework does.");
}

void declare_size_and_rotation(Fields<E>& f) {
  f.section("Size and rotation");
  f.add<Implied<PerParticle>>(
       "size", &E::size,
       "How wide a particle is. Its height follows its texture. For text it is the font's size, "
       "and for a liquid the distance between its particles.")
      .shows({"0.1", "0.3", "[0.1, 0.9]"})
      .unit("units")
      .min(0)
      .implied("0.25, or 16 in two dimensions; for a liquid, 0.025 or 3");
  f.add<PerParticle>("aspect", &E::aspect,
                     "Makes particles taller or flatter. It multiplies the height.")
      .shows({"0.4", "1", "2.5"})
      .min(0);
  f.add("pivot", &E::pivot,
        "The point of the sprite that it is held and turned by, from its top left. For a mesh, 0.5 "
        "is the model's origin, and [0.5, 1] stands it on its base.")
      .shows({"[0.5, 0.5]", "[0.5, 1]", "[0.5, 0]"});
  f.add<LifeCurve>("size_over_life", &E::size_over_life,
                   "Makes a particle grow or shrink as it ages. It multiplies `size`.")
      .shows({"[1, 0]", "[0, 1]", "[0, 1.3, 0]"});
  f.add<LifeCurve>("width_over_life", &E::width_over_life, "The same, for its width alone.")
      .shows({"1", "[1, 0]", "[0.2, 1.5]"});
  f.add<LifeCurve>("height_over_life", &E::height_over_life, "The same, for its height alone.")
      .shows({"1", "[1, 0]", "[0.2, 2]"});
  f.add<SpeedCurve<Between>>(
       "size_by_speed", &E::size_by_speed,
       "Makes fast particles larger or smaller than slow ones. Speeds are before any `scale`.")
      .shows({"1", "{0: 0.2, 4: 2}", "{0: 2, 4: 0.2}"});
  f.add<PerParticle>("rotation", &E::rotation,
                     "The angle at which a particle starts, counter-clockwise. `[0, 360]` turns "
                     "each one at random.")
      .shows({"0", "45", "[0, 360]"})
      .unit("degrees");
  f.add<LifeCurve>("rotation_over_life", &E::rotation_over_life,
                   "Changes that angle as it ages. It multiplies `rotation`.");
  f.add("rotate_to_launch", &E::rotate_to_launch,
        "Turns each sprite the way that it set off, so that its right side leads. With `billboard: "
        "plane` the angle is measured in that plane.")
      .shows({"false", "true"});
  f.add<PerParticle>("spin", &E::spin, "How fast a particle turns.")
      .shows({"0", "90", "-270"})
      .unit("degrees/s");
  f.add<LifeCurve>(
      "spin_over_life", &E::spin_over_life,
      "Speeds its spin up or slows it as it ages. It multiplies `spin` and `spin_3d`.");
  f.add<Maybe<Keyed<Angles>>>("rotation_3d", &E::rotation_3d,
                              "Tilts a sprite or a mesh about X, Y and Z, after `rotation` and "
                              "`billboard`. A mesh's `rotation` is then about Z.")
      .shows({"[0, 0, 0]", "[60, 0, 0]", "[0, 60, 0]"})
      .unit("degrees");
  f.add<Maybe<Keyed<Angles>>>("spin_3d", &E::spin_3d,
                              "Makes it tumble, as confetti does. It adds to those three angles.")
      .shows({"[0, 0, 0]", "[150, 0, 0]", "[100, 200, 0]"})
      .unit("degrees/s");
}

void declare_coloring(Fields<E>& f) {
  f.section("Colour");
  f.add<Keyed<ColorDraw>>("color", &E::color,
                          "The colour of a particle. It multiplies the texture.")
      .shows({"tomato", "{min: blue, max: cyan}", "{choose: [red, gold, lime]}"});
  f.add<Curve<ColorDraw>>("color_over_life", &E::color_over_life,
                          "Changes a particle's colour as it ages. It multiplies `color`.")
      .shows({"[white, red]", "[gold, red, blue]", "[cyan, transparent]"});
  f.add<SpeedCurve<ColorDraw>>("color_by_speed", &E::color_by_speed,
                               "Colours fast particles differently from slow ones. It multiplies "
                               "`color`. Speeds are before any `scale`.")
      .shows({"white", "{1: blue, 3: yellow}"});
  f.add<PerParticle>("hue", &E::hue, "Shifts the colour round the rainbow: 120 takes red to green.")
      .shows({"0", "120", "[0, 360]"})
      .unit("degrees");
  f.add<LifeCurve>("hue_over_life", &E::hue_over_life,
                   "Changes that shift as it ages. It multiplies `hue`.");
  f.add<Keyed<Tint>>("tint", &E::tint,
                     "Colours all its particles at once. Unlike those of `color`, its keyframes "
                     "change particles that are already alive.");
  f.add<LifeCurve>("alpha_over_life", &E::alpha_over_life,
                   "Fades a particle in or out as it ages. It multiplies the colour's alpha.")
      .shows({"[1, 0]", "[0, 1]", "[0, 1, 0]"});
  f.add<PerParticle>("intensity", &E::intensity,
                     "Makes particles brighter or dimmer. Above 1 they can feed `bloom`. It "
                     "multiplies the colour.")
      .shows({"0.4", "1", "4"})
      .min(0);
  f.add<LifeCurve>("intensity_over_life", &E::intensity_over_life,
                   "Brightens or dims a particle as it ages. It multiplies `intensity`.")
      .shows({"1", "[1, 0]", "[3, 0.5]"});
  f.add("dim_with_alpha", &E::dim_with_alpha,
        "Makes a particle darken as it fades, as some engines do. It multiplies `intensity` by the "
        "alpha.");
  f.add<Maybe<Curve<Tint>>>(
       "gradient_map", &E::gradient_map,
       "Recolours the texture from its dark, thin parts to its bright ones, as Photoshop's "
       "gradient map does. The gradient's alpha multiplies the texture's.")
      .shows({"null", "[red, yellow, white]", "[blue, cyan]"});
}

void declare_drawing(Fields<E>& f) {
  f.section("Drawing");
  f.add<TextureChoice>(
       "texture", &E::textures,
       "The picture that each particle shows. With `choose`, each takes one at random.")
      .shows({"builtin:star", "builtin:smoke", R"({text: "12", outline: 0.08})"})
      .implied("`builtin:soft`; solid white for a mesh");
  f.add("textures_in_turn", &E::textures_in_turn,
        "With `choose`, takes the textures in order instead.");
  f.add("filter", &E::filter, "`linear` smooths its textures. `nearest` keeps their pixels sharp.")
      .shows({"linear", "nearest"})
      .implied("the scene's");
  f.add("flipbook", &E::flipbook,
        "Plays a texture that holds a grid of frames. They are read in rows, from the top left.")
      .implied("a built-in texture's own");
  f.add("blend", &E::blend,
        "How particles mix with what is behind them. `alpha` covers it, as smoke does. `additive` "
        "adds light, as fire does, and `screen` does so more gently. `multiply` and `subtract` "
        "darken it. [Rendering](rendering.md) has the equations.")
      .shows({"alpha", "additive", "multiply"});
  f.add("newest_behind", &E::newest_behind,
        "Draws new particles behind old ones, where they are equally far away.")
      .shows({"false", "true"});
  f.add("blur", &E::blur, "Leaves a fading streak behind each particle; see `motion_blur`.")
      .shows({"false", "true"});
  f.add("visible", &E::visible,
        "With `false` its particles are not drawn, but they still give light and give off others.");
  f.add("billboard", &E::billboard,
        "Which way a sprite faces. `camera` faces you, and `upright` does so but stays standing. "
        "`velocity` points its top the way that it moves, or last moved. `horizontal` lies flat, "
        "with its top towards -Z. `plane` lies in the emitter's XY plane: as that was at its "
        "birth, unless `space` is `local`.")
      .shows({"camera", "velocity", "horizontal"});
  f.add("stretch", &E::stretch,
        "With `billboard: velocity`, draws fast particles longer, by the distance that they cross "
        "in this time.")
      .shows({"0", "0.1", "0.3"})
      .unit("s")
      .min(0);
  f.add("softness", &E::softness,
        "Hides the hard line where a sprite cuts into an object. It fades out over this distance.")
      .shows({"0", "0.3", "1"})
      .unit("units")
      .min(0);
  f.add("lit", &E::lit,
        "Lets the scene's lights shade the particles. A sprite is shaded like a soft ball.")
      .shows({"false", "true"});
  f.add("emissive", &E::emissive,
        "Counts particles that have `blend: alpha` as light, like embers, in the `emissive` pass.");
  f.add("self_shadow", &E::self_shadow,
        "Lets `lit` particles shadow each other, so that smoke looks thick. It also shows in the "
        "`six_way` pass. Each stops this much light, times its alpha.")
      .shows({"0", "0.5", "2"})
      .range(0, 16);
  f.add(
      "cast_shadows", &E::cast_shadows,
      "Whether particles that have `blend: alpha` cast shadows, under lights that have `shadows`.");
  f.add("mesh", &E::mesh,
        "Draws a model in place of each sprite. It turns about a random axis, or about Z in a 2D "
        "scene. With `billboard: velocity` its top leads, and with `plane` it turns with the "
        "emitter. The width scales it in X and Z, and the height in Y.")
      .shows({"builtin:box", "builtin:rock", "builtin:cone"});
  f.add<PerAxis>("mesh_scale", &E::mesh_scale, "Stretches the model along its own axes.")
      .shows({"1", "[1, 0.2, 1]", "[0.3, 2, 0.3]"})
      .above(0);
  f.add("animation", &E::animation,
        "The name or number of a clip that each `mesh` particle repeats from its birth.")
      .implied("`none`");
  f.add("fresnel", &E::fresnel, "Makes a mesh's rim more opaque or brighter than its middle.");
  f.add("two_sided", &E::two_sided, "Whether you see the inside of a mesh too.")
      .implied("only those of an open mesh");
  f.add("cutoff", &E::cutoff,
        "Melts all its particles into one shape with a hard edge, for a cartoon look.")
      .shows({"null", "0.5"});
  f.add("trail", &E::trail, "Ribbons behind or through its particles, or behind a blade.");
  f.add("light", &E::light, "A point light in each particle.");
  f.add("dissolve", &E::dissolve, "Eats the sprite away in patches, as if it burned.");
  f.add("scroll", &E::scroll,
        "Slides the texture across the sprite, right and up, as it ages. It wraps round.")
      .shows({"[0, 0]", "[0.5, 0]", "[0, 0.5]"})
      .unit("cells/s");
  f.add("distortion", &E::distortion,
        "Makes the sprite bend what is behind it, like hot air, and show no colour. Try it with "
        "`builtin:haze`. The shift is distortion * (2 * red and green - 1) * alpha.")
      .shows({"0.01", "6", "20"})
      .unit("scene pixels");
}

}  // namespace

template <>
Record declare<Emitter>() {
  auto f = placed_fields<E>("emitter", "Gives birth to particles, moves them and draws them.");
  declare_emission(f);
  declare_motion(f);
  declare_size_and_rotation(f);
  declare_coloring(f);
  declare_drawing(f);
  f.common(
      "name texture color size life rate speed blend color_over_life alpha_over_life "
      "size_over_life "
      "intensity bursts shape direction spread gravity drag forces position start duration");
  f.on_retime([](Emitter& emitter, double pace) { emitter.pace *= pace; });
  return f.record();
}

}  // namespace pfx
