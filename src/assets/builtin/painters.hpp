// One function a built-in texture. textures.cpp gives their names and says what each is.
#pragma once

#include "image/image.hpp"

namespace pfx::paint {

// glows.cpp
Image16 soft();
Image16 glow();
Image16 spark();
Image16 ring();
Image16 star();
Image16 flare();
Image16 beam();

// figures.cpp
Image16 solid();
Image16 disc();
Image16 droplet();
Image16 bubble();
Image16 snowflake();
Image16 plus();
Image16 leaf();
Image16 sigil();

// surfaces.cpp
Image16 bricks();
Image16 ground();

// vapours.cpp
Image16 smoke();
Image16 puff();
Image16 flame();
Image16 shockwave();
Image16 swirl();
Image16 bolt();
Image16 noise();
Image16 haze();

}  // namespace pfx::paint
