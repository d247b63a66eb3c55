#include "render/shadows/clouds.hpp"

#include <glm/geometric.hpp>

#include "assets/model/model.hpp"
#include "base/math.hpp"
#include "gas/frame.hpp"
#include "image/pixels.hpp"
#include "render/particles/draw_plan.hpp"
#include "render/particles/reach.hpp"
#include "render/shading/one_lane.hpp"

namespace pfx {
namespace {

constexpr auto kHalfTurn = static_cast<float>(portable::kPi);

/// A volume is cut into about this many balls along its longest side.
constexpr int kGasPuffs = 24;
/// Their radius, over the distance between them.
constexpr float kGasPuffRadius = 1.3F;

/// `share` is given each radius, and angles round it in turns.
template <class Share>
PuffProfile profile_from(Share share) {
  constexpr int kAngles = 48;
  PuffProfile profile;
  for (int step = 0; step < PuffProfile::kSteps; ++step) {
    float sum = 0;
    for (int i = 0; i < kAngles; ++i) {
      sum += share(static_cast<float>(step) * PuffProfile::kReach / PuffProfile::kSteps,
                   (static_cast<float>(i) + 0.5F) / kAngles);
    }
    profile.shares[step] = sum / kAngles;
  }
  return profile;
}

/// The mean alpha round the middle of a cell, in some cells of the flipbook.
PuffProfile texture_profile(const Image16& image, const std::optional<Flipbook>& book) {
  const Size grid = book ? Size(book->columns, book->rows) : Size(1);
  const int frames = book ? book->frame_count() : 1;
  const Size size(image.width, image.height);
  return profile_from([&](float radius, float turns) {
    const auto [sin, cos] = portable::sin_cos_turns(turns);
    const glm::vec2 place = glm::vec2(cos, sin) * (radius / 2) + 0.5F;
    const auto frame = static_cast<int>(turns * static_cast<float>(frames));
    const glm::vec2 uv = (glm::vec2(frame % grid.x, frame / grid.x) + place) / glm::vec2(grid);
    const Size texel = glm::clamp(Size(uv * glm::vec2(size)), Size(0), size - 1);
    return place == glm::clamp(place, 0.0F, 1.0F) ? from_level(image.at(texel.x, texel.y).a) : 0;
  });
}

float mean_alpha(const Image16& image) {
  double sum = 0;
  for (const Rgba16& texel : image.pixels) {
    sum += from_level(texel.a);
  }
  return static_cast<float>(sum / static_cast<double>(image.pixels.size()));
}

Puff head_puff(const Emitter& emitter, const Particles& particles, size_t i, float unit_radius) {
  const glm::vec2 size = stretched_size(emitter, particles, i);
  const float left =
      particles.dissolve.empty() ? 1 : std::clamp(1 - particles.dissolve[i].x, 0.0F, 1.0F);
  glm::vec3 normal(0);
  if (!emitter.mesh && emitter.billboard == Billboard::horizontal && particles.turns.empty()) {
    normal.y = 1;
  } else if (!emitter.mesh && emitter.billboard == Billboard::plane) {
    normal =
        particles.plane_of(i) * (particles.turns.empty() ? glm::mat3(1) : particles.turns[i])[2];
  }
  unit_radius *= std::cbrt(
      static_cast<float>(emitter.mesh_scale.x * emitter.mesh_scale.y * emitter.mesh_scale.z));
  return {particles.position[i], std::sqrt(size.x * size.y) * unit_radius,
          particles.color[i].a * left, normal};
}

/// Each segment becomes balls as wide as it is, that together stop as much light.
void add_ribbon_puffs(std::span<const TrailPoint> points, float opacity, std::vector<Puff>& puffs) {
  constexpr float kMostBalls = 8;
  for (size_t i = 0; i + 1 < points.size(); ++i) {
    const TrailPoint& a = points[i];
    const TrailPoint& b = points[i + 1];
    const float width = (a.width + b.width) / 2;
    const float length = glm::distance(a.position, b.position);
    if (width * length > 0) {
      const float count = std::min(std::ceil(3 * length / width), kMostBalls);
      const float radius = std::max(0.75F * width, std::sqrt(width * length / count));
      const float share = width * length / count / (kHalfTurn * radius * radius / 3);
      for (int k = 0; k < static_cast<int>(count); ++k) {
        const float along = (static_cast<float>(k) + 0.5F) / count;
        puffs.push_back({glm::mix(a.position, b.position, along), radius,
                         opacity * share * glm::mix(a.color.a, b.color.a, along)});
      }
    }
  }
}

}  // namespace

// The soft profile covers a third of its disc.
CloudMaker::CloudMaker(const World& world)
    : world_(world), soft_(profile_from([](float radius, float /*turns*/) {
        return std::pow(std::max(1 - radius * radius, 0.0F), 2.0F);
      })) {
  for (const Instance<Emitter>& instance : world.emitters()) {
    const Emitter& emitter = *instance.spec;
    Shape& shape = shapes_.emplace_back();
    shape.reach = reach_of(emitter);
    if (emitter.mesh) {
      shape.radius = outline_radius(*emitter.mesh->model->rest);
      shape.heads = {
          profile_from([](float radius, float /*turns*/) { return radius < 1 ? 1.0F : 0; })};
    }
    for (size_t i = 0; i < emitter.textures.size() && !emitter.mesh; ++i) {
      shape.heads.push_back(texture_profile(*emitter.textures[i].image, emitter.flipbook));
    }
    shape.trail_opacity = emitter.trail ? mean_alpha(*emitter.trail->texture.image) : 0;
  }
}

std::vector<Cloud> CloudMaker::of_particles(const Snapshot& snapshot, bool only_blurred) const {
  std::vector<Cloud> clouds;
  for (size_t e = 0; e < shapes_.size(); ++e) {
    const Emitter& emitter = *world_.emitters()[e].spec;
    if (!emitter.visible || (only_blurred && !emitter.is_blurred())) {
      continue;
    }
    const Particles& particles = snapshot.emitters.at(e);
    const Shape& shape = shapes_[e];
    const size_t first = clouds.size();
    Cloud cloud{.owner = &particles,
                .profile = &soft_,
                .casts = emitter.cast_shadows,
                .self_shadow = static_cast<float>(emitter.self_shadow)};
    for (size_t i = 0; i < particles.count(); ++i) {
      cloud.bounds.add(particle_bounds(emitter, particles, i, shape.reach));
    }
    for (const Ribbon& ribbon : particles.ribbons) {
      cloud.bounds.add(ribbon_bounds(particles, ribbon));
    }
    if (!covers(emitter)) {
      clouds.push_back(cloud);
      continue;
    }
    clouds.resize(first + shape.heads.size(), cloud);
    for (size_t i = 0; i < shape.heads.size(); ++i) {
      clouds[first + i].profile = &shape.heads[i];
      clouds[first + i].is_solid = emitter.mesh.has_value();
    }
    for (size_t i = 0; i < particles.count() && emitter.has_heads(); ++i) {
      const size_t texture = emitter.mesh || particles.texture.empty() ? 0 : particles.texture[i];
      clouds[first + texture].puffs.push_back(head_puff(emitter, particles, i, shape.radius));
    }
    for (const Ribbon& ribbon : particles.ribbons) {
      add_ribbon_puffs(std::span(particles.trail_points).subspan(ribbon.first, ribbon.count),
                       shape.trail_opacity, cloud.puffs);
    }
    clouds.push_back(std::move(cloud));
  }
  return clouds;
}

Cloud CloudMaker::of_gas(const Medium& medium) const {
  const int step = medium.longest_side() / kGasPuffs + 1;
  const auto side = static_cast<float>(step);
  // The blocks stay put in the box, whatever part of it the medium covers.
  const glm::ivec3 offset = (medium.corner % step + step) % step;
  const glm::vec3 to_middle(glm::vec2(side - 1) / 2.0F, medium.is_flat() ? 0 : (side - 1) / 2);
  const float covered = kHalfTurn / 3 * (kGasPuffRadius * side) * (kGasPuffRadius * side);
  Cloud cloud{
      .owner = medium.state.placement, .profile = &soft_, .casts = medium.state.spec->cast_shadows};
  cloud.bounds = transformed({glm::vec3(0), medium.layout.size - 1}, matrix_of(medium.to_world));
  const CellBox blocks{glm::ivec3(0), (medium.layout.size + offset + step - 1) / step};
  blocks.for_each([&](int x, int y, int z) {
    const glm::ivec3 low = glm::ivec3(x, y, z) * step - offset;
    float depth = 0;
    CellBox{low, low + step}.within(medium.own).for_each([&](int i, int j, int k) {
      depth += medium.matter[medium.layout.at(i, j, k)].x;
    });
    if (depth > 0) {
      cloud.puffs.push_back({medium.to_world.point(glm::vec3(low) + to_middle),
                             kGasPuffRadius * side * static_cast<float>(medium.to_world.scale),
                             1 - shading::attenuation(depth / covered)});
    }
  });
  return cloud;
}

}  // namespace pfx
