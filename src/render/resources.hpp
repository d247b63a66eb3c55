#pragma once

#include "gl/context.hpp"
#include "render/shader_library.hpp"
#include "render/texture_cache.hpp"

namespace pfx {

/// What a Studio holds.
struct Resources {
  Resources(gl::DeviceChoice device, int threads) : context(device, threads) {}

  gl::Context context;
  const gl::DriverInfo& driver = context.info();
  ShaderLibrary shaders;
  TextureCache textures;
};

}  // namespace pfx
