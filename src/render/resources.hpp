#pragma once

#include "render/renderer.hpp"
#include "render/shader_library.hpp"
#include "render/texture_cache.hpp"

namespace pfx {

struct RenderCache::Contents {
  gl::DriverInfo driver;
  ShaderLibrary shaders;
  TextureCache textures;
};

using Resources = RenderCache::Contents;

}  // namespace pfx
