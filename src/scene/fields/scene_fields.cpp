// The top level of a scene, and the blocks that say how its picture is finished.
#include "image/decode.hpp"
#include "scene/fields/records.hpp"

namespace pfx {

template <>
Record declare<Background>() {
  Fields<Background> f("background",
                       "Behind everything. Exposure, bloom and tone mapping leave it alone.");
  f.shorthand("color");
  f.add("color", &Background::color,
        "The colour behind the effect. It may be partly or wholly transparent.")
      .shows({"black", "steelblue", "white"});
  f.add("image", &Background::image, "Drawn over the colour, scaled to cover the frame.");
  return f.record();
}

template <>
Record declare<Overlay>() {
  Fields<Overlay> f("overlay", "An image over the finished picture. It is never blurred.");
  f.add("name", &Overlay::name, "For `--set`.");
  f.add("image", &Overlay::image, "The image.").required();
  f.add<Keyed<Pair>>("position", &Overlay::position,
                     "Where its top left corner is, from that of the frame.")
      .unit("scene pixels");
  f.add("size", &Overlay::size, "Its width and height.")
      .unit("scene pixels")
      .min(0)
      .implied("the image's");
  f.add<Keyed<Number>>("opacity", &Overlay::opacity, "Fades it. It multiplies its alpha.")
      .range(0, 1);
  return f.record();
}

template <>
Record declare<Bloom>() {
  Fields<Bloom> f("bloom", "A soft glow round whatever is bright.");
  f.shorthand("intensity");
  f.add("intensity", &Bloom::intensity, "How strong the glow is.").shows({"0", "0.5", "2"}).min(0);
  f.add(
       "threshold", &Bloom::threshold,
       "Only light that is brighter than this glows. It is linear light, on the brightest channel.")
      .shows({"0.1", "1", "3"})
      .min(0);
  f.add("radius", &Bloom::radius, "About how far the glow reaches.")
      .shows({"3", "10", "30"})
      .unit("scene pixels")
      .range(1, 4096);
  return f.record();
}

template <>
Record declare<Outline>() {
  Fields<Outline> f("outline",
                    "A line round the outside of the whole effect. Its edge is where the alpha or "
                    "the light reaches `hard_alpha`, or else one half.");
  f.shorthand("width");
  f.add("width", &Outline::width,
        "How thick the line is. With `hard_alpha`, 1 takes the four pixels beside each, and 1.5 "
        "the corners too.")
      .shows({"1", "2", "4"})
      .unit("scene pixels")
      .above(0)
      .max(64);
  f.add("color", &Outline::color, "The colour of the line.").shows({"white", "red", "deepskyblue"});
  return f.record();
}

template <>
Record declare<Post>() {
  Fields<Post> f(
      "post",
      "Work on the finished picture. Exposure comes first, then bloom, and then tone mapping.");
  f.add("exposure", &Post::exposure,
        "Makes the whole picture brighter or darker. It multiplies the light.")
      .shows({"0.3", "1", "3"})
      .min(0);
  f.add("bloom", &Post::bloom, "A glow around bright light.");
  f.add("tonemap", &Post::tonemap,
        "What happens to light that is brighter than white. `none` clips it. `soft` rolls it off "
        "in its own hue, so fire gets no white core. `aces` looks like film, and `reinhard` is x / "
        "(1 + x).")
      .shows({"none", "soft", "aces"});
  f.add("supersample", &Post::supersample,
        "Smooths jagged edges, by drawing this many times larger and scaling down.")
      .range(1, 8);
  f.add("outline", &Post::outline, "Drawn round the whole picture.");
  f.add<PaletteName>("palette", &Post::palette,
                     "Limits the picture to these colours, at most 256. A file may be `.hex`, "
                     "`.gpl`, `.pal` or an image.")
      .shows({"null", "[black, darkred, orange, white]"});
  f.add("dither", &Post::dither,
        "Mixes the `palette`'s colours, and `hard_alpha`'s edge, in a fine pattern.")
      .shows({"0", "0.5", "1"})
      .range(0, 1);
  f.add("hard_alpha", &Post::hard_alpha,
        "Makes each pixel either solid or clear, as pixel art has it. It is solid from this alpha "
        "up.")
      .shows({"null", "0.2", "0.7"})
      .above(0)
      .max(1);
  return f.record();
}

template <>
Record declare<MotionBlur>() {
  using M = MotionBlur;
  Fields<M> f(
      "motion blur",
      "There are two kinds. `shutter` blurs everything but overlays, as a camera does. An emitter "
      "with `blur: true` leaves long, fading streaks, which `fade` and `rate` shape.");
  f.add("fade", &M::fade,
        "How quickly the streaks of `blur: true` fade. A mark loses this much at each pass.")
      .shows({"0.02", "0.06", "0.2"})
      .range(0.0001, 1);
  f.add("rate", &M::rate, "How many marks `blur: true` leaves each second, whatever the fps.")
      .shows({"15", "30", "120"})
      .unit("1/s")
      .range(0.001, 10000);
  f.add("shutter", &M::shutter,
        "Blurs all that moves, as a film camera does. 360 is the whole time from one frame to the "
        "next, and 180 is usual.")
      .shows({"0", "180", "360"})
      .unit("degrees")
      .range(0, 360);
  f.add("samples", &M::samples,
        "How many pictures make up the shutter's blur. More are smoother and slower.")
      .shows({"2", "4", "16"})
      .range(1, 256);
  return f.record();
}

template <>
Record declare<Mark>() {
  Fields<Mark> f("mark", "A moment that the game should know of, such as the hit.");
  f.add("name", &Mark::name, "What the game knows it by.").required();
  f.add("time", &Mark::time, "When it happens.").unit("s").min(0).required();
  return f.record();
}

template <>
Record declare<Section>() {
  Fields<Section> f("section", "A part of the effect, which lasts until the next one starts.");
  f.add("name", &Section::name, "In a sheet, its animation has the scene's name and then this.")
      .required();
  f.add("start", &Section::start, "When it starts.").unit("s").min(0);
  f.add("loop", &Section::loop,
        "Makes this part repeat. Emitters and sources with no `duration` stop when it ends.");
  return f.record();
}

template <>
Record declare<GoldenBlock>() {
  using G = GoldenBlock;
  Fields<G> f("golden", "What `pfxrender test` renders, and how closely it must match.");
  f.add<Maybe<FrameList>>("frames", &G::frames, "Which frames are compared.")
      .implied("three spread over the duration, and any that a brief thing needs");
  f.add("size", &G::size, "A smaller size to test at, as `--size` gives.")
      .unit("pixels")
      .range(1, kMaxImageSide)
      .implied("the scene's");
  f.add("tolerance", &G::tolerance,
        "How far a pixel's colour may be off, out of 255, before it fails. Colours are "
        "premultiplied.")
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
  f.add("version", &Scene::version,
        "The version of the scene format. A newer one than pfxrender knows is refused.")
      .min(1);
  f.add(
      "include", &Scene::include,
      "Other files whose settings this one starts from, in this order. What this file says wins.");
  f.add<Parameters>("params", &Scene::params,
                    "Named values of your own. Write `$NAME` to use one, and change it with "
                    "`--param` or a variant.");
  f.add("size", &Scene::size, "The width and height of a frame.")
      .unit("pixels")
      .range(1, kMaxImageSide);
  f.add("fps", &Scene::fps, "Frames a second.").range(0.001, 100000);
  f.add("duration", &Scene::duration,
        "How long the effect plays. `auto` ends it when the last particle, trail and gas are gone. "
        "There are round(duration * fps) frames.")
      .unit("s")
      .above(0);
  f.add("time_scale", &Scene::time_scale,
        "Plays all of it faster or slower: 2 is twice as fast, and so over in half the `duration`.")
      .range(0.01, 100);
  f.add<Maybe<Curve<Number>>>(
       "time_curve", &Scene::time_curve,
       "Spends more of the frames on one part of the effect. `{0: 0, 0.33: 0.1, 1: 1}` gives the "
       "first tenth of the time a third of the frames. It must keep rising.")
      .range(0, 1)
      .implied("even");
  f.add("tick_rate", &Scene::tick_rate,
        "How many steps the simulation takes each second, whatever the fps. Raise it if a strong "
        "force makes particles jump.")
      .unit("1/s")
      .range(1, 100000);
  f.add("seed", &Scene::seed, "Another number gives another effect of the same kind.")
      .shows({"0", "1", "2"});
  f.add("prewarm", &Scene::prewarm,
        "Skips this much of the start, so that the effect is already running in the first frame. "
        "`auto` runs whatever is endless until it is steady, and leaves bursts at their times.")
      .shows({"0.2", "0.5", "1.2"})
      .unit("s")
      .min(0);
  f.add("loop", &Scene::loop, "Makes the effect repeat with no jump.");
  f.add("sections", &Scene::sections,
        "Parts such as cast, loop and end, which a sheet holds as animations that join.");
  f.add("marks", &Scene::marks, "Named moments, for a sheet's metadata.");
  f.add<Keyed<Vector>>("pivot", &Scene::pivot,
                       "The point of the effect that the game puts at its object's position.")
      .unit("units");
  f.add("background", &Scene::background, "`transparent`, a colour, or an image.");
  f.add("color_space", &Scene::color_space,
        "How colours mix where particles overlap: `srgb` as in 2D engines, or `linear` as in Unity "
        "and Unreal.")
      .shows({"srgb", "linear"});
  f.add("alpha", &Scene::alpha,
        "How transparency is stored in the files. See [Outputs](outputs.md#transparency).");
  f.add("target_space", &Scene::target_space,
        "The colour space in which your engine will blend the image.")
      .implied("`color_space`; srgb for animations and the preview");
  f.add("dimensions", &Scene::dimensions, "2 makes a flat effect, whose units are pixels.")
      .range(2, 3);
  f.add("filter", &Scene::filter,
        "`linear` smooths textures. `nearest` keeps their pixels sharp, for pixel art.");
  f.add("depth_sort", &Scene::depth_sort,
        "With `emitter`, each emitter is drawn over those before it. With `scene`, nearer "
        "particles hide farther ones across all emitters that have `blend: alpha`; they are all "
        "drawn at the turn of the first.");
  f.add("tile", &Scene::tile,
        "Makes a picture that tiles: what leaves one side comes in at the other. The camera must "
        "be orthographic.");
  f.add("camera", &Scene::camera, "Where the effect is seen from.");
  f.add("post", &Scene::post, "Glow, outlines, palettes and other work on the finished picture.");
  f.add("motion_blur", &Scene::motion_blur, "Streaks behind things that move.");
  f.add("lights", &Scene::lights, "Lamps for objects, smoke, liquids and `lit` particles.");
  f.add("objects", &Scene::objects, "Solid things, such as a floor for sparks to bounce on.");
  f.add("forces", &Scene::forces,
        "Forces on every emitter, those of placed effects too. Wind, turbulence and vortex also "
        "move gas.");
  f.add("effects", &Scene::effects, "Other scene files, placed in this one.");
  f.add("overlays", &Scene::overlays, "Images drawn last.");
  f.add("volumes", &Scene::volumes, "Simulated fire and smoke.");
  f.add("beams", &Scene::beams, "Ribbons between two ends, drawn before the emitters.");
  f.add("emitters", &Scene::emitters,
        "The sources of particles. Later ones are drawn over earlier ones.");
  f.add<Variants>("variants", &Scene::variants,
                  "Other versions of the effect, such as a blue one. Each is baked too, as "
                  "NAME_VARIANT, with the same seed and framing.");
  f.add<Matrix>("matrix", &Scene::matrix,
                "Each combination of one choice from every axis is baked, as NAME_CHOICE_CHOICE, "
                "instead of the scene itself.");
  f.add("passes", &Scene::passes, "What the numbers in the passes stand for.");
  f.add("sheet", &Scene::sheet, "Settings for `pfxrender sheet`.");
  f.add("golden", &Scene::golden, "Settings for `pfxrender test`.");
  f.common("size duration time_scale fps loop seed background camera post");
  return f.record();
}

}  // namespace pfx
