// Finds the images that an effect names, and collects those that its scene will need.
#pragma once

#include <set>

#include "image/encode.hpp"
#include "importers/options.hpp"
#include "importers/syntax/value.hpp"
#include "importers/textures/atlas.hpp"

namespace pfx::importers {

class TextureLibrary {
 public:
  /// `given` are the paths of --texture. One that cannot be read is an input Error.
  TextureLibrary(const fs::path& folder, std::string stem, const std::vector<fs::path>& given,
                 Assets& assets);

  /// The images that replace the effect's own, if any.
  [[nodiscard]] const std::vector<Image8>& replacements() const { return replacements_; }

  /// The image file or atlas frame that a field names. A damaged one is a warning.
  std::optional<Image8> find(const Value& name);
  /// The same for a name that the field stands for. `file` is where it is, if that is known.
  std::optional<Image8> find(const std::string& text, const std::optional<fs::path>& file,
                             const Value& name);

  /// An image for each name, with a warning and a stand-in for each that is missing.
  /// Empty if all are.
  std::vector<Image8> find_all(const std::vector<Value>& names);

  /// The name of the file or atlas frame that an image came from, if it is as it was found.
  [[nodiscard]] std::string source_of(const Image8& image) const;

  /// Adds a file to the import, unless an equal one is there. It is named after `source`.
  Texture keep(const Image8& image, const std::string& source,
               Compression compression = Compression::small);
  /// The same for a .gltf file. Gives its name.
  std::string keep_model(std::string gltf, const std::string& source);
  std::vector<TextureFile> take_files() { return std::move(files_); }

 private:
  [[nodiscard]] std::optional<fs::path> find_file(const fs::path& written) const;
  const AtlasFrame* find_frame(const fs::path& written, const Value& field);
  void scan_for_atlases(const Value& name);
  const Image8& load(const fs::path& path);
  std::string new_name(const std::string& source, const char* usual, const char* extension);

  Assets& assets_;
  std::string stem_;
  std::vector<fs::path> folders_;  ///< in the order searched
  std::vector<Image8> replacements_;
  AtlasFrames frames_;
  bool scanned_ = false;
  std::map<fs::path, Image8> loaded_;
  size_t texels_ = 0;  ///< handed out so far
  std::vector<TextureFile> files_;
  std::map<uint64_t, size_t> kept_;          ///< each file, by the hash of its image
  std::map<uint64_t, std::string> sources_;  ///< by the hash of an image as it was found
  std::set<std::string> names_;              ///< of the files, caseless
};

/// Says that the field gives no image, and that the built-in one stands in.
void warn_of_stand_in(const Value& name);

}  // namespace pfx::importers
