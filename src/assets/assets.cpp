#include "assets/assets.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "assets/builtin/textures.hpp"
#include "assets/model/gltf.hpp"
#include "assets/model/model.hpp"
#include "assets/palette_file.hpp"
#include "base/hash.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
#include "image/decode.hpp"

namespace pfx {
namespace {

[[noreturn]] void unknown_builtin(std::string_view kind, std::string_view name,
                                  const std::vector<std::string>& known, const Location& where) {
  const std::string suggestion = did_you_mean(name, known);
  throw Error(Failure::input,
              fmt::format("there is no built-in {} '{}'{}", kind, name,
                          suggestion.empty() ? "; there are " + join(known, ", ") : suggestion),
              where);
}

/// Throws if the name is a built-in's without its prefix, and no file's.
void suggest_builtin(const std::string& name, const std::vector<std::string>& known,
                     const Location& where) {
  std::error_code ignored;
  if (std::ranges::count(known, name) > 0 && !fs::exists(resolve_path(name, where), ignored)) {
    throw Error(Failure::input,
                fmt::format("there is no file '{0}'; for the built-in one, write {1}{0}", name,
                            kBuiltinPrefix),
                where);
  }
}

void check_texels(size_t so_far) {
  if (so_far >= kMaxTexels) {
    throw Error(Failure::input,
                fmt::format("the scene's textures pass the limit of {} pixels", kMaxTexels));
  }
}

/// Puts the file's name before any error.
template <class Work>
auto naming(const fs::path& path, const Location& named_at, Work work) {
  try {
    return work();
  } catch (const Error& error) {
    throw Error(Failure::input,
                fmt::format("'{}': {}", path_text(path), error.diagnostics().front().message),
                named_at);
  }
}

size_t memory_of(const Image16& image) {
  return image.pixels.size() * sizeof(Rgba16);
}

size_t memory_of(const Model& model) {
  size_t bytes = 0;
  for (const Mesh& mesh : *model.rest) {
    // The vertices are held as they were read, too.
    bytes +=
        2 * mesh.vertices.size() * sizeof(Vertex) + (mesh.texture ? memory_of(*mesh.texture) : 0);
  }
  return bytes;
}

}  // namespace

fs::path resolve_path(std::string_view name, const Location& named_at) {
  const fs::path folder = named_at.file ? fs::path(named_at.file->name).parent_path() : "";
  std::string path(name);
  if (is_on_share(path)) {
    return path;  // which `/` would put after the folder's drive
  }
  if (std::error_code error; !fs::exists(folder / path, error)) {
    std::replace(path.begin(), path.end(), '\\', '/');
  }
  return folder / path;
}

template <class T, class Load>
DecodedAsset Assets::decode(const fs::path& path, Load load) {
  const bool shares = shared_ && !provided_.contains(path);
  const DecodedAsset* known = shares ? shared_->find(path) : nullptr;
  if (known != nullptr && std::holds_alternative<std::shared_ptr<const T>>(known->content)) {
    note(path);
    std::ranges::for_each(known->files, [&](const fs::path& file) { note(file); });
    used_bytes_ += known->bytes;
    return *known;
  }
  DecodedAsset asset;
  const std::shared_ptr<const T> content = load(path, [&](const fs::path& file) {
    std::string bytes = read(file, kMaxAssetBytes);
    asset.hash = hash_bytes(bytes, asset.hash);
    if (file != path) {
      asset.files.push_back(file);
    }
    return bytes;
  });
  asset.content = content;
  asset.bytes = memory_of(*content);
  used_bytes_ += asset.bytes;
  if (shares) {
    shared_->add(path, asset, used_bytes_);
  }
  return asset;
}

template <class T, class Load>
std::shared_ptr<const T> Assets::fetch(const std::string& name, const Location& named_at,
                                       Load load) {
  const fs::path path = resolve_path(name, named_at);
  DecodedAsset& asset = used_[path];
  if (const auto* held = std::get_if<std::shared_ptr<const T>>(&asset.content);
      held == nullptr || !*held) {
    try {
      check_texels(std::is_same_v<T, Image16> ? texels_ : 0);
      asset = decode<T>(path, load);
      if constexpr (std::is_same_v<T, Image16>) {
        texels_ += asset.bytes / sizeof(Rgba16);
      }
    } catch (const Error& error) {
      const Diagnostic& cause = error.diagnostics().front();
      const std::string file = cause.where.file ? cause.where.file->name : path_text(path);
      throw Error(Failure::input, fmt::format("'{}': {}", file, cause.message), named_at);
    }
  }
  hash_ += hash_bytes(name, asset.hash);
  return std::get<std::shared_ptr<const T>>(asset.content);
}

std::shared_ptr<const Image16> Assets::texture(const std::string& name, const Location& named_at) {
  if (name.starts_with(kBuiltinPrefix)) {
    const std::string builtin = name.substr(kBuiltinPrefix.size());
    const auto found = builtin_texture(builtin);
    if (!found) {
      unknown_builtin("texture", builtin, builtin_texture_names(), named_at);
    }
    return found->image;
  }
  suggest_builtin(name, builtin_texture_names(), named_at);
  return fetch<Image16>(name, named_at, [](const fs::path& path, const auto& read_bytes) {
    return std::make_shared<const Image16>(
        decode_as_seen(read_bytes(path), path_text(path), kMaxTextureSide));
  });
}

std::shared_ptr<const Model> Assets::model(const std::string& name, const Location& named_at) {
  if (name.starts_with(kBuiltinPrefix)) {
    const std::string builtin = name.substr(kBuiltinPrefix.size());
    auto found = builtin_model(builtin);
    if (!found) {
      unknown_builtin("model", builtin, builtin_model_names(), named_at);
    }
    return found;
  }
  suggest_builtin(name, builtin_model_names(), named_at);
  return fetch<Model>(name, named_at, [](const fs::path& path, const auto& read_bytes) {
    return load_gltf(path, read_bytes);
  });
}

std::shared_ptr<const Image16> Assets::text(const Lettering& lettering, const std::string& font,
                                            const Location& named_at) {
  std::string_view bytes = usual_font();
  if (const fs::path path = resolve_path(font, named_at); !font.empty()) {
    if (!fonts_.contains(path)) {
      if (!path.has_extension() && !is_taken(path)) {
        throw Error(
            Failure::input,
            fmt::format("'font' must be the path of a .ttf or .otf file, not the name '{}'", font));
      }
      std::string found = naming(path, named_at, [&] { return read(path, kMaxAssetBytes); });
      const uint64_t hash = hash_bytes(found);
      fonts_[path] = {std::move(found), hash};
    }
    bytes = fonts_[path].first;
    hash_ += hash_bytes(font, fonts_[path].second);
  }
  check_texels(lettered_texels_);
  auto image = std::make_shared<const Image16>(draw_lettering(lettering, bytes, kMaxTextureSide));
  lettered_texels_ += image->pixels.size();
  return image;
}

std::vector<Rgba8> Assets::palette(const std::string& name, const Location& named_at) {
  const fs::path path = resolve_path(name, named_at);
  return naming(path, named_at, [&] {
    std::vector<Rgba8> entries = parse_palette(read(path, kMaxAssetBytes), path);
    hash_ += hash_values<Rgba8>(entries, hash_bytes(name));
    return entries;
  });
}

std::string Assets::read(const fs::path& path, size_t max_bytes) {
  if (const auto found = provided_.find(path); found != provided_.end()) {
    return found->second;
  }
  note(path);
  if (const std::optional<fs::path> near = near_name(path)) {
    throw Error(Failure::input,
                fmt::format("cannot read: there is no such file; did you mean '{}', which differs "
                            "only by letter case or Unicode form?",
                            path_text(*near)),
                file_location(path));
  }
  return read_file(path, max_bytes);
}

void Assets::note(const fs::path& file) {
  if (guard_) {
    guard_(file);
  }
  if (std::ranges::find(files_, file) == files_.end()) {
    files_.push_back(file);
  }
}

void Assets::provide(const fs::path& path, std::string bytes) {
  provided_[path] = std::move(bytes);
}

}  // namespace pfx
