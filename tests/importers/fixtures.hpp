// Small effects, and a player for what they import as.
#pragma once

#include <map>

#include "importers/import.hpp"
#include "sim/simulation.hpp"
#include "support/catch.hpp"
#include "support/temp_dir.hpp"

namespace pfx {

using Settings = std::map<std::string, std::string>;

/// One still, white particle of size 10 that lives for 2 s, but for the changes.
std::string plist_with(const Settings& changes);
/// The same. A change is an element's attributes, or its bare value.
std::string pex_with(const Settings& changes);
/// The same. A change is a section's lines. `layout` counts from the oldest, 0, to the newest, 3.
std::string libgdx_with(const Settings& changes, int layout = 3);

/// The lines of an active libGDX value: its low and high range, and its curve by time.
std::string scaled(Vec2 low, Vec2 high, const std::map<double, double>& curve = {{0, 1}},
                   bool relative = false);

/// Of one colour.
std::string png_of(int width, int height, Rgba8 color = {255, 255, 255, 255});

/// An effect in a folder of its own, which holds the white 4x4 image dot.png.
class Played {
 public:
  explicit Played(const std::string& effect, const Settings& files = {},
                  const ImportOptions& options = {});

  [[nodiscard]] const Scene& scene() const { return *scene_; }
  [[nodiscard]] const Emitter& emitter() const { return scene_->emitters.front(); }
  [[nodiscard]] Image8 texture(size_t index = 0) const;
  [[nodiscard]] Particles at(double time, size_t emitter = 0) const;

  ImportedScene imported;
  std::string warnings;

 private:
  std::shared_ptr<const Scene> scene_;
};

inline void check_position(const Particles& particles, double x, double y, double margin = 0.05) {
  REQUIRE(particles.count() > 0);
  CHECK(particles.position[0].x == Near(x, margin));
  CHECK(particles.position[0].y == Near(y, margin));
}

}  // namespace pfx
