#include "importers/engines/model_files.hpp"

#include <fmt/core.h>
#include <tiny_obj_loader.h>

#include <sstream>

#include "assets/model/gltf.hpp"
#include "base/paths.hpp"
#include "importers/import.hpp"

namespace pfx::importers {
namespace {

/// The vector at an index, or 0 if there is no index.
template <int kSize>
glm::vec<kSize, float> vector_at(const std::vector<float>& numbers, int index,
                                 const fs::path& file) {
  glm::vec<kSize, float> found(0);
  const bool is_there = index >= 0 && (static_cast<size_t>(index) + 1) * kSize <= numbers.size();
  for (int i = 0; i < kSize && is_there; ++i) {
    found[i] = numbers[static_cast<size_t>(index) * kSize + i];
  }
  if ((!is_there && index != -1) || !(glm::length(found) < 1e7F)) {
    throw Error(Failure::input, "a face has a corner that is missing or too far out",
                file_location(file));
  }
  return found;
}

Meshes read_obj(const fs::path& file, Assets& assets) {
  std::string lines = decode_source(assets.read(file, kMaxEffectBytes), path_text(file)).text;
  std::ranges::replace(lines, ',', '.');  // as some exporters write numbers
  std::istringstream text(lines);
  tinyobj::attrib_t numbers;
  std::vector<tinyobj::shape_t> shapes;
  std::vector<tinyobj::material_t> materials;
  std::string warning;
  std::string error;
  if (!tinyobj::LoadObj(&numbers, &shapes, &materials, &warning, &error, &text)) {
    throw Error(Failure::input, std::string(trim(error)), file_location(file));
  }
  Meshes meshes;
  for (const tinyobj::shape_t& shape : shapes) {
    Mesh& mesh = meshes.emplace_back();
    for (const tinyobj::index_t& corner : shape.mesh.indices) {
      const glm::vec2 uv = vector_at<2>(numbers.texcoords, corner.texcoord_index, file);
      mesh.indices.push_back(static_cast<uint32_t>(mesh.vertices.size()));
      mesh.vertices.push_back({vector_at<3>(numbers.vertices, corner.vertex_index, file),
                               vector_at<3>(numbers.normals, corner.normal_index, file),
                               {uv.x, 1 - uv.y}});
    }
  }
  return meshes;
}

Meshes read_gltf(const fs::path& file, Assets& assets) {
  const std::shared_ptr<const Model> model =
      load_gltf(file, [&](const fs::path& each) { return assets.read(each, kMaxAssetBytes); });
  std::set<std::vector<int>> seen;
  Meshes meshes;
  for (const ModelNode& node : model->nodes) {
    if (node.parts.empty() || !seen.insert(node.parts).second) {
      continue;
    }
    Meshes parts;
    for (const int part : node.parts) {
      parts.push_back(model->parts[part].mesh);
      for (size_t i = 0; model->parts[part].is_flat && i < parts.back().vertices.size(); ++i) {
        parts.back().vertices[i].normal = glm::vec3(0);
      }
    }
    meshes.push_back(joined(parts));
  }
  return meshes;
}

}  // namespace

bool is_model_file(const fs::path& file) {
  const std::string extension = extension_of(file);
  return extension == ".obj" || extension == ".gltf" || extension == ".glb";
}

Meshes read_model_file(const fs::path& file, const Location& named_at, Assets& assets) {
  try {
    Meshes meshes = extension_of(file) == ".obj" ? read_obj(file, assets) : read_gltf(file, assets);
    std::erase_if(meshes, [](const Mesh& mesh) { return mesh.indices.empty(); });
    if (meshes.empty()) {
      throw Error(Failure::input,
                  "this model has no faces; if it is in Git LFS, run 'git lfs pull'");
    }
    return meshes;
  } catch (const Error& error) {
    throw Error(Failure::input,
                fmt::format("'{}': {}", path_text(file), error.diagnostics().front().message),
                named_at);
  }
}

Mesh joined(const Meshes& meshes) {
  Mesh whole = meshes.front();
  for (size_t i = 1; i < meshes.size(); ++i) {
    for (const uint32_t index : meshes[i].indices) {
      whole.indices.push_back(static_cast<uint32_t>(whole.vertices.size()) + index);
    }
    whole.vertices.insert(whole.vertices.end(), meshes[i].vertices.begin(),
                          meshes[i].vertices.end());
  }
  return whole;
}

}  // namespace pfx::importers
