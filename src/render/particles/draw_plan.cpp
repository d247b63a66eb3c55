#include "render/particles/draw_plan.hpp"

#include <numeric>

#include "render/particles/depth_order.hpp"

namespace pfx {
namespace {

using DrawKind = ParticleDraw::Kind;

bool belongs_in(Output output, Look look, const Emitter& emitter) {
  if (output == Output::shadow) {
    return covers(emitter) && emitter.cast_shadows;
  }
  if (output == Output::plane) {
    return covers(emitter) || glows(emitter);
  }
  return emitter.is_blurred() == (output == Output::blur_layer) &&
         (look == Look::color || covers(emitter) || (look == Look::emission && glows(emitter)));
}

/// Whether it takes part in the scene's order. Meshes do only with a trail, to keep in step with
/// it.
bool shares_order(const Scene& scene, const Emitter& emitter) {
  return scene.depth_sort == DepthSort::scene && covers(emitter) && !is_cut(emitter) &&
         !emitter.liquid && (emitter.trail || !emitter.mesh);
}

/// The segments of an emitter's ribbons, in the order that settles ties of depth.
struct Segments {
  std::vector<uint32_t> starts;
  /// The far end of each, so that a particle is drawn over the segment that leaves it.
  std::vector<glm::vec3> places;
};

Segments segments_of(const Particles& particles, bool newest_first, const View& view) {
  Segments segments;
  const size_t count = particles.ribbons.size();
  for (size_t rank = 0; rank < count; ++rank) {
    const Ribbon& ribbon = particles.ribbons[newest_first ? count - 1 - rank : rank];
    for (uint32_t start = ribbon.first; start + 1 < ribbon.first + ribbon.count; ++start) {
      const glm::vec3& a = particles.trail_points[start].position;
      const glm::vec3& b = particles.trail_points[start + 1].position;
      segments.starts.push_back(start);
      segments.places.push_back(view.vector(a).z < view.vector(b).z ? a : b);
    }
  }
  return segments;
}

struct DrawPlanner {
  const World& world;
  const Snapshot& snapshot;
  const View& view;
  DrawPlan plan;

  /// Emitters that cover share one order, back to front. Any other is drawn in order of birth.
  void add(const std::vector<size_t>& emitters, Output output) {
    const size_t count = emitters.size();
    // The segments of each emitter, and then the heads of each.
    std::vector<Segments> segments(count);
    std::vector<SortSource> sources(2 * count);
    for (size_t i = 0; i < count; ++i) {
      const Emitter& spec = *world.emitters()[emitters[i]].spec;
      const Particles& particles = snapshot.emitters.at(emitters[i]);
      if (spec.trail && shares_order(world.scene(), spec)) {
        segments[i] = segments_of(particles, spec.newest_behind, view);
        sources[i] = {segments[i].places};
      } else if (spec.trail) {
        plan.draws.push_back({DrawKind::ribbons, emitters[i], output});
      }
      const std::span all(particles.position);
      sources[count + i] = {all.first(spec.has_heads() ? all.size() : 0), spec.newest_behind};
    }
    const size_t start = plan.indices.size();
    if (!covers(*world.emitters()[emitters.front()].spec)) {
      plan.indices.resize(start + sources.back().positions.size());
      std::iota(plan.indices.begin() + static_cast<ptrdiff_t>(start), plan.indices.end(), 0);
      add_batches({DrawKind::heads, emitters.front(), output, start, plan.indices.size() - start});
      return;
    }
    const DrawOrder order = back_to_front(sources, view);
    plan.indices.insert(plan.indices.end(), order.indices.begin(), order.indices.end());
    for (const DrawOrder::Run& run : order.runs) {
      const bool is_trail = run.source < count;
      for (size_t i = start + run.first; is_trail && i < start + run.first + run.count; ++i) {
        plan.indices[i] = segments[run.source].starts[plan.indices[i]];
      }
      add_batches({is_trail ? DrawKind::segments : DrawKind::heads, emitters[run.source % count],
                   output, start + run.first, run.count});
    }
  }

  void add_batches(ParticleDraw draw) {
    for (const size_t end = draw.first + draw.count; draw.first < end; draw.first += draw.count) {
      draw.count = std::min(end - draw.first, kMaxParticlesInDraw);
      plan.draws.push_back(draw);
    }
  }
};

}  // namespace

bool is_flat(const World& world, size_t emitter) {
  return world.scopes()[world.emitters()[emitter].scope].scene->dimensions == 2;
}

std::vector<size_t> liquids_with(const World& world, size_t emitter, Output output) {
  std::vector<size_t> found;
  for (size_t index = 0; index < world.emitters().size(); ++index) {
    const Emitter& other = *world.emitters()[index].spec;
    if (other.liquid && other.visible && belongs_in(output, Look::color, other) &&
        other.liquid->toon == world.emitters()[emitter].spec->liquid->toon &&
        is_flat(world, index) == is_flat(world, emitter)) {
      found.push_back(index);
    }
  }
  return found;
}

bool recolors_backdrop(const Emitter& emitter) {
  return emitter.visible && emitter.distortion == 0 &&
         (emitter.darkens() || emitter.blend == Blend::screen);
}

bool is_cut(const Emitter& emitter) {
  return emitter.cutoff && emitter.distortion == 0;
}

bool glows(const Emitter& emitter) {
  return (emitter.blend == Blend::additive || emitter.blend == Blend::screen) &&
         emitter.distortion == 0;
}

bool covers(const Emitter& emitter) {
  return emitter.blend == Blend::alpha && emitter.distortion == 0;
}

DrawPlan plan_draws(const World& world, const Snapshot& snapshot, const View& view, Output output,
                    bool has_backdrop, Look look) {
  std::vector<std::vector<size_t>> groups;
  std::optional<size_t> shared;
  for (size_t index = 0; index < world.emitters().size(); ++index) {
    const Emitter& emitter = *world.emitters()[index].spec;
    if (!emitter.visible || !belongs_in(output, look, emitter)) {
      continue;
    }
    const bool shares = shares_order(world.scene(), emitter);
    if (shares && shared) {
      groups[*shared].push_back(index);
    } else {
      shared = shares ? groups.size() : shared;
      groups.push_back({index});
    }
  }
  DrawPlanner planner{world, snapshot, view};
  for (const std::vector<size_t>& group : groups) {
    const Emitter& first = *world.emitters()[group.front()].spec;
    if (first.liquid) {
      if (liquids_with(world, group.front(), output).front() == group.front()) {
        planner.plan.draws.push_back({DrawKind::liquid, group.front(), output});
      }
      continue;
    }
    const auto add = [&](Output to) {
      planner.add(group, to);
      if (is_cut(first)) {
        planner.plan.draws.push_back({DrawKind::cut, group.front(), to});
      }
    };
    add(first.distortion != 0 ? Output::shift : output);
    if (first.distortion != 0) {
      planner.plan.draws.push_back({DrawKind::warp, group.front(), output});
    } else if (has_backdrop && recolors_backdrop(first)) {
      add(Output::backdrop);
    }
  }
  return std::move(planner.plan);
}

}  // namespace pfx
