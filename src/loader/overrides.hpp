// Changing a scene's document by field paths, as `--set`, `variants` and an effect's `set` do.
#pragma once

#include "scene/scene.hpp"

namespace pfx {

/// "PATH=VALUE", with VALUE in YAML. Messages about it quote the text under the name `option`.
/// Throws an input Error.
Node::Entry parse_override(const std::string& text, const std::string& option = "--set");

/// List items go by name or by number. A null value restores the field's default. A path that
/// leads nowhere is reported; the values are checked later, when the document is read.
void apply_overrides(Node& root, const Overrides& overrides, Diagnostics& diagnostics);

}  // namespace pfx
