// What is baked into textures, so that a plain scene draws what the other runtime drew.
#pragma once

#include "importers/syntax/value.hpp"
#include "scene/emitter.hpp"

namespace pfx::importers {

void multiply_by_alpha(Image8& image);

/// The smallest size that holds each of the images.
Size common_size(const std::vector<Image8>& images);

/// A near-square layout for a number of frames.
Flipbook flipbook_for(size_t frames);

/// The frames, each centred in its cell. If that passes the limit on a texture's size, it is an
/// error of `field`.
Image8 compose(const std::vector<Image8>& frames, Size cell, const Flipbook& layout,
               const Value& field);

}  // namespace pfx::importers
