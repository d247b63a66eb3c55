// Decoded files, kept from one scene of a batch to the next.
#pragma once

#include <list>
#include <memory>
#include <variant>

#include "base/file.hpp"
#include "image/image.hpp"

namespace pfx {

struct Model;

struct DecodedAsset {
  std::variant<std::shared_ptr<const Image16>, std::shared_ptr<const Model>> content;
  uint64_t hash = 0;
  std::vector<fs::path> files;  ///< that were read for it
  size_t bytes = 0;             ///< of memory, roughly
};

/// Holds the most recently used assets, up to as much as the largest scene has needed.
class AssetCache {
 public:
  /// Null if it is not there.
  const DecodedAsset* find(const fs::path& file);
  /// `scene_bytes` is all that the scene being loaded uses so far, with this.
  void add(const fs::path& file, DecodedAsset asset, size_t scene_bytes);

 private:
  std::list<std::pair<fs::path, DecodedAsset>> entries_;  ///< the most recently used first
  size_t budget_ = 0;
};

}  // namespace pfx
