// One converter a format. Each returns a plain scene that is not yet loaded.
#pragma once

#include "importers/syntax/value.hpp"
#include "importers/textures/library.hpp"
#include "scene/scene.hpp"

namespace pfx::importers {

struct Context {
  TextureLibrary& textures;
  std::optional<YAxis> y_axis;
};

Scene convert_plist(const Value& root, const Context& context);
Scene convert_pex(const Value& root, const Context& context);
Scene convert_libgdx(const Value& root, const Context& context);
Scene convert_pixi(const Value& root, const Context& context);

}  // namespace pfx::importers
