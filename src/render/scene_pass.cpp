#include "render/scene_pass.hpp"

#include <map>

#include <glm/matrix.hpp>

#include "render/particles/depth_order.hpp"

namespace pfx {
namespace {

/// Farther than any particle.
constexpr float kNoObject = 1e30F;

/// Glass less opaque than this is not there.
constexpr float kClearGlass = 1e-3F;

/// Two varyings each, of the 32 that software drivers have.
constexpr int kMaxCarriedLights = 12;

/// Those of the shader's that a picture of the surfaces holds, or that native code lights it with.
constexpr std::string_view kNativeFeatures =
    "TEXTURED CUTOUT LINEAR LIGHTS CARRIED_LIGHTS WHITE MAPPED";

/// A picture of the surfaces is only worth keeping for a camera that stays where it is.
bool is_still(const Camera& camera) {
  return camera.parent.empty() && camera.position->constant() && camera.target->constant() &&
         camera.height->constant() && camera.fov.constant() && camera.roll.constant();
}

Defines surface_defines(const Stage& stage, const gl::DriverInfo& driver) {
  if (stage.output == Output::surfaces) {
    return Defines().flag("SURFACES");
  }
  Defines defines = stage.plane_defines();
  if (stage.plane == nullptr && driver.software && stage.lights->count() <= kMaxCarriedLights) {
    // Particles' lights come and go, and each count is another shader to compile.
    const int count = stage.lights->count();
    defines.number("CARRIED_LIGHTS", count <= 2 ? std::max(count, 1) : (count + 3) / 4 * 4);
  }
  return stage.plane == nullptr ? stage.add_light_defines(defines) : defines;
}

/// The mesh's indices, with the farthest triangle first.
std::vector<uint32_t> sorted_indices(const Mesh& mesh, const glm::mat4& to_world,
                                     const View& view) {
  std::vector<glm::vec3> middles(mesh.indices.size() / 3, glm::vec3(0));
  for (size_t i = 0; i < mesh.indices.size(); ++i) {
    middles[i / 3] += glm::mat3(to_world) * mesh.vertices[mesh.indices[i]].position;
  }
  const SortSource source{middles};
  std::vector<uint32_t> indices;
  for (const size_t triangle : back_to_front({&source, 1}, view).indices) {
    const auto corners = std::span(mesh.indices).subspan(triangle * 3, 3);
    indices.insert(indices.end(), corners.begin(), corners.end());
  }
  return indices;
}

glm::vec3 middle_of(const Mesh& mesh) {
  Bounds3 box;
  for (const Vertex& vertex : mesh.vertices) {
    box.add(vertex.position);
  }
  return (box.low + box.high) / 2.0F;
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
    placements.push_back(
        {model, to_view, covered_area(pixels, view.size), object.color, object.emissive});
  }
  return placements;
}

Rect ScenePass::changes(const std::vector<Placement>& placements, const View& view,
                        const glm::mat4& projection) const {
  if (view != view_ || projection != projection_ || placements.size() != placements_.size() ||
      !clears_parts()) {
    return whole_area(view.size);
  }
  Rect changed;
  for (size_t i = 0; i < placements.size(); ++i) {
    if (placements[i] != placements_[i]) {
      changed = united(changed, united(placements[i].area, placements_[i].area));
    }
  }
  return changed;
}

const gl::Texture* ScenePass::draw_depth(const Pose& pose, const View& view) {
  std::vector<Placement> placements = place(pose, view);
  if (placements != placements_ || view != view_) {
    ++drawings_;
    area_ = {};
    Bounds3 box;
    for (const Placement& placement : placements) {
      if (!placement.area.empty()) {
        area_ = united(area_, placement.area);
        box.add(transformed(placement.model->bounds, placement.to_view));
      }
    }
    // With nothing in sight, it is none that a view has, so that all is drawn anew afterwards.
    const glm::mat4 projection = area_.empty() ? glm::mat4(0) : view.projection(box);
    const Rect changed = changes(placements, view, projection);
    placements_ = std::move(placements);
    view_ = view;
    projection_ = projection;
    if (!area_.empty() && !changed.empty()) {
      draw_distances(pose, changed);
    }
  }
  return area_.empty() ? nullptr : &distances_->texture();
}

const Raster* ScenePass::native_distances() {
  return area_.empty() ? nullptr : &native_distances_.of(*distances_, 1);
}

std::vector<ScenePass::Piece> ScenePass::pieces(const Pose& pose, bool see_through) const {
  std::vector<Piece> found;
  for (size_t index = 0; index < placements_.size(); ++index) {
    const ObjectPose& object = pose.objects[index];
    for (size_t part = 0; part < object.meshes->size(); ++part) {
      Opacity opacity = (*object.meshes)[part].opacity;
      // A holdout hides all or nothing.
      opacity = opacity == Opacity::blend && object.object->is_matte() ? Opacity::mask : opacity;
      if (!placements_[index].area.empty() && (opacity == Opacity::blend) == see_through) {
        found.push_back({&object, index, part, opacity});
      }
    }
  }
  return found;
}

void ScenePass::draw_distances(const Pose& pose, const Rect& area) {
  if (!distances_ || distances_->size() != view_->size) {
    distances_.emplace(view_->size, std::initializer_list<GLenum>{GL_R32F});
    depth_.emplace(gl::TextureSpec{view_->size, GL_DEPTH_COMPONENT32F});
  }
  const Rect changed = overlap(area, united(area_, distances_->touched()));
  native_distances_.spoil(changed);
  surfaces_.spoil(changed);
  catchers_.spoil(changed);
  if (area == whole_area(view_->size)) {
    distances_->clear(glm::vec4(kNoObject));
  } else {
    distances_->erase(area);
  }
  distances_->draw_with_new_depth(overlap(area, area_), *depth_);
  set_blending(kReplace);
  for (const Piece& piece : pieces(pose, false)) {
    if (!overlap(placements_[piece.object].area, area).empty()) {
      draw_piece(piece);
    }
  }
}

void ScenePass::paint_surfaces(const Pose& pose, const Stage& stage, bool catches) {
  SurfaceCache& cache = catches ? catchers_ : surfaces_;
  std::vector<Piece> shown = pieces(pose, false);
  std::erase_if(shown, [&](const Piece& piece) {
    return catches ? !piece.pose->object->shadow_catcher : piece.pose->object->is_matte();
  });
  Rect area;
  bool has_emission = false;
  for (const Piece& piece : shown) {
    area = united(area, placements_[piece.object].area);
    has_emission = has_emission || piece.pose->emissive != glm::vec3(0);
  }
  if (area.empty()) {
    return;
  }
  cache.renew(view_->size, has_emission, [&](Target& target, const Rect& stale) {
    const Stage unlit{.output = Output::surfaces};
    for (const Piece& piece : shown) {
      if (const Rect part = overlap(placements_[piece.object].area, stale); !part.empty()) {
        target.draw_to(part, &*depth_);
        set_blending(kReplace);
        draw_piece(piece, &unlit);
      }
    }
  });
  cache.paint(stage, area, scene_.color_space, catches);
}

const Glass* ScenePass::draw_surfaces(const Pose& pose, const Stage& stage) {
  const auto is_native = [&](const Piece& piece) {
    return piece.pose->object->is_matte() || variant(piece, &stage).are_among(kNativeFeatures);
  };
  if (stage.target->deferred() != nullptr && is_still(scene_.camera) &&
      std::ranges::all_of(pieces(pose, false), is_native)) {
    paint_surfaces(pose, stage, false);
    return draw_glass(pose, stage);
  }
  for (const Piece& piece : pieces(pose, false)) {
    if (!piece.pose->object->is_matte()) {
      stage.target->draw_to(placements_[piece.object].area, &*depth_);
      set_blending(kReplace);
      draw_piece(piece, &stage);
    }
  }
  return draw_glass(pose, stage);
}

void ScenePass::draw_catchers(const Pose& pose, const Stage& stage) {
  if (stage.shadows != nullptr && stage.target->deferred() != nullptr && is_still(scene_.camera)) {
    return paint_surfaces(pose, stage, true);
  }
  for (const Piece& piece : pieces(pose, false)) {
    if (piece.pose->object->shadow_catcher && stage.shadows != nullptr) {
      stage.target->draw_to(placements_[piece.object].area, &*depth_);
      set_blending(kOver);
      draw_piece(piece, &stage);
    }
  }
}

void ScenePass::draw_translucent(const Pose& pose, const Stage& stage) {
  for (const Piece& pane : pieces(pose, true)) {
    stage.target->draw_to(placements_[pane.object].area, &*depth_);
    set_blending(kOver);
    draw_piece(pane, &stage);
  }
}

const Glass* ScenePass::draw_glass(const Pose& pose, const Stage& stage) {
  const std::vector<Piece> panes = pieces(pose, true);
  if (panes.empty()) {
    return nullptr;
  }
  if (!glass_) {
    glass_.emplace(Glass{{view_->size, {GL_RGBA32F}}, {view_->size, {GL_R32F}}});
  }
  glass_->color.clear();
  glass_->distances.clear(glm::vec4(kNoObject));
  std::vector<glm::vec3> middles(panes.size());
  std::ranges::transform(panes, middles.begin(), [](const Piece& pane) -> glm::vec3 {
    return pane.pose->transform * glm::vec4(middle_of((*pane.pose->meshes)[pane.part]), 1);
  });
  const SortSource source{middles};
  for (const uint32_t index : back_to_front({&source, 1}, *view_).indices) {
    const Rect& area = placements_[panes[index].object].area;
    for (Target* target : {stage.target, &glass_->color}) {
      target->draw_to(area, &*depth_);
      set_blending(kOver);
      draw_piece(panes[index], &stage);
    }
    glass_->distances.draw_to(area, &*depth_);
    set_blending({GL_ONE, GL_ONE, false, GL_MIN});
    draw_piece(panes[index]);
  }
  return &*glass_;
}

TileSpec ScenePass::texture_of(const Piece& piece, const Stage* stage) const {
  const std::optional<Texture>& own = piece.pose->object->texture;
  if ((stage == nullptr || stage->plane != nullptr) && piece.opacity == Opacity::opaque) {
    return {};
  }
  return own ? TileSpec{.image = own->image, .filter = scene_.filter}
             : tile_of((*piece.pose->meshes)[piece.part], ColorSpace::linear, scene_.filter);
}

Defines ScenePass::variant(const Piece& piece, const Stage* stage) const {
  const bool is_colored = stage != nullptr && stage->plane == nullptr;
  const bool is_see_through = stage != nullptr && piece.opacity == Opacity::blend;
  return (stage != nullptr ? surface_defines(*stage, resources_.driver) : Defines())
      .flag("TEXTURED", texture_of(piece, stage).image != nullptr)
      .flag("CUTOUT", piece.opacity != Opacity::opaque && !is_see_through)
      .flag("SEE_THROUGH", is_see_through)
      .flag("CATCHER", is_colored && piece.pose->object->shadow_catcher)
      .flag("LINEAR", scene_.color_space == ColorSpace::linear);
}

const gl::Program& ScenePass::use_program(const Piece& piece, const Stage* stage) {
  const Object& object = *piece.pose->object;
  const Mesh& mesh = (*piece.pose->meshes)[piece.part];
  const bool is_colored = stage != nullptr && stage->plane == nullptr;
  const gl::Program& program = resources_.shaders.use(
      "object", stage != nullptr ? "object" : "distance", variant(piece, stage));
  program.set("u_projection", projection_);
  program.set("u_to_view", placements_[piece.object].to_view);
  program.set("u_cutoff", piece.opacity == Opacity::blend ? kClearGlass : mesh.cutoff);
  if (is_colored && stage->output != Output::surfaces) {
    stage->set_light_uniforms(program);
  }
  if (is_colored) {
    program.set("u_color", piece.pose->color);
    program.set("u_emissive", stage->has_glow() ? piece.pose->emissive : glm::vec3(0));
  }
  if (const TileSpec tile = texture_of(piece, stage); tile.image) {
    program.set("u_texture", *resources_.textures.tile(tile), 0);
    program.set("u_repeat", glm::vec2(object.texture_repeat));
  }
  return program;
}

void ScenePass::draw_piece(const Piece& piece, const Stage* stage) {
  const gl::Program& program = use_program(piece, stage);
  const Placement& placement = placements_[piece.object];
  const Mesh& mesh = (*piece.pose->meshes)[piece.part];
  const ModelBuffers::Part& part = placement.model->parts[piece.part];
  gl::VertexArray array;
  part.attach_to(array);
  std::optional<gl::Buffer> next_vertices;
  if (stage != nullptr && stage->next != nullptr) {
    const ObjectPose& next = stage->next->snapshot.pose.objects.at(piece.object);
    stage->set_plane_uniforms(program);
    program.set("u_next_to_view", stage->next->view.from_world * next.transform);
    if (next.meshes != piece.pose->meshes) {
      next_vertices.emplace().upload<Vertex>(next.meshes->at(piece.part).vertices);
    }
    array.attach(next_vertices ? *next_vertices : part.vertices, 4, {3, 3, 2, 4}, gl::Step::vertex);
  }
  std::optional<gl::Buffer> order;
  if (stage != nullptr && piece.opacity == Opacity::blend) {
    order.emplace().upload<uint32_t>(sorted_indices(mesh, piece.pose->transform, *view_));
    array.set_indices(*order);
  }
  const bool is_mirrored = glm::determinant(glm::mat3(placement.to_view)) < 0;
  const GLenum front = is_mirrored ? kBackWinding : kFrontWinding;
  draw_faces(part.index_count,
             mesh.two_sided || is_for_light_ ? std::nullopt : std::optional(front));
}

}  // namespace pfx
