#include "importers/motion.hpp"
#include "importers/pixi/particle.hpp"

namespace pfx::importers {
namespace {

Vec3 read_point(const Value& point) {
  return {point["x"].number(), point["y"].number(), 0};
}

void add_segments(const Value& chain, std::vector<Vec3>& ends) {
  const std::vector<Value> points = chain.items();
  for (size_t i = 0; i + 1 < points.size(); ++i) {
    if (read_point(points[i]) != read_point(points[i + 1])) {
      ends.push_back(read_point(points[i]));
      ends.push_back(read_point(points[i + 1]));
    }
  }
}

}  // namespace

void use_rectangle(const Value& data, PixiParticle& particle) {
  const Vec2 size(data.need("w").number(), data.need("h").number());
  particle.emitter.shape = {.offset = read_point(data) + Vec3(size / 2.0, 0)};
  use_box(particle.emitter.shape, size);
}

void use_torus(const Value& data, double outer, double inner, bool outward,
               PixiParticle& particle) {
  const Span radii = ordered(std::abs(inner), std::abs(outer));
  Shape shape{.type = radii.min == 0 ? ShapeType::circle : ShapeType::ring};
  shape.radius = radii.min == 0 ? radii.max : mean(radii);
  shape.thickness = radii.min == 0 ? 0 : radii.max - radii.min;
  shape.fill = varies(radii) ? Fill::radius : Fill::area;
  shape.offset = read_point(data);
  particle.emitter.shape = shape;
  particle.shape_aims = outward;
}

void use_chains(const Value& data, PixiParticle& particle) {
  const std::vector<Value> items = data.items();
  const bool several = !items.empty() && items.front().is_list();
  Shape shape{.type = ShapeType::path};
  for (const Value& chain : several ? items : std::vector{data}) {
    add_segments(chain, shape.points);
  }
  if (shape.points.empty()) {
    data.warn("has no length; particles are born at the emitter");
    return;
  }
  shape.segments = several;
  if (!several) {
    shape.points.erase(std::unique(shape.points.begin(), shape.points.end()), shape.points.end());
  }
  particle.emitter.shape = shape;
}

void use_burst(double start, const Value& spacing, double distance, PixiParticle& particle) {
  Shape shape{.type = ShapeType::ring, .radius = std::abs(distance)};
  if (const double step = spacing.number(); step != 0) {
    const double arc = step * (particle.wave - 1);
    const double laps = std::abs(step) * particle.wave / 360;
    const bool closes = std::abs(laps - 1) < 1e-6 || std::abs(arc) >= 360;
    if (closes && std::abs(laps - 1) >= 1e-6) {
      spacing.warn("takes a wave more than once round; it is spaced evenly round once");
    }
    shape.even = true;
    shape.arc_start = start;
    shape.arc = closes ? std::copysign(360, step) : arc;
  }
  particle.emitter.shape = shape;
  particle.shape_aims = true;
}

}  // namespace pfx::importers
