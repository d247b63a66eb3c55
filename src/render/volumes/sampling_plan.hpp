// Where rays must look closely, and where they need not look at all.
#pragma once

#include "render/volumes/medium.hpp"

namespace pfx {

/// Sets the samples, spans and gaps from the matter. `roughness` is the scene's `detail`.
void plan_sampling(Medium& medium, double roughness, int jobs);

}  // namespace pfx
