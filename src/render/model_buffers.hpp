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

/// How a mesh's front faces wind, and its back faces. Rows count down, which mirrors the picture
/// that GL sees.
constexpr GLenum kFrontWinding = GL_CW;
constexpr GLenum kBackWinding = GL_CCW;

/// The winding of the faces that look outward, if the meshes together are opaque and have no open
/// edge.
std::optional<GLenum> outward_winding(const Meshes& meshes);

/// Draws the bound triangles: with `shown`, only those of that winding.
void draw_faces(GLsizei index_count, std::optional<GLenum> shown, GLsizei instances = 1);

}  // namespace pfx
