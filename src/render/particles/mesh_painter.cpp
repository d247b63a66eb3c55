#include "render/particles/mesh_painter.hpp"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include "assets/model/model.hpp"
#include "base/math.hpp"
#include "world/transform.hpp"

namespace pfx {
namespace {

struct MeshInstance {
  glm::mat3x4 to_view;  ///< by rows
  glm::vec4 color;
  glm::vec4 region;
  float intensity;
};

/// Rodrigues' formula.
glm::mat3 turn_about(const glm::vec3& axis, float degrees) {
  const auto [sin, cos] = portable::sin_cos_degrees(degrees);
  const glm::mat3 cross(0, axis.z, -axis.y, -axis.z, 0, axis.x, axis.y, -axis.x, 0);
  return glm::mat3(cos) + cross * sin + glm::outerProduct(axis, axis) * (1 - cos);
}

/// From the model to view space, after coasting for `seconds`.
glm::mat4 mesh_to_view(const Emitter& emitter, const Particles& particles, size_t index,
                       const View& view, float seconds = 0) {
  const glm::vec3& velocity = particles.velocity[index];
  glm::vec2 size = particles.size[index];
  glm::mat3 frame(1);
  glm::vec3 axis(0, 1, 0);
  if (emitter.billboard == Billboard::velocity) {
    frame = rotation_from_y(unit_or(velocity, {0, 1, 0}));
    size.y += static_cast<float>(emitter.stretch) * glm::length(velocity);
  } else if (emitter.billboard == Billboard::plane) {
    frame = particles.orientation;
  } else if (emitter.billboard == Billboard::camera) {
    axis = particles.axis.empty() ? glm::vec3(0, 0, 1) : particles.axis[index];
  }
  frame *= turn_about(axis, particles.rotation[index]);
  return view.from_world * glm::mat4(glm::vec4(frame[0] * size.x, 0),
                                     glm::vec4(frame[1] * size.y, 0),
                                     glm::vec4(frame[2] * size.x, 0),
                                     glm::vec4(particles.position[index] + velocity * seconds, 1));
}

glm::mat3x4 by_rows(const glm::mat4& transform) {
  return glm::transpose(glm::mat4x3(transform));
}

}  // namespace

MeshPainter::MeshPainter(Resources& resources, const Emitter& emitter, ColorSpace space)
    : model_(emitter.mesh->model->rest), outward_(outward_winding(*model_.meshes)) {
  for (const Mesh& mesh : *model_.meshes) {
    const TileSpec spec{mesh.texture, space, TexelAlpha::ignore,
                        emitter.filter.value_or(Filter::linear)};
    textures_.push_back(mesh.texture ? resources.textures.tile(spec) : nullptr);
  }
}

Bounds3 MeshPainter::upload(const DrawBatch& batch, const Stage& stage) {
  const Emitter& emitter = batch.material.emitter();
  const Particles& particles = batch.particles;
  const View& view = *stage.view;
  const bool is_detailed = batch.material.is_detailed(stage);
  std::vector<MeshInstance> instances;
  std::vector<ParticleDetail> details;
  std::vector<glm::mat3x4> next_transforms;
  Bounds3 all;
  for (const uint32_t index : batch.indices) {
    const glm::mat4 to_view = mesh_to_view(emitter, particles, index, view);
    const Bounds3 box = transformed(model_.bounds, to_view);
    const glm::vec3 extent = box.high - box.low;
    const float pixels = std::max(extent.x, extent.y) * view.zoom_at(to_view[3]);
    const bool is_drawable = particles.color[index].a > 0 && pixels < kLargestParticle;
    if (!is_drawable || covered_area(view.pixel_bounds(box), view.size).empty()) {
      continue;
    }
    all.add(box);
    // Only a part of a texture that wraps a model is in sight.
    const auto [cell, next_cell] = batch.material.cells(particles, index, glm::vec2(pixels * 1.5F));
    instances.push_back({by_rows(to_view), particles.color[index], atlas_region(*cell, kWholeCell),
                         particles.intensity[index]});
    if (is_detailed) {
      details.push_back(
          batch.material.detail(particles, index, kWholeCell, next_cell->origin - cell->origin));
    }
    if (stage.next != nullptr) {
      const std::optional<size_t> later = find_in_next(batch, index);
      next_transforms.push_back(by_rows(
          later ? mesh_to_view(emitter, *batch.next, *later, stage.next->view)
                : mesh_to_view(emitter, particles, index, stage.next->view, stage.next->interval)));
    }
  }
  count_ = static_cast<GLsizei>(instances.size());
  instances_.upload<MeshInstance>(instances);
  details_.upload<ParticleDetail>(details);
  next_transforms_.upload<glm::mat3x4>(next_transforms);
  return all;
}

int MeshPainter::draw(const DrawBatch& batch, const Stage& stage, const gl::Texture* depth) {
  const Bounds3 box = upload(batch, stage);
  if (count_ == 0) {
    return 0;
  }
  const Rect area = covered_area(stage.view->pixel_bounds(box), stage.view->size);
  if (depth != nullptr) {
    stage.target->draw_with_new_depth(area, *depth);
  } else {
    stage.target->draw_to(area);
  }
  for (size_t part = 0; part < model_.parts.size(); ++part) {
    // The emitter's texture, if it has one, replaces the model's.
    const bool textured = textures_[part] && batch.material.atlas().channels() == Channels::none;
    const gl::Program& program = batch.material.use(
        stage, stage.plane_defines().flag("MESH").flag("MODEL_TEXTURE", textured),
        batch.particles.scale);
    program.set("u_projection", stage.view->projection(box));
    if (textured) {
      program.set("u_model_texture", *textures_[part], 4);
    }
    gl::VertexArray array;
    model_.parts[part].attach_to(array);
    array.attach(instances_, 4, {4, 4, 4, 4, 4, 1}, gl::Step::instance);
    if (batch.material.is_detailed(stage)) {
      ParticleDetail::attach(details_, array);
    }
    if (stage.next != nullptr) {
      array.attach(next_transforms_, 13, {4, 4, 4}, gl::Step::instance);
    }
    // A closed shape shows only its near side, so that a translucent one is blended once.
    if (outward_) {
      glEnable(GL_CULL_FACE);
      glFrontFace(*outward_);
    }
    glDrawElementsInstanced(GL_TRIANGLES, model_.parts[part].index_count, GL_UNSIGNED_INT, nullptr,
                            count_);
    glDisable(GL_CULL_FACE);
  }
  return static_cast<int>(model_.parts.size());
}

}  // namespace pfx
