#include "render/particle_pass.hpp"

#include "render/particles/reach.hpp"

namespace pfx {
namespace {

/// Whether it is a piece of a pile, which hides the pieces of other emitters too.
bool is_solid(const Emitter& emitter) {
  return emitter.mesh && emitter.piles() && covers(emitter) && !is_cut(emitter);
}

/// In pixels, with each sprite counting by how much it shows.
float usual_radius(const Particles& particles, const View& view) {
  double radii = 0;
  double weights = 1e-30;
  for (size_t i = 0; i < particles.count(); ++i) {
    const glm::vec2 size = particles.size[i] * view.zoom_at(view.point(particles.position[i]));
    const double radius = std::min(std::sqrt(double{size.x} * size.y) / 2, 1e4);
    radii += radius * radius * particles.color[i].a;
    weights += radius * particles.color[i].a;
  }
  return static_cast<float>(radii / weights);
}

}  // namespace

ParticlePass::ParticlePass(Resources& resources, const World& world)
    : world_(world),
      shaders_(resources.shaders),
      kits_(world.emitters().size()),
      sprites_(resources.driver),
      distortion_(resources.shaders, world.scene().tiled_axes()),
      cutoff_(resources.shaders, world.scene()),
      liquids_(resources, world) {
  const ColorSpace space = world.scene().color_space;
  for (size_t index = 0; index < kits_.size(); ++index) {
    const Emitter& emitter = *world.emitters()[index].spec;
    Kit& kit = kits_[index];
    piles_ += is_solid(emitter) ? 1 : 0;
    if (emitter.visible && emitter.trail) {
      kit.ribbons.emplace(resources, emitter, Primitive::ribbon, space);
    }
    if (emitter.visible && emitter.has_heads() && !emitter.liquid) {
      kit.heads.emplace(resources, emitter, emitter.mesh ? Primitive::mesh : Primitive::sprite,
                        space);
      if (emitter.mesh) {
        kit.meshes.emplace(resources, world, emitter);
      }
    }
  }
}

int ParticlePass::draw(const Snapshot& snapshot, const Stage& stage, Target* backdrop) {
  const DrawPlan plan =
      plan_draws(world_, snapshot, *stage.view, stage.output, backdrop != nullptr, stage.look);
  for (Kit& kit : kits_) {
    kit.segments.reset();
  }
  solids_.reset();
  if (world_.scene().depth_sort == DepthSort::scene && stage.target->deferred() != nullptr &&
      stage.target->is_with_gl() && covers_natively(snapshot, stage)) {
    stage.target->raster();  // or each scrap would stay with GL
  }
  const Glass* glass = stage.glass;
  int calls = 0;
  for (const ParticleDraw& draw : plan.draws) {
    if (draw.kind == ParticleDraw::Kind::liquid) {
      const Glass* liquid = liquids_.draw(draw.emitter, snapshot, stage, distortion_, backdrop);
      glass = stage.glass != nullptr ? stage.glass : liquid;
      ++calls;
      continue;
    }
    if (draw.kind == ParticleDraw::Kind::warp) {
      distortion_.apply(*stage.target, backdrop);
      continue;
    }
    Stage aimed = stage;
    aimed.output = draw.output;
    aimed.glass = glass;
    aimed.target = draw.output == Output::shift      ? &distortion_.shifts(*stage.target)
                   : draw.output == Output::backdrop ? backdrop
                                                     : stage.target;
    const Emitter& emitter = *world_.emitters()[draw.emitter].spec;
    if (draw.kind == ParticleDraw::Kind::cut) {
      const bool rounds = stage.wants_normals() && emitter.has_heads() && !emitter.mesh;
      cutoff_.apply(*emitter.cutoff, emitter.blend, *emitter.filter, aimed,
                    rounds ? usual_radius(snapshot.emitters.at(draw.emitter), *stage.view) : 0);
      cutoff_.clear();
    } else {
      calls += draw_one(draw, plan, snapshot, is_cut(emitter) ? cutoff_.merging(aimed) : aimed);
    }
    if (blending_of(emitter.blend, aimed).equation == GL_FUNC_REVERSE_SUBTRACT) {
      // A float target would keep a debt, and take it from what is drawn later.
      shaders_.use_filter("zero");
      fill(*aimed.target, aimed.target->touched(), {GL_ONE, GL_ONE, false, GL_MAX});
    }
    if (draw.count == kMaxParticlesInDraw) {
      glFinish();  // or the driver would queue all the batches, and hold their memory
    }
  }
  if (stage.shadows != nullptr) {
    stage.target->settle();  // before the maps are drawn anew
  }
  return calls;
}

bool ParticlePass::covers_natively(const Snapshot& snapshot, const Stage& stage) const {
  for (size_t index = 0; index < kits_.size(); ++index) {
    const Emitter& emitter = *world_.emitters()[index].spec;
    if (!emitter.visible || !covers(emitter) ||
        (stage.output == Output::shadow && !emitter.cast_shadows)) {
      continue;
    }
    const Kit& kit = kits_[index];
    const Particles& particles = snapshot.emitters.at(index);
    if (emitter.liquid || is_cut(emitter) || (kit.heads && !kit.heads->brush(stage, particles)) ||
        (kit.ribbons && !kit.ribbons->brush(stage, particles)) ||
        (kit.meshes && !kit.meshes->suits_facets(particles.count()))) {
      return false;
    }
  }
  return true;
}

int ParticlePass::draw_one(const ParticleDraw& draw, const DrawPlan& plan, const Snapshot& snapshot,
                           const Stage& stage) {
  Kit& kit = kits_[draw.emitter];
  const Particles& particles = snapshot.emitters.at(draw.emitter);
  const Particles* next =
      stage.next != nullptr ? &stage.next->snapshot.emitters.at(draw.emitter) : nullptr;
  if (draw.kind == ParticleDraw::Kind::ribbons) {
    return draw_ribbons(*kit.ribbons, particles, next, stage);
  }
  const bool is_trail = draw.kind == ParticleDraw::Kind::segments;
  const DrawBatch batch{is_trail ? *kit.ribbons : *kit.heads, particles, next,
                        std::span(plan.indices).subspan(draw.first, draw.count)};
  if (is_trail) {
    return (kit.segments ? *kit.segments : kit.segments.emplace(batch, stage)).draw(batch, stage);
  }
  if (!kit.meshes) {
    return sprites_.draw(batch, stage);
  }
  const bool hides_faces = covers(kit.heads->emitter()) && stage.output != Output::shadow;
  // Native code hides only the faces of one draw from each other.
  const bool meets_other_piles = hides_faces && kit.heads->emitter().piles() && piles_ > 1;
  if (!meets_other_piles && kit.meshes->suits_facets(batch.indices.size()) &&
      !is_scrap_among_gl(batch, stage)) {
    if (const auto brush = kit.heads->brush(stage, particles)) {
      return kit.meshes->draw_facets(batch, stage, brush);
    }
  }
  if (!hides_faces) {
    return kit.meshes->draw(batch, stage, nullptr);
  }
  SharedDepth own{mesh_depth(stage.view->size, false)};
  return kit.meshes->draw(batch, stage,
                          is_solid(kit.heads->emitter()) ? &solids(snapshot, *stage.view) : &own);
}

SharedDepth& ParticlePass::solids(const Snapshot& snapshot, const View& view) {
  if (solids_) {
    return *solids_;
  }
  Bounds3 box;
  for (size_t e = 0; e < kits_.size(); ++e) {
    const Emitter& emitter = *world_.emitters()[e].spec;
    const float reach = is_solid(emitter) && emitter.visible ? reach_of(emitter) : 0;
    for (size_t i = 0; i < snapshot.emitters[e].count() && reach > 0; ++i) {
      const Bounds3 one =
          transformed(particle_bounds(emitter, snapshot.emitters[e], i, reach), view.from_world);
      if (!covered_area(view.pixel_bounds(one), view.size).empty()) {
        box.add(one);
      }
    }
  }
  return solids_.emplace(SharedDepth{mesh_depth(view.size, true), box});
}

const gl::Texture& ParticlePass::mesh_depth(Size size, bool is_shared) {
  auto& depths = mesh_depths_[is_shared ? 1 : 0];
  for (const auto& depth : depths) {
    if (depth->size() == size) {
      return *depth;
    }
  }
  return *depths.emplace_back(
      std::make_unique<gl::Texture>(gl::TextureSpec{size, GL_DEPTH_COMPONENT32F}));
}

}  // namespace pfx
