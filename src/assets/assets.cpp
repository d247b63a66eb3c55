#include "assets/assets.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "assets/builtin/textures.hpp"
#include "assets/model/gltf.hpp"
#include "assets/model/model.hpp"
#include "base/hash.hpp"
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

}  // namespace

fs::path resolve_path(std::string_view name, const Location& named_at) {
  const fs::path folder = named_at.file ? fs::path(named_at.file->name).parent_path() : "";
  std::string path(name);
  if (std::error_code error; !fs::exists(folder / path, error)) {
    std::replace(path.begin(), path.end(), '\\', '/');
  }
  return folder / path;
}

template <class T, class Load>
std::shared_ptr<const T> Assets::fetch(std::map<fs::path, Cached<T>>& cache,
                                       const std::string& name, const Location& named_at,
                                       Load load) {
  const fs::path path = resolve_path(name, named_at);
  Cached<T>& cached = cache[path];
  if (!cached.content) {
    cached.hash = 0;
    const auto read_and_hash = [&](const fs::path& file) {
      std::string bytes = read(file, kMaxAssetBytes);
      cached.hash = hash_bytes(bytes, cached.hash);
      return bytes;
    };
    try {
      cached.content = load(path, read_and_hash);
    } catch (const Error& error) {
      const Diagnostic& cause = error.diagnostics().front();
      const std::string file = cause.where.file ? cause.where.file->name : path.string();
      throw Error(Failure::input, fmt::format("'{}': {}", file, cause.message), named_at);
    }
  }
  hash_ += hash_bytes(name, cached.hash);
  return cached.content;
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
  return fetch(textures_, name, named_at, [&](const fs::path& path, const auto& read_bytes) {
    if (texels_ >= kMaxTexels) {
      throw Error(Failure::input,
                  fmt::format("the scene's textures pass the limit of {} pixels", kMaxTexels));
    }
    auto image = std::make_shared<const Image16>(
        decode_image16(read_bytes(path), path.string(), kMaxTextureSide));
    texels_ += image->pixels.size();
    return image;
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
  return fetch(models_, name, named_at, [](const fs::path& path, const auto& read_bytes) {
    return load_gltf(path, read_bytes);
  });
}

std::string Assets::read(const fs::path& path, size_t max_bytes) {
  if (const auto found = provided_.find(path); found != provided_.end()) {
    return found->second;
  }
  if (std::find(files_.begin(), files_.end(), path) == files_.end()) {
    files_.push_back(path);
  }
  return read_file(path, max_bytes);
}

void Assets::provide(const fs::path& path, std::string bytes) {
  provided_[path] = std::move(bytes);
}

}  // namespace pfx
