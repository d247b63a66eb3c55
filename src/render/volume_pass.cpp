#include "render/volume_pass.hpp"

#include "gas/frame.hpp"
#include "render/volumes/lighting.hpp"
#include "render/volumes/picture.hpp"
#include "render/volumes/vectors.hpp"

namespace pfx {

VolumePass::VolumePass(ShaderLibrary& shaders, const World& world, int jobs)
    : shaders_(shaders),
      world_(world),
      jobs_(jobs),
      has_particles_(any_emitter(world, &Emitter::visible)),
      cutoff_(shaders, world.scene()) {}

bool VolumePass::is_used() const {
  return !world_.volumes().empty();
}

void VolumePass::prepare(const Snapshot& snapshot) {
  snapshot_ = &snapshot;
  media_.clear();
  for (const VolumeState& volume : snapshot.volumes) {
    if (!volume.gas->matter.values.empty() && volume.frame.scale > 0) {
      media_.emplace_back(volume, jobs_);
    }
  }
}

void VolumePass::shade(const Stage& stage) {
  std::vector<NativeMap> solids;
  while (stage.shadows != nullptr && solids.size() < stage.shadows->plans.size()) {
    solids.push_back(stage.shadows->native(solids.size(), glm::mat4(1)));
  }
  for (Medium& medium : media_) {
    if (const std::array<const Medium*, 1> alone{&medium}; area_of(alone, *stage.view).empty()) {
      continue;
    }
    if (stage.next != nullptr) {
      const auto index = static_cast<size_t>(medium.state - snapshot_->volumes.data());
      shade_motion(medium, *stage.view, stage.next->view, stage.next->snapshot.volumes[index].frame,
                   stage.next->interval, jobs_);
    } else if (stage.wants_normals()) {
      shade_normals(medium, *stage.view, jobs_);
    } else if (stage.plane == nullptr) {
      std::vector<LightPose> lights = stage.lighting->lights;
      if (world_.lights().empty() && stage.look == Look::color) {
        add_daylight(world_.surroundings(), lights);
      }
      light_smoke(medium, lights, stage.look,
                  {stage.screens_before(medium.state->placement), solids}, world_.surroundings(),
                  jobs_);
    }
  }
}

void VolumePass::upload(const GasPicture& picture, Size size, bool with_profiles) {
  // They are read by pixel, so they need only be large enough.
  size = textures_.empty() ? size : glm::max(size, textures_[0].size());
  if (!textures_.empty() && textures_[0].size() != size) {
    textures_.clear();
    layer_.reset();
  }
  const auto write = [&](std::vector<gl::Texture>& textures, size_t index, const auto& pixels) {
    if (textures.size() == index) {
      textures.emplace_back(gl::TextureSpec{size});
    }
    const Rect& area = picture.area;
    textures[index].write({area.x, area.y}, {area.width, area.height}, pixels.data());
  };
  write(textures_, 0, picture.pixels);
  write(textures_, 1, picture.reach);
  if (with_profiles) {
    if (!layer_) {
      layer_.emplace(GasLayer{{size, {GL_RGBA32F}}});
    }
    for (size_t i = 0; i < picture.profiles.size(); ++i) {
      write(layer_->profiles, i, picture.profiles[i]);
    }
  }
}

const GasLayer* VolumePass::draw(const Stage& stage, const Target* solids) {
  const bool is_shadow = stage.output == Output::shadow;
  // Those with no cutoff, and then the copies of each one that has.
  std::vector<std::vector<const Medium*>> groups(1);
  for (const Medium& medium : media_) {
    const Volume* spec = medium.state->spec;
    if (is_shadow && !spec->cast_shadows) {
      continue;
    }
    if (spec->cutoff && (groups.size() == 1 || groups.back().front()->state->spec != spec)) {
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

void VolumePass::draw_together(std::span<const Medium* const> media, const Stage& stage,
                               const Target* solids, bool holds_particles) {
  const View& view = *stage.view;
  const Rect area = area_of(media, view);
  std::vector<RgbaF> distances;
  if (solids != nullptr) {
    distances.resize(static_cast<size_t>(area.width) * area.height);
    solids->read(area, distances.data());
  }
  using enum PictureRequest::Content;
  upload(picture_of(media, view, area, distances,
                    {stage.next != nullptr    ? places
                     : stage.plane != nullptr ? vectors
                     : stage.has_glow()       ? color
                                              : smoke,
                     world_.scene().color_space, holds_particles, jobs_}),
         view.size, holds_particles);

  const auto blend_to = [&](const Stage& to) {
    const gl::Program& program =
        shaders_.use_filter("volume", to.plane_defines()
                                          .flag("GLASS", to.glass != nullptr)
                                          .flag("COVERS")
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
  const std::optional<Cutoff>& cutoff = media.front()->state->spec->cutoff;
  for (const Stage& to : stages) {
    blend_to(cutoff ? cutoff_.merging(to) : to);
    if (cutoff) {
      cutoff_.apply(*cutoff, Blend::alpha, world_.scene().filter, to);
      cutoff_.clear();
    }
  }
}

}  // namespace pfx
