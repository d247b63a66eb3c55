#include "render/particle_pass.hpp"

namespace pfx {

ParticlePass::ParticlePass(Resources& resources, const World& world)
    : world_(world),
      shaders_(resources.shaders),
      kits_(world.emitters().size()),
      sprites_(resources.driver),
      distortion_(resources.shaders, world.scene().tiled_axes()),
      cutoff_(resources.shaders, world.scene()) {
  const ColorSpace space = world.scene().color_space;
  for (size_t index = 0; index < kits_.size(); ++index) {
    const Emitter& emitter = *world.emitters()[index].spec;
    Kit& kit = kits_[index];
    if (emitter.visible && emitter.trail) {
      kit.ribbons.emplace(resources, emitter, Primitive::ribbon, space);
    }
    if (emitter.visible && emitter.has_heads()) {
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
  int calls = 0;
  for (const ParticleDraw& draw : plan.draws) {
    if (draw.kind == ParticleDraw::Kind::warp) {
      distortion_.apply(*stage.target, backdrop);
      continue;
    }
    Stage aimed = stage;
    aimed.output = draw.output;
    aimed.target = draw.output == Output::shift      ? &distortion_.shifts(stage.view->size)
                   : draw.output == Output::backdrop ? backdrop
                                                     : stage.target;
    const Emitter& emitter = *world_.emitters()[draw.emitter].spec;
    if (draw.kind == ParticleDraw::Kind::cut) {
      cutoff_.apply(*emitter.cutoff, emitter.blend, *emitter.filter, aimed);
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
  return calls;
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
  return kit.meshes->draw(batch, stage, hides_faces ? &mesh_depth(stage.view->size) : nullptr);
}

const gl::Texture& ParticlePass::mesh_depth(Size size) {
  for (const auto& depth : mesh_depths_) {
    if (depth->size() == size) {
      return *depth;
    }
  }
  return *mesh_depths_.emplace_back(
      std::make_unique<gl::Texture>(gl::TextureSpec{size, GL_DEPTH_COMPONENT32F}));
}

}  // namespace pfx
