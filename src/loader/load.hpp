// From a file to a scene that is complete, valid and has its assets.
#pragma once

#include <map>

#include "assets/assets.hpp"
#include "scene/scene.hpp"

namespace pfx {

constexpr size_t kMaxIncludeDepth = 16;
constexpr size_t kMaxPlacedThings = 10'000;  ///< emitters, lights, objects, forces and effects

struct LoadedScene {
  std::shared_ptr<const Scene> scene;
  /// Of its fields, its effects' and its assets' bytes. Comments, layout, and the `golden`,
  /// `sheet`, `variants` and `matrix` blocks do not count.
  uint64_t hash = 0;
};

/// Loads scenes that share their files. Failures are input Errors that carry every problem found.
class SceneLoader {
 public:
  /// The document of a YAML file.
  Node read(const fs::path& path);
  /// The same for text in memory; `name` locates its messages and relative paths.
  Node parse(std::string_view text, const std::string& name);

  /// The document with the files that it includes merged into it.
  Node merged(const Node& document);

  /// Warnings are added to the diagnostics.
  LoadedScene load(const Node& document, const Overrides& overrides, Diagnostics& diagnostics);

  Assets& assets() { return assets_; }

 private:
  /// The document with its `include` resolved. `merged` has the files that have been so far.
  Node with_includes(Node document, std::vector<fs::path>& merged, Diagnostics& diagnostics);
  /// Reads a file that another names, or reports why not. `what` starts the message.
  std::optional<Node> open(const fs::path& path, const Location& where, const std::string& what,
                           Diagnostics& diagnostics);
  /// A placed effect's `dimensions` default to those given, and its `time_scale` is multiplied by
  /// `pace`.
  Scene build(Node document, const Overrides& overrides, Diagnostics& diagnostics,
              std::optional<int> dimensions = {}, double pace = 1);
  void place(Effect& effect, int dimensions, double pace, Diagnostics& diagnostics);

  Assets assets_;
  Diagnostics syntax_;  ///< found while parsing, and reported with the rest
  std::map<fs::path, Node> documents_;
  std::vector<fs::path> chain_;  ///< the files being included, outermost first
  double period_ = 0;            ///< of the outermost file
  size_t things_ = 0;
  size_t nodes_ = 0;
  size_t spelled_files_ = 0;  ///< so many of the assets' files have had their letter case checked
};

/// The document that reads back as this scene, with defaults left out.
Node write_scene(const Scene& scene);

}  // namespace pfx
