#include "render/shadow_pass.hpp"

#include "render/particles/reach.hpp"

namespace pfx {
namespace {

constexpr size_t kFacesPerLight = 6;

std::vector<Bulk> bulks_of(const Pose& pose, const std::vector<Cloud>& clouds) {
  std::vector<Bulk> bulks;
  bulks.reserve(pose.objects.size() + clouds.size());
  for (const ObjectPose& object : pose.objects) {
    bulks.push_back(
        {bounds_of(*object.meshes), object.transform, object.object->type != ObjectType::model});
  }
  for (const Cloud& cloud : clouds) {
    bulks.push_back({cloud.bounds});
  }
  std::erase_if(bulks, [](const Bulk& bulk) { return bulk.box.empty(); });
  return bulks;
}

}  // namespace

ShadowPass::ShadowPass(Resources& resources, const World& world, VolumePass& volumes,
                       ParticlePass& particles)
    : resources_(resources),
      world_(world),
      volumes_(volumes),
      particles_(particles),
      native_(resources, particles) {}

const ShadowMaps* ShadowPass::draw(const Snapshot& snapshot, const View& view,
                                   const Lighting& lighting, const std::vector<Cloud>& clouds,
                                   bool has_translucents) {
  if (lighting.mapped == 0 || snapshot.pose.objects.empty()) {
    return nullptr;
  }
  const std::vector<Bulk> bulks = bulks_of(snapshot.pose, clouds);
  maps_.plans.clear();
  for (size_t light = 0; light < lighting.mapped; ++light) {
    maps_.plans.push_back(plan_map(lighting.lights[light], bulks, view));
  }
  const Snapshot* translucents = has_translucents ? &snapshot : nullptr;
  maps_.histories.resize(std::max(maps_.histories.size(), maps_.plans.size()));
  if (resources_.driver.native && !is_quantized(world_.scene().post) && !volumes_.is_used() &&
      native_.can_draw(snapshot.pose, translucents, view)) {
    draw_natively({snapshot.pose, translucents, bulks, view});
    return &maps_;
  }
  make_room();
  Pose casters{.objects = snapshot.pose.objects};
  std::erase_if(casters.objects, [](const ObjectPose& pose) { return !pose.object->cast_shadows; });
  for (size_t light = 0; light < lighting.mapped; ++light) {
    for (size_t i = 0; i < maps_.plans[light].face_count(); ++i) {
      draw_face(light, i, casters, translucents);
    }
  }
  return &maps_;
}

void ShadowPass::draw_natively(const ShadowScene& scene) {
  maps_.atlas.reset();
  maps_.packed.resize(std::max(maps_.packed.size(), maps_.plans.size()));
  for (size_t light = 0; light < maps_.plans.size(); ++light) {
    native_.draw(light, scene, maps_);
  }
}

void ShadowPass::make_room() {
  maps_.packed.clear();
  native_.forget();
  while (faces_.size() < kFacesPerLight * maps_.plans.size()) {
    faces_.emplace_back(resources_, world_.scene());
  }
  translucents_.resize(maps_.plans.size());
  const Size needed = maps_.size();
  if (const Size had = maps_.atlas ? maps_.atlas->size() : Size(0); glm::max(had, needed) != had) {
    maps_.atlas = Target(glm::max(had, needed), {GL_RGBA32F});
    drawn_plans_.clear();
  }
  if (drawn_plans_ != maps_.plans) {  // one map may have come to lie over another
    drawn_plans_ = maps_.plans;
    std::ranges::for_each(faces_, [](Face& face) { face.stored.reset(); });
  }
}

void ShadowPass::draw_face(size_t light, size_t index, const Pose& casters,
                           const Snapshot* snapshot) {
  Face& face = faces_[light * kFacesPerLight + index];
  const View view = maps_.plans[light].view_of(index);
  Stage stage{.output = Output::shadow, .view = &view, .plane = kDepthPlane};
  stage.distances = face.solids.draw_depth(casters, view);
  if (snapshot != nullptr) {
    std::optional<Target>& layer = translucents_[light];
    if (!layer || layer->size() != view.size) {
      layer = Target(view.size, {GL_RGBA32F});
    }
    layer->clear();
    stage.target = &*layer;
    face.solids.draw_translucent(casters, stage);
    volumes_.draw(stage, face.solids.depth());
    particles_.draw(*snapshot, stage);
  }
  store(face, stage, maps_.area_of(light, index), maps_.histories[light]);
}

void ShadowPass::store(Face& face, const Stage& stage, const Rect& area, MapHistory& history) {
  const int fineness = stage.view->size.x / area.width;
  const Rect translucent_area =
      stage.target != nullptr ? reduced(stage.target->touched(), fineness) : Rect{};
  Rect changed = face.stored == face.solids.drawings()
                     ? united(translucent_area, face.translucent_area)
                     : whole_area({area.width, area.height});
  face.stored = face.solids.drawings();
  face.translucent_area = translucent_area;
  if (changed.empty()) {
    return;
  }
  const gl::Program& program = resources_.shaders.use_filter(
      "shadow_map", Defines()
                        .number("FINENESS", fineness)
                        .flag("SOLIDS", stage.distances != nullptr)
                        .flag("TRANSLUCENT_LAYER", !translucent_area.empty()));
  if (stage.distances != nullptr) {
    program.set("u_distances", *stage.distances, 0);
  }
  if (!translucent_area.empty()) {
    program.set("u_translucent", stage.target->texture(), 1);
  }
  program.set("u_corner", glm::vec2(area.x, area.y));
  changed = moved(changed, area);
  fill(*maps_.atlas, changed);
  maps_.mirror.spoil(changed);
  history.note(changed);
}

}  // namespace pfx
