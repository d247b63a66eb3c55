// Which versions of a scene there are to bake, and which of them are asked for.
#pragma once

#include "scene/scene.hpp"

namespace pfx {

/// The scene itself, which has no name, or else each combination of its matrix; and after each of
/// those, the variants of it. Throws an input Error if two have the same name.
std::vector<Variant> variants_of(const Scene& scene);

/// How many that would be.
double count_variants(const Scene& scene);

/// Whether it matches any of the patterns, which are names or have a shell's wildcards. All match
/// none.
bool is_picked(const Variant& variant, const std::vector<std::string>& patterns);

/// Throws an input Error unless the pattern picks one of them.
void check_picks_any(const std::string& pattern, const std::vector<Variant>& variants,
                     const Location& where);

/// Warns of each option whose value is replaced in all that is baked, by a later option or by each
/// of these variants.
void warn_of_lost_overrides(const Overrides& options, const std::vector<const Variant*>& variants,
                            Diagnostics& warnings);

}  // namespace pfx
