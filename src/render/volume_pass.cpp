#include "render/volume_pass.hpp"

#include "render/volumes/framing.hpp"
#include "render/volumes/lighting.hpp"
#include "render/volumes/tracking.hpp"
#include "render/volumes/vectors.hpp"

namespace pfx {
namespace {

GasContent content_for(const Stage& stage) {
  using enum GasContent;
  if (stage.plane != nullptr) {
    return stage.next != nullptr ? places : stage.wants_normals() ? vectors : amount;
  }
  return stage.has_glow() ? color : smoke;
}

}  // namespace

VolumePass::VolumePass(ShaderLibrary& shaders, const World& world, const RenderSettings& settings,
                       int jobs)
    : shaders_(shaders),
      world_(world),
      frame_(world.scene().size, settings.size * world.scene().post.supersample),
      has_planes_(!settings.data.empty()),
      is_rough_(settings.particles_only),
      jobs_(jobs),
      has_particles_(any_emitter(world, &Emitter::visible)),
      cutoff_(shaders, world.scene()) {
  if (world.volumes().size() > 1) {
    cloud_maker_.emplace(world);
  }
}

bool VolumePass::is_used() const {
  return !world_.volumes().empty();
}

void VolumePass::prepare(const Snapshot& snapshot) {
  snapshot_ = &snapshot;
  const View view(snapshot.pose.camera, frame_);
  if (!now_.is_of(snapshot, view, is_rough_)) {
    now_ = std::exchange(next_, {});
  }
  if (!now_.is_of(snapshot, view, is_rough_)) {
    now_ = {};
    now_ = GasMedia(snapshot, view, is_rough_, jobs_);
  }
}

void VolumePass::track(const Stage& stage, std::vector<GasBand>& motion) {
  const auto can_follow = [](const Medium& medium) {
    return !medium.spec().cutoff && medium.state.flows_for > 0;
  };
  if (std::ranges::all_of(now_.all(), can_follow)) {
    next_ = GasMedia(stage.next->snapshot, stage.next->view, is_rough_, jobs_);
    if (!next_.all().empty()) {
      track_gas(now_, *stage.view, next_, stage.next->view, motion, jobs_);
    }
  }
}

void VolumePass::release() {
  snapshot_ = nullptr;
}

void VolumePass::light(const Stage& stage, std::span<Medium* const> seen) {
  std::vector<NativeMap> solids;
  while (stage.shadows != nullptr && solids.size() < stage.shadows->plans.size()) {
    solids.push_back(stage.shadows->native(solids.size(), glm::mat4(1)));
  }
  SmokeLighting lighting{.lights = stage.lighting->lights,
                         .look = stage.look,
                         .is_daylight = world_.lights().empty() && stage.look == Look::color,
                         .surroundings = world_.surroundings(),
                         .view = stage.view,
                         .solids = solids};
  if (lighting.is_daylight) {
    add_daylight(lighting.surroundings, lighting.lights);
  }
  std::optional<DeepShadows> between;
  if (cloud_maker_ && stage.look == Look::color) {  // the lamps of other looks all have shadows
    std::vector<Cloud> clouds;
    std::vector<const void*> receivers;
    for (const Medium& medium : now_.all()) {
      clouds.push_back(cloud_maker_->of_gas(medium));
      if (std::ranges::count(receivers, medium.state.placement) == 0) {
        receivers.push_back(medium.state.placement);
      }
    }
    between.emplace(
        clouds, receivers,
        gas_shadow_lighting(lighting.lights, stage.lighting->mapped, lighting.surroundings), jobs_);
  }
  for (Medium* medium : seen) {
    lighting.screens = stage.screens_before(medium->state.placement);
    lighting.gases = between ? between->before(medium->state.placement) : nullptr;
    light_smoke(*medium, lighting, jobs_);
  }
}

void VolumePass::shade(const Stage& stage) {
  std::vector<Medium*> seen;
  for (Medium& medium : now_.all()) {
    if (const std::array<const Medium*, 1> alone{&medium}; area_of(alone, *stage.view).empty()) {
      continue;
    }
    seen.push_back(&medium);
    if (stage.next != nullptr) {
      shade_motion(medium, *stage.view, stage.next->view,
                   stage.next->snapshot.volumes[now_.volume_of(medium)].frame, stage.next->interval,
                   jobs_);
    } else if (stage.wants_normals()) {
      shade_normals(medium, *stage.view, jobs_);
    }
  }
  if (stage.plane == nullptr) {
    light(stage, seen);
  }
}

void VolumePass::upload(const std::vector<GasBand>& bands, Size size, bool with_layer) {
  // They are read by pixel, so they need only be large enough.
  size = textures_.empty() ? size : glm::max(size, textures_[0].size());
  if (!textures_.empty() && textures_[0].size() != size) {
    textures_.clear();
    layer_.reset();
  }
  while (textures_.size() < 2) {
    textures_.emplace_back(gl::TextureSpec{size});
  }
  if (with_layer && !layer_) {
    layer_.emplace(GasLayer{{size, {GL_RGBA32F}}});
    while (layer_->profiles.size() < std::tuple_size_v<GasProfile>) {
      layer_->profiles.emplace_back(gl::TextureSpec{size});
    }
  }
  const auto write = [](gl::Texture& texture, const Rect& area,
                        const std::vector<glm::vec4>& pixels) {
    if (!pixels.empty()) {
      texture.write({area.x, area.y}, {area.width, area.height}, pixels.data());
    }
  };
  for (const GasBand& band : bands) {
    write(textures_[0], band.area, band.pixels);
    write(textures_[1], band.area, band.reach);
    for (size_t i = 0; i < band.profiles.size() && with_layer; ++i) {
      write(layer_->profiles[i], band.profiled, band.profiles[i]);
    }
  }
}

const GasLayer* VolumePass::draw(const Stage& stage, const Target* solids) {
  const bool is_shadow = stage.output == Output::shadow;
  // Those with no cutoff, and then the copies of each one that has.
  std::vector<std::vector<const Medium*>> groups(1);
  for (const Medium& medium : media()) {
    const Volume* spec = medium.state.spec;
    if (is_shadow && !spec->cast_shadows) {
      continue;
    }
    if (spec->cutoff && (groups.size() == 1 || groups.back().front()->state.spec != spec)) {
      groups.emplace_back();
    }
    (spec->cutoff ? groups.back() : groups.front()).push_back(&medium);
  }
  std::erase_if(groups, [&](const auto& group) { return area_of(group, *stage.view).empty(); });
  if (groups.empty()) {
    return nullptr;
  }
  shade(stage);
  const bool holds_particles = has_particles_ && !is_shadow;
  for (const std::vector<const Medium*>& group : groups) {
    draw_together(group, stage, solids, holds_particles && &group == &groups.back());
  }
  return holds_particles ? &*layer_ : nullptr;
}

GasTrace VolumePass::trace_for(std::span<const Medium* const> media, const Stage& stage,
                               const Target* solids, bool keeps) const {
  const bool is_picture = stage.output == Output::color;
  GasTrace trace(media, *stage.view,
                 is_picture ? ray_spacing(media, *stage.view, world_.scene().post.supersample) : 1,
                 keeps);
  if (solids != nullptr) {
    std::vector<RgbaF> distances(static_cast<size_t>(trace.area().width) * trace.area().height);
    solids->read(trace.area(), distances.data());
    trace.set_solids(std::move(distances));
  }
  return trace;
}

void VolumePass::draw_together(std::span<const Medium* const> media, const Stage& stage,
                               const Target* solids, bool holds_particles) {
  const View& view = *stage.view;
  std::optional<GasTrace> once;
  const bool keeps = has_planes_ && stage.output != Output::shadow;
  GasTrace* known = keeps ? now_.find(media, view, solids != nullptr) : nullptr;
  GasTrace& trace = known != nullptr ? *known
                    : keeps          ? now_.keep(trace_for(media, stage, solids, keeps))
                                     : once.emplace(trace_for(media, stage, solids, keeps));
  const Rect area = trace.area();
  const std::optional<Cutoff>& cutoff = media.front()->spec().cutoff;
  const std::vector<Rect> inside =
      holds_particles ? particle_areas(world_, *snapshot_, view) : std::vector<Rect>();
  std::vector<GasBand> bands =
      trace.picture({.content = content_for(stage),
                     .space = world_.scene().color_space,
                     .wants_reach = stage.plane != nullptr || stage.glass != nullptr || cutoff,
                     .inside = inside,
                     .jobs = jobs_});
  if (stage.next != nullptr) {
    track(stage, bands);
  }
  upload(bands, view.size, holds_particles);

  const auto blend_to = [&](const Stage& to) {
    const gl::Program& program =
        shaders_.use_filter("volume", to.plane_defines()
                                          .flag("GLASS", to.glass != nullptr)
                                          .flag("COVERS")
                                          .flag("IS_GAS")
                                          .flag("MERGES", to.merges));
    program.set("u_picture", textures_[0], 0);
    program.set("u_reach", textures_[1], 1);
    to.set_plane_uniforms(program);
    to.set_translucent_uniforms(program);
    fill(*to.target, area, kOver);
  };
  std::vector<Stage> stages{stage};
  if (holds_particles) {
    layer_->color.clear();
    stages.emplace_back(stage).target = &layer_->color;
    stages.back().glass = nullptr;
  }
  for (const Stage& to : stages) {
    blend_to(cutoff ? cutoff_.merging(to) : to);
    if (cutoff) {
      cutoff_.apply(*cutoff, Blend::alpha, world_.scene().filter, to);
      cutoff_.clear();
    }
  }
}

}  // namespace pfx
