// Particles as triangles: sprites that are tilted or lit, ribbons and meshes.
#pragma once

#include "render/native/splats.hpp"
#include "render/native/surfaces.hpp"
#include "render/native/triangles.hpp"

namespace pfx {

enum class Primitive { sprite, ribbon, mesh };

/// What a vertex shader would hand on.
struct FacetCorner {
  glm::vec3 position;  ///< in view space
  glm::vec2 local;     ///< over `region`, from 0 to 1
  glm::vec4 color;     ///< premultiplied
  /// A mesh's normal. For a ribbon, its `from_middle`, `half_width` and `from_head`. For a lit
  /// sprite, the place on its ball.
  glm::vec3 detail;
  // The rest are the same all over a triangle, which takes those of its last corner.
  glm::vec4 region;  ///< of the atlas: the centre and the half extent
  glm::vec2 scroll{0};
  CrossFade fade{};
  uint32_t first_light = 0;  ///< in `balls` for a sprite, and in `clearness` for a mesh
};

struct FacetCorners {
  std::vector<FacetCorner> list;
  // Each of these has one for every corner, or is empty.
  std::vector<glm::vec3> cuts;  ///< a dissolve's amount, and the way from `local` to its noise
  std::vector<glm::vec3> now;   ///< for the motion plane: clip x, y and w
  std::vector<glm::vec3> next;
};

/// The data planes that native code can draw.
enum class FacetPlane { none, depth, normal, motion };

struct FacetDissolve {
  const Raster* noise;  ///< its last row and column repeat the first
  glm::vec2 widths;     ///< as dissolved() takes these
  glm::vec4 rim;
};

struct FacetBrush : Brush {
  Primitive primitive = Primitive::sprite;
  glm::bvec2 wraps{false};
  bool is_solid_white = false;  ///< it has neither an atlas nor a profile
  bool is_orthographic = false;
  bool is_linear = false;
  bool is_dark = false;
  FacetPlane plane = FacetPlane::none;
  bool fades_in = false;
  bool hides_faces = false;  ///< nearer triangles hide farther ones
  std::optional<glm::vec4> fresnel;
  std::optional<FacetDissolve> dissolve;
  std::optional<float> distortion;  ///< it draws shifts of up to so many pixels
  Rect limit;                       ///< nothing outside it is needed

  bool is_lit = false;
  bool is_white = false;  ///< as lamps see it
  glm::vec3 ambient{0};
  std::vector<ShaderLight> lights;
  size_t dimmed = 0;            ///< so many of the first lights have a clearness
  std::vector<NativeMap> maps;  ///< of the first lights
};

struct Facets {
  struct Source {
    std::array<uint32_t, 3> corners;
    bool is_see_through;
  };

  std::shared_ptr<const FacetCorners> corners;
  /// For each lit sprite: all of its light, and then that of each light with a map. For the
  /// normal plane, each sprite's axes.
  std::vector<glm::mat4x3> balls;
  std::vector<float> clearness;
  std::vector<Triangle> triangles;  ///< in drawing order
  std::vector<Source> sources;      ///< one for each
};

/// A raster of six channels is as for splats.
void paint_facets(const FacetBrush& brush, const Facets& facets, Raster& raster, const Rect& part);

}  // namespace pfx
