// Emitters, and beams, which the world makes emitters of.
#include <fmt/core.h>

#include <glm/geometric.hpp>

#include "assets/model/model.hpp"
#include "base/hash.hpp"
#include "things/thing.hpp"

namespace pfx {
namespace {

/// A cap that drops a smaller share of the births than this is taken to be meant.
constexpr double kStarvedShare = 1.0 / 3;

class EmitterThing : public Thing {
 public:
  EmitterThing(const World& world, size_t index)
      : Thing(fmt::format(
                  "{} '{}'",
                  world.emitters()[index].spec->has_trail(TrailType::beam) ? "beam" : "emitter",
                  world.emitters()[index].name),
              world.emitters()[index].spec->origin),
        world_(world),
        spec_(*world.emitters()[index].spec),
        index_(index) {}

  void bound(const Snapshot& snapshot, const VisitSphere& visit) const override {
    if (!spec_.visible) {
      return;
    }
    const Particles& particles = snapshot.emitters[index_];
    const glm::mat4& view = snapshot.pose.camera.view;
    const glm::vec2 reach = corner();
    const float stretch = spec_.billboard == Billboard::velocity && !spec_.liquid
                              ? static_cast<float>(spec_.stretch)
                              : 0;
    for (size_t i = 0; i < particles.count(); ++i) {
      const glm::vec2 size =
          particles.size[i] + glm::vec2(0, stretch * glm::length(particles.velocity[i]));
      if (particles.color[i].a > 0 && size.x > 0) {
        visit(view * glm::vec4(particles.position[i], 1), glm::length(size * reach));
      }
    }
    for (const TrailPoint& point : particles.trail_points) {
      visit(view * glm::vec4(point.position, 1), point.width);
    }
  }

  [[nodiscard]] Tally tally(const Snapshot& snapshot, const TestSphere& in_view) const override {
    const Particles& particles = snapshot.emitters[index_];
    const auto shows = [&](const glm::vec3& place, float radius) {
      return spec_.light ||
             (spec_.visible && in_view(snapshot.pose.camera.view * glm::vec4(place, 1), radius));
    };
    Tally tally;
    const glm::vec2 reach = corner();
    for (size_t i = 0; i < particles.count() && (spec_.has_heads() || spec_.light); ++i) {
      const glm::vec2& size = particles.size[i];
      if (shows(particles.position[i], glm::length(size * reach))) {
        tally.add(double{size.x} * size.y, particles.color[i], particles.intensity[i]);
      }
    }
    for (const Ribbon& ribbon : particles.ribbons) {
      for (size_t i = ribbon.first; i + 1 < ribbon.first + ribbon.count; ++i) {
        const TrailPoint& a = particles.trail_points[i];
        const TrailPoint& b = particles.trail_points[i + 1];
        const float length = glm::distance(a.position, b.position);
        if (shows((a.position + b.position) / 2.0F, length / 2 + std::max(a.width, b.width))) {
          tally.add(double{length} * a.width / 2, a.color, a.intensity);
          tally.add(double{length} * b.width / 2, b.color, b.intensity);
        }
      }
    }
    return tally;
  }

  void hide(Snapshot& snapshot) const override { snapshot.emitters[index_] = {}; }

  void hash(const Snapshot& snapshot, StateHashes& hashes) const override {
    hashes.particles += cost(snapshot);
    hashes.motion = hash_values<glm::vec3>(snapshot.emitters[index_].position, hashes.motion);
  }

  [[nodiscard]] bool joins(const Snapshot& one, const Snapshot& other) const override {
    const auto is_near = [](const glm::vec3& a, const glm::vec3& b) {
      return glm::distance(a, b) <= 1e-3F * (1 + glm::length(a));
    };
    const auto is_turned_alike = [](float a, float b) {
      return std::abs(std::remainder(a - b, 360.0F)) < 0.5F;
    };
    const Particles& a = one.emitters[index_];
    const Particles& b = other.emitters[index_];
    if ((spec_.liquid || spec_.piles()) && spec_.visible) {
      return a.count() == 0 && b.count() == 0;
    }
    return (!spec_.visible && !spec_.light) ||
           (Thing::joins(one, other) && std::ranges::equal(a.position, b.position, is_near) &&
            std::ranges::equal(a.rotation, b.rotation, is_turned_alike) &&
            std::ranges::equal(a.trail_points, b.trail_points, is_near, &TrailPoint::position,
                               &TrailPoint::position));
  }

  [[nodiscard]] size_t cost(const Snapshot& snapshot) const override {
    return snapshot.emitters[index_].count();
  }

  double end(const EndTrial& trial, Diagnostics& /*warnings*/) const override {
    if (world_.volumes().empty() && !any_emitter(world_, std::not_fn(&Emitter::is_pool))) {
      throw Error(
          Failure::input,
          fmt::format("'duration: auto' finds no end, since the 'pool' of {} stays for ever; "
                      "give the 'duration' in seconds",
                      label),
          world_.scene().origin.of("duration"));
    }
    return gone_by(trial);
  }

  [[nodiscard]] bool outlasts(const EndTrial& trial, double time) const override {
    return gone_by(trial) > time;
  }

  [[nodiscard]] bool gives_light() const override { return spec_.light.has_value(); }

  std::optional<Diagnostic> review(const Simulation& simulation, double seconds,
                                   Diagnostics& warnings) const override {
    const BirthCount count = simulation.births(index_);
    const auto total = static_cast<double>(count.born + count.dropped);
    const bool needs_births = (!spec_.trail || spec_.trail->needs_particles()) && !is_spray();
    if (total == 0 && needs_births) {
      warnings.warning(origin.where,
                       fmt::format("{} never emits in the scene's {:.6g} s; it needs a 'rate', "
                                   "'bursts' or a sub-emitter link, and an earlier 'start'",
                                   label, seconds));
    } else if (static_cast<double>(count.dropped) > kStarvedShare * total) {
      warnings.warning(origin.of("max_particles"),
                       fmt::format("'max_particles' starves {}: {:.0f}% of its births are dropped; "
                                   "raise it, or lower the 'rate' or 'life'",
                                   label, 100 * static_cast<double>(count.dropped) / total));
    }
    if (count.born == 0 && needs_births) {
      return std::nullopt;
    }
    return Diagnostic{Severity::warning, world_.scene().origin.of("camera"),
                      "no particle is in view in any frame; move the camera, or let it frame them "
                      "with 'camera: {fit: true}'"};
  }

 private:
  /// Only a full solve could tell whether it has births.
  [[nodiscard]] bool is_spray() const {
    return any_emitter(world_, [&](const Emitter& parent) {
      return std::ranges::any_of(parent.sub_emitters, [&](const SubEmitter& sub) {
        return sub.event == Event::spray && sub.emitter == spec_.name;
      });
    });
  }

  /// How far a particle of size 1 reaches from its position.
  [[nodiscard]] glm::vec2 corner() const {
    if (spec_.liquid) {
      return glm::vec2(1);
    }
    if (!spec_.mesh) {
      return glm::max(glm::abs(spec_.pivot), glm::abs(1.0 - spec_.pivot));
    }
    return glm::vec2(farthest_vertex(*spec_.mesh->model->rest, spec_.pivot) *
                     spec_.largest_mesh_scale());
  }

  /// Its last particle, trail and blur mark.
  [[nodiscard]] double gone_by(const EndTrial& trial) const {
    return trial.emitter_ends[index_] + (spec_.is_blurred() ? trial.blur_seconds : 0);
  }

  const World& world_;
  const Emitter& spec_;
  size_t index_;
};

}  // namespace

void list_emitters(const World& world, std::vector<std::unique_ptr<const Thing>>& things) {
  for (size_t i = 0; i < world.emitters().size(); ++i) {
    things.push_back(std::make_unique<EmitterThing>(world, i));
  }
}

}  // namespace pfx
