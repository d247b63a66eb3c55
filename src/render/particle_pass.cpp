#include "render/particle_pass.hpp"

#include "render/particles/depth_order.hpp"
#include "render/particles/ribbon_painter.hpp"

namespace pfx {
namespace {

bool darkens(const Emitter& emitter) {
  return emitter.blend == Blend::multiply || emitter.blend == Blend::screen;
}

/// With any other blending, the order makes no difference.
bool covers(const Emitter& emitter) {
  return emitter.blend == Blend::alpha && emitter.distortion == 0;
}

bool belongs_in(const Stage& stage, const Emitter& emitter) {
  if (stage.wants_vectors()) {
    return emitter.distortion == 0 && emitter.blend != Blend::multiply;
  }
  return emitter.is_blurred() == (stage.output == Output::blur_layer);
}

Stage redirected(Stage stage, Target& target, Output output) {
  stage.target = &target;
  stage.output = output;
  return stage;
}

const Particles* next_particles(const Stage& stage, size_t index) {
  return stage.next != nullptr ? &stage.next->snapshot.emitters.at(index) : nullptr;
}

}  // namespace

ParticlePass::ParticlePass(Resources& resources, const World& world)
    : interleaves_(world.scene().depth_sort == DepthSort::scene),
      sprites_(resources.driver),
      distortion_(resources.shaders) {
  const ColorSpace space = world.scene().color_space;
  for (size_t index = 0; index < world.emitters().size(); ++index) {
    const Emitter& emitter = *world.emitters()[index].spec;
    if (!emitter.visible) {
      continue;
    }
    Source source{emitter, index};
    if (emitter.trail) {
      source.ribbons.emplace(resources, emitter, Primitive::ribbon, space);
    }
    if (!emitter.trail || emitter.trail->head) {
      source.heads.emplace(resources, emitter, emitter.mesh ? Primitive::mesh : Primitive::sprite,
                           space);
      if (emitter.mesh) {
        source.meshes.emplace(resources, emitter, space);
      }
    }
    sources_.push_back(std::move(source));
  }
}

bool ParticlePass::has_blur() const {
  return std::ranges::any_of(sources_, [](const Source& s) { return s.emitter.is_blurred(); });
}

bool ParticlePass::has_lit() const {
  return std::ranges::any_of(sources_, [](const Source& s) { return s.emitter.lit; });
}

bool ParticlePass::acts_on_backdrop() const {
  return std::ranges::any_of(
      sources_, [](const Source& s) { return darkens(s.emitter) || s.emitter.distortion != 0; });
}

int ParticlePass::draw(const Snapshot& snapshot, const Stage& stage, Target* backdrop) {
  draws_ = 0;
  std::vector<Source*> shared_order;
  for (Source& source : sources_) {
    if (interleaves_ && belongs_in(stage, source.emitter) && covers(source.emitter) &&
        source.heads && !source.meshes) {
      shared_order.push_back(&source);
    }
  }
  for (Source& source : sources_) {
    if (!belongs_in(stage, source.emitter)) {
      continue;
    }
    if (std::ranges::find(shared_order, &source) != shared_order.end()) {
      if (&source == shared_order.front()) {
        draw_interleaved(shared_order, snapshot, stage);
      }
    } else if (source.emitter.distortion != 0) {
      Target& shifts = distortion_.begin(stage.view->size);
      draw_source(source, snapshot, redirected(stage, shifts, Output::shift));
      distortion_.apply(*stage.target);
      if (backdrop != nullptr) {
        distortion_.apply(*backdrop);
      }
    } else {
      draw_source(source, snapshot, stage);
      if (backdrop != nullptr && darkens(source.emitter)) {
        draw_source(source, snapshot, redirected(stage, *backdrop, Output::backdrop));
      }
    }
  }
  return draws_;
}

void ParticlePass::draw_source(Source& source, const Snapshot& snapshot, const Stage& stage) {
  if (source.heads && covers(source.emitter)) {
    Source* const alone = &source;
    draw_interleaved({&alone, 1}, snapshot, stage);
    return;
  }
  draw_ribbons_of(source, snapshot, stage);
  if (source.heads) {
    const size_t count = snapshot.emitters.at(source.index).count();
    while (birth_order_.size() < count) {
      birth_order_.push_back(static_cast<uint32_t>(birth_order_.size()));
    }
    draw_heads(source, std::span(birth_order_).first(count), snapshot, stage);
  }
}

void ParticlePass::draw_interleaved(std::span<Source* const> sources, const Snapshot& snapshot,
                                    const Stage& stage) {
  std::vector<SortSource> positions;
  for (const Source* source : sources) {
    draw_ribbons_of(*source, snapshot, stage);
    positions.push_back(
        {snapshot.emitters.at(source->index).position, source->emitter.newest_behind});
  }
  const DrawOrder order = back_to_front(positions, *stage.view);
  for (const DrawOrder::Run& run : order.runs) {
    draw_heads(*sources[run.source], std::span(order.indices).subspan(run.first, run.count),
               snapshot, stage);
  }
}

void ParticlePass::draw_ribbons_of(const Source& source, const Snapshot& snapshot,
                                   const Stage& stage) {
  if (source.ribbons) {
    draws_ += draw_ribbons(*source.ribbons, snapshot.emitters.at(source.index),
                           next_particles(stage, source.index), stage);
  }
}

void ParticlePass::draw_heads(Source& source, std::span<const uint32_t> indices,
                              const Snapshot& snapshot, const Stage& stage) {
  for (size_t first = 0; first < indices.size(); first += kMaxParticlesInDraw) {
    if (first > 0) {
      glFinish();  // or the driver would queue all the batches, and hold their memory
    }
    const DrawBatch batch{
        *source.heads, snapshot.emitters.at(source.index), next_particles(stage, source.index),
        indices.subspan(first, std::min(indices.size() - first, kMaxParticlesInDraw))};
    if (source.meshes) {
      draws_ += source.meshes->draw(
          batch, stage, covers(source.emitter) ? &mesh_depth(stage.view->size) : nullptr);
    } else {
      draws_ += sprites_.draw(batch, stage);
    }
  }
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
