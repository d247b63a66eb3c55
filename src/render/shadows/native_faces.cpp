#include "render/shadows/native_faces.hpp"

#include "base/threads.hpp"
#include "render/native/map_faces.hpp"
#include "render/particles/reach.hpp"

namespace pfx {
namespace {

/// A directional light's map changes its size now and then, and the old ones are not kept for ever.
constexpr size_t kMostSizes = 24;
/// In texels.
constexpr int kFilterReach = 4;

Rect area_of(const Bounds3& bounds, const glm::mat4& to_world, const View& view) {
  return covered_area(view.pixel_bounds(transformed(bounds, view.from_world * to_world)),
                      view.size);
}

/// Whole texels, with room for every tent that touches any other bulk.
Rect area_beside(const Bulk& ground, const std::vector<Bulk>& bulks, const View& view,
                 int fineness) {
  Rect area;
  for (const Bulk& bulk : bulks) {
    area = &bulk != &ground ? united(area, area_of(bulk.box, bulk.to_world, view)) : area;
  }
  const Rect texels = grown(reduced(area, fineness), kFilterReach, view.size / fineness);
  return {texels.x * fineness, texels.y * fineness, texels.width * fineness,
          texels.height * fineness};
}

/// Makes room for the parts of a light's faces that were drawn, and gives the shift of each. Whole
/// faces lie as they do in the atlas, and smaller parts one below the other.
std::array<Size, 6> pack_faces(size_t light, std::span<const Rect> drawn, bool are_whole,
                               ShadowMaps& maps) {
  constexpr int kRoomToGrow = 32;
  const MapPlan& plan = maps.plans[light];
  PackedMap& packed = maps.packed[light];
  std::array<Size, 6> shifts;
  shifts.fill({0, -maps.top_of(light)});
  Size needed = are_whole ? plan.size() : Size(0);
  packed.known.assign(are_whole ? 1 : 0, {maps.area_of(light), shifts[0]});
  for (size_t i = 0; i < drawn.size() && !are_whole; ++i) {
    const Rect face = maps.area_of(light, i);
    if (const Rect area = moved(reduced(drawn[i], plan.fineness), face); !area.empty()) {
      shifts[i] = {-std::min(area.x, face.x + face.width - kLanes), needed.y - area.y};
      packed.known.push_back({area, shifts[i]});
      needed = {std::max(needed.x, area.x + area.width + shifts[i].x), needed.y + area.height};
    }
  }
  const Size had = packed.texels ? packed.texels->size() : Size(0);
  if (!packed.texels || glm::max(had, needed) != had) {
    packed.texels.emplace(glm::max(had, needed + kRoomToGrow), 4);
  }
  return shifts;
}

Stage shadow_stage(const View& view, Target& layer) {
  return {.target = &layer, .output = Output::shadow, .view = &view, .plane = kDepthPlane};
}

}  // namespace

Target& NativeFaces::layer_for(Size size) {
  if (layers_.size() > kMostSizes) {
    layers_.clear();
  }
  return layers_
      .try_emplace({size.x, size.y}, size, std::initializer_list<GLenum>{GL_RGBA32F},
                   BandSpec{resources_.jobs})
      .first->second;
}

bool NativeFaces::can_draw(const Pose& pose, const Snapshot* snapshot, const View& view) {
  const auto is_solid = [](const ObjectPose& object) {
    return !object.object->cast_shadows ||
           std::ranges::count(*object.meshes, Opacity::opaque, &Mesh::opacity) ==
               std::ssize(*object.meshes);
  };
  return std::ranges::all_of(pose.objects, is_solid) &&
         (snapshot == nullptr ||
          particles_.covers_natively(*snapshot, shadow_stage(view, layer_for(Size(1)))));
}

std::vector<NativeFaces::Caster> NativeFaces::casters_of(const Pose& pose) {
  std::vector<Caster> casters;
  objects_.resize(pose.objects.size());
  for (size_t i = 0; i < objects_.size(); ++i) {
    const ObjectPose& object = pose.objects[i];
    objects_[i] = {
        object.meshes, object.transform,
        objects_[i].meshes == object.meshes ? objects_[i].bounds : bounds_of(*object.meshes)};
    if (object.object->cast_shadows) {
      casters.push_back(objects_[i]);
    }
  }
  return casters;
}

Rect NativeFaces::changes(const View& view, const std::vector<Caster>& casters,
                          const std::vector<Caster>& before) {
  if (before.size() != casters.size()) {
    return whole_area(view.size);
  }
  Rect area;
  for (size_t i = 0; i < casters.size(); ++i) {
    if (casters[i] != before[i]) {
      area = united(area, united(area_of(casters[i].bounds, casters[i].to_world, view),
                                 area_of(before[i].bounds, before[i].to_world, view)));
    }
  }
  return area;
}

void NativeFaces::draw_solids(const View& view, const std::vector<Caster>& casters,
                              const Rect& area, Raster& raster) {
  raster.fill(area, glm::vec4(shading::kNothing));
  const TriangleProjector projector(view);
  std::vector<ProjectedPoint> points;
  std::vector<float> distances;
  std::vector<Triangle> triangles;
  for (const Caster& caster : casters) {
    if (area.empty() || overlap(area_of(caster.bounds, caster.to_world, view), area).empty()) {
      continue;
    }
    const glm::mat4 to_view = view.from_world * caster.to_world;
    for (const Mesh& mesh : *caster.meshes) {
      points.clear();
      distances.clear();
      for (const Vertex& vertex : mesh.vertices) {
        const glm::vec3 place(to_view * glm::vec4(vertex.position, 1));
        points.push_back(projector.project(place));
        distances.push_back(-place.z);
      }
      for (size_t i = 0; i < mesh.indices.size(); i += 3) {
        const uint32_t* v = &mesh.indices[i];
        triangles.clear();
        projector.add(points[v[0]], points[v[1]], points[v[2]], Winding::any, triangles);
        if (!triangles.empty()) {
          draw_nearest(triangles, {distances[v[0]], distances[v[1]], distances[v[2]]},
                       view.orthographic, raster, area);
        }
      }
    }
  }
}

Rect NativeFaces::finish_face(const View& view, const ShadowScene& scene, const Rect& known,
                              Rect area, int fineness, Size corner, Face& face, Raster& map) {
  Target& layer = layer_for(view.size);
  layer.clear();
  // Only objects read the translucent layer.
  Rect needed;
  for (const Caster& object : objects_) {
    needed = united(needed, area_of(object.bounds, object.to_world, view));
  }
  needed = overlap(grown(needed, kFilterReach * fineness, view.size), known);
  if (scene.snapshot != nullptr && !needed.empty()) {
    Stage stage = shadow_stage(view, layer);
    stage.needed = needed;
    stage.native_distances = face.solids.get();
    particles_.draw(*scene.snapshot, stage);
  }
  area =
      united(area, united(std::exchange(face.translucent_area, layer.touched()), layer.touched()));
  area = reduced(overlap(area, known), fineness);
  const DrawnFace drawn{face.solids.get(), layer.touched().empty() ? nullptr : &layer.raster(),
                        fineness};
  constexpr int kRows = 32;
  parallel_for((area.height + kRows - 1) / kRows, resources_.jobs, [&](size_t band) {
    store_face(drawn,
               overlap(area, {0, area.y + kRows * static_cast<int>(band), view.size.x, kRows}),
               corner, map);
  });
  return area;
}

void NativeFaces::draw(size_t light, const ShadowScene& scene, ShadowMaps& maps) {
  lights_.resize(std::max(lights_.size(), light + 1));
  LightsMap& map = lights_[light];
  const MapPlan& plan = maps.plans[light];
  const bool has_moved = map.plan != plan || map.top != maps.top_of(light);
  const bool is_kept = !has_moved && map.faces[0].solids;
  const size_t count = plan.face_count();
  const Size size = plan.face * plan.fineness;
  if (shared_.size() > kMostSizes) {
    shared_.clear();
  }
  for (size_t i = 0; i < count && !is_kept; ++i) {
    std::shared_ptr<Raster>& solids =
        has_moved ? shared_[{size.x, size.y, static_cast<int>(i)}] : map.faces[i].solids;
    solids = solids ? solids : std::make_shared<Raster>(size, 1);
    map.faces[i] = {std::shared_ptr(solids)};
  }
  std::vector<Caster> casters = casters_of(scene.pose);
  const Bulk* ground = has_moved ? harmless_ground(scene.bulks, plan, scene.view) : nullptr;
  std::array<Rect, 6> known;
  std::array<Rect, 6> stale;
  parallel_for(count, resources_.jobs, [&](size_t i) {
    const View view = plan.view_of(i);
    known[i] = ground != nullptr ? area_beside(*ground, scene.bulks, view, plan.fineness)
                                 : whole_area(size);
    stale[i] = is_kept ? changes(view, casters, map.casters) : known[i];
    draw_solids(view, casters, stale[i], *map.faces[i].solids);
  });
  const std::array shifts = pack_faces(light, {known.data(), count}, ground == nullptr, maps);
  for (size_t i = 0; i < count; ++i) {
    const Rect place = maps.area_of(light, i);
    const Rect changed =
        finish_face(plan.view_of(i), scene, known[i], stale[i], plan.fineness,
                    Size(place.x, place.y) + shifts[i], map.faces[i], *maps.packed[light].texels);
    if (has_moved || !changed.empty()) {
      maps.histories[light].note(has_moved ? place : moved(changed, place));
    }
  }
  map = {plan, maps.top_of(light), std::move(casters),
         has_moved ? std::array<Face, 6>() : map.faces};
}

}  // namespace pfx
