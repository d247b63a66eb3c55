// What Godot's and Unity's converters do alike: names, warnings, textures and the stage.
#pragma once

#include <set>

#include "importers/formats.hpp"
#include "importers/staging.hpp"

namespace pfx::importers {

constexpr size_t kMaxSystems = 512;
constexpr size_t kMaxInstanceDepth = 32;
/// Of a curve or a gradient.
constexpr size_t kMaxEngineKeys = 1024;
/// An effect has many rates and cycles, which no one loop fits closely.
constexpr double kEngineNudge = 0.05;

/// Warns of what a node has that is not carried over, and of what stands in.
void lose(const Value& where, const std::string& node, const std::string& loss);

/// One warning for all the nodes that draw something other than particles.
void warn_of_other_drawing(const Value& first, const std::vector<std::string>& nodes);

/// Throws an input Error if there is no system, or too many.
void check_system_count(size_t count, const Value& root, const char* kinds);

/// Gives names that differ, and that a path of `--set` can hold.
class Names {
 public:
  std::string take(const std::string& wanted);

 private:
  std::set<std::string> taken_;
};

/// An image, or the built-in texture that stands for one.
struct Sprite {
  std::optional<Image8> image;
  std::string builtin = "builtin:square";
  std::string source;  ///< the name of its file

  /// Of an image as the library found it.
  static Sprite found(const TextureLibrary& textures, Image8 image);
  static Sprite soft() { return {std::nullopt, "builtin:soft"}; }
  /// The first of `--texture`'s images, if it gave any, or else what `own` gives.
  static Sprite replaced(const TextureLibrary& textures, const std::function<Sprite()>& own);

  /// Makes each texel opaque, or clear if its alpha is below a threshold.
  void harden(double threshold);
  /// Makes a premultiplied image straight, and gives the blend that then suits it.
  Blend straighten();
  /// Adds a glow to the sprite's colour, which is `color` times the image. The glow is `light`
  /// plus `gain` times `pattern`, all linear. Gives the colour by which the new image is
  /// multiplied.
  Color add_glow(const Color& color, const Vec3& light, const Vec3& gain, const Sprite& pattern);
  /// The width over the height of one of its cells.
  [[nodiscard]] double cell_shape(const std::optional<Flipbook>& book) const;
  [[nodiscard]] Texture keep(TextureLibrary& textures) const;
};

/// A flipbook of several cells, if the image is large enough to have them.
std::optional<Flipbook> grid_of(const Sprite& sprite, const Value& columns, const Value& rows);

/// A second emitter with the same particles, to be drawn in another way.
Emitter twin_of(const Emitter& emitter, std::string name);

/// Gives an emitter's twins the births that it gets from others, and drops links that form a cycle
/// or too long a chain.
void finish_links(std::vector<Emitter>& emitters, const Value& root);

/// A camera for a scene of three dimensions, and lights if anything needs them.
void set_stage(Scene& scene);

/// Calls `visit` for the files in and below a folder, but for hidden ones, and not below `skipped`.
/// `budget` is how many more entries may be looked at.
void walk_project(const fs::path& folder, const fs::path& skipped, size_t& budget,
                  const std::function<void(const fs::path&)>& visit);
constexpr size_t kMaxProjectEntries = 500'000;

/// A file's first bytes; none if it cannot be read.
std::string read_start(const fs::path& file, size_t count);

/// The folders from a file's own upward, spelt as the file is as far as that goes.
std::vector<fs::path> folders_above(const fs::path& file);

}  // namespace pfx::importers
