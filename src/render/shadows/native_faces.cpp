#include "render/shadows/native_faces.hpp"

#include "base/threads.hpp"
#include "render/native/map_faces.hpp"
#include "render/particles/reach.hpp"

namespace pfx {
namespace {

/// A directional light's map changes its size now and then, and the old ones are not kept for ever.
constexpr size_t kMostSizes = 24;

Rect area_of(const Bounds3& bounds, const glm::mat4& to_world, const View& view) {
  return covered_area(view.pixel_bounds(transformed(bounds, view.from_world * to_world)),
                      view.size);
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

Rect NativeFaces::draw_solids(const View& view, const std::vector<Caster>& casters,
                              const std::vector<Caster>* before, Raster& raster) {
  const auto area_for = [&](const Caster& caster) {
    return area_of(caster.bounds, caster.to_world, view);
  };
  Rect area =
      before != nullptr && before->size() == casters.size() ? Rect() : whole_area(view.size);
  for (size_t i = 0; i < casters.size() && area != whole_area(view.size); ++i) {
    if (casters[i] != (*before)[i]) {
      area = united(area, united(area_for(casters[i]), area_for((*before)[i])));
    }
  }
  raster.fill(area, glm::vec4(shading::kNothing));
  const Projector projector(view);
  std::vector<ProjectedPoint> points;
  std::vector<float> distances;
  std::vector<Triangle> triangles;
  for (const Caster& caster : casters) {
    if (area.empty() || overlap(area_for(caster), area).empty()) {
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
  return area;
}

Rect NativeFaces::draw(size_t light, const ShadowMaps& maps, const Pose& pose,
                       const Snapshot* snapshot, Raster& atlas) {
  lights_.resize(std::max(lights_.size(), light + 1));
  LightsMap& map = lights_[light];
  const MapPlan& plan = maps.plans[light];
  const bool has_moved = map.plan != plan || map.top != maps.top_of(light);
  const int count = plan.face.x > 0 ? plan.grid().x * plan.grid().y : 0;
  const Size size = plan.face * plan.fineness;
  std::vector<Caster> casters = casters_of(pose);
  const auto in_grid = [](size_t i) { return Size(i % 3, i / 3); };
  if (shared_.size() > kMostSizes) {
    shared_.clear();
  }
  const bool is_kept = !has_moved && map.faces[0].solids;
  for (int i = 0; i < count && !is_kept; ++i) {
    std::shared_ptr<Raster>& solids =
        has_moved ? shared_[{size.x, size.y, i}] : map.faces[i].solids;
    map.faces[i].solids = solids = solids ? solids : std::make_shared<Raster>(size, 1);
  }
  std::array<Rect, 6> changes;
  parallel_for(count, resources_.jobs, [&](size_t i) {
    changes[i] = draw_solids(plan.view_of(in_grid(i)), casters, is_kept ? &map.casters : nullptr,
                             *map.faces[i].solids);
  });
  Rect all;
  for (int i = 0; i < count; ++i) {
    Face& face = map.faces[i];
    const View view = plan.view_of(in_grid(i));
    Target& layer = layer_for(size);
    layer.clear();
    // Only objects read the translucent layer, from as far as their filter reaches.
    Rect needed;
    for (size_t n = 0; n < pose.objects.size() && snapshot != nullptr; ++n) {
      needed = united(needed, area_of(objects_[n].bounds, objects_[n].to_world, view));
    }
    if (!needed.empty()) {
      Stage stage = shadow_stage(view, layer);
      stage.needed = grown(needed, 4 * plan.fineness, size);
      stage.native_distances = face.solids.get();
      particles_.draw(*snapshot, stage);
    }
    const Rect area =
        reduced(united(changes[i], united(face.translucent_area, layer.touched())), plan.fineness);
    face.translucent_area = layer.touched();
    const DrawnFace drawn{face.solids.get(), layer.touched().empty() ? nullptr : &layer.raster(),
                          plan.fineness};
    const Size corner = in_grid(i) * plan.face + Size(0, maps.top_of(light));
    constexpr int kRows = 32;
    parallel_for((area.height + kRows - 1) / kRows, resources_.jobs, [&](size_t band) {
      store_face(drawn,
                 overlap(area, {0, area.y + kRows * static_cast<int>(band), plan.face.x, kRows}),
                 corner, atlas);
    });
    all = united(all, {corner.x + area.x, corner.y + area.y, area.width, area.height});
  }
  map = {plan, maps.top_of(light), std::move(casters),
         has_moved ? std::array<Face, 6>() : map.faces};
  return all;
}

}  // namespace pfx
