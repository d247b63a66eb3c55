#include "sim/volumes/sources.hpp"

#include <fmt/core.h>

#include <cmath>

#include "base/random.hpp"
#include "scene/track.hpp"
#include "sim/schedule.hpp"
#include "sim/volumes/bodies.hpp"

namespace pfx {
namespace {

/// In cells. A thinner ball would flicker as it passed between centres, so it is made this wide,
/// and weaker by as much.
constexpr float kThinnestBall = 0.75F;
/// Of a ball's radius: how far apart those are that stand for a line or a surface.
constexpr double kBallSpacing = 0.7;
constexpr int kShapeSamples = 8192;

bool is_solid(const Shape& shape) {
  const bool is_round = shape.type == ShapeType::sphere || shape.type == ShapeType::circle;
  const bool is_plain = !shape.shell && shape.hollow == 0 && shape.length == 0 &&
                        !shape.projected && shape.orientation == Vec3(0);
  return is_plain && (shape.type == ShapeType::box || (is_round && std::abs(shape.arc) >= 360));
}

}  // namespace

BoundSource::BoundSource(const VolumeBox& box, const VolumeSource& spec)
    : box_(&box), spec_(&spec) {
  const World& world = *box.world;
  if (!spec.emitter.empty()) {
    emitter_ = find_instance(world.emitters(), box.instance->scope, spec.emitter);
  } else if (!spec.object.empty()) {
    object_ = find_instance(world.objects(), box.instance->scope, spec.object);
  } else if (!is_solid(*spec.shape)) {
    sampler_.emplace(world, *spec.shape, fmt::format("volume '{}'", box.spec().name), box.is_flat(),
                     box.is_flat());
  }
}

double BoundSource::start() const {
  return box_->world->scopes()[box_->instance->scope].start + spec_->start;
}

double BoundSource::end() const {
  return spec_->duration ? start() + *spec_->duration : box_->world->endless_until(start());
}

double BoundSource::radius() const {
  return box_->in_cells(spec_->radius.value_or(box_->spec().longest_side() / 50));
}

std::optional<GasStamp> BoundSource::values_at(double time) const {
  const VolumeSource& spec = *spec_;
  const World& world = *box_->world;
  const double now = box_->local_time(time);
  const double period = world.period();
  GasStamp stamp;
  const bool is_warmed =
      period > 0 ? spec.start == 0 : world.scene().prewarm.automatic && start() <= 0;
  if (spec.duration || !is_warmed || world.looped()) {
    // In a loop, one that lasts past the period's end goes on into the next.
    const double since =
        now - spec.start + (period > 0 && now < spec.start - kInstant ? period : 0);
    const double span = spec.duration.value_or(period > 0 ? period - spec.start : end() - start());
    const double from = is_warmed && !spec.duration ? 0 : 1 - (since + kInstant) * box_->tick_rate;
    const double to = 1 + (span - since - kInstant) * box_->tick_rate;
    if (from > 1 || to < 0) {
      return std::nullopt;
    }
    stamp.from = static_cast<float>(std::max(from, 0.0));
    stamp.to = static_cast<float>(std::min(to, 1.0));
  }
  stamp.matter =
      glm::max(Vec3(sample(spec.smoke, now), sample(spec.heat, now), sample(spec.fuel, now)), 0.0);
  stamp.expansion = static_cast<float>(sample(spec.expansion, now));
  if (spec.velocity) {
    stamp.velocity = glm::clamp(sample(*spec.velocity, now) / box_->grid.scale,
                                -double{kFastestGas}, double{kFastestGas});
  }
  stamp.grip = spec.velocity || spec.inherit_velocity != 0 ? 1 : 0;
  if (spec.noise.amount > 0) {
    const double turns = now * fit_to_period(spec.noise.evolution, world.cycle());
    stamp.noise = static_cast<float>(spec.noise.amount);
    stamp.noise_size = std::max(box_->in_cells(*spec.noise.size), 1.0F);
    stamp.noise_phase = static_cast<float>(turns - std::floor(turns));
  }
  return stamp;
}

GasStamp BoundSource::placed(GasStamp stamp, const GasShape& shape, const glm::dmat3& axes,
                             const Vec3& motion) const {
  stamp.shape = shape;
  glm::vec3& half = stamp.shape.half;
  if (box_->is_flat() && object_ < 0) {
    stamp.shape.centre.z = 0;
    half.z = std::max(half.z, 1.0F);
  }
  for (int axis = 0; axis < 3; ++axis) {
    half[axis] = half[axis] == 0 ? static_cast<float>(radius()) : half[axis];
  }
  if (shape.kind != GasShape::Kind::box) {
    stamp.matter *= std::min(std::min({half.x, half.y, half.z}) / kThinnestBall, 1.0F);
    half = glm::max(half, kThinnestBall);
  }
  stamp.travel = box_->tamed(motion) / static_cast<float>(box_->tick_rate);
  stamp.velocity = box_->tamed(axes * Vec3(stamp.velocity) + motion * spec_->inherit_velocity);
  return stamp;
}

void BoundSource::add_balls(const GasStamp& values, const std::vector<Vec3>& points,
                            const MovingFrame& frame, std::vector<GasStamp>& stamps) const {
  const Transform into = inverse(frame.now);
  for (const Vec3& point : points) {
    stamps.push_back(
        placed(values, {.centre = point}, frame.now.rotation, frame.velocity(into.point(point))));
  }
}

void BoundSource::add_shape(const GasStamp& values, double time,
                            std::vector<GasStamp>& stamps) const {
  const auto frame_at = [&](double when) {
    const double t = box_->local_time(when);
    return inverse(box_->grid) *
           Transform{sample(spec_->position, t), euler_rotation(sample(spec_->orientation, t))};
  };
  // A tick's motion is that of just before its end.
  const MovingFrame frame{frame_at(time), frame_at(time - kProbe), frame_at(time - 2 * kProbe)};
  const double now = box_->local_time(time);
  const Shape& shape = *spec_->shape;
  if (sampler_) {
    PointCloud cloud(*box_, std::max(radius(), double{kThinnestBall}) * kBallSpacing);
    for (int i = 0; i < (shape.type == ShapeType::point ? 1 : kShapeSamples); ++i) {
      cloud.add(frame.now.point(sampler_->sample(subkey(0, i), {i, kShapeSamples}, now).position));
    }
    add_balls(values, cloud.points(), frame, stamps);
    return;
  }
  Transform place = frame.now * Transform{shape.offset};
  const double size = std::max(sample(shape.radius, now), 0.0);
  if (shape.type != ShapeType::box && size == 0 && !shape.radius.constant()) {
    return;
  }
  GasShape solid = gas_shape(*box_, GasShape::Kind::ellipsoid, place, size * shape.scale);
  if (shape.type == ShapeType::box) {
    const Vec3 extent =
        sample(shape.size, now, [&](size_t i) { return shape.size.keys[i].value.value; });
    solid = gas_shape(*box_, GasShape::Kind::box, place, extent * shape.scale / 2.0);
  } else if (shape.type == ShapeType::circle && !box_->is_flat()) {
    place.rotation *= euler_rotation({90, 0, 0});
    solid = gas_shape(*box_, GasShape::Kind::cylinder, place,
                      size * Vec3(shape.scale.x, 0, shape.scale.y));
  }
  stamps.push_back(placed(values, solid, frame.now.rotation, -frame.velocity(shape.offset)));
}

void BoundSource::add_object(const GasStamp& values, double time,
                             std::vector<GasStamp>& stamps) const {
  const Instance<Object>& object = box_->world->objects()[object_];
  const MovingFrame frame = box_->seen_from_cells(object.node, time - 2 * kProbe);
  if (frame.now.scale == 0 || box_->world->extent(object, time) == Vec3(0)) {
    return;
  }
  if (object.spec->type == ObjectType::model) {
    PointCloud cloud(*box_, std::max(radius(), double{kThinnestBall}) * kBallSpacing);
    cloud.add(object, time);
    add_balls(values, cloud.points(), frame, stamps);
    return;
  }
  // It reaches `radius` past the surface, or the object would hide its own flames.
  GasShape shape = shape_of(*box_, object, time);
  shape.half += spec_->radius ? static_cast<float>(radius()) : 0;
  stamps.push_back(placed(values, shape, frame.now.rotation, frame.velocity(Vec3(0))));
}

void BoundSource::add_particles(const GasStamp& values, double time, const Particles& particles,
                                std::vector<GasStamp>& stamps) const {
  const Transform to_cells = box_->to_cells(time);
  for (size_t i = 0; i < particles.count(); ++i) {
    const double size = spec_->radius ? radius() : particles.size[i].x / 2 * to_cells.scale;
    if (size == 0 || particles.color[i].a == 0) {
      continue;
    }
    const Transform place{to_cells.point(particles.position[i])};
    GasStamp stamp = placed(values, gas_shape(*box_, GasShape::Kind::ellipsoid, place, Vec3(size)),
                            glm::dmat3(1), to_cells.vector(particles.velocity[i]));
    stamp.matter *= particles.color[i].a;
    stamp.from = std::max(stamp.from, 1 - particles.age[i] * static_cast<float>(box_->tick_rate));
    stamps.push_back(stamp);
  }
}

void BoundSource::add_stamps(double time,
                             const std::function<const Particles&(size_t emitter)>& particles,
                             std::vector<GasStamp>& stamps) const {
  const std::optional<GasStamp> values = values_at(time);
  if (!values) {
    return;
  }
  if (emitter_ >= 0) {
    add_particles(*values, time, particles(emitter_), stamps);
  } else if (object_ >= 0) {
    add_object(*values, time, stamps);
  } else {
    add_shape(*values, time, stamps);
  }
}

}  // namespace pfx
