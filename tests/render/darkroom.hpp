// Renders scenes with particles placed by the test, so that no simulation has a part in the result.
#pragma once

#include <map>

#include "render/renderer.hpp"
#include "support/catch.hpp"
#include "support/temp_dir.hpp"

namespace pfx {

struct TestParticle {
  glm::vec3 position{0};
  glm::vec2 size{8};
  glm::vec4 color{1};
  float intensity = 1;
  float rotation = 0;
  glm::vec3 velocity{0};
  float age = 0;
  float frame = 0;
  uint16_t texture = 0;
  glm::vec3 dissolve{0};
  size_t emitter = 0;
};

using TestParticles = std::vector<TestParticle>;
using TestImages = std::map<std::string, Image8>;

/// Unless the YAML says otherwise, the scene is 32x32 with one unit a pixel, so the pixel (x, y)
/// has its centre at (x - 15.5, 15.5 - y). Alpha is exported premultiplied. `model` is the file
/// m.glb.
class Darkroom {
 public:
  explicit Darkroom(const std::string& yaml, const TestImages& images = {},
                    const std::optional<RenderSettings>& settings = {},
                    const std::string& model = "");

  [[nodiscard]] Snapshot snapshot(const TestParticles& particles, double time = 0) const;

  Image8 render(const TestParticles& particles = {}) {
    return render_snapshot(snapshot(particles));
  }
  Image8 render_snapshot(const Snapshot& snapshot, double blur_phase = 0);
  Image8 finish();

  Renderer& renderer() { return *renderer_; }

 private:
  std::shared_ptr<const Scene> scene_;
  std::optional<World> world_;
  std::optional<Renderer> renderer_;
};

/// Settings for reading the picture as linear floats.
RenderSettings float_settings(Size size = {32, 32});
ImageF render_floats(Darkroom& darkroom, const TestParticles& particles);

Image8 image_of(int width, std::initializer_list<Rgba8> pixels);

/// Adds a white ribbon of even width through the points.
void add_test_ribbon(Particles& particles, const std::vector<glm::vec2>& path, float width,
                     float alpha = 1);

/// The sRGB level, from 0 to 255, of linear light; and the reverse, from 0 to 1.
double level_of(double linear);
double linear_of(double encoded);

/// The pixels that are not transparent black.
Rect shown_area(const Image8& image);

template <class T>
double total_red(const Image<T>& image) {
  double sum = 0;
  for (const Rgba<T>& pixel : image.pixels) {
    sum += pixel.r;
  }
  return sum;
}

/// Equals a pixel whose channels are each within the margin.
struct Levels {
  double r, g, b, a;
  double margin = 1;
};

bool operator==(const Rgba8& pixel, const Levels& levels);
std::ostream& operator<<(std::ostream& out, const Levels& levels);
std::ostream& operator<<(std::ostream& out, const Rgba8& pixel);
std::ostream& operator<<(std::ostream& out, const Rect& area);

constexpr Rgba8 kClear{0, 0, 0, 0};
constexpr Rgba8 kBlack{0, 0, 0, 255};
constexpr Rgba8 kWhite{255, 255, 255, 255};
constexpr Rgba8 kRed{255, 0, 0, 255};
constexpr Rgba8 kGreen{0, 255, 0, 255};
constexpr Rgba8 kBlue{0, 0, 255, 255};

}  // namespace pfx
