#include "sim/ribbons/beam.hpp"

#include <glm/geometric.hpp>

#include "sim/draw.hpp"
#include "sim/ribbons/spine.hpp"

namespace pfx {
namespace {

/// Of a beam with no jitter: enough pieces for a smooth bow.
constexpr int kPlainOctaves = 5;
/// Each octave's kinks are this much smaller than those of the last.
constexpr double kRoughness = 0.55;

/// A beam at one time, in the frame of its file.
class Strands {
 public:
  Strands(const World& world, const BeamInstance& beam, double time)
      : spec_(*beam.spec), instance_(world.emitters()[beam.emitter]) {
    is_flat_ = world.scopes()[instance_.scope].scene->dimensions == 2 ||
               spec_.billboard == RibbonFacing::plane;
    frame = world.transform(instance_.node, time);
    const Transform from_world = inverse(frame);
    from_ = from_world.point(world.transform(beam.from, time).position);
    to_ = from_world.point(world.transform(beam.to, time).position);
    const double t = world.local_time(instance_.scope, time);
    grown = std::clamp(sample(spec_.grow, t), 0.0, 1.0);
    const Vec3 left = unit_or({from_.y - to_.y, to_.x - from_.x, 0}, {0, 1, 0});
    bow_ = sample(spec_.bow, t, [&](size_t i) {
      const Extent& shift = spec_.bow.keys[i].value;
      return shift.uniform ? left * shift.value.x : shift.value;
    });
    const double rate = fit_to_period(spec_.jitter ? spec_.jitter->rate : 0, world.cycle());
    auto strike = static_cast<int64_t>(std::floor((t + 2 * kInstant) * rate));
    if (const int64_t count = std::llround(rate * world.cycle()); world.looped() && count > 0) {
      strike = (strike % count + count) % count;
    }
    key = subkey(instance_.stream, static_cast<uint64_t>(strike));
  }

  [[nodiscard]] std::vector<Vec3> trunk() const {
    std::vector<Vec3> points = jagged(from_, to_, 1, key);
    for (size_t i = 0; i < points.size(); ++i) {
      const double s = static_cast<double>(i) / static_cast<double>(points.size() - 1);
      points[i] += bow_ * (4 * s * (1 - s));
    }
    return points;
  }

  /// `share` is its length, of the whole beam's.
  [[nodiscard]] std::vector<Vec3> branch(const Vec3& root, double share, uint64_t own) const {
    const double degrees = spec_.branches->angle * (0.4 + 0.6 * uniform(own, "angle"));
    const Vec3 turn = on_circle(degrees / 360);
    const Vec3 way = (to_ - from_) * turn.x + aside(to_ - from_, uniform(own, "side")) *
                                                  (turn.y * glm::distance(from_, to_));
    return jagged(root, root + way * share, share, own);
  }

  /// A unit vector at right angles to a heading.
  [[nodiscard]] Vec3 aside(const Vec3& heading, double turns) const {
    if (is_flat_) {
      return unit_or({-heading.y, heading.x, 0}, {0, 1, 0}) * (turns < 0.5 ? 1.0 : -1.0);
    }
    const Vec3 round = on_circle(turns);
    return rotation_from_y(unit_or(heading, {0, 1, 0})) * Vec3(round.x, 0, round.y);
  }

  Transform frame;
  double grown;
  uint64_t key;  ///< of its present shape

 private:
  /// By moving the middle of each piece aside, octave by octave.
  [[nodiscard]] std::vector<Vec3> jagged(const Vec3& from, const Vec3& to, double scale,
                                         uint64_t own) const {
    const int octaves = spec_.jitter ? spec_.jitter->octaves : kPlainOctaves;
    const size_t last = size_t{1} << octaves;
    std::vector<Vec3> points(last + 1, from);
    points.back() = to;
    double amount = spec_.jitter ? spec_.jitter->amount * scale : 0;
    for (size_t half = last / 2; half > 0; half /= 2, amount *= kRoughness) {
      for (size_t i = half; i < last; i += 2 * half) {
        const uint64_t kink = subkey(own, (i << 8) >> octaves);  // the same at any `octaves`
        points[i] = (points[i - half] + points[i + half]) / 2.0 +
                    aside(to - from, uniform(kink, "side")) * (amount * uniform(kink, "reach"));
      }
    }
    return points;
  }

  const Beam& spec_;
  const Instance<Emitter>& instance_;
  bool is_flat_;
  Vec3 from_;
  Vec3 to_;
  Vec3 bow_;
};

/// The piece of a strand at a share of it, and the place there.
std::pair<Vec3, Vec3> piece_at(const std::vector<Vec3>& points, double share) {
  const double place = share * static_cast<double>(points.size() - 1);
  const size_t i = std::min(static_cast<size_t>(place), points.size() - 2);
  const Vec3 piece = points[i + 1] - points[i];
  return {piece, points[i] + piece * (place - static_cast<double>(i))};
}

}  // namespace

bool is_on(const World& world, const BeamInstance& beam, double time) {
  const Instance<Emitter>& emitter = world.emitters()[beam.emitter];
  return !spells_within(world, emitter, time, time).empty() &&
         sample(beam.spec->grow, world.local_time(emitter.scope, time)) > 0;
}

void add_beam(const Program& program, double time, Particles& out) {
  const Beam& spec = *program.beam->spec;
  const std::vector<Spell> spells = spells_within(*program.world, *program.instance, time, time);
  if (spells.empty()) {
    return;
  }
  const Strands strands(*program.world, *program.beam, time);
  const double life = spec.duration ? std::max(time - spells[0].began, 0.0) / *spec.duration : 0;
  SpinePoint point = own_look(program, time, life);
  const double width =
      std::max(sample(*spec.width, program.local_time(time)), 0.0) * strands.frame.scale;
  const auto add = [&](Spine spine, const std::vector<Vec3>& places, double share_of_width) {
    spine.key = program.instance->stream;
    spine.seconds = time;
    spine.plane = strands.frame.rotation;
    point.width = static_cast<float>(width * share_of_width);
    for (size_t i = 0; i < places.size(); ++i) {
      point.position = strands.frame.point(places[i]);
      point.along = static_cast<double>(i) / static_cast<double>(places.size() - 1);
      spine.points.push_back(point);
    }
    add_spine(program, std::move(spine), out);
  };
  const std::vector<Vec3> trunk = strands.trunk();
  for (int i = 0; spec.branches && i < spec.branches->count; ++i) {
    const uint64_t own = subkey(subkey(strands.key, "branch"), i);
    // At a corner of the trunk, which even a smooth one passes through.
    const auto pieces = static_cast<double>(trunk.size() - 1);
    const double fork = std::round((0.1 + 0.7 * uniform(own, "fork")) * pieces) / pieces;
    const double share = spec.branches->length * (0.5 + 0.5 * uniform(own, "length"));
    const double shown = std::min((strands.grown - fork) / std::min(share, 1 - fork), 1.0);
    add({.id = own, .shown = shown, .is_tapered = true},
        strands.branch(piece_at(trunk, fork).second, share, own), spec.branches->width);
  }
  add({.shown = strands.grown}, trunk, 1);
}

ShapePoint on_beam(const World& world, const BeamInstance& beam, double time, double share,
                   uint64_t key) {
  const Strands strands(world, beam, time);
  const auto [piece, place] = piece_at(strands.trunk(), share * strands.grown);
  return {strands.frame.point(place),
          strands.frame.rotation * strands.aside(piece, uniform(key, "shape side"))};
}

}  // namespace pfx
