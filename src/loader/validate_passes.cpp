// Shadows, passes and the images that are made of them.
#include <fmt/core.h>

#include <set>

#include "base/text.hpp"
#include "loader/steps.hpp"

namespace pfx {
namespace {

void check_channels(const SheetBlock& sheet, Diagnostics& out) {
  if (sheet.pass.empty() && sheet.channels.empty()) {
    out.error(sheet.origin.of("pass"), "'pass' must name at least one image");
  }
  std::set<std::string> seen;
  for (const ChannelsBlock& mix : sheet.channels) {
    const std::string name = lower_case(mix.name);
    const Location& where = mix.origin.of("name");
    if (name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") != std::string::npos) {
      out.error(where, fmt::format("the name '{}' becomes part of a file's, so it may have only "
                                   "the letters a to z, digits and '_'",
                                   mix.name));
    } else if (!name.empty() && (find_plane(name) != nullptr || !seen.insert(name).second)) {
      out.error(where, fmt::format("there is already an image named '{}'", mix.name));
    }
  }
}

/// These belong to the frame, so they would grow and shrink when the game undoes the zoom.
void check_zoom(const Scene& scene, Diagnostics& out) {
  const char* fixed = scene.background.color.a > 0 || scene.background.image ? "a 'background'"
                      : !scene.overlays.empty()                              ? "'overlays'"
                      : scene.post.hard_alpha || !scene.post.palette.entries.empty() ? "pixel art"
                                                                                     : nullptr;
  if (scene.sheet->fit == SheetFit::each_frame && fixed != nullptr) {
    out.error(scene.sheet->origin.of("fit"),
              fmt::format("'each_frame' gives every frame another zoom, which {} cannot follow; "
                          "use 'fit: true'",
                          fixed));
  }
}

void check_shadows(const Scene& scene, Diagnostics& out) {
  for (const Light& light : scene.lights) {
    if (light.origin.has("shadow_softness") && !light.origin.has("shadows")) {
      out.warning(light.origin.of("shadow_softness"),
                  "'shadow_softness' has no effect without 'shadows: true'");
    }
  }
  for (const Object& object : scene.objects) {
    if (object.holdout && object.shadow_catcher) {
      out.error(object.origin.of("shadow_catcher"), "give 'holdout' or 'shadow_catcher', not both");
    }
  }
  for (const Emitter& emitter : scene.emitters) {
    if (emitter.self_shadow > 0 && (emitter.blend != Blend::alpha || emitter.distortion != 0)) {
      out.warning(emitter.origin.of("self_shadow"),
                  "'self_shadow' has no effect here: only 'blend: alpha' without 'distortion' "
                  "stops light");
    }
  }
}

}  // namespace

void validate_passes(const Scene& scene, Diagnostics& out) {
  check_shadows(scene, out);
  if (scene.sheet) {
    check_channels(*scene.sheet, out);
    check_zoom(scene, out);
  }
  if (const std::optional<Vec2>& range = scene.passes.depth_range; range && range->x >= range->y) {
    out.error(scene.passes.origin.of("depth_range"),
              "'depth_range' must be a nearer distance and then a farther one");
  }
}

}  // namespace pfx
