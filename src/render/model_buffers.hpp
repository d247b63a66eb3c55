#pragma once

#include "assets/mesh.hpp"
#include "gl/buffer.hpp"
#include "render/area.hpp"

namespace pfx {

/// A model's meshes on the device.
struct ModelBuffers {
  struct Part {
    gl::Buffer vertices;
    gl::Buffer indices;
    GLsizei index_count = 0;

    /// Feeds attributes 0 to 3: position, normal, uv and colour.
    void attach_to(gl::VertexArray& array) const;
  };

  explicit ModelBuffers(std::shared_ptr<const Meshes> source);

  std::shared_ptr<const Meshes> meshes;
  std::vector<Part> parts;  ///< one a mesh
  Bounds3 bounds;
};

/// The winding of the faces that look outward, if the meshes together have no open edge.
std::optional<GLenum> outward_winding(const Meshes& meshes);

}  // namespace pfx
