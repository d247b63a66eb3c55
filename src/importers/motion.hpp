// Motion that several formats share. Converters work in the file's own axes, with angles from +X
// towards +Y, and mirror the emitter at the end if that +Y is down.
#pragma once

#include "importers/curves.hpp"
#include "importers/syntax/value.hpp"
#include "scene/emitter.hpp"

namespace pfx::importers {

/// Half of a range of angles, at most 180. Warns if the range laps unevenly round the circle.
double half_angle(const Span& degrees, const Value& field);

/// Launches particles within a range of angles, whatever the shape.
void aim(Emitter& emitter, const Span& degrees, const Value& field);

/// Unless its strength is 0.
void add_force(Emitter& emitter, const Force& force);

/// A box of this full size, unless it is a point.
void use_box(Shape& shape, const Vec2& size);

/// Turns the emitter's motion and rotation upside down, but not its texture.
void mirror_y(Emitter& emitter);

}  // namespace pfx::importers
