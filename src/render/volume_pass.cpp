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
      has_particles_(any_emitter(world, &Emitter::visible)) {}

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
  const std::vector<SolidMap> solids =
      stage.shadows != nullptr ? stage.shadows->read() : std::vector<SolidMap>();
  for (Medium& medium : media_) {
    if (stage.next != nullptr) {
      const auto index = static_cast<size_t>(medium.state - snapshot_->volumes.data());
      shade_motion(medium, *stage.view, stage.next->view, stage.next->snapshot.volumes[index].frame,
                   stage.next->interval, jobs_);
    } else if (stage.wants_normals()) {
      shade_normals(medium, *stage.view, jobs_);
    } else if (stage.plane == nullptr) {
      std::vector<LightPose> lights = stage.lighting->lights;
      if (world_.lights().empty() && stage.look == Look::color) {
        add_daylight(lights);
      }
      light_smoke(medium, lights, stage.look, {stage.screens_before(medium.state), solids}, jobs_);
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
  const View& view = *stage.view;
  const bool is_shadow = stage.output == Output::shadow;
  std::vector<const Medium*> shown;
  for (const Medium& medium : media_) {
    if (!is_shadow || medium.state->spec->cast_shadows) {
      shown.push_back(&medium);
    }
  }
  const Rect area = area_of(shown, view);
  if (area.empty()) {
    return nullptr;
  }
  std::vector<RgbaF> distances;
  if (solids != nullptr) {
    distances.resize(static_cast<size_t>(area.width) * area.height);
    solids->read(area, distances.data());
  }
  shade(stage);
  using enum PictureRequest::Content;
  const bool holds_particles = has_particles_ && !is_shadow;
  upload(picture_of(shown, view, area, distances,
                    {stage.next != nullptr    ? places
                     : stage.plane != nullptr ? vectors
                     : stage.has_lamps()      ? smoke
                                              : color,
                     world_.scene().color_space, holds_particles, jobs_}),
         view.size, holds_particles);

  const auto blend_to = [&](Target& target, const Glass* glass) {
    const gl::Program& program = shaders_.use_filter(
        "volume", stage.plane_defines().flag("GLASS", glass != nullptr).flag("COVERS"));
    program.set("u_picture", textures_[0], 0);
    program.set("u_reach", textures_[1], 1);
    stage.set_plane_uniforms(program);
    stage.set_veil_uniforms(program);
    fill(target, area, kOver);
  };
  blend_to(*stage.target, stage.glass);
  if (!holds_particles) {
    return nullptr;
  }
  layer_->color.clear();
  blend_to(layer_->color, nullptr);
  return &*layer_;
}

}  // namespace pfx
