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
constexpr double kMostStamps = 96;

bool is_solid(const Shape& shape) {
  const bool is_round = shape.type == ShapeType::sphere || shape.type == ShapeType::circle;
  const bool is_plain = !shape.shell && shape.hollow == 0 && shape.length == 0 &&
                        !shape.projected && shape.orientation == Vec3(0);
  return is_plain && (shape.type == ShapeType::box || (is_round && std::abs(shape.arc) >= 360));
}

/// What makes a blast of a short burst would swell a steady flame without end.
double usual_swelling(const VolumeSource& source, double pace) {
  constexpr double kOfBurst = 1.6;
  constexpr double kBurstSeconds = 0.25;
  const double seconds = std::max(source.duration.value_or(HUGE_VAL) * pace, kBurstSeconds);
  return std::max(kOfBurst * kBurstSeconds / seconds, 0.1);
}

std::vector<GasShape> balls_at(const PointCloud& cloud) {
  std::vector<GasShape> balls;
  for (const Vec3& point : cloud.points()) {
    balls.push_back({.centre = point});
  }
  return balls;
}

/// The straight pieces that stay within a quarter of a cell of a path whose travel in a tick
/// changes by so much.
double pieces_of_curve(const Vec3& change) {
  return std::sqrt(glm::length(change) * 2);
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
  const Color color = sample(spec.color ? *spec.color : box_->spec().color, now);
  stamp.matter.x *= spec.color ? static_cast<float>(std::clamp(color.a, 0.0, 1.0)) : 1;
  stamp.color = box_->spec().has_colored_source() ? to_linear(color) : glm::vec3(1);
  stamp.swelling = static_cast<float>(
      box_->spec().burn.expansion.value_or(usual_swelling(spec, box_->spec().pace)));
  stamp.expansion = static_cast<float>(sample(spec.expansion, now));
  if (spec.velocity) {
    stamp.velocity = glm::clamp(sample(*spec.velocity, now) / box_->grid.scale,
                                -double{kFastestGas}, double{kFastestGas});
  }
  stamp.grip = spec.velocity || spec.inherit_velocity != 0 ? 1 : 0;
  if (spec.noise.amount > 0) {
    stamp.noise = static_cast<float>(spec.noise.amount);
    stamp.noise_size = std::max(box_->in_cells(*spec.noise.size), 1.0F);
    stamp.noise_time =
        NoiseTime::at(now, fit_to_period(spec.noise.evolution, world.cycle()), world.cycle());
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

Transform BoundSource::place_at(double time) const {
  if (object_ >= 0) {
    return box_->to_cells(time) *
           box_->world->transform(box_->world->objects()[object_].node, time);
  }
  const double now = box_->local_time(time);
  return inverse(box_->grid) *
         Transform{sample(spec_->position, now), euler_rotation(sample(spec_->orientation, now))};
}

MovingFrame BoundSource::motion_before(double time) const {
  return {place_at(time - 2 * kProbe), place_at(time - kProbe), place_at(time)};
}

std::vector<GasShape> BoundSource::shapes_of_shape(double time) const {
  const double now = box_->local_time(time);
  const Shape& shape = *spec_->shape;
  Transform place = place_at(time);
  if (sampler_) {
    PointCloud cloud(*box_, std::max(radius(), double{kThinnestBall}) * kBallSpacing);
    for (int i = 0; i < (shape.type == ShapeType::point ? 1 : kShapeSamples); ++i) {
      cloud.add(place.point(sampler_->sample(subkey(0, i), {i, kShapeSamples}, now).position));
    }
    return balls_at(cloud);
  }
  place = place * Transform{shape.offset};
  if (shape.type == ShapeType::box) {
    const Vec3 extent =
        sample(shape.size, now, [&](size_t i) { return shape.size.keys[i].value.value; });
    return {gas_shape(*box_, GasShape::Kind::box, place, extent * shape.scale / 2.0)};
  }
  const double size = std::max(sample(shape.radius, now), 0.0);
  if (size == 0 && !shape.radius.constant()) {
    return {};
  }
  if (shape.type == ShapeType::circle && !box_->is_flat()) {
    place.rotation *= euler_rotation({90, 0, 0});
    return {gas_shape(*box_, GasShape::Kind::cylinder, place,
                      size * Vec3(shape.scale.x, 0, shape.scale.y))};
  }
  return {gas_shape(*box_, GasShape::Kind::ellipsoid, place, size * shape.scale)};
}

std::vector<GasShape> BoundSource::shapes_of_object(double time) const {
  const Instance<Object>& object = box_->world->objects()[object_];
  if (place_at(time).scale == 0 || box_->world->extent(object, time) == Vec3(0)) {
    return {};
  }
  if (object.spec->type == ObjectType::model) {
    PointCloud cloud(*box_, std::max(radius(), double{kThinnestBall}) * kBallSpacing);
    cloud.add(object, time);
    return balls_at(cloud);
  }
  // It reaches `radius` past the surface, or the object would hide its own flames.
  GasShape shape = shape_of(*box_, object, time);
  shape.half += spec_->radius ? static_cast<float>(radius()) : 0;
  return {shape};
}

std::vector<GasStamp> BoundSource::stamps_at(const GasStamp& values, double time) const {
  const MovingFrame motion = motion_before(time);
  const Transform into = inverse(motion.later);
  std::vector<GasStamp> stamps;
  for (const GasShape& shape : object_ >= 0 ? shapes_of_object(time) : shapes_of_shape(time)) {
    stamps.push_back(
        placed(values, shape, motion.later.rotation, motion.velocity(into.point(shape.centre))));
  }
  return stamps;
}

/// A stamp is swept in a straight line, which is exact only for a ball.
int BoundSource::pieces_for(const std::vector<GasStamp>& stamps, double from, double to) const {
  const std::array ends{motion_before(from + 2 * kProbe), motion_before(to)};
  const Transform into = inverse(ends[1].later);
  double pieces = 1;
  for (const GasStamp& stamp : stamps) {
    const auto travel = [&](size_t end, const glm::vec3& offset) {
      return ends[end].velocity(into.point(stamp.shape.centre + offset)) * (to - from);
    };
    pieces = std::max(pieces, pieces_of_curve(travel(1, glm::vec3(0)) - travel(0, glm::vec3(0))));
    glm::vec3 half = stamp.shape.half;
    half.z = box_->is_flat() ? half.x : half.z;
    if (stamp.shape.kind == GasShape::Kind::ellipsoid && half == glm::vec3(half.x)) {
      continue;
    }
    const double stride = std::clamp(std::min({half.x, half.y, half.z}) / 2, 0.3F, 1.0F);
    for (int corner = 0; corner < 16; ++corner) {
      const glm::vec3 signs = glm::vec3(corner & 1, corner >> 1 & 1, corner >> 2 & 1) * 2.0F - 1.0F;
      pieces = std::max(
          pieces, glm::length(travel(corner >> 3, stamp.shape.axes * (half * signs))) / stride);
    }
  }
  return static_cast<int>(std::ceil(std::min(pieces, kMostStamps)));
}

/// A particle's way through the tick is the cubic that has its place and velocity at both ends.
void BoundSource::add_particles(const GasStamp& values, double time, const FedParticles& particles,
                                std::vector<GasStamp>& stamps) const {
  const double dt = 1 / box_->tick_rate;
  const Transform to_cells = box_->to_cells(time);
  const Particles& now = particles.now;
  for (size_t i = 0; i < now.count(); ++i) {
    const double size = spec_->radius ? radius() : now.size[i].x / 2 * to_cells.scale;
    if (size == 0 || now.color[i].a == 0) {
      continue;
    }
    const Vec3 end = to_cells.point(now.position[i]);
    const Vec3 last = to_cells.vector(now.velocity[i]) * dt;
    Vec3 first = last;
    Vec3 way = last;
    if (const auto earlier = particles.before != nullptr
                                 ? find_particle(*particles.before, now.id[i])
                                 : std::nullopt) {
      first = to_cells.vector(particles.before->velocity[*earlier]) * dt;
      way = end - to_cells.point(particles.before->position[*earlier]);
    }
    if (glm::length(way) > 1.5 * std::max(glm::length(first), glm::length(last)) + 1) {
      first = way = last;  // it has jumped
    }
    const auto place = [&](double share) {
      const double left = 1 - share;
      return end - way * (left * left * (3 - 2 * left)) +
             (first * left - last * share) * (share * left);
    };
    const double born = std::max<double>(values.from, 1 - now.age[i] / dt);
    const auto pieces =
        static_cast<int>(std::ceil(std::clamp(pieces_of_curve(last - first), 1.0, 8.0)));
    for (int piece = 0; piece < pieces && born <= values.to; ++piece) {
      const double from = std::lerp(born, values.to, static_cast<double>(piece) / pieces);
      const double to = std::lerp(born, values.to, (piece + 1.0) / pieces);
      GasStamp stamp =
          placed(values, gas_shape(*box_, GasShape::Kind::ellipsoid, {place(to)}, Vec3(size)),
                 glm::dmat3(1), last / dt);
      stamp.travel = box_->tamed(to > from ? (place(to) - place(from)) / (to - from) : last);
      stamp.matter *= now.color[i].a;
      stamp.from = static_cast<float>(from);
      stamp.to = static_cast<float>(to);
      stamps.push_back(stamp);
    }
  }
}

void BoundSource::add_stamps(double time,
                             const std::function<FedParticles(size_t emitter)>& particles,
                             std::vector<GasStamp>& stamps) const {
  const std::optional<GasStamp> values = values_at(time);
  if (!values) {
    return;
  }
  if (emitter_ >= 0) {
    add_particles(*values, time, particles(emitter_), stamps);
    return;
  }
  const auto time_at = [&](float share) { return time - (1.0 - share) / box_->tick_rate; };
  const std::vector<GasStamp> last = stamps_at(*values, time_at(values->to));
  const int pieces = pieces_for(last, time_at(values->from), time_at(values->to));
  const auto share = [&](int piece) {
    return std::lerp(values->from, values->to,
                     static_cast<float>(piece) / static_cast<float>(pieces));
  };
  for (int piece = 0; piece < pieces; ++piece) {
    for (GasStamp stamp :
         piece + 1 < pieces ? stamps_at(*values, time_at(share(piece + 1))) : last) {
      stamp.from = share(piece);
      stamp.to = share(piece + 1);
      stamps.push_back(stamp);
    }
  }
}

}  // namespace pfx
