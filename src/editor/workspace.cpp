#include "editor/workspace.hpp"

#include <fmt/core.h>

#include "base/hash.hpp"
#include "base/paths.hpp"
#include "jobs/job.hpp"
#include "loader/yaml.hpp"
#include "pipeline/variants.hpp"

namespace pfx {
namespace {

std::optional<std::string> bytes_if_there(const fs::path& file) {
  return is_taken(file) ? std::optional(read_file(file, kMaxSceneBytes)) : std::nullopt;
}

std::string stamp_of_bytes(const std::optional<std::string>& bytes) {
  return bytes ? to_hex(hash_bytes(*bytes)) : "";
}

}  // namespace

Workspace::Workspace(const fs::path& folder)
    : folder_(folder), real_folder_(real_path(folder / ".")) {}

bool Workspace::holds(const fs::path& real) const {
  const fs::path way = real.lexically_relative(real_folder_);
  return !way.empty() && *way.begin() != "..";
}

fs::path Workspace::path_of(const std::string& name) const {
  fs::path path = tidy_path(folder_ / name);
  if (name.empty() || name.find('\0') != std::string::npos || !holds(real_path(path))) {
    throw Error(Failure::input, fmt::format("'{}' is not a file in the folder that is open", name));
  }
  return path;
}

fs::path Workspace::scene_path(const std::string& name) const {
  if (!is_yaml_name(name)) {
    throw Error(
        Failure::input,
        fmt::format(
            "'{}' is not a YAML scene; 'pfxrender import' makes one of another tool's effect",
            name));
  }
  return path_of(name);
}

void Workspace::trust_inputs_of(const fs::path& scene) {
  constexpr size_t kMostVariants = 64;
  std::set<fs::path> inputs;
  SceneLoader loader;
  loader.assets().guard([&](const fs::path& file) {
    const bool is_pages = is_yaml_name(file) && holds(real_path(file)) && [&] {
      const std::string stamp = stamp_of_bytes(bytes_if_there(file));
      const std::scoped_lock lock(mutex_);
      return written_.contains(stamp);
    }();
    if (is_pages) {
      throw Error(Failure::input, "the page wrote this");
    }
    inputs.insert(real_path(file));
  });
  failure_of([&] {
    Diagnostics said_later;
    const Node document = loader.read(scene);
    const LoadedScene base = loader.load(document, {}, said_later);
    if (count_variants(*base.scene) <= kMostVariants) {
      for (const Variant& variant : variants_of(*base.scene)) {
        loader.load(document, variant.set, said_later);
      }
    }
  });
  const std::scoped_lock lock(mutex_);
  trusted_.merge(inputs);
}

Workspace::Version Workspace::open(const std::string& name) {
  const fs::path path = scene_path(name);
  const std::string bytes = read_file(path, kMaxSceneBytes);
  trust_inputs_of(path);
  return {decode_source(bytes, name).text, stamp_of_bytes(bytes)};
}

std::string Workspace::stamp_of(const std::string& name) const {
  return stamp_of_bytes(bytes_if_there(scene_path(name)));
}

std::optional<std::string> Workspace::save(const std::string& name, const Version& version) {
  const std::scoped_lock one_at_a_time(saving_);
  const fs::path path = real_path(scene_path(name));
  const std::optional<std::string> old = bytes_if_there(path);
  if (stamp_of_bytes(old) != version.stamp) {
    return std::nullopt;
  }
  if (const SourceFile was = decode_source(old.value_or(""), path_text(path));
      was.has_stray_bytes) {
    throw Error(Failure::input,
                "saving would spoil this file's letters, since its encoding is not UTF-8; " +
                    conversion_advice(was, "ISO-8859-1"));
  }
  const std::string bytes = encode_source(version.text, old.value_or(""));
  if (bytes.size() > kMaxSceneBytes) {
    throw Error(Failure::input,
                fmt::format("the scene is longer than the limit of {} bytes", kMaxSceneBytes));
  }
  const fs::perms permissions = old ? fs::status(path).permissions() : fs::perms::unknown;
  if ((permissions & fs::perms::owner_write) == fs::perms::none) {
    throw Error(Failure::output,
                fmt::format("'{}' is read-only; check it out, or make it writable", name));
  }
  {
    const std::scoped_lock lock(mutex_);
    written_.insert(stamp_of_bytes(bytes));
  }
  PendingFile file(path);
  if (old) {
    fs::permissions(file.partial(), permissions);
  }
  file.append(bytes);
  file.commit();
  return stamp_of_bytes(bytes);
}

Assets::Guard Workspace::guard() const {
  return [this](const fs::path& file) {
    const fs::path real = real_path(file);
    const std::scoped_lock lock(mutex_);
    if (!holds(real) && !trusted_.contains(real)) {
      throw Error(
          Failure::input,
          "it is outside the folder that is open; copy it in, or edit a folder that holds both",
          file_location(file));
    }
  };
}

}  // namespace pfx
