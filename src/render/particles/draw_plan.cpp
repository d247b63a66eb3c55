#include "render/particles/draw_plan.hpp"

#include <numeric>

#include "render/particles/depth_order.hpp"

namespace pfx {
namespace {

using DrawKind = ParticleDraw::Kind;

bool belongs_in(Output output, const Emitter& emitter) {
  return emitter.visible &&
         (output == Output::plane ? emitter.distortion == 0 && emitter.blend != Blend::multiply
                                  : emitter.is_blurred() == (output == Output::blur_layer));
}

struct DrawPlanner {
  const World& world;
  const Snapshot& snapshot;
  const View& view;
  DrawPlan plan;

  /// Emitters that cover share one order, back to front. Any other is drawn in order of birth.
  void add(const std::vector<size_t>& emitters, Output output) {
    std::vector<SortSource> heads;
    for (const size_t emitter : emitters) {
      const Emitter& spec = *world.emitters()[emitter].spec;
      if (spec.trail) {
        plan.draws.push_back({DrawKind::ribbons, emitter, output});
      }
      const std::span all(snapshot.emitters.at(emitter).position);
      heads.push_back({all.first(spec.has_heads() ? all.size() : 0), spec.newest_behind});
    }
    const size_t start = plan.indices.size();
    if (!covers(*world.emitters()[emitters.front()].spec)) {
      plan.indices.resize(start + heads.front().positions.size());
      std::iota(plan.indices.begin() + static_cast<ptrdiff_t>(start), plan.indices.end(), 0);
      add_batches(emitters.front(), output, start, plan.indices.size());
      return;
    }
    const DrawOrder order = back_to_front(heads, view);
    plan.indices.insert(plan.indices.end(), order.indices.begin(), order.indices.end());
    for (const DrawOrder::Run& run : order.runs) {
      add_batches(emitters[run.source], output, start + run.first, start + run.first + run.count);
    }
  }

  void add_batches(size_t emitter, Output output, size_t first, size_t end) {
    for (; first < end; first += kMaxParticlesInDraw) {
      plan.draws.push_back(
          {DrawKind::heads, emitter, output, first, std::min(end - first, kMaxParticlesInDraw)});
    }
  }
};

}  // namespace

bool acts_on_backdrop(const Emitter& emitter) {
  return emitter.visible && (emitter.blend == Blend::multiply || emitter.blend == Blend::screen ||
                             emitter.distortion != 0);
}

bool covers(const Emitter& emitter) {
  return emitter.blend == Blend::alpha && emitter.distortion == 0;
}

DrawPlan plan_draws(const World& world, const Snapshot& snapshot, const View& view, Output output,
                    bool has_backdrop) {
  std::vector<std::vector<size_t>> groups;
  std::optional<size_t> shared;
  for (size_t index = 0; index < world.emitters().size(); ++index) {
    const Emitter& emitter = *world.emitters()[index].spec;
    if (!belongs_in(output, emitter)) {
      continue;
    }
    const bool shares = world.scene().depth_sort == DepthSort::scene && covers(emitter) &&
                        emitter.has_heads() && !emitter.mesh;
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
    planner.add(group, first.distortion != 0 ? Output::shift : output);
    if (first.distortion != 0) {
      planner.plan.draws.push_back({DrawKind::warp, group.front(), output});
    } else if (has_backdrop && acts_on_backdrop(first)) {
      planner.add(group, Output::backdrop);
    }
  }
  return std::move(planner.plan);
}

}  // namespace pfx
