// Forces towards, from or around a centre.
#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include "sim/draw.hpp"
#include "sim/forces/force.hpp"

namespace pfx {
namespace {

struct Polar {
  glm::vec3 unit;  ///< 0 at the centre
  float length;
};

Polar polar(const glm::vec3& v) {
  const float length = glm::length(v);
  return {v * (length > 1e-18F ? 1 / length : 0), length};
}

/// From 1 at the centre to 0 at the force's radius, if it has one.
float fading(const ActiveForce& force, float scale, float distance) {
  const std::optional<double>& radius = force.spec->radius;
  const float rate = radius && scale > 0 ? 1 / (static_cast<float>(*radius) * scale) : 0;
  return std::max(1 - distance * rate, 0.0F);
}

void push_radially(const ActiveForce& force, const PerBatch<float>& strength, float sign,
                   Batch& batch) {
  for (size_t i = 0; i < batch.count; ++i) {
    const Polar r = polar(batch.midpoint[i] - force.centre);
    const float scale = force.scale_for(batch, i);
    batch.acceleration[i] += r.unit * (sign * scale * strength[i] * fading(force, scale, r.length));
  }
}

void attract(const ActiveForce& force, const PerBatch<float>& strength, Batch& batch) {
  push_radially(force, strength, -1, batch);
}

void push_outward(const ActiveForce& force, const PerBatch<float>& strength, Batch& batch) {
  push_radially(force, strength, 1, batch);
}

/// A particle at the very centre leaves in a direction of its own.
void drift_outward(const ActiveForce& force, const PerBatch<float>& strength, Batch& batch) {
  for (size_t i = 0; i < batch.count; ++i) {
    Polar r = polar(batch.position[i] - force.centre);
    if (r.unit == glm::vec3(0)) {
      const Salt salt("radial_drift");
      r.unit = force.bound->is_flat ? on_circle(uniform(batch.key[i], salt))
                                    : draw_direction(batch.key[i], salt);
    }
    float speed = strength[i] * force.scale_for(batch, i);
    speed = batch.dt[i] > 0 ? std::max(speed, -r.length / batch.dt[i]) : speed;
    batch.position[i] += r.unit * (speed * batch.dt[i]);
    batch.carried[i] += r.unit * speed;
  }
}

void push_around(const ActiveForce& force, const PerBatch<float>& strength, Batch& batch) {
  for (size_t i = 0; i < batch.count; ++i) {
    const Polar t = polar(glm::cross(force.axis, batch.midpoint[i] - force.centre));
    batch.acceleration[i] += t.unit * (force.scale_for(batch, i) * strength[i]);
  }
}

void whirl(const ActiveForce& force, const PerBatch<float>& strength, Batch& batch) {
  const auto pull = static_cast<float>(force.spec->pull);
  for (size_t i = 0; i < batch.count; ++i) {
    const Polar t = polar(glm::cross(force.axis, batch.midpoint[i] - force.centre));
    const glm::vec3 inward = glm::cross(force.axis, t.unit);
    const float scale = force.scale_for(batch, i);
    batch.acceleration[i] +=
        (t.unit * strength[i] + inward * pull) * (scale * fading(force, scale, t.length));
  }
}

/// Tests the step's whole path, so that a fast particle cannot jump over the sphere.
void kill_at_centre(const ActiveForce& force, const PerBatch<float>& /*strength*/, Batch& batch) {
  for (size_t i = 0; i < batch.count && force.spec->kill_radius > 0; ++i) {
    const double radius = force.spec->kill_radius * force.scale_for(batch, i);
    const Vec3 from = batch.old_position[i] - force.centre;
    const Vec3 path = batch.position[i] - batch.old_position[i];
    const double gap = glm::dot(from, from) - radius * radius;
    const double closing = -glm::dot(from, path);
    const double discriminant = closing * closing - glm::dot(path, path) * gap;
    if (!batch.began_alive[i] || (gap > 0 && (closing <= 0 || discriminant < 0))) {
      continue;
    }
    const double share = gap > 0 ? gap / (closing + std::sqrt(discriminant)) : 0;
    if (share <= 1) {
      batch.kill(i, batch.start[i] + share * batch.dt[i],
                 batch.old_position[i] + glm::vec3(path * share));
    }
  }
}

}  // namespace

const ForceKernels vortex_force{.before = whirl};
const ForceKernels attractor_force{.before = attract, .after = kill_at_centre};
const ForceKernels radial_force{.before = push_outward};
const ForceKernels tangential_force{.before = push_around};
const ForceKernels radial_drift_force{.after = drift_outward, .carries = true};

}  // namespace pfx
