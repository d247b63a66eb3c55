// The fields of an emitter, and of the blocks that say how its particles look.
#include "scene/fields/records.hpp"

namespace pfx {

template <>
Record declare<Flipbook>() {
  using F = Flipbook;
  Fields<F> f("flipbook", "Frames in one texture.");
  f.add("columns", &F::columns, "Cells across.").range(1, 256);
  f.add("rows", &F::rows, "Cells down.").range(1, 256);
  f.add("frames", &F::frames, "How many cells are used.").min(1).implied("all");
  f.add("frame_time", &F::frame_time, "Cycles at this pace; 0 holds the start frame.")
      .unit("s")
      .min(0)
      .implied("plays once over the life");
  f.add("start_frame", &F::start_frame,
        "Added to the frame, which wraps round. A range draws a whole number, ends included.")
      .min(0);
  f.add<Maybe<LifeCurve>>("frame_over_life", &F::frame_over_life,
                          "The frame number by age, instead of `frame_time`.");
  f.add("crossfade", &F::crossfade, "Mixes each frame into the next.");
  return f.record();
}

template <>
Record declare<Fresnel>() {
  Fields<Fresnel> f("fresnel",
                    "With r = (1 - cos)^power, for the angle between a surface's normal and the "
                    "view, r is 1 at the rim and 0 where the surface faces the camera.");
  f.shorthand("power");
  f.add("power", &Fresnel::power, "A higher one makes the rim narrower.").above(0).max(64);
  f.add("opacity", &Fresnel::opacity, "Multiplies the alpha by 1 - opacity * (1 - r).").range(0, 1);
  f.add("brightness", &Fresnel::brightness, "Multiplies the colour by 1 + brightness * r.")
      .range(0, 10000);
  return f.record();
}

template <>
Record declare<Cutoff>() {
  Fields<Cutoff> f(
      "cutoff",
      "All that it draws is first merged by alpha, and then made opaque from an alpha "
      "up and dropped below it. The edge is antialiased, unless `filter` is `nearest`.");
  f.shorthand("alpha");
  f.add("alpha", &Cutoff::alpha, "Where the edge is.").range(0.001, 0.999);
  f.add("bands", &Cutoff::bands,
        "Keeps the hue, and rounds the brightest channel times the alpha up to a multiple of 1 / "
        "bands.")
      .range(1, 64)
      .implied("none");
  f.add<Maybe<Curve<Tint>>>("colors", &Cutoff::colors,
                            "Up to 8 flat colours. Each pixel takes that of the key nearest to its "
                            "sRGB luma times its alpha.");
  return f.record();
}

template <>
Record declare<ParticleLight>() {
  using L = ParticleLight;
  Fields<L> f("particle light", "A point light with the particle's colour.");
  f.add("intensity", &L::intensity, "Multiplied by the particle's alpha and intensity.").min(0);
  f.add("range", &L::range, "As for a light.").unit("units").above(0).implied("endless");
  f.add("max_lights", &L::max_lights, "Only this many, the brightest, shine at once.").range(1, 64);
  return f.record();
}

template <>
Record declare<Dissolve>() {
  using D = Dissolve;
  Fields<D> f("dissolve",
              "With n the noise's red channel over the sprite, and d = n - amount * (1 + "
              "softness) + softness, alpha is multiplied by clamp(d / softness, 0, 1).");
  f.add("texture", &D::texture,
        "The noise. It is shifted at random for each particle if built in.");
  f.add<LifeCurve>("amount_over_life", &D::amount_over_life, "0 is whole and 1 is gone.");
  f.add<Curve<Number>>("amount_over_length", &D::amount_over_length,
                       "On a trail or a beam, this is added to the amount.");
  f.add("softness", &D::softness, "Width of the fade, in noise values.").range(0, 1);
  f.add("edge", &D::edge, "Width of a coloured rim along the cut, in noise values.").range(0, 1);
  f.add("edge_color", &D::edge_color, "The rim's colour.");
  f.add("edge_intensity", &D::edge_intensity, "Multiplies the rim's colour.").min(0);
  return f.record();
}

namespace {

using E = Emitter;

void declare_emission(Fields<E>& f) {
  f.section("Emission");
  f.add("start", &E::start, "When emission begins.").unit("s");
  f.add("duration", &E::duration, "How long it emits.").unit("s").min(0).implied("for ever");
  f.add("repeat", &E::repeat,
        "Starts the emission again at this pace, for ever: its `duration`, its bursts, and the "
        "keyframes that are read at a birth. Each time has new random numbers.")
      .unit("s")
      .min(0.001)
      .implied("once");
  f.add<Keyed<Number>>("rate", &E::rate,
                       "Births a second. Particle k is born when the rate's integral since "
                       "`start` reaches k.")
      .min(0);
  f.add("spawn_interval", &E::spawn_interval, "Time between births, instead of `rate`.")
      .unit("s")
      .above(0);
  f.add("rate_over_distance", &E::rate_over_distance, "Births for each unit that it travels.")
      .min(0);
  f.add("bursts", &E::bursts, "Many births at one instant.");
  f.add("probability", &E::probability, "The chance that each birth happens.").range(0, 1);
  f.add("max_particles", &E::max_particles, "A birth that meets a full pool is dropped.")
      .min(0)
      .implied("no cap");
  f.add<PerParticle>("life", &E::life, "A particle lives while birth <= t < birth + life.")
      .unit("s")
      .min(0);
  f.add<PerParticle>("life_share", &E::life_share,
                     "It dies after this share of its life, part of the way through its curves.")
      .range(0, 1);
  f.add<PerParticle>("start_age", &E::start_age,
                     "A particle appears as if it had been born this much earlier, but with at "
                     "least a millisecond to live.")
      .unit("s")
      .min(0);
  f.add("random_as", &E::random_as,
        "Takes that emitter's random numbers, so that the same births and ranges give matching "
        "particles.");
  f.add("shape", &E::shape, "Where particles are born, and the direction that `speed` takes.");
}

void declare_motion(Fields<E>& f) {
  f.section("Motion");
  f.add<Implied<PerParticle>>("speed", &E::speed, "Along the shape's direction, or `direction`.")
      .unit("units/s")
      .implied("1; 64 in two dimensions; 0 with `velocity`");
  f.add<LifeCurve>("speed_over_life", &E::speed_over_life,
                   "Multiplies the velocity: dx/dt = v * curve(age).");
  f.add<Maybe<Keyed<Heading>>>("direction", &E::direction, "Replaces the shape's direction.");
  f.add<Keyed<Number>>("spread", &E::spread, "Half-angle of a cone around the direction.")
      .unit("degrees")
      .range(0, 180);
  f.add<Maybe<Keyed<Number>>>(
       "vertical_spread", &E::vertical_spread,
       "Instead of a cone, draws two angles: within `spread` to each side, and within this up and "
       "down. 0 gives a level fan. For a direction along Y, the sides are along Z.")
      .unit("degrees")
      .range(0, 180);
  f.add("flat", &E::flat, "Keeps directions and their spread in the emitter's XY plane.");
  f.add<Maybe<Keyed<Velocity>>>("velocity", &E::velocity,
                                "Added at birth, in the emitter's frame; one draw for each axis.")
      .unit("units/s");
  f.add("inherit_velocity", &E::inherit_velocity,
        "The share of the emitter's own velocity that is added at birth.");
  f.add("space", &E::space,
        "With `local`, living particles move, turn and grow with the emitter; a sprite that faces "
        "the camera takes its turns about Z. With `world`, they keep its place, turn and scale at "
        "their birth.");
  f.add<Keyed<Vector>>("gravity", &E::gravity,
                       "An acceleration. It does not turn with the emitter.")
      .unit("units/s^2");
  f.add<PerParticle>("drag", &E::drag, "dv/dt = -drag * v.").unit("1/s").min(0);
  f.add("forces", &E::forces, "Forces on this emitter's particles, placed in its frame.");
  f.add("collision", &E::collision, "Makes particles collide with objects, or with each other.")
      .implied("none; a liquid collides with every object");
  f.add<Switch<Liquid>>("liquid", &E::liquid, "Makes the particles water, blood, slime or lava.");
  f.add("sub_emitters", &E::sub_emitters, "Makes particles give birth in other emitters.");
}

void declare_size_and_rotation(Fields<E>& f) {
  f.section("Size and rotation");
  f.add<Implied<PerParticle>>("size", &E::size,
                              "The sprite's width. Its height follows the texture cell's. Of a "
                              "liquid, the distance between its particles at rest.")
      .unit("units")
      .min(0)
      .implied("0.25, or 16 in two dimensions; for a liquid, 0.025 or 3");
  f.add<PerParticle>("aspect", &E::aspect, "Multiplies the height.").min(0);
  f.add("pivot", &E::pivot,
        "The sprite's anchor and centre of rotation, from its top left. For a mesh, 0.5 is the "
        "model's own origin, and 0 and 1 are its ends, so [0.5, 1] stands it on its base.");
  f.add<LifeCurve>("size_over_life", &E::size_over_life, "Multiplies width and height.");
  f.add<LifeCurve>("width_over_life", &E::width_over_life, "Multiplies the width.");
  f.add<LifeCurve>("height_over_life", &E::height_over_life, "Multiplies the height.");
  f.add<SpeedCurve<Between>>("size_by_speed", &E::size_by_speed,
                             "Multiplies width and height. Speeds are before any `scale`.");
  f.add<PerParticle>("rotation", &E::rotation, "Of the sprite, counter-clockwise on screen.")
      .unit("degrees");
  f.add<LifeCurve>("rotation_over_life", &E::rotation_over_life, "Multiplies `rotation`.");
  f.add("rotate_to_launch", &E::rotate_to_launch,
        "Adds the angle from +X at which the particle was launched to its rotation. With "
        "`billboard: plane` it is measured in that plane.");
  f.add<PerParticle>("spin", &E::spin, "Turns the sprite.").unit("degrees/s");
  f.add<LifeCurve>(
      "spin_over_life", &E::spin_over_life,
      "Multiplies `spin` and `spin_3d`: the angle is the integral of spin * curve(age).");
  f.add<Maybe<Keyed<Angles>>>(
       "rotation_3d", &E::rotation_3d,
       "After `rotation`, turns a sprite or mesh about X, Y and Z of the frame that `billboard` "
       "gives it. A mesh's `rotation` is then about Z.")
      .unit("degrees");
  f.add<Maybe<Keyed<Angles>>>("spin_3d", &E::spin_3d, "Adds to those three angles.")
      .unit("degrees/s");
}

void declare_coloring(Fields<E>& f) {
  f.section("Colour");
  f.add<Keyed<ColorDraw>>("color", &E::color, "Multiplies the texture.");
  f.add<Curve<ColorDraw>>("color_over_life", &E::color_over_life,
                          "Multiplies `color`, as sRGB numbers.");
  f.add<SpeedCurve<ColorDraw>>("color_by_speed", &E::color_by_speed,
                               "Multiplies `color`. Speeds are before any `scale`.");
  f.add<PerParticle>("hue", &E::hue,
                     "Turns the hue of that colour, as HSV has it: 120 takes red to green.")
      .unit("degrees");
  f.add<LifeCurve>("hue_over_life", &E::hue_over_life, "Multiplies `hue`.");
  f.add<Keyed<Tint>>("tint", &E::tint,
                     "Multiplies the colour. Unlike those of `color`, its keyframes act on living "
                     "particles.");
  f.add<LifeCurve>("alpha_over_life", &E::alpha_over_life, "Multiplies the colour's alpha.");
  f.add<PerParticle>("intensity", &E::intensity,
                     "Multiplies the colour in `color_space`; may pass 1.")
      .min(0);
  f.add<LifeCurve>("intensity_over_life", &E::intensity_over_life, "Multiplies `intensity`.");
  f.add("dim_with_alpha", &E::dim_with_alpha,
        "Multiplies `intensity` by the particle's alpha, so that its light fades as the square.");
  f.add<Maybe<Curve<Tint>>>("gradient_map", &E::gradient_map,
                            "Replaces each texel by this curve at the texel's sRGB luma times its "
                            "alpha. The curve's alpha multiplies the texel's.");
}

void declare_drawing(Fields<E>& f) {
  f.section("Drawing");
  f.add<TextureChoice>("texture", &E::textures, "With `choose`, each particle draws one.")
      .implied("`builtin:soft`; solid white for a mesh");
  f.add("textures_in_turn", &E::textures_in_turn,
        "With `choose`, takes the textures in order instead.");
  f.add("filter", &E::filter, "How its textures are sampled.").implied("the scene's");
  f.add("flipbook", &E::flipbook, "Divides the texture into frames, from the top left, by rows.")
      .implied("a built-in texture's own");
  f.add("blend", &E::blend,
        "For source S premultiplied by its alpha a, over D. `alpha`: S + D (1 - a). `additive`: "
        "S + D. `multiply`: D (S + 1 - a). `screen`: S + D (1 - S). `subtract`: max(D - S, 0). "
        "Only `alpha` adds coverage.");
  f.add("newest_behind", &E::newest_behind, "At equal depth, draws younger particles first.");
  f.add("blur", &E::blur, "Leaves fading marks; see `motion_blur`.");
  f.add("visible", &E::visible, "A hidden emitter still carries lights and sub-emitters.");
  f.add("billboard", &E::billboard,
        "`camera` faces the view. `upright` turns about world Y only. `velocity` points the "
        "sprite's top along its motion on screen, or its last motion once it has stopped. `plane` "
        "lies in the emitter's XY plane: as it was at birth, unless `space` is `local`. "
        "`horizontal` lies level, with its top towards -Z.");
  f.add("stretch", &E::stretch,
        "With `billboard: velocity`, adds this many seconds of motion across the view to the "
        "height.")
      .unit("s")
      .min(0);
  f.add("softness", &E::softness, "Fades near objects: alpha *= clamp(depth gap / softness, 0, 1).")
      .unit("units")
      .min(0);
  f.add("lit", &E::lit,
        "Multiplies the colour by the scene's light. A sprite takes it as a soft ball would, and a "
        "mesh by its normals.");
  f.add("emissive", &E::emissive,
        "With `blend: alpha`: the emissive pass takes its colour as light, like an ember's, and "
        "not as smoke.");
  f.add("self_shadow", &E::self_shadow,
        "Its particles dim the scene's `lights` for each other, each by this times its alpha. It "
        "shows if they are `lit`, and in the `six_way` pass.")
      .range(0, 16);
  f.add("cast_shadows", &E::cast_shadows,
        "With `blend: alpha`, it dims lights that have `shadows` for other things.");
  f.add("mesh", &E::mesh,
        "Draws this model instead of a sprite, scaled by the width in X and Z and the height in Y, "
        "and turned about a random axis (Z in two dimensions). With `billboard: velocity` its +Y "
        "follows the motion, and with `plane` the emitter's.");
  f.add<PerAxis>("mesh_scale", &E::mesh_scale, "Stretches the model along its own axes.").above(0);
  f.add("animation", &E::animation,
        "The name or number of a clip that each `mesh` particle repeats from its birth.")
      .implied("`none`");
  f.add("fresnel", &E::fresnel, "Makes a mesh's rim more opaque or brighter than its middle.");
  f.add("two_sided", &E::two_sided,
        "Whether a mesh's back faces show: behind its front ones, if it is translucent.")
      .implied("only those of an open mesh");
  f.add("cutoff", &E::cutoff, "A hard edge round all of its particles together.");
  f.add("trail", &E::trail, "Ribbons behind or through its particles, or behind a blade.");
  f.add("light", &E::light, "A point light in each particle.");
  f.add("dissolve", &E::dissolve, "Eats the sprite away through a noise texture.");
  f.add("scroll", &E::scroll,
        "Slides the texture right and up with age, wrapping inside its flipbook cell.")
      .unit("cells/s");
  f.add("distortion", &E::distortion,
        "If not 0, the sprite shows no colour but shifts what is drawn behind it, by this times "
        "(2 * texel.rg - 1) times its alpha. Try `builtin:haze`.")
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
      "name position start duration rate bursts life shape speed direction spread gravity drag "
      "size size_over_life texture color color_over_life alpha_over_life intensity blend forces");
  return f.record();
}

}  // namespace pfx
