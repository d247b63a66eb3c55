#include "darkroom.hpp"

#include <fmt/core.h>

#include <cmath>
#include <ostream>

#include "base/file.hpp"
#include "image/encode.hpp"
#include "loader/load.hpp"
#include "render/area.hpp"

namespace pfx {
namespace {

/// One for all the tests, as for a batch.
Studio& shared_studio() {
  // Left to the system at exit, when the driver's own exit handlers may already have run.
  static auto* const studio =
      new Studio({DeviceChoice::Kind::software, 0, std::getenv("PFX_ONLY_GL") != nullptr}, 2);
  return *studio;
}

}  // namespace

Darkroom::Darkroom(const std::string& yaml, const TestImages& images,
                   const std::optional<RenderSettings>& settings, const std::string& model) {
  const TempDir folder;
  write_file(folder.path() / "m.glb", model);
  for (const auto& [name, image] : images) {
    write_file(folder.path() / name, encode_png(image));
  }
  SceneLoader loader;
  Node document = loader.parse(yaml, path_text(folder.path() / "scene.yaml"));
  const Node defaults =
      loader.parse("{size: [32, 32], camera: {projection: orthographic, height: 32}}", "defaults");
  for (const Node::Entry& entry : defaults.entries) {
    if (document.find(entry.key) == nullptr) {
      document.add(entry.key, entry.value);
    }
  }
  Diagnostics warnings;
  scene_ = loader.load(document, {}, warnings).scene;
  world_.emplace(*scene_);
  renderer_.emplace(shared_studio(), *world_,
                    settings.value_or(RenderSettings{scene_->size, {AlphaMode::premultiplied}}));
}

Snapshot Darkroom::snapshot(const TestParticles& particles, double time) const {
  Snapshot snapshot{time, world_->pose(time), std::vector<Particles>(world_->emitters().size())};
  for (const TestParticle& particle : particles) {
    Particles& to = snapshot.emitters.at(particle.emitter);
    to.id.push_back(to.count());
    to.position.push_back(particle.position);
    to.velocity.push_back(particle.velocity);
    to.size.push_back(particle.size);
    to.rotation.push_back(particle.rotation);
    to.color.push_back(particle.color);
    to.intensity.push_back(particle.intensity);
    to.age.push_back(particle.age);
    to.life.push_back(1);
    to.frame.push_back(particle.frame);
    to.texture.push_back(particle.texture);
    to.dissolve.push_back(particle.dissolve);
    to.axis.emplace_back(0, 0, 1);
  }
  return snapshot;
}

Image8 Darkroom::render_snapshot(const Snapshot& snapshot, double blur_phase) {
  renderer_->draw(snapshot, blur_phase);
  return finish();
}

Image8 Darkroom::finish() {
  return std::get<Image8>(renderer_->finish().planes.at(0).image);
}

RenderSettings float_settings(Size size) {
  return {size, {AlphaMode::premultiplied, ColorSpace::linear, PixelType::f32}};
}

ImageF render_floats(Darkroom& darkroom, const TestParticles& particles) {
  darkroom.renderer().draw(darkroom.snapshot(particles), 0);
  return std::get<ImageF>(darkroom.renderer().finish().planes.at(0).image);
}

Image8 image_of(int width, std::initializer_list<Rgba8> pixels) {
  Image8 image(width, static_cast<int>(pixels.size()) / width);
  image.pixels = pixels;
  return image;
}

void add_test_ribbon(Particles& particles, const std::vector<glm::vec2>& path, float width,
                     float alpha) {
  particles.ribbons.push_back({particles.ribbons.size(),
                               static_cast<uint32_t>(particles.trail_points.size()),
                               static_cast<uint32_t>(path.size())});
  for (size_t i = 0; i < path.size(); ++i) {
    const float along = static_cast<float>(i) / static_cast<float>(path.size() - 1);
    particles.trail_points.push_back({{path[i], 0}, width, {1, 1, 1, alpha}, 1, along});
  }
}

double level_of(double linear) {
  return 255 * (linear <= 0.0031308 ? 12.92 * linear : 1.055 * std::pow(linear, 1 / 2.4) - 0.055);
}

double linear_of(double encoded) {
  return encoded <= 0.04045 ? encoded / 12.92 : std::pow((encoded + 0.055) / 1.055, 2.4);
}

Rect shown_area(const Image8& image) {
  Rect area;
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      area = image.at(x, y) == kClear ? area : united(area, {x, y, 1, 1});
    }
  }
  return area;
}

bool operator==(const Rgba8& pixel, const Levels& levels) {
  return std::max({std::abs(pixel.r - levels.r), std::abs(pixel.g - levels.g),
                   std::abs(pixel.b - levels.b), std::abs(pixel.a - levels.a)}) <= levels.margin;
}

std::ostream& operator<<(std::ostream& out, const Levels& levels) {
  return out << fmt::format("({}, {}, {}, {})", levels.r, levels.g, levels.b, levels.a);
}

std::ostream& operator<<(std::ostream& out, const Rgba8& pixel) {
  return out << fmt::format("({}, {}, {}, {})", pixel.r, pixel.g, pixel.b, pixel.a);
}

std::ostream& operator<<(std::ostream& out, const Rect& area) {
  return out << fmt::format("{}x{} at {}, {}", area.width, area.height, area.x, area.y);
}

}  // namespace pfx
