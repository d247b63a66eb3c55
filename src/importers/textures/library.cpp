#include "importers/textures/library.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "assets/builtin/textures.hpp"
#include "base/hash.hpp"
#include "base/os/open_file.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
#include "image/encode.hpp"
#include "image/pixels.hpp"
#include "importers/textures/embedded.hpp"

namespace pfx::importers {
namespace {

constexpr size_t kMaxAtlasBytes = size_t{4} << 20;

std::vector<fs::path> files_in(const fs::path& folder) {
  std::vector<fs::path> files;
  std::error_code error;
  for (fs::directory_iterator entry(folder.empty() ? "." : folder, error), end;
       !error && entry != end; entry.increment(error)) {
    if (std::error_code ignored; entry->is_regular_file(ignored)) {
      files.push_back(folder / entry->path().filename());
    }
  }
  std::sort(files.begin(), files.end());
  return files;
}

bool is_json(const fs::path& path) {
  return extension_of(path) == ".json";
}

bool is_atlas(const fs::path& path) {
  return is_json(path) || extension_of(path) == ".atlas" || extension_of(path) == ".pack";
}

AtlasFrames frames_of(std::string_view text, const fs::path& path) {
  return is_json(path) ? read_atlas(text, path) : read_libgdx_atlas(text, path);
}

fs::path with_forward_slashes(std::string name) {
  std::replace(name.begin(), name.end(), '\\', '/');
  return name;
}

uint64_t hash_of(const Image8& image) {
  return hash_values<Rgba8>(image.pixels, static_cast<uint64_t>(image.width));
}

}  // namespace

TextureLibrary::TextureLibrary(const fs::path& folder, std::string stem,
                               const std::vector<fs::path>& given, Assets& assets)
    : assets_(assets), stem_(std::move(stem)) {
  // A scene would take these for a folder, or for a built-in texture's prefix.
  std::replace_if(
      stem_.begin(), stem_.end(), [](char c) { return c == '\\' || c == ':'; }, '_');
  stem_ = printable(stem_);
  for (const fs::path& path : given) {
    if (std::error_code error; fs::is_directory(path, error)) {
      folders_.push_back(path);
    } else if (is_atlas(path)) {
      frames_.merge(frames_of(assets_.read(path, kMaxAtlasBytes), path));
    } else {
      replacements_.push_back(load(path));
      sources_.emplace(hash_of(replacements_.back()), path.stem().string());
    }
  }
  folders_.push_back(folder);
  for (const char* usual : {"images", "textures", "atlases"}) {
    folders_.push_back(folder / usual);
  }
}

std::optional<Image8> TextureLibrary::find(const Value& name) {
  return find(name.text(), std::nullopt, name);
}

std::optional<Image8> TextureLibrary::find(const std::string& text,
                                           const std::optional<fs::path>& file, const Value& name) {
  const bool is_counted = file && loaded_.contains(*file);
  const fs::path written = with_forward_slashes(text);
  if (!written.has_filename()) {
    return std::nullopt;
  }
  std::optional<Image8> image;
  std::string source = lower_case(written.stem().string());  // as an atlas is searched
  try {
    if (const auto found = file ? file : find_file(written)) {
      image = load(*found);
      source = found->stem().string();
    } else if (const AtlasFrame* frame = find_frame(written, name)) {
      image = cut_frame(*frame, load(frame->page));
    }
  } catch (const Error& error) {
    name.warn(fmt::format("names '{}', which cannot be used: {}", text,
                          error.diagnostics().front().message));
  }
  texels_ += image && !is_counted ? image->pixels.size() : 0;
  if (texels_ > kMaxTexels) {
    throw Error(Failure::input,
                fmt::format("the effect's textures pass the limit of {} pixels", kMaxTexels),
                name.where());
  }
  if (image) {
    sources_.emplace(hash_of(*image), source);
  }
  return image;
}

std::vector<Image8> TextureLibrary::find_all(const std::vector<Value>& names) {
  std::vector<Image8> images;
  bool any = false;
  for (const Value& name : names) {
    std::optional<Image8> image = find(name);
    any = any || image;
    if (!image) {
      warn_of_stand_in(name);
      image = change_depth<uint8_t>(*builtin_texture("soft")->image);
    }
    images.push_back(std::move(*image));
  }
  images.resize(any ? images.size() : 0);
  return images;
}

std::string TextureLibrary::source_of(const Image8& image) const {
  const auto found = sources_.find(hash_of(image));
  return found != sources_.end() ? found->second : "";
}

std::string TextureLibrary::keep_model(std::string gltf, const std::string& source) {
  const auto [place, is_new] = kept_.emplace(hash_bytes(gltf), files_.size());
  if (is_new) {
    files_.push_back({new_name(source, "mesh", "gltf"), std::move(gltf)});
  }
  return files_[place->second].name;
}

Texture TextureLibrary::keep(const Image8& image, const std::string& source,
                             Compression compression) {
  const auto [place, is_new] = kept_.emplace(hash_of(image), files_.size());
  if (is_new) {
    files_.push_back(
        {new_name(source, "texture", "png"), encode_png(image, {.compression = compression})});
  }
  return {files_[place->second].name};
}

/// An effect is not trusted: only letters and digits of its words reach the name.
std::string TextureLibrary::new_name(const std::string& source, const char* usual,
                                     const char* extension) {
  constexpr size_t kLongest = 32;
  std::string word = printable(source);
  word.resize(utf8_offset(word, kLongest));
  std::ranges::replace_if(
      word, [](unsigned char c) { return c < 0x80 && std::isalnum(c) == 0 && c != '-'; }, '_');
  word = word.empty() || caseless(word) == caseless(stem_) ? usual : word;
  std::string name = fmt::format("{}_{}.{}", stem_, word, extension);
  for (int number = 2; !names_.insert(caseless(name)).second; ++number) {
    name = fmt::format("{}_{}{}{}.{}", stem_, word, word == usual ? "" : "_", number, extension);
  }
  return name;
}

std::optional<fs::path> TextureLibrary::find_file(const fs::path& written) const {
  // The file may come from a system that ignores letter case, or from an atlas, with no extension.
  const std::string wanted = lower_case(written.filename().string());
  for (const fs::path& folder : folders_) {
    for (const fs::path& name : {written.filename(), written.relative_path()}) {
      if (std::error_code error; fs::is_regular_file(folder / name, error)) {
        return os::as_on_disk(folder / name);
      }
    }
    for (const fs::path& file : files_in(folder)) {
      const std::string name = lower_case(file.filename().string());
      if (name == wanted || name == wanted + ".png") {
        return file;
      }
    }
  }
  return std::nullopt;
}

const AtlasFrame* TextureLibrary::find_frame(const fs::path& written, const Value& field) {
  if (!std::exchange(scanned_, true)) {
    scan_for_atlases(field);
  }
  for (const fs::path& name : {written, written.filename(), written.stem()}) {
    if (const auto found = frames_.find(lower_case(path_text(name))); found != frames_.end()) {
      return &found->second;
    }
  }
  // libGDX's packer keeps the folder in a region's name, and an effect does not.
  const auto in_folder = std::ranges::find_if(frames_, [&](const auto& frame) {
    return frame.first.ends_with("/" + lower_case(written.stem().string()));
  });
  return in_folder != frames_.end() ? &in_folder->second : nullptr;
}

void TextureLibrary::scan_for_atlases(const Value& name) {
  for (const fs::path& folder : folders_) {
    for (const fs::path& file : files_in(folder)) {
      try {
        if (is_atlas(file)) {
          frames_.merge(frames_of(read_file(file, kMaxAtlasBytes), file));
        }
      } catch (const Error& error) {
        if (!is_json(file)) {  // most JSON files are no atlases
          name.warn(fmt::format("may be in '{}', which cannot be read: {}",
                                file.filename().string(), error.diagnostics().front().message));
        }
      }
    }
  }
}

const Image8& TextureLibrary::load(const fs::path& path) {
  auto found = loaded_.find(path);
  if (found == loaded_.end()) {
    Image8 image = decode_texture(assets_.read(path, kMaxAssetBytes), path_text(path));
    found = loaded_.emplace(path, std::move(image)).first;
  }
  return found->second;
}

void warn_of_stand_in(const Value& name) {
  const std::string written = name.is_list() ? "" : name.text();
  name.warn(fmt::format(
      "{}, so builtin:soft stands in; --texture gives an image, or a folder or "
      "atlas to look in",
      written.empty() ? "names no image" : "names '" + written + "', for which no image is found"));
}

}  // namespace pfx::importers
