#include "importers/godot/body.hpp"

#include <fmt/core.h>

#include "base/paths.hpp"
#include "image/pixels.hpp"
#include "importers/engines/gltf_writer.hpp"
#include "importers/engines/model_files.hpp"
#include "importers/import.hpp"

namespace pfx::importers::godot {
namespace {

Value first_surface(const Value& mesh) {
  const std::vector<Value> surfaces = surfaces_of(mesh);
  return surfaces.empty() ? mesh["surfaces/0"] : surfaces[0];
}

Vec3 size_of_surfaces(const Value& mesh) {
  constexpr size_t kNumbers = 6;  // its corner, then its size
  const std::vector<Value> box = first_surface(mesh)["aabb"].items();
  return box.size() == kNumbers ? Vec3(box[3].number(), box[4].number(), box[5].number())
                                : Vec3(0.5);
}

/// As the editor imports it, by the settings beside it.
Mesh imported_model(const System& system, const Value& reference, const fs::path& file) {
  const auto setting = [&](const char* key, float usual) {
    const fs::path settings = path_text(file) + ".import";
    const std::string call = system.project.setting(settings, key);
    const size_t from = call.find('(') + 1;
    const std::vector<double> parts = packed_numbers(
        scalar_at(call.substr(from, call.rfind(')') - from), file_location(settings)));
    return parts.size() == 3 ? glm::vec3(parts[0], parts[1], parts[2]) : glm::vec3(usual);
  };
  const glm::vec3 scale = setting("scale_mesh", 1);
  const glm::vec3 offset = setting("offset_mesh", 0);
  Mesh mesh = joined(read_model_file(file, reference.where(), system.project.assets()));
  for (Vertex& vertex : mesh.vertices) {
    vertex.position = vertex.position * scale + offset;
  }
  return mesh;
}

/// Of an ArrayMesh or a model file.
std::optional<Body> own_body(const System& system, const Value& reference, const Resource& mesh) {
  constexpr int kCullsNothing = 2;
  const bool is_file = mesh.file && is_model_file(*mesh.file);
  std::optional<Mesh> own = is_file ? imported_model(system, reference, *mesh.file)
                            : mesh.type == "ArrayMesh" ? read_array_mesh(mesh.properties)
                                                       : std::nullopt;
  if (!own) {
    return std::nullopt;
  }
  const Value material = material_of(system, mesh.properties);
  const Value settings = system.resolve(material).properties;
  if (material) {
    own->two_sided =
        settings["cull_mode"].whole(settings["params_cull_mode"].whole()) == kCullsNothing;
    for (size_t i = 0; i < own->vertices.size() && !settings["vertex_color_use_as_albedo"].flag();
         ++i) {
      own->vertices[i].color = glm::vec4(1);
    }
  }
  if (!material && extension_of(mesh.written) == ".obj" && mesh.file &&
      system.project.assets().read(*mesh.file, kMaxEffectBytes).find("\nusemtl ") !=
          std::string::npos) {
    system.lose(reference,
                "the .mtl file of its mesh is not read; give the node a material override");
  }
  std::set<const Node*> materials;
  for (const Value& surface : surfaces_of(mesh.properties)) {
    materials.insert(system.resolve(surface["material"]).properties.node());
  }
  if (materials.size() > 1 && !system.own["material_override"]) {
    system.lose(reference, "all of its mesh is drawn with the material of the first surface");
  }
  return Body{
      .model = system.textures.keep_model(write_gltf(*own), fs::path(mesh.written).stem().string()),
      .own_texture =
          own->texture ? std::optional(change_depth<uint8_t>(*own->texture)) : std::nullopt};
}

}  // namespace

Value material_of(const System& system, const Value& mesh) {
  const Value over = system.own["material_override"];
  return over ? over : mesh["material"] ? mesh["material"] : first_surface(mesh)["material"];
}

Body body_of(const System& system, const Value& reference, const Resource& mesh) {
  const Value& p = mesh.properties;
  const double usual = system.node.is_old ? 2 : 1;  // of all but a quad
  const std::string& type = mesh.type;
  const double radius = p["radius"].number(usual / 2);
  if (std::optional<Body> own = own_body(system, reference, mesh)) {
    return std::move(*own);
  }
  if (type == "QuadMesh" || type == "PlaneMesh") {
    const int facing = p["orientation"].whole(type == "QuadMesh" ? 2 : 1);
    const Vec2 size = read_parts(p["size"], Color(type == "QuadMesh" ? 1 : 2));
    return {"",
            {size, 1},
            facing == 1   ? Vec3(-90, 0, 0)
            : facing == 0 ? Vec3(0, 90, 0)
                          : Vec3(0),
            facing == 2 ? Vec2(read_parts(p["center_offset"], Color(0))) : Vec2(0)};
  }
  if (type == "RibbonTrailMesh" || type == "TubeTrailMesh") {
    return {"", Vec3(type == "TubeTrailMesh" ? 2 * radius : p["size"].number(1)), Vec3(0), Vec2(0),
            true};
  }
  if (type == "BoxMesh" || type == "CubeMesh") {
    return {"builtin:box", read_parts(p["size"], Color(usual))};
  }
  if (type == "SphereMesh") {
    return {p["is_hemisphere"].flag() ? "builtin:dome" : "builtin:sphere",
            {2 * radius, p["height"].number(usual), 2 * radius}};
  }
  const double top = p["top_radius"].number(usual / 2);
  const double bottom = p["bottom_radius"].number(usual / 2);
  if (type == "CylinderMesh" && (top == bottom || top < bottom / 10)) {
    return {top == bottom ? "builtin:cylinder" : "builtin:cone",
            {2 * bottom, p["height"].number(2), 2 * bottom}};
  }
  Body body = type == "CylinderMesh"
                  ? Body{"builtin:cylinder", {top + bottom, p["height"].number(2), top + bottom}}
              : type == "CapsuleMesh"
                  ? Body{"builtin:sphere", {2 * radius, p["height"].number(2), 2 * radius}}
              : type == "PrismMesh" ? Body{"builtin:cone", read_parts(p["size"], Color(usual))}
              : type == "TorusMesh"
                  ? Body{"builtin:tube", Vec3(2, 0.5, 2) * p["outer_radius"].number(1)}
              : type == "PointMesh" ? Body{"", Vec3(0.02)}
                                    : Body{"builtin:sphere", size_of_surfaces(p)};
  system.lose(reference, fmt::format("its {} is {}, so {} stands in",
                                     mesh.written.empty() ? type : "mesh '" + mesh.written + "'",
                                     mesh.written.empty() || mesh.file ? "not read" : "missing",
                                     body.model.empty() ? "a small square" : body.model));
  return body;
}

}  // namespace pfx::importers::godot
