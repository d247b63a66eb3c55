// Sections and marks.
#include <fmt/core.h>

#include <set>

#include "base/text.hpp"
#include "loader/steps.hpp"

namespace pfx {
namespace {

void check_section_order(const Scene& scene, Diagnostics& out) {
  const std::vector<Section>& sections = scene.sections;
  for (size_t i = 1; i < sections.size(); ++i) {
    if (scene.first_frame_of(i) <= scene.first_frame_of(i - 1)) {
      out.error(sections[i].origin.of("start"),
                fmt::format("section '{}' needs a 'start' at least a frame after that of '{}'",
                            sections[i].name, sections[i - 1].name));
    }
  }
  const auto looping = std::ranges::find_if(sections, &Section::loop);
  if (looping == sections.end()) {
    return;
  }
  if (const auto other = std::ranges::find_if(looping + 1, sections.end(), &Section::loop);
      other != sections.end()) {
    out.error(other->origin.of("loop"),
              fmt::format("only one section can loop, and '{}' does", looping->name));
  }
  if (looping + 1 == sections.end() && scene.duration.automatic) {
    out.error(looping->origin.of("loop"),
              "with 'duration: auto', a section that loops needs another after it, whose 'start' "
              "ends the loop");
  }
}

}  // namespace

void validate_timeline(const Scene& scene, Diagnostics& out) {
  std::set<std::string> names;
  for (const Section& section : scene.sections) {
    if (section.name.find_first_of("/\\") != std::string::npos) {
      out.error(section.origin.of("name"), "a section's name may not have a slash");
    } else if (!names.insert(caseless(section.name)).second) {
      out.error(section.origin.of("name"),
                fmt::format("there is already a section named '{}'", section.name));
    }
  }
  check_section_order(scene, out);
  if (!scene.sections.empty() && scene.loop) {
    out.error(scene.origin.of("loop"),
              "a scene with 'sections' does not loop as a whole; give 'loop: true' to one of them");
  }
  if (!scene.sections.empty() && scene.time_curve) {
    out.error(scene.origin.of("time_curve"), "give 'time_curve' or 'sections', not both");
  }
}

}  // namespace pfx
