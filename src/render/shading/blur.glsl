// The accumulation blur, of which docs/rendering.md has the equation.

struct Mark {
  Float4 color;
  Float strength;
  Float depth;  // the strength times the mean distance
};

SHARED Float distance_of(Mark mark) {
  return mark.depth / max(mark.strength, 1e-30F);
}

// One step: the trail fades, and a fresh layer is added. With `has_solids`, an object at the
// distance `solid` hides the trail. A stored one may come back into sight, unless a fresh mark in
// front takes its place.
SHARED Mark blur_step(Mark trail, Mark fresh, float fade, bool has_solids, Float solid,
                      bool is_stored) {
  Float faded = max(trail.strength - fade, 0.0F);
  if (has_solids) {
    Bool is_hidden = distance_of(trail) > solid + abs(solid) * 1e-4F + 1e-6F;
    faded = select(is_stored ? is_hidden && fresh.strength > 0.0F : is_hidden, 0.0F, faded);
  }
  Float kept = only(faded > fresh.strength, (faded - fresh.strength) / trail.strength);
  Mark after;
  after.color = fresh.color + trail.color * kept;
  // Rounding may carry a product of blends just past 1, which would take one pass more to fade.
  after.strength = min(max(faded, fresh.strength), 1.0F);
  after.depth = fresh.depth + trail.depth * kept;
  return after;
}
