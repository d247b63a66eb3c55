// The scene format, described from its field declarations.
#pragma once

#include <string>

namespace pfx {

/// JSON Schema, draft 7.
std::string scene_json_schema();

/// The Markdown of docs/scene-reference.md.
std::string scene_reference();

}  // namespace pfx
