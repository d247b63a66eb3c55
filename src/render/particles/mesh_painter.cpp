#include "render/particles/mesh_painter.hpp"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include "assets/model/model.hpp"
#include "base/math.hpp"
#include "world/model_pose.hpp"
#include "world/transform.hpp"

namespace pfx {
namespace {

/// More are mostly smaller than a vector of pixels, and llvmpipe draws those sooner.
constexpr size_t kMostMeshFacets = size_t{1} << 15;

/// Rodrigues' formula.
glm::mat3 turn_about(const glm::vec3& axis, float degrees) {
  const auto [sin, cos] = portable::sin_cos_degrees(degrees);
  const glm::mat3 cross(0, axis.z, -axis.y, -axis.z, 0, axis.x, axis.y, -axis.x, 0);
  return glm::mat3(cos) + cross * sin + glm::outerProduct(axis, axis) * (1 - cos);
}

/// From the model to view space, after coasting for `seconds`.
glm::mat4 mesh_to_view(const Emitter& emitter, const glm::vec3& pivot, const Particles& particles,
                       size_t index, const View& view, float seconds = 0) {
  const glm::vec3& velocity = particles.velocity[index];
  glm::vec2 size = particles.size[index];
  glm::mat3 frame = particles.bases.empty() ? glm::mat3(1) : particles.bases[index];
  glm::vec3 axis(0, 1, 0);
  if (emitter.billboard == Billboard::velocity) {
    frame = rotation_from_y(unit_or(particles.heading_of(index), {0, 1, 0}));
    size.y += static_cast<float>(emitter.stretch) * glm::length(velocity);
  } else if (emitter.billboard == Billboard::plane) {
    frame = particles.plane_of(index);
  } else if (emitter.billboard == Billboard::camera) {
    axis = particles.axis.empty() ? glm::vec3(0, 0, 1) : particles.axis[index];
  }
  if (!particles.turns.empty()) {
    frame *= particles.turns[index];
    axis = {0, 0, 1};
  }
  frame *= turn_about(axis, particles.rotation[index]);
  const glm::vec3 scale = glm::vec3(size, size.x) * glm::vec3(emitter.mesh_scale);
  const glm::vec3 place = particles.position[index] + velocity * seconds - frame * (pivot * scale);
  return view.from_world * glm::mat4(glm::vec4(frame[0] * scale.x, 0),
                                     glm::vec4(frame[1] * scale.y, 0),
                                     glm::vec4(frame[2] * scale.z, 0), glm::vec4(place, 1));
}

glm::mat3x4 by_rows(const glm::mat4& transform) {
  return glm::transpose(glm::mat4x3(transform));
}

}  // namespace

MeshPainter::MeshPainter(Resources& resources, const World& world, const Emitter& emitter)
    : world_(world),
      source_(*emitter.mesh->model),
      clip_(find_clip(source_, emitter.animation.value_or("none")).value_or(-1)),
      pace_(emitter.pace),
      pivot_(pivot_point(*source_.rest, emitter.pivot)),
      model_(source_.rest),
      outward_(outward_winding(*model_.meshes)) {
  for (const Mesh& mesh : *model_.meshes) {
    const TileSpec spec = tile_of(mesh, world.scene().color_space, *emitter.filter);
    textures_.push_back(mesh.texture ? resources.textures.tile(spec) : nullptr);
  }
}

double MeshPainter::clip_time(double age) const {
  return clip_ < 0 ? 0 : world_.clip_time(source_.clips[clip_], pace_, age);
}

void MeshPainter::pose(double age, const Stage& stage) {
  model_ = ModelBuffers(pose_meshes(source_, clip_, clip_time(age)));
  next_positions_.clear();
  if (stage.next == nullptr) {
    return;
  }
  const auto next = pose_meshes(source_, clip_, clip_time(age + stage.next->interval));
  for (const Mesh& mesh : *next) {
    std::vector<glm::vec3> positions(mesh.vertices.size());
    std::ranges::transform(mesh.vertices, positions.begin(), &Vertex::position);
    next_positions_.emplace_back().upload<glm::vec3>(positions);
  }
}

Bounds3 MeshPainter::place(const DrawBatch& batch, const Stage& stage) {
  const Emitter& emitter = batch.material.emitter();
  const Particles& particles = batch.particles;
  const View& view = *stage.view;
  const bool is_detailed = batch.material.is_detailed(stage);
  if (clip_ >= 0) {
    pose(particles.age[batch.indices.front()], stage);
  }
  placed_ = {};
  auto& [instances, details, next_transforms, clearness] = placed_;
  const Screens* screens = batch.material.screens(stage, particles);
  Bounds3 all;
  for (const uint32_t index : batch.indices) {
    const glm::mat4 to_view = mesh_to_view(emitter, pivot_, particles, index, view);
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
    if (screens != nullptr) {
      clearness.push_back(screens->at(particles.position[index], glm::length(extent) / 4));
    }
    if (stage.next != nullptr) {
      const std::optional<size_t> later = find_in_next(batch, index);
      next_transforms.push_back(
          by_rows(later ? mesh_to_view(emitter, pivot_, *batch.next, *later, stage.next->view)
                        : mesh_to_view(emitter, pivot_, particles, index, stage.next->view,
                                       stage.next->interval)));
    }
  }
  return all;
}

void MeshPainter::upload() {
  instances_.upload<MeshInstance>(placed_.instances);
  details_.upload<ParticleDetail>(placed_.details);
  next_transforms_.upload<glm::mat3x4>(placed_.next_transforms);
  clearness_.upload<Clearness>(placed_.clearness);
}

std::vector<std::optional<GLenum>> MeshPainter::windings(const Mesh& mesh, const Emitter& emitter,
                                                         const Stage& stage) const {
  if (emitter.two_sided.value_or(false)) {
    const GLenum front = outward_.value_or(kFrontWinding);
    return {front == kFrontWinding ? kBackWinding : kFrontWinding, front};
  }
  // A closed shape shows only its near side, so that a translucent one is blended once.
  const bool has_back =
      emitter.two_sided.value_or(mesh.two_sided) || stage.output == Output::shadow;
  return {has_back ? outward_ : kFrontWinding};
}

bool MeshPainter::suits_facets(size_t count) const {
  size_t corners = 0;
  for (const Mesh& mesh : *source_.rest) {
    corners += mesh.indices.size();
    if (mesh.texture || mesh.opacity == Opacity::mask) {
      return false;
    }
  }
  return clip_ < 0 && corners / 3 * count <= kMostMeshFacets;
}

void MeshPainter::add_corners(const Mesh& mesh, bool is_linear, FacetMesh& facets) const {
  std::vector<glm::vec4> colors(mesh.vertices.size());
  for (size_t v = 0; v < colors.size(); ++v) {
    const glm::vec4& color = mesh.vertices[v].color;
    colors[v] = v > 0 && color == mesh.vertices[v - 1].color
                    ? colors[v - 1]
                    : glm::vec4(shading::from_linear(color, is_linear), 1) * color.a;
  }
  for (size_t i = 0; i < placed_.instances.size(); ++i) {
    const MeshInstance& instance = placed_.instances[i];
    const glm::vec4 color = shading::particle_color(instance.color, instance.intensity, is_linear);
    const glm::mat3 turn = shading::for_normals(glm::transpose(glm::mat3(instance.to_view)));
    const uint32_t light =
        placed_.clearness.empty() ? 0 : facets.add_clearness(placed_.clearness[i]);
    for (size_t v = 0; v < colors.size(); ++v) {
      const Vertex& vertex = mesh.vertices[v];
      facets.add_corner({.position = glm::vec4(vertex.position, 1) * instance.to_view,
                         .local = vertex.uv,
                         .color = color * colors[v],
                         .detail = shading::unit(turn * vertex.normal),
                         .region = instance.region,
                         .first_light = light},
                        placed_.details.empty() ? nullptr : &placed_.details[i],
                        placed_.next_transforms.empty()
                            ? glm::vec3(0)
                            : glm::vec4(vertex.position, 1) * placed_.next_transforms[i]);
    }
  }
}

int MeshPainter::draw_facets(const DrawBatch& batch, const Stage& stage,
                             const std::shared_ptr<const FacetBrush>& brush) {
  if (place(batch, stage).empty()) {
    return 0;
  }
  FacetMesh facets(brush, stage);
  for (const bool blends : {false, true}) {
    for (const Mesh& mesh : *source_.rest) {
      if ((mesh.opacity == Opacity::blend) != blends) {
        continue;
      }
      const uint32_t start = facets.size();
      add_corners(mesh, brush->is_linear, facets);
      for (const std::optional<GLenum> winding : windings(mesh, batch.material.emitter(), stage)) {
        const Winding shown = !winding           ? Winding::any
                              : winding == GL_CW ? Winding::clockwise
                                                 : Winding::counter_clockwise;
        for (uint32_t first = start; first < facets.size();
             first += static_cast<uint32_t>(mesh.vertices.size())) {
          for (size_t i = 0; i < mesh.indices.size(); i += 3) {
            facets.add_triangle(
                {first + mesh.indices[i], first + mesh.indices[i + 1], first + mesh.indices[i + 2]},
                shown, blends);
          }
        }
      }
    }
  }
  facets.paint(*stage.target);
  return static_cast<int>(source_.rest->size());
}

int MeshPainter::draw(const DrawBatch& batch, const Stage& stage, SharedDepth* depth) {
  std::vector<DrawBatch> poses;
  Bounds3 box;
  const auto differ = [&](uint32_t a, uint32_t b) {
    return clip_ >= 0 && batch.particles.age[a] != batch.particles.age[b];
  };
  for (std::span rest = batch.indices; !rest.empty();) {
    const size_t last = std::ranges::adjacent_find(rest, differ) - rest.begin();
    poses.emplace_back(batch).indices = rest.first(std::min(last + 1, rest.size()));
    rest = rest.subspan(poses.back().indices.size());
    box.add(place(poses.back(), stage));
  }
  if (box.empty()) {
    return 0;
  }
  box = depth != nullptr && !depth->box.empty() ? depth->box : box;
  const Rect area = covered_area(stage.view->pixel_bounds(box), stage.view->size);
  if (depth != nullptr && !std::exchange(depth->is_cleared, true)) {
    stage.target->draw_with_new_depth(area, depth->texture);
  } else {
    stage.target->draw_to(area, depth != nullptr ? &depth->texture : nullptr);
  }
  int calls = 0;
  for (const DrawBatch& posed : poses) {
    if (poses.size() > 1) {
      place(posed, stage);  // again, as keeping every pose could fill the memory
    }
    upload();
    for (const bool blends : {false, true}) {
      glDepthMask(depth != nullptr && !blends ? GL_TRUE : GL_FALSE);
      for (size_t part = 0; part < model_.parts.size() && !placed_.instances.empty(); ++part) {
        if (((*model_.meshes)[part].opacity == Opacity::blend) == blends) {
          draw_part(part, posed, stage, box);
          ++calls;
        }
      }
    }
  }
  return calls;
}

void MeshPainter::draw_part(size_t part, const DrawBatch& batch, const Stage& stage,
                            const Bounds3& box) {
  const Mesh& mesh = (*model_.meshes)[part];
  // The emitter's texture, if it has one, replaces the model's.
  const bool textured = textures_[part] && batch.material.atlas().channels() == Channels::none;
  const gl::Program& program = batch.material.use(stage,
                                                  stage.plane_defines()
                                                      .flag("MESH")
                                                      .flag("MODEL_TEXTURE", textured)
                                                      .flag("CUTOUT", mesh.opacity == Opacity::mask)
                                                      .flag("DEFORMS", !next_positions_.empty()),
                                                  batch.particles);
  program.set("u_projection", stage.view->projection(box));
  program.set("u_cutoff", mesh.cutoff);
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
  if (batch.material.screens(stage, batch.particles) != nullptr) {
    attach_clearness(clearness_, array, gl::Step::instance);
  }
  if (!next_positions_.empty()) {
    array.attach(next_positions_[part], 10, {3}, gl::Step::vertex);
  }
  for (const std::optional<GLenum> winding : windings(mesh, batch.material.emitter(), stage)) {
    draw_faces(model_.parts[part].index_count, winding,
               static_cast<GLsizei>(placed_.instances.size()));
  }
}

}  // namespace pfx
