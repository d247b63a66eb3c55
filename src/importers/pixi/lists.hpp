// particle-emitter's values over a life: {start, end}, or {list: [{time, value}]}.
#pragma once

#include "importers/curves.hpp"
#include "importers/syntax/value.hpp"

namespace pfx::importers {

/// Remaps the share of a life: quadratic Bezier pieces of equal width, each as its start, control
/// point and end. None leaves it as it is.
using Ease = std::vector<Vec3>;

Ease read_ease(const Value& list);

/// `ease` is the emitter's. A list's own is applied after it.
NumberTrack read_number_list(const Value& field, const Ease& ease);
ColorTrack read_color_list(const Value& field, const Ease& ease);

/// Hex, after "#", "0x" or nothing. Of eight digits the first two, an alpha, are unused.
Color read_hex_color(const Value& field);

}  // namespace pfx::importers
