#pragma once

#include "output/sheet/meta/meta.hpp"

namespace pfx {

/// In double quotes, for Unity's YAML.
std::string unity_string(std::string_view text);

/// A particle system that plays one animation of an even grid on a single particle.
std::string unity_prefab(const Atlas& atlas, const AtlasAnimation& animation, std::string_view name,
                         std::string_view material_guid);

}  // namespace pfx
