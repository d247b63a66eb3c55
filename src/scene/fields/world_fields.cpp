// The fields of what stands around the emitters: camera, lights, objects and placed effects.
#include "scene/fields/records.hpp"

namespace pfx {

template <>
Record declare<Camera>() {
  Fields<Camera> f("camera", "The camera looks from `position` at `target`. Y is up.");
  f.add("projection", &Camera::projection,
        "With `perspective`, far things look smaller. With `orthographic` they do not, and nothing "
        "is too near or too far to show.")
      .implied("perspective; orthographic in two dimensions or with `height`");
  f.add<Implied<Keyed<Vector>>>("position", &Camera::position, "Where the camera stands.")
      .shows({"[0, 1.2, 4.2]", "[3, 3, 3]", "[0, 6, 1]"})
      .unit("units")
      .implied("[0, 1, 5]; if orthographic, on the +Z side of the target");
  f.add<Implied<Keyed<Vector>>>("target", &Camera::target, "What it looks at.")
      .unit("units")
      .implied("[0, 1, 0]; if orthographic, the origin, or in two dimensions straight ahead");
  f.add<Keyed<Number>>("fov", &Camera::fov,
                       "The angle that it sees from top to bottom. A small one zooms in.")
      .shows({"25", "45", "80"})
      .unit("degrees")
      .range(0.01, 179);
  f.add<Implied<Keyed<Number>>>("height", &Camera::height,
                                "How much an orthographic camera sees from top to bottom.")
      .unit("units")
      .above(0)
      .implied("2; one unit a pixel in two dimensions");
  f.add<Keyed<Number>>("roll", &Camera::roll, "Tilts the camera counter-clockwise.")
      .shows({"0", "20", "90"})
      .unit("degrees");
  f.add("parent", &Camera::parent,
        "An object or emitter for the camera to ride on. `position` and `target` are then measured "
        "from it.");
  f.add("joint", &Camera::joint, "A node or joint of the parent's model.");
  f.add("fit", &Camera::fit,
        "Frames the whole effect for you, with its glow and its trails. The camera keeps its "
        "direction.")
      .shows({"false", "true"});
  f.add("margin", &Camera::margin, "What `fit` leaves free on each side, as a share of the size.")
      .range(0, 0.45);
  f.add("max_height", &Camera::max_height,
        "The most that `fit` shows, if orthographic. A larger effect is cut off around the target.")
      .unit("units")
      .above(0)
      .implied("no limit");
  f.common("position target fov height fit");
  return f.record();
}

template <>
Record declare<Flicker>() {
  Fields<Flicker> f("flicker",
                    "Makes a light waver like a flame. Its intensity is multiplied by 1 + amount * "
                    "n, where n wanders between -1 and 1.");
  f.shorthand("amount");
  f.add("amount", &Flicker::amount, "How far it wavers.").range(0, 1);
  f.add("rate", &Flicker::rate, "New random values a second.").unit("1/s").above(0).max(1000);
  return f.record();
}

template <>
Record declare<Light>() {
  auto f = placed_fields<Light>(
      "light",
      "A lamp, a sun or a sky, for objects, smoke, liquids and `lit` particles. A surface shows "
      "its own colour times color * intensity * k. For `ambient` k is 1. For `directional` it is "
      "the cosine of the angle at which the light falls, and for `point` that cosine over the "
      "distance squared.");
  f.add("type", &Light::type,
        "`point` is a lamp, `directional` is the sun, and `ambient` lights all sides alike.")
      .shows({"point", "directional", "ambient"});
  f.add<Keyed<Tint>>("color", &Light::color, "The colour of its light.")
      .shows({"white", "orange", "deepskyblue"});
  f.add<Keyed<Number>>("intensity", &Light::intensity, "How bright it is.")
      .shows({"1", "3", "9"})
      .min(0);
  f.add<Keyed<Vector>>("direction", &Light::direction, "The way that its light travels.")
      .shows({"[1, -1, -0.5]", "[0, -1, 0]", "[-1, -0.3, -0.3]"})
      .only("directional");
  f.add("range", &Light::range,
        "Its light fades to nothing at this distance. It is multiplied by max(1 - (distance / "
        "range)^4, 0)^2.")
      .shows({"1.5", "2.2", "6"})
      .unit("units")
      .above(0)
      .implied("endless")
      .only("point");
  f.add("flicker", &Light::flicker, "Makes the intensity waver.");
  f.add("shadows", &Light::shadows,
        "Makes it cast shadows, from objects, gas and particles that have `blend: alpha`. Smoke "
        "shadows itself even without this.")
      .shows({"false", "true"})
      .only("point directional");
  f.add("shadow_softness", &Light::shadow_softness,
        "How blurred a shadow's edge is. A point light's is this wide at a distance of 1, and "
        "wider farther off.")
      .shows({"0", "0.1", "0.3"})
      .unit("units")
      .min(0)
      .only("point directional");
  f.common("name type position direction color intensity shadows");
  return f.record();
}

template <>
Record declare<Object>() {
  auto f = placed_fields<Object>("object",
                                 "A solid thing, such as a floor or a character. It hides what is "
                                 "behind it, and needs a light to be seen.");
  f.add("type", &Object::type, "Its shape. A plane faces up, and a cylinder stands upright.")
      .shows({"box", "sphere", "cylinder"});
  f.add<Keyed<FullExtent>>(
       "size", &Object::size,
       "Its whole width, height and depth. A plane also takes [x, z], and a model is multiplied by "
       "it. Unlike `scale`, it leaves what is attached to it alone.")
      .shows({"0.5", "1", "[2, 0.4, 1]"})
      .unit("units")
      .min(0);
  f.add<Keyed<Tint>>("color", &Object::color, "Its colour, which multiplies its texture.")
      .shows({"white", "tomato", "teal"});
  f.add<Keyed<Tint>>("emissive", &Object::emissive, "A colour that it shows even with no light.")
      .shows({"black", "darkred", "orange"});
  f.add("texture", &Object::texture, "An image on its surface, instead of a model's own.")
      .shows({"null", "builtin:bricks", "builtin:ground"});
  f.add("texture_repeat", &Object::texture_repeat, "How often the texture repeats.")
      .shows({"[1, 1]", "[2, 2]", "[1, 4]"});
  f.add("file", &Object::file, "A glTF 2.0 file.").only("model");
  f.add("animation", &Object::animation,
        "The name or number of a clip to play over and over, or `none`.")
      .implied("the first")
      .only("model");
  f.add("animation_speed", &Object::animation_speed, "Plays that clip faster or slower.")
      .only("model");
  f.add("holdout", &Object::holdout,
        "Cuts a hole of its own shape in the effect, for an object that your game draws itself.")
      .shows({"false", "true"});
  f.add("shadow_catcher", &Object::shadow_catcher,
        "Makes it invisible but for the shadows that fall on it, which are black with alpha. It "
        "also hides what is behind it.");
  f.add("cast_shadows", &Object::cast_shadows,
        "Whether it casts a shadow, under lights that have `shadows`.")
      .shows({"true", "false"});
  f.add("visible", &Object::visible,
        "With `false` it is not drawn, but particles still hit it, and things still follow it.");
  f.common("name type file position size color visible");
  f.on_retime([](Object& object, double pace) { object.animation_speed *= pace; });
  return f.record();
}

template <>
Record declare<Effect>() {
  auto f = placed_fields<Effect>(
      "effect",
      "Places another scene file in this one, with random numbers of its own. It brings its "
      "emitters, beams, volumes, lights, objects, forces and effects, which are named "
      "`EFFECT/NAME`. They are drawn before this file's emitters.");
  f.add("file", &Effect::file, "The scene file.").required();
  f.add("start", &Effect::start, "Makes it begin this much later.").unit("s");
  f.add("time_scale", &Effect::time_scale, "Plays it faster or slower: 2 is twice as fast.")
      .range(0.01, 100);
  f.add<Parameters>("params", &Effect::params, "Sets its parameters.");
  f.add<Paths>("set", &Effect::set, "Changes its fields, as `--set` does.");
  return f.record();
}

}  // namespace pfx
