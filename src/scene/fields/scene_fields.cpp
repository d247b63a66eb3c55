// The top level of a scene, and the blocks that say how its picture is finished.
#include "image/decode.hpp"
#include "scene/fields/records.hpp"

namespace pfx {

template <>
Record declare<Background>() {
  Fields<Background> f("background",
                       "Behind everything. Exposure, bloom and tone mapping leave it alone.");
  f.shorthand("color");
  f.add("color", &Background::color, "A colour, which may be partly or wholly transparent.");
  f.add("image", &Background::image, "Drawn over the colour, scaled to cover the frame.");
  return f.record();
}

template <>
Record declare<Overlay>() {
  Fields<Overlay> f("overlay", "An image over the finished picture. It is never blurred.");
  f.add("name", &Overlay::name, "For `--set`.");
  f.add("image", &Overlay::image, "The image.").required();
  f.add<Keyed<Pair>>("position", &Overlay::position, "Of its top left, from the frame's.")
      .unit("scene pixels");
  f.add("size", &Overlay::size, "Its width and height.")
      .unit("scene pixels")
      .min(0)
      .implied("the image's");
  f.add<Keyed<Number>>("opacity", &Overlay::opacity, "Multiplies its alpha.").range(0, 1);
  return f.record();
}

template <>
Record declare<Bloom>() {
  Fields<Bloom> f("bloom", "Light above the threshold is spread out and added.");
  f.shorthand("intensity");
  f.add("intensity", &Bloom::intensity, "The share of that light which is added.").min(0);
  f.add("threshold", &Bloom::threshold, "In linear light, on the brightest channel.").min(0);
  f.add("radius", &Bloom::radius, "About how far the glow reaches.")
      .unit("scene pixels")
      .range(1, 4096);
  return f.record();
}

template <>
Record declare<Outline>() {
  Fields<Outline> f("outline",
                    "A line outside the silhouette, which is where the alpha or the light reaches "
                    "`hard_alpha`, or else one half.");
  f.shorthand("width");
  f.add("width", &Outline::width,
        "With `hard_alpha`, 1 takes the four pixels beside each, and 1.5 the corners too.")
      .unit("scene pixels")
      .above(0)
      .max(64);
  f.add("color", &Outline::color, "Its colour.");
  return f.record();
}

template <>
Record declare<Post>() {
  Fields<Post> f("post", "Exposure, bloom and tone mapping work on linear light, in that order.");
  f.add("exposure", &Post::exposure, "Multiplies the light.").min(0);
  f.add("bloom", &Post::bloom, "A glow around bright light.");
  f.add("tonemap", &Post::tonemap,
        "`none` clips, `reinhard` is x / (1 + x), `aces` is filmic. `soft` leaves colours below "
        "0.75 as they are, and rolls brighter ones off in their own hue, so additive fire gets no "
        "white core.");
  f.add("supersample", &Post::supersample, "Draws this many times larger a side, then averages.")
      .range(1, 8);
  f.add("outline", &Post::outline, "Drawn round the whole picture.");
  f.add<PaletteName>("palette", &Post::palette,
                     "Every pixel becomes the nearest of these colours. A file is `.hex`, `.gpl`, "
                     "`.pal` or an image, with at most 256.");
  f.add("dither", &Post::dither, "Strength of an ordered dither for `palette` and `hard_alpha`.")
      .range(0, 1);
  f.add("hard_alpha", &Post::hard_alpha, "Alpha becomes 1 from this value up, and 0 below.")
      .above(0)
      .max(1);
  return f.record();
}

template <>
Record declare<MotionBlur>() {
  using M = MotionBlur;
  Fields<M> f("motion blur",
              "`fade` and `rate` set the accumulation blur of emitters with `blur: true`. "
              "`shutter` and `samples` give a camera's blur to everything but overlays.");
  f.add("fade", &M::fade, "The strength that a mark loses each pass.").range(0.0001, 1);
  f.add("rate", &M::rate, "Passes a second, whatever the fps.").range(0.001, 10000);
  f.add("shutter", &M::shutter, "Centred on the frame's time; 360 is a whole frame.")
      .unit("degrees")
      .range(0, 360);
  f.add("samples", &M::samples, "Pictures averaged over the exposure.").range(1, 256);
  return f.record();
}

template <>
Record declare<Mark>() {
  Fields<Mark> f("mark", "A moment that the game should know of, such as the hit.");
  f.add("name", &Mark::name, "What the game knows it by.").required();
  f.add("time", &Mark::time, "On the same clock as bursts and keyframes.")
      .unit("s")
      .min(0)
      .required();
  return f.record();
}

template <>
Record declare<Section>() {
  Fields<Section> f("section", "A part of the effect, which lasts until the next one starts.");
  f.add("name", &Section::name, "A sheet has it as the animation `NAME_` and this.").required();
  f.add("start", &Section::start, "On the same clock as bursts and keyframes.").unit("s").min(0);
  f.add("loop", &Section::loop,
        "Makes this part repeat. Emitters and sources with no `duration` stop when it ends.");
  return f.record();
}

template <>
Record declare<GoldenBlock>() {
  using G = GoldenBlock;
  Fields<G> f("golden", "What `pfxrender test` renders, and how closely it must match.");
  f.add<Maybe<FrameList>>("frames", &G::frames, "Which frames.")
      .implied("three spread over the duration, and any that a brief thing needs");
  f.add("size", &G::size, "As `--size`.")
      .unit("pixels")
      .range(1, kMaxImageSide)
      .implied("the scene's");
  f.add("tolerance", &G::tolerance, "A pixel fails if a premultiplied channel is off by more.")
      .unit("levels")
      .range(0, 255)
      .implied("2");
  f.add("max_pixels", &G::max_pixels, "How many pixels of a frame may fail.").min(0).implied("0");
  f.add("resolution", &G::resolution,
        "No volume is solved finer than this, to keep the test quick.")
      .min(4)
      .implied("each volume's own");
  return f.record();
}

template <>
Record declare<Scene>() {
  Fields<Scene> f("scene", "The top level of a file.");
  f.add("version", &Scene::version, "Of the scene format. A newer one is refused.").min(1);
  f.add("include", &Scene::include, "Files that are merged first, in this order. This file wins.");
  f.add<Parameters>(
      "params", &Scene::params,
      "Values that `$NAME` stands for, and that `--param`, a placed effect, a variant "
      "or the matrix may change.");
  f.add("size", &Scene::size, "Of a frame.").unit("pixels").range(1, kMaxImageSide);
  f.add("fps", &Scene::fps, "Frames a second.").range(0.001, 100000);
  f.add("duration", &Scene::duration,
        "There are round(duration * fps) frames. `auto` ends when the last particle, trail and "
        "gas are gone.")
      .unit("s")
      .above(0);
  f.add<Maybe<Curve<Number>>>(
       "time_curve", &Scene::time_curve,
       "From a frame's share of the sequence to the share of the duration that it shows. It must "
       "keep rising. `{0: 0, 0.33: 0.1, 1: 1}` gives the first tenth a third of the frames.")
      .range(0, 1)
      .implied("even");
  f.add("tick_rate", &Scene::tick_rate, "Simulation steps a second, whatever the fps.")
      .range(1, 100000);
  f.add("seed", &Scene::seed, "Picks the random numbers.");
  f.add("prewarm", &Scene::prewarm,
        "Time skipped before frame 0. `auto` instead runs endless emitters and sources before time "
        "0 until "
        "they are steady.")
      .unit("s")
      .min(0);
  f.add("loop", &Scene::loop, "Makes the effect repeat exactly with its last frame.");
  f.add("sections", &Scene::sections,
        "Parts such as cast, loop and end, which a sheet holds as animations that join.");
  f.add("marks", &Scene::marks, "Named moments, for a sheet's metadata.");
  f.add<Keyed<Vector>>("pivot", &Scene::pivot,
                       "The point of the effect that the game puts at its object's position.")
      .unit("units");
  f.add("background", &Scene::background, "`transparent`, a colour, or an image.");
  f.add("color_space", &Scene::color_space,
        "Where particles blend: `srgb` as in 2D engines, `linear` as in Unity or Unreal.");
  f.add("alpha", &Scene::alpha, "How transparency is stored.");
  f.add("target_space", &Scene::target_space, "The space in which the image will be blended.")
      .implied("`color_space`; srgb for animations and the preview");
  f.add("dimensions", &Scene::dimensions, "2 keeps shapes, directions and forces in XY.")
      .range(2, 3);
  f.add("filter", &Scene::filter, "How textures are sampled; `nearest` is for pixel art.");
  f.add("depth_sort", &Scene::depth_sort,
        "With `scene`, the sprites and trails of all alpha emitters share one back-to-front order, "
        "and are drawn where the first of those emitters stands.");
  f.add("tile", &Scene::tile,
        "What leaves one side of an orthographic picture comes in at the other, so that copies of "
        "it join.");
  f.add("camera", &Scene::camera, "The view.");
  f.add("post", &Scene::post, "What is done to the finished light.");
  f.add("motion_blur", &Scene::motion_blur, "Accumulation blur and shutter blur.");
  f.add("lights", &Scene::lights, "Lights.");
  f.add("objects", &Scene::objects, "Geometry.");
  f.add("forces", &Scene::forces,
        "Forces on every emitter, those of placed effects too. Wind, turbulence and vortex also "
        "move gas.");
  f.add("effects", &Scene::effects, "Other scene files, placed in this one.");
  f.add("overlays", &Scene::overlays, "Images drawn last.");
  f.add("volumes", &Scene::volumes, "Simulated fire and smoke.");
  f.add("beams", &Scene::beams, "Ribbons between two ends, drawn before the emitters.");
  f.add("emitters", &Scene::emitters, "Drawn in this order.");
  f.add<Variants>("variants", &Scene::variants,
                  "Each is baked too, as NAME_VARIANT, with the same seed and framing.");
  f.add<Matrix>("matrix", &Scene::matrix,
                "Each combination of one choice from every axis is baked, as NAME_CHOICE_CHOICE, "
                "instead of the scene itself.");
  f.add("passes", &Scene::passes, "What the numbers in the passes stand for.");
  f.add("sheet", &Scene::sheet, "Settings for `pfxrender sheet`.");
  f.add("golden", &Scene::golden, "Settings for `pfxrender test`.");
  f.common("size duration fps loop seed background camera post");
  return f.record();
}

}  // namespace pfx
