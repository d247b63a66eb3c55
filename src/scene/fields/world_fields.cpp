// The fields of what stands around the emitters: camera, lights, objects and placed effects.
#include "scene/fields/records.hpp"

namespace pfx {

template <>
Record declare<Camera>() {
  Fields<Camera> f("camera", "Looks from `position` at `target`, with +Y up.");
  f.add("projection", &Camera::projection, "An orthographic camera clips nothing in depth.")
      .implied("perspective; orthographic in two dimensions or with `height`");
  f.add<Implied<Keyed<Vector>>>("position", &Camera::position, "Where it stands.")
      .unit("units")
      .implied("[0, 1, 5]; if orthographic, on the +Z side of the target");
  f.add<Implied<Keyed<Vector>>>("target", &Camera::target, "What it looks at.")
      .unit("units")
      .implied("[0, 1, 0]; if orthographic, the origin, or in two dimensions straight ahead");
  f.add<Keyed<Number>>("fov", &Camera::fov, "The vertical field of view, in perspective.")
      .unit("degrees")
      .range(0.01, 179);
  f.add<Implied<Keyed<Number>>>("height", &Camera::height, "The visible height, if orthographic.")
      .unit("units")
      .above(0)
      .implied("2; one unit a pixel in two dimensions");
  f.add<Keyed<Number>>("roll", &Camera::roll, "Turns the camera counter-clockwise.")
      .unit("degrees");
  f.add("parent", &Camera::parent, "Position and target are in this object's or emitter's frame.");
  f.add("joint", &Camera::joint, "A node or joint of the parent's model.");
  f.add("fit", &Camera::fit,
        "Keeps the view's direction and frames all that particles and gas show over the whole "
        "duration, glow and trails too.");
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
                    "Multiplies the intensity by 1 + amount * n, for smooth noise n in -1..1.");
  f.shorthand("amount");
  f.add("amount", &Flicker::amount, "How far it wavers.").range(0, 1);
  f.add("rate", &Flicker::rate, "New random values a second.").above(0).max(1000);
  return f.record();
}

template <>
Record declare<Light>() {
  auto f = placed_fields<Light>(
      "light",
      "Lights objects, `lit` particles and smoke, in linear light. A surface shows its "
      "colour times color * intensity * k. For `ambient` k is 1, for `directional` the cosine of "
      "the angle of incidence, and for `point` that cosine over the distance squared.");
  f.add("type", &Light::type, "Which light.");
  f.add<Keyed<Tint>>("color", &Light::color, "Its colour.");
  f.add<Keyed<Number>>("intensity", &Light::intensity, "Its strength.").min(0);
  f.add<Keyed<Vector>>("direction", &Light::direction, "The way the light travels.")
      .only("directional");
  f.add("range", &Light::range, "Multiplies k by max(1 - (distance / range)^4, 0)^2.")
      .unit("units")
      .above(0)
      .implied("endless")
      .only("point");
  f.add("flicker", &Light::flicker, "Makes the intensity waver.");
  f.add("shadows", &Light::shadows,
        "Objects, gas and alpha-blended particles keep it from what lies behind them. Gas shadows "
        "gas without this.")
      .only("point directional");
  f.add("shadow_softness", &Light::shadow_softness,
        "The width of a shadow's edge. For a point light that is at a distance of 1, and it grows "
        "with the distance.")
      .unit("units")
      .min(0)
      .only("point directional");
  f.common("name type position direction color intensity shadows");
  return f.record();
}

template <>
Record declare<Object>() {
  auto f = placed_fields<Object>("object", "Opaque, lit geometry that hides particles behind it.");
  f.add("type", &Object::type, "A plane faces +Y, and a cylinder stands along Y.");
  f.add<Keyed<FullExtent>>("size", &Object::size,
                           "The full extent; a plane also takes [x, z]. For a model it multiplies "
                           "the file's units. Unlike `scale`, it does not reach children.")
      .unit("units")
      .min(0);
  f.add<Keyed<Tint>>("color", &Object::color, "Multiplies the surface's own colours.");
  f.add<Keyed<Tint>>("emissive", &Object::emissive, "A colour that it shows without any light.");
  f.add("texture", &Object::texture, "An image on its surface, instead of a model's own.");
  f.add("texture_repeat", &Object::texture_repeat, "How often the texture repeats.");
  f.add("file", &Object::file, "A glTF 2.0 file.").only("model");
  f.add("animation", &Object::animation, "The name or number of a clip to repeat, or `none`.")
      .implied("the first")
      .only("model");
  f.add("animation_speed", &Object::animation_speed, "Multiplies the clip's pace.").only("model");
  f.add("holdout", &Object::holdout, "It hides what is behind it, but shows the background.");
  f.add("shadow_catcher", &Object::shadow_catcher,
        "As `holdout`, but it shows the shadows on it: as black, with the share of the light that "
        "they take as its alpha.");
  f.add("cast_shadows", &Object::cast_shadows, "It stops lights that have `shadows`.");
  f.add("visible", &Object::visible, "A hidden object still serves as a parent or a collider.");
  f.common("name type file position size color visible");
  return f.record();
}

template <>
Record declare<Effect>() {
  auto f = placed_fields<Effect>(
      "effect",
      "The emitters, beams, volumes, lights, objects, forces and effects of another scene file, "
      "with a "
      "random "
      "stream of their own. They are drawn before this file's emitters, and are named "
      "`EFFECT/NAME`.");
  f.add("file", &Effect::file, "The scene file.").required();
  f.add("start", &Effect::start, "Delays its emission and keyframes.").unit("s");
  f.add<Parameters>("params", &Effect::params, "Sets its parameters.");
  f.add<Paths>("set", &Effect::set, "Changes its fields, as `--set` does.");
  return f.record();
}

}  // namespace pfx
