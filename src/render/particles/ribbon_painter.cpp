#include "render/particles/ribbon_painter.hpp"

#include <unordered_map>

#include "render/particles/depth_order.hpp"

namespace pfx {
namespace {

std::span<const TrailPoint> points_of(const Particles& particles, const Ribbon& ribbon) {
  return std::span(particles.trail_points).subspan(ribbon.first, ribbon.count);
}

/// Empties the strip, and returns the number of draw calls.
int draw_strip(RibbonStrip& strip, const Material& material, const Stage& stage, float scale) {
  const Rect area = covered_area(strip.pixels, stage.view->size);
  if (!area.empty()) {
    stage.target->draw_to(area);
    // A soft ribbon that stopped dead would draw a seam across its particle's sprite.
    const bool fades_in = material.is_smooth() && material.emitter().trail->head &&
                          material.atlas().channels() != Channels::none;
    material.use(stage,
                 stage.plane_defines()
                     .flag("RIBBON")
                     .flag("SMOOTH_EDGES", material.is_smooth())
                     .flag("FADES_IN", fades_in),
                 scale);
    gl::Buffer buffer;
    buffer.upload<RibbonVertex>(strip.vertices);
    gl::VertexArray array;
    array.attach(buffer, 0, {4, 4, 4, 4, 4, 2, 3}, gl::Step::vertex);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, static_cast<GLsizei>(strip.vertices.size()));
  }
  strip.vertices.clear();
  strip.pixels = {};
  return area.empty() ? 0 : 1;
}

}  // namespace

int draw_ribbons(const Material& material, const Particles& particles, const Particles* next,
                 const Stage& stage) {
  std::unordered_map<uint64_t, std::span<const TrailPoint>> later;
  if (next != nullptr) {
    for (const Ribbon& ribbon : next->ribbons) {
      later[ribbon.id] = points_of(*next, ribbon);
    }
  }
  std::vector<glm::vec3> heads;
  heads.reserve(particles.ribbons.size());
  for (const Ribbon& ribbon : particles.ribbons) {
    heads.push_back(particles.trail_points[ribbon.first].position);
  }
  const SortSource source{heads, material.emitter().newest_behind};
  const DrawOrder order = back_to_front({&source, 1}, *stage.view);

  int draws = 0;
  RibbonStrip strip;
  for (const uint32_t index : order.indices) {
    const Ribbon& ribbon = particles.ribbons[index];
    const auto found = later.find(ribbon.id);
    add_ribbon(points_of(particles, ribbon),
               found != later.end() ? found->second : std::span<const TrailPoint>(), material,
               stage, strip);
    if (strip.vertices.size() >= kMaxParticlesInDraw) {
      draws += draw_strip(strip, material, stage, particles.scale);
    }
  }
  return draws + draw_strip(strip, material, stage, particles.scale);
}

}  // namespace pfx
