// A style sheet that plays each animation in any element with data-pfx="NAME".
#include <fmt/core.h>

#include "base/text.hpp"
#include "output/sheet/meta/meta.hpp"

namespace pfx {
namespace {

bool is_plain_ascii(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
         c == '-';
}

/// Fit for a string, or for the rest of an identifier.
std::string css_escaped(std::string_view text) {
  std::string result;
  for (const char c : text) {
    const auto byte = static_cast<uint8_t>(c);
    result += is_plain_ascii(c) || byte >= 128 ? std::string(1, c) : fmt::format("\\{:x} ", byte);
  }
  return result;
}

/// A trimmed frame is a smaller box inside the element, so the picture is on a pseudo-element.
std::string css_frame(const MetaJob& job, const AtlasFrame& frame) {
  return fmt::format(
      "left: {}px; top: {}px; width: {}px; height: {}px; background: url(\"{}\") {}px {}px;",
      frame.kept.x, frame.kept.y, frame.kept.width, frame.kept.height,
      url_escaped(job.image(frame.page)), -frame.area.x, -frame.area.y);
}

/// Undoes a frame's zoom, and puts its pivot on the element's centre.
std::string css_unzoom(const Pivot& pivot) {
  return fmt::format(" translate: {:.3f}% {:.3f}%; scale: {:.6f};", 50 - pivot.x * 100,
                     50 - pivot.y * 100, pivot.scale);
}

std::string css_animation(const MetaJob& job, const AtlasAnimation& animation) {
  const SequenceInfo& info = animation.info;
  const std::string name = css_escaped(info.name + job.subject.suffix());
  const Playback& playback = animation.playback;
  const double count = playback.start(playback.count());
  const Pivot& pivot = info.pivot(info.frames.front());
  const std::string timing = fmt::format("{:.6f}s step-end {}", count / playback.fps(),
                                         info.loop ? "infinite" : "forwards");
  const auto keyframes = [&](const auto& style_of) {
    std::string lines;
    for (size_t i = 0; i < animation.frames.size(); ++i) {
      lines += fmt::format("  {:.4f}%{} {{ {} }}\n", 100 * playback.start(i) / count,
                           i + 1 == animation.frames.size() ? ", 100%" : "",
                           style_of(animation.frames[i]));
    }
    return lines;
  };
  std::string text = fmt::format(
      "[data-pfx=\"{0}\"] {{\n  display: inline-block;\n  position: relative;\n"
      "  width: {1}px;\n  height: {2}px;\n  transform-origin: {3:.3f}% {4:.3f}%;\n{5}}}\n\n"
      "[data-pfx=\"{0}\"]::before {{\n  content: \"\";\n  position: absolute;\n"
      "  animation: pfx-{0} {6};\n}}\n\n@keyframes pfx-{0} {{\n",
      name, info.width, info.height, pivot.x * 100, pivot.y * 100,
      job.subject.plane == kAddPlane ? "  mix-blend-mode: plus-lighter;\n" : "", timing);
  text += keyframes([&](const AtlasFrame& frame) { return css_frame(job, frame); }) + "}\n";
  if (info.varies(&Pivot::x) || info.varies(&Pivot::y) || info.zooms) {
    text += fmt::format(
        "\n[data-pfx=\"{0}\"] {{\n  animation: pfxpivot-{0} {1};\n}}\n\n@keyframes pfxpivot-{0} "
        "{{\n{2}}}\n",
        name, timing, keyframes([&](const AtlasFrame& frame) {
          const Pivot& own = info.pivot(frame.number);
          return fmt::format("transform-origin: {:.3f}% {:.3f}%;{}", own.x * 100, own.y * 100,
                             info.zooms ? css_unzoom(own) : "");
        }));
  }
  return text;
}

}  // namespace

bool is_own_css(std::string_view text) {
  const auto is_keyframe = [](std::string_view line) {
    return line.find("% { left: ") != std::string_view::npos ||
           line.find("% { transform-origin: ") != std::string_view::npos;
  };
  return text.find("@keyframes pfx-") != std::string_view::npos &&
         all_lines(text,
                   {"@charset", "/* ", "[data-pfx=", "@keyframes pfx", "}",
                    "display:", "position:", "width:", "height:", "transform-origin:",
                    "mix-blend-mode:", "content:", "animation: pfx"},
                   is_keyframe);
}

std::vector<MetaFile> write_css(const MetaJob& job) {
  job.need_png("css metadata");
  if (job.atlas.alpha() == AlphaMode::premultiplied) {
    job.warn(
        "browsers take a PNG's alpha as straight, so css will show this sheet too dark; use "
        "--alpha straight");
  }
  std::string text = "@charset \"UTF-8\";\n";
  for (const RangeFact& fact : range_facts(job.atlas.ranges)) {
    text += fmt::format("\n/* {}: {:.6f} */\n", fact.key(), fact.value);
  }
  for (const AtlasAnimation& animation : job.atlas.animations) {
    text += '\n' + css_animation(job, animation);
  }
  return {job.file(std::move(text))};
}

}  // namespace pfx
