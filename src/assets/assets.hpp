// The files that scenes name, each read and decoded once.
#pragma once

#include <functional>
#include <map>
#include <utility>

#include "assets/asset_cache.hpp"
#include "assets/lettering.hpp"
#include "assets/sequence.hpp"
#include "base/diagnostic.hpp"

namespace pfx {

constexpr int kMaxTextureSide = 8192;
constexpr size_t kMaxAssetBytes = size_t{256} << 20;
constexpr size_t kMaxTexels = size_t{96} << 20;  ///< of all the textures of a scene

constexpr std::string_view kBuiltinPrefix = "builtin:";

/// A path as a scene wrote it: relative to the file that names it, with either kind of slash.
fs::path resolve_path(std::string_view name, const Location& named_at);

class Assets {
 public:
  /// Takes what other scenes have decoded from this cache, and adds to it.
  void share(std::shared_ptr<AssetCache> cache) { shared_ = std::move(cache); }

  /// It is called before a file is looked at, and throws an input Error to refuse it.
  using Guard = std::function<void(const fs::path&)>;
  void guard(Guard guard) { guard_ = std::move(guard); }

  /// These throw an input Error located where the asset was named.
  std::shared_ptr<const Image16> texture(const std::string& name, const Location& named_at);
  std::shared_ptr<const Model> model(const std::string& name, const Location& named_at);
  /// With no name, in the usual font.
  std::shared_ptr<const Image16> text(const Lettering& lettering, const std::string& font,
                                      const Location& named_at);
  std::vector<Rgba8> palette(const std::string& name, const Location& named_at);
  /// The files that a name with `####` stands for, by their numbers; without, the one file.
  std::vector<SequenceFile> sequence(const std::string& name, const Location& named_at);

  /// Reads a file, and notes it in files().
  std::string read(const fs::path& path, size_t max_bytes);

  /// Makes these bytes stand in for a file.
  void provide(const fs::path& path, std::string bytes);

  /// Every file that was asked for, even if it could not be read.
  [[nodiscard]] const std::vector<fs::path>& files() const { return files_; }

  /// Of the assets used since the last call, whatever their order.
  uint64_t take_hash() {
    lettered_texels_ = 0;
    return std::exchange(hash_, 0);
  }

 private:
  template <class T, class Load>
  std::shared_ptr<const T> fetch(const std::string& name, const Location& named_at, Load load);
  template <class T, class Load>
  DecodedAsset decode(const fs::path& path, Load load);
  void note(const fs::path& file);

  Guard guard_;
  std::shared_ptr<AssetCache> shared_;
  std::map<fs::path, DecodedAsset> used_;
  size_t used_bytes_ = 0;
  std::map<fs::path, std::string> provided_;
  std::vector<fs::path> files_;
  size_t texels_ = 0;
  size_t lettered_texels_ = 0;                                  ///< since then
  std::map<fs::path, std::pair<std::string, uint64_t>> fonts_;  ///< with their hashes
  uint64_t hash_ = 0;
};

}  // namespace pfx
