// The scene format, described from its field declarations.
#pragma once

#include <string>

namespace pfx {

/// As JSON: each block's fields, with their facts and their controls.
std::string scene_controls();

/// JSON Schema, draft 7.
std::string scene_json_schema();

/// The Markdown of docs/scene-reference.md.
std::string scene_reference();

}  // namespace pfx
