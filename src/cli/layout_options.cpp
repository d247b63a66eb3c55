#include "cli/layout_options.hpp"

#include "cli/options.hpp"

namespace pfx {

void LayoutOptions::declare(std::vector<Option>& options) {
  options.insert(
      options.end(),
      {{"--grid", "CxR", "Columns and rows of each animation", &grid},
       {"--padding", "N", "Empty pixels around each frame", &padding},
       {"--extrude", "N", "Repeat each frame's edge outward", &extrude},
       {"--pot", "", "Make the sides powers of two", &pot},
       {"--pack", "", "Trim frames, merge identical ones and pack them", &pack},
       {"--max-size", "N", "The longest side of a page", &max_size},
       {"--meta", "LIST", "Of json, aseprite, godot, libgdx, sparrow and css; or none", &meta}});
}

Overrides LayoutOptions::overrides() const {
  Overrides overrides;
  add_override(overrides, "sheet.grid", "--grid", grid);
  add_override(overrides, "sheet.padding", "--padding", padding);
  add_override(overrides, "sheet.extrude", "--extrude", extrude);
  add_override(overrides, "sheet.pot", "--pot", pot ? Argument("true") : std::nullopt);
  add_override(overrides, "sheet.pack", "--pack", pack ? Argument("true") : std::nullopt);
  add_override(overrides, "sheet.max_size", "--max-size", max_size);
  add_override(overrides, "sheet.meta", "--meta", meta == "none" ? "[]" : as_list(meta));
  return overrides;
}

Argument as_list(const Argument& words) {
  return words ? Argument("[" + *words + "]") : std::nullopt;
}

}  // namespace pfx
