// Particles that a volume's gas carries.
#include "gas/frame.hpp"
#include "sim/forces/force.hpp"

namespace pfx {
namespace {

void ride(const ActiveForce& force, const PerBatch<float>& strength, Batch& batch) {
  const auto drag = static_cast<float>(force.spec->drag);
  const Transform to_cells = inverse(force.from_cells);
  for (size_t i = 0; i < batch.count; ++i) {
    batch.drag[i] += drag;
    if (force.gas) {
      const GasFrame::Facts& facts = force.gas->facts;
      const glm::vec3 cells = facts.cells;
      glm::vec3 place = to_cells.point(batch.midpoint[i]);
      const glm::vec3 wraps(facts.wraps & 1U, facts.wraps >> 1, 0);
      place -= glm::floor((place + 0.5F) / glm::max(cells, 1.0F)) * cells * wraps;
      const glm::vec3 gap = glm::abs(place - (cells - 1.0F) / 2.0F) - cells / 2.0F;
      if (facts.is_endless != 0 || (gap.x < 0 && gap.y < 0 && (gap.z < 0 || cells.z == 1))) {
        batch.acceleration[i] += glm::vec3(force.from_cells.vector(force.gas->velocity.at(place))) *
                                 (strength[i] * drag);
      }
    }
  }
}

}  // namespace

const ForceKernels gas_force{.before = ride};

}  // namespace pfx
