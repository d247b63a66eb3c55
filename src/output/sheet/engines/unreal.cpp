// Unreal's assets are binary, so a bake can only list what to set in its editor.
#include <fmt/core.h>

#include "base/text.hpp"
#include "output/sheet/engines/engines.hpp"

namespace pfx {
namespace {

std::string unreal_texture(const Atlas& atlas, const SheetImage& image) {
  const bool is_light = atlas.pixel_type == PixelType::f32;
  const char* compression = is_light                      ? "HDR"
                            : image.plane == kNormalPlane ? "Normalmap, with Flip Green Channel off"
                            : image.plane == kMotionPlane ? "VectorDisplacementmap"
                            : image.plane == kDepthPlane || image.plane == kThicknessPlane
                                ? "Grayscale"
                                : "BC7";
  return fmt::format("  {}: sRGB {}; Compression Settings {}\n", atlas.image_name(image, 0),
                     image.is_srgb() && !is_light ? "on" : "off", compression);
}

std::string unreal_material(const Atlas& atlas) {
  const bool is_premultiplied = atlas.alpha() == AlphaMode::premultiplied;
  std::string text =
      fmt::format("  Shading Model Unlit; Blend Mode {}; Used with Niagara Sprites\n",
                  is_premultiplied || atlas.has(kPositivePlane) ? "AlphaComposite" : "Translucent");
  if (atlas.has(kPositivePlane)) {
    text += fmt::format(
        "  L: towards the light, with X right, Y up and Z away from the camera\n"
        "  Light: dot(lerp(Negative.rgb, Positive.rgb, step(0, L)), L * L)\n"
        "  Emissive Color: Light * the light's colour * Tint * Positive.a + {} * {:.6f}\n"
        "  Opacity: Positive.a\n",
        atlas.has(kEmissivePlane) ? "Emissive.rgb" : "the fire's colour * Negative.a",
        atlas.ranges.contains(kEmissivePlane) ? atlas.ranges.at(kEmissivePlane).high : 1);
  } else {
    text += "  Emissive Color: the colour's RGB; Opacity: its A\n";
  }
  for (const RangeFact& fact : range_facts(atlas.ranges)) {
    text += fmt::format("  {}: {:.6f}\n", fact.key(), fact.value);
  }
  if (atlas.has(kMotionPlane)) {
    text += "  Motion, in cells, with V down: (2 * RG - 1) * (1, -1) * motion_scale\n";
  }
  return text;
}

std::string unreal_emitter(const Atlas& atlas, const AtlasAnimation& animation) {
  const SequenceInfo& info = animation.info;
  const size_t count = animation.frames.size();
  const Rect& area = animation.frames.front().area;
  const size_t first = area.y / area.height * atlas.columns + area.x / area.width;
  const double centimetres = 100 * info.metres_per_pixel();
  const Pivot& pivot = info.pivot(info.frames.front());
  std::string text = fmt::format(
      "\nNiagara emitter for {}\n"
      "  Spawn Burst Instantaneous 1; Lifetime and Loop Duration {:.6g}; Loop Behavior {}\n"
      "  Sprite Size {:.5g}, {:.5g}\n"
      "  Sprite Renderer: Sub Image Size {}, {}; Pivot in UV Space {:.6g}, {:.6g}\n"
      "  Sub UV Animation: Start Frame {}; End Frame {}\n",
      info.name, animation.seconds(count), info.loop ? "Infinite" : "Once",
      info.width * centimetres, info.height * centimetres, atlas.columns, atlas.rows, pivot.x,
      pivot.y, first, first + count - 1);
  if (atlas.has_tint()) {
    text += fmt::format("  Tint, in sRGB: {}\n", tint_text(animation.tint));
  }
  for (const AtlasMark& mark : animation.marks) {
    text += fmt::format("  Mark {}: at {:.6g} s\n", mark.name, mark.time);
  }
  if (info.zooms || !animation.playback.is_even()) {
    text += "  Curves over Normalized Age, as age: frame, Scale Sprite Size\n";
    for (size_t i = 0; i < count; ++i) {
      text +=
          fmt::format("    {:.4f}: {}, {:.6g}\n", animation.seconds(i) / animation.seconds(count),
                      first + i, info.pivot(animation.frames[i].number).scale);
    }
  }
  return text;
}

}  // namespace

std::vector<MetaFile> write_unreal(const MetaJob& job) {
  const Atlas& atlas = job.atlas;
  need_even_grid(job, "Unreal");
  warn_of_moving_pivot(job, "Unreal");
  std::string text = fmt::format(
      "Settings for Unreal Engine 5\n{}\n\nTextures, with Tiling Method Clamp\n", kBlankChecksum);
  for (const SheetImage& image : atlas.images) {
    text += unreal_texture(atlas, image);
  }
  text += "\nMaterial\n" + unreal_material(atlas);
  for (const AtlasAnimation& animation : atlas.animations) {
    text += unreal_emitter(atlas, animation);
  }
  return {{sheet_name(job) + ".unreal.txt", with_checksum(std::move(text))}};
}

}  // namespace pfx
