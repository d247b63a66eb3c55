#include "render/scene_pass.hpp"

#include <map>

namespace pfx {
namespace {

/// Farther than any particle.
constexpr float kNoObject = 1e30F;

/// Two varyings each, of the 32 that software drivers have.
constexpr int kMaxCarriedLights = 12;

Defines surface_defines(const Stage& stage, const gl::DriverInfo& driver) {
  Defines defines = stage.plane_defines();
  if (stage.plane == nullptr && driver.software && stage.lights->count() <= kMaxCarriedLights) {
    // Particles' lights come and go, and each count is another shader to compile.
    const int count = stage.lights->count();
    defines.number("CARRIED_LIGHTS", count <= 2 ? std::max(count, 1) : (count + 3) / 4 * 4);
  }
  return defines;
}

void draw_triangles(const ModelBuffers::Part& part, const gl::Buffer* next_vertices = nullptr) {
  gl::VertexArray array;
  part.attach_to(array);
  if (next_vertices != nullptr) {
    array.attach(*next_vertices, 4, {3, 3, 2, 4}, gl::Step::vertex);
  }
  glDrawElements(GL_TRIANGLES, part.index_count, GL_UNSIGNED_INT, nullptr);
}

}  // namespace

std::vector<ScenePass::Placement> ScenePass::place(const Pose& pose, const View& view) const {
  std::map<const Meshes*, std::shared_ptr<const ModelBuffers>> uploaded;
  for (const Placement& placement : placements_) {
    uploaded[placement.model->meshes.get()] = placement.model;
  }
  std::vector<Placement> placements;
  for (const ObjectPose& object : pose.objects) {
    auto& model = uploaded[object.meshes.get()];
    if (!model) {
      model = std::make_shared<ModelBuffers>(object.meshes);
    }
    const glm::mat4 to_view = view.from_world * object.transform;
    const Bounds2 pixels = view.pixel_bounds(transformed(model->bounds, to_view));
    placements.push_back({model, to_view, covered_area(pixels, view.size)});
  }
  return placements;
}

const gl::Texture* ScenePass::draw_depth(const Pose& pose, const View& view) {
  std::vector<Placement> placements = place(pose, view);
  if (placements != placements_ || view != view_) {
    placements_ = std::move(placements);
    view_ = view;
    area_ = {};
    Bounds3 box;
    for (const Placement& placement : placements_) {
      if (!placement.area.empty()) {
        area_ = united(area_, placement.area);
        box.add(transformed(placement.model->bounds, placement.to_view));
      }
    }
    if (!area_.empty()) {
      projection_ = view.projection(box);
      draw_distances();
    }
  }
  return area_.empty() ? nullptr : &distances_->texture();
}

void ScenePass::draw_distances() {
  if (!distances_) {
    distances_.emplace(view_->size, std::initializer_list<GLenum>{GL_R32F});
    depth_.emplace(gl::TextureSpec{view_->size, GL_DEPTH_COMPONENT32F});
  }
  distances_->clear(glm::vec4(kNoObject));
  distances_->draw_with_new_depth(area_, *depth_);
  set_blending(kReplace);
  const gl::Program& program = resources_.shaders.use("object", "distance", {});
  program.set("u_projection", projection_);
  for (const Placement& placement : placements_) {
    if (!placement.area.empty()) {
      program.set("u_to_view", placement.to_view);
      for (const ModelBuffers::Part& part : placement.model->parts) {
        draw_triangles(part);
      }
    }
  }
}

void ScenePass::draw_surfaces(const Pose& pose, const Stage& stage) {
  for (size_t index = 0; index < placements_.size(); ++index) {
    if (!placements_[index].area.empty() && !pose.objects[index].object->holdout) {
      stage.target->draw_to(placements_[index].area, &*depth_);
      set_blending(kReplace);
      draw_object(pose.objects[index], index, stage);
    }
  }
}

void ScenePass::draw_object(const ObjectPose& pose, size_t index, const Stage& stage) {
  const Placement& placement = placements_[index];
  const ObjectPose& next =
      stage.next != nullptr ? stage.next->snapshot.pose.objects.at(index) : pose;
  const auto next_model =
      next.meshes == pose.meshes ? placement.model : std::make_shared<ModelBuffers>(next.meshes);
  for (size_t part = 0; part < pose.meshes->size(); ++part) {
    const auto& image =
        pose.object->texture ? pose.object->texture->image : (*pose.meshes)[part].texture;
    const bool textured = image && stage.plane == nullptr;
    const gl::Program& program =
        resources_.shaders.use("object", "object",
                               surface_defines(stage, resources_.driver)
                                   .flag("TEXTURED", textured)
                                   .flag("LINEAR", scene_.color_space == ColorSpace::linear));
    program.set("u_projection", projection_);
    program.set("u_to_view", placement.to_view);
    if (stage.next != nullptr) {
      stage.set_plane_uniforms(program);
      program.set("u_next_to_view", stage.next->view.from_world * next.transform);
    }
    if (stage.plane == nullptr) {
      stage.lights->apply(program);
      program.set("u_color", pose.color);
      program.set("u_emissive", pose.emissive);
    }
    if (textured) {
      program.set("u_texture", *resources_.textures.tile({.image = image, .filter = scene_.filter}),
                  0);
      program.set("u_repeat", glm::vec2(pose.object->texture_repeat));
    }
    draw_triangles(placement.model->parts[part],
                   stage.next != nullptr ? &next_model->parts.at(part).vertices : nullptr);
  }
}

}  // namespace pfx
