// A name is no proof: fire-1.png may be the game's own picture, or our sheet of a scene `fire-1`.
#include "output/sheet/stale.hpp"

#include <fmt/core.h>

#include "image/record.hpp"
#include "output/frame_record.hpp"
#include "output/own_files.hpp"
#include "output/sheet/meta/meta.hpp"

namespace pfx {
namespace {

/// The search ends after so many pages in a row of which nothing is left.
constexpr size_t kLongestGap = 8;

/// Empty unless the file is there and ours.
std::string own_bytes(const fs::path& file) {
  std::error_code error;
  return fs::is_regular_file(fs::symlink_status(file, error)) && !is_foreign(file)
             ? read_file(file, kMaxFrameFileSize)
             : "";
}

/// Version 0.1 numbered no page, and gave a record only to these.
bool has_range(const SheetImage& image) {
  return image.plane != nullptr && image.plane->scaling != PlaneType::Scaling::none;
}

class EarlierBake {
 public:
  explicit EarlierBake(const Atlas& atlas) : atlas_(atlas) {}

  /// Adds the page's image and its own metadata, if they are of that bake.
  void add_page(const SheetImage& image, size_t page, std::vector<fs::path>& stale) {
    const std::string name = atlas_.image_name(image, page);
    const std::string bytes = own_bytes(beside(name));
    const std::string record = read_record(bytes).value_or("");
    const bool is_same_image = record.starts_with(image.record_start());
    const bool is_stale =
        (is_same_image && record.ends_with(fmt::format(" page={}", page))) ||
        (!bytes.empty() && (record.empty() || (is_same_image && has_range(image))) && had(page));
    if (is_stale) {
      stale.push_back(beside(name));
      for (const char* settings : {".import", ".meta"}) {  // of Godot and Unity
        if (!own_bytes(beside(name + settings)).empty()) {
          stale.push_back(beside(name + settings));
        }
      }
    }
    for (const std::string& extension : meta_extensions()) {
      const std::string meta = atlas_.file_name(image, page, extension);
      if ((is_stale || bytes.empty()) && !own_bytes(beside(meta)).empty() &&
          (is_stale || had(page))) {
        stale.push_back(beside(meta));
      }
    }
  }

 private:
  [[nodiscard]] fs::path beside(const std::string& name) const {
    return atlas_.image.parent_path() / name;
  }

  /// Whether the metadata of its first page names an image of this one.
  bool had(size_t page) {
    if (!metadata_) {
      metadata_.emplace();
      for (const SheetImage& image : atlas_.images) {
        for (const std::string& extension : meta_extensions()) {
          *metadata_ += own_bytes(beside(atlas_.file_name(image, 0, extension)));
        }
      }
    }
    return std::ranges::any_of(atlas_.images, [&](const SheetImage& image) {
      return metadata_->find(atlas_.image_name(image, page)) != std::string::npos;
    });
  }

  const Atlas& atlas_;
  std::optional<std::string> metadata_;
};

}  // namespace

std::vector<fs::path> stale_pages(const Atlas& atlas) {
  EarlierBake earlier(atlas);
  std::vector<fs::path> stale;
  for (size_t page = atlas.pages.size(), gap = 0; gap < kLongestGap; ++page) {
    const size_t before = stale.size();
    for (const SheetImage& image : atlas.images) {
      earlier.add_page(image, page, stale);
    }
    gap = stale.size() > before ? 0 : gap + 1;
  }
  return stale;
}

std::vector<fs::path> outdated_files(const Atlas& atlas, const std::vector<fs::path>& written) {
  const fs::path folder = atlas.image.parent_path();
  const std::string name = atlas.image.stem().string();
  std::vector<fs::path> files;
  for (const char* end :
       {".tscn", ".tres", ".unreal.txt", ".phaser.json", ".pixi.json", ".three.json"}) {
    files.push_back(folder / (name + end));
  }
  // A prefab is this sheet's if it has this sheet's material.
  const std::string meta = own_bytes(folder / (name + ".mat.meta"));
  if (const size_t at = meta.find("guid: "); at != std::string::npos) {
    const std::string guid = meta.substr(at, meta.find_first_of("\r\n", at) - at);
    std::error_code error;
    for (const auto& entry : fs::directory_iterator(folder.empty() ? "." : folder, error)) {
      const fs::path file = folder / entry.path().filename();
      if (file.extension() == ".prefab" && file.filename().string().starts_with(name) &&
          own_bytes(file).find(guid) != std::string::npos) {
        files.push_back(file);
      }
    }
  }
  std::erase_if(files, [&](const fs::path& file) {
    return std::ranges::count(written, file) > 0 || own_bytes(file).empty();
  });
  std::ranges::sort(files);
  return files;
}

std::vector<fs::path> sheets_in_the_way(const Atlas& atlas) {
  std::vector<fs::path> others;
  for (size_t page = 1; page < atlas.pages.size(); ++page) {
    for (const SheetImage& image : atlas.images) {
      const fs::path file = atlas.image.parent_path() / atlas.image_name(image, page);
      const std::string record = has_range(image) ? "" : read_record(own_bytes(file)).value_or("");
      if (!record.empty() && !record.ends_with(fmt::format(" page={}", page))) {
        others.push_back(file);
      }
    }
  }
  return others;
}

}  // namespace pfx
