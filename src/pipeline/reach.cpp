#include "pipeline/reach.hpp"

#include <glm/geometric.hpp>

#include "assets/model/model.hpp"
#include "gas/frame.hpp"
#include "sim/volumes/sight.hpp"

namespace pfx {
namespace {

/// Around each block of cells that has gas.
void bound_gas(const VolumeState& volume, const glm::mat4& view,
               const std::function<void(const glm::vec3&, float)>& visit) {
  constexpr int kBlock = 4;
  const GasField& matter = volume.gas->matter;
  const Transform to_world = volume.to_world();
  const glm::vec2 faintest(0.002F / extinction_of(volume), 0.05F);
  CellBox{glm::ivec3(0), (matter.size + kBlock - 1) / kBlock}.for_each([&](int x, int y, int z) {
    const glm::ivec3 low = glm::ivec3(x, y, z) * kBlock;
    const CellBox block{low, glm::min(low + kBlock, matter.size)};
    bool shows = false;
    block.for_each([&](int i, int j, int k) {
      shows = shows || matter.point(i, j, k).x > faintest.x || matter.point(i, j, k).y > faintest.y;
    });
    if (shows) {
      const glm::vec3 middle = matter.corner + glm::vec3(block.low + block.high - 1) / 2.0F;
      visit(view * glm::vec4(to_world.point(middle), 1),
            static_cast<float>(kBlock * to_world.scale));
    }
  });
}

}  // namespace

glm::vec2 corner_of(const Emitter& emitter) {
  if (!emitter.mesh) {
    return glm::max(glm::abs(emitter.pivot), glm::abs(1.0 - emitter.pivot));
  }
  return glm::vec2(farthest_vertex(*emitter.mesh->model->rest, emitter.pivot) *
                   emitter.largest_mesh_scale());
}

bool is_in_view(const Take& take, const CameraPose& camera, const glm::vec3& centre, float radius) {
  const float depth = camera.orthographic ? 1 : -centre.z;
  const glm::vec2 gap =
      glm::abs(glm::vec2(centre)) - radius - take.half_frame() * camera.half_height * depth;
  return take.info.fitted || take.scene->tile != Tiling::none ||
         (depth > 0 && gap.x < 0 && gap.y < 0);
}

void for_each_bound(const World& world, const Snapshot& snapshot,
                    const std::function<void(const glm::vec3&, float)>& visit) {
  const glm::mat4& view = snapshot.pose.camera.view;
  for (const VolumeState& volume : snapshot.volumes) {
    bound_gas(volume, view, visit);
  }
  for (size_t e = 0; e < snapshot.emitters.size(); ++e) {
    const Emitter& emitter = *world.emitters()[e].spec;
    const Particles& particles = snapshot.emitters[e];
    if (!emitter.visible) {
      continue;
    }
    const glm::vec2 corner = corner_of(emitter);
    const float stretch =
        emitter.billboard == Billboard::velocity ? static_cast<float>(emitter.stretch) : 0;
    for (size_t i = 0; i < particles.count(); ++i) {
      const glm::vec2 size =
          particles.size[i] + glm::vec2(0, stretch * glm::length(particles.velocity[i]));
      if (particles.color[i].a > 0 && size.x > 0) {
        visit(view * glm::vec4(particles.position[i], 1), glm::length(size * corner));
      }
    }
    for (const TrailPoint& point : particles.trail_points) {
      visit(view * glm::vec4(point.position, 1), point.width);
    }
  }
}

}  // namespace pfx
