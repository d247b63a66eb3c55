#include "importers/godot/project.hpp"

#include <fmt/core.h>

#include "base/os/open_file.hpp"
#include "base/paths.hpp"
#include "importers/import.hpp"

namespace pfx::importers::godot {
namespace {

constexpr std::string_view kProjectPrefix = "res://";
constexpr size_t kMaxProjectBytes = 4 * kMaxEffectBytes;

/// Projects made on Windows get away with the wrong letter case.
std::optional<fs::path> existing(const fs::path& path) {
  std::error_code error;
  return fs::is_regular_file(path, error) ? std::optional(os::as_on_disk(tidy_path(path)))
                                          : near_name(path);
}

bool is_text_resource(const fs::path& path) {
  const std::string extension = extension_of(path);
  return extension == ".tscn" || extension == ".tres" || extension == ".escn";
}

bool is_binary_resource(const fs::path& path) {
  const std::string extension = extension_of(path);
  return extension == ".res" || extension == ".material" || extension == ".mesh";
}

}  // namespace

Project::Project(const Value& root, const fs::path& path, Assets& assets) : assets_(assets) {
  for (const fs::path& folder : folders_above(path)) {
    if (root_.empty() && is_taken(folder / "project.godot")) {
      root_ = folder;
    }
  }
  add(root, path);
}

const File& Project::add(const Value& sections, const fs::path& path) {
  File& file = files_.emplace_back(File{path, sections});
  for (const Node& section : sections.node()->items) {
    const Value heading = sections.view(*section.find("heading"));
    if (section.text.starts_with("gd_")) {
      file.is_old = heading["format"].whole(3) < 3;
    } else if (section.text == "sub_resource" || section.text == "ext_resource") {
      (section.text == "sub_resource" ? file.own : file.external)[heading.need("id").text()] =
          &section;
    }
  }
  by_path_[real_path(path)] = &file;
  by_source_[sections.where().file.get()] = &file;
  return file;
}

const std::vector<fs::path>& Project::listing() {
  if (!listing_) {
    listing_.emplace();
    size_t budget = root_.empty() ? 0 : kMaxProjectEntries;
    walk_project(root_, "", budget, [&](const fs::path& file) { listing_->push_back(file); });
    std::ranges::sort(*listing_);
  }
  return *listing_;
}

std::optional<fs::path> Project::find_by_name(const std::string& name) {
  const auto found = std::ranges::find(listing(), fs::path(name), &fs::path::filename);
  return found != listing().end() ? std::optional(*found) : std::nullopt;
}

std::optional<fs::path> Project::locate(const File& from, const Value& heading) {
  const std::string written = heading["path"].text();
  const bool is_rooted = written.starts_with(kProjectPrefix);
  const fs::path relative =
      fs::path(written.substr(is_rooted ? kProjectPrefix.size() : 0)).relative_path();
  const std::vector<fs::path> folders = !is_rooted      ? std::vector{from.path.parent_path()}
                                        : root_.empty() ? folders_above(from.path)
                                                        : std::vector{root_};
  for (const fs::path& folder : folders) {
    if (std::optional<fs::path> found = existing(folder / relative)) {
      return found;
    }
  }
  // The file has been moved. Its id is in its own first line, or in the .import file beside it.
  const std::string id = fmt::format("uid=\"{}\"", heading["uid"].text());
  for (size_t i = 0; heading["uid"] && i < listing().size(); ++i) {
    const fs::path& file = listing()[i];
    const bool is_beside = extension_of(file) == ".import";
    constexpr size_t kStart = 256;
    if (is_beside || is_text_resource(file)) {
      const std::string start = read_start(file, kStart);
      if (start.find(id) < (is_beside ? std::string::npos : start.find('\n'))) {
        return is_beside ? existing(fs::path(file).replace_extension()) : file;
      }
    }
  }
  return std::nullopt;
}

Resource Project::resolve(const Value& reference, const std::string& node) {
  static const Node kNothing;
  Resource resource{"", reference.view(kNothing)};
  if (!reference) {
    return resource;
  }
  const Node& call = *reference.node();
  const bool is_own = call.text == "SubResource";
  if ((!is_own && call.text != "ExtResource") || call.items.size() != 1) {
    reference.fail("must be a SubResource or an ExtResource");
    return resource;
  }
  const File& from = *by_source_.at(call.where.file.get());
  const auto& sections = is_own ? from.own : from.external;
  const auto found = sections.find(call.items[0].text);
  if (found == sections.end()) {
    reference.fail(
        fmt::format("names {} '{}', which this file does not have", call.text, call.items[0].text));
    return resource;
  }
  const Value heading = reference.view(*found->second->find("heading"));
  resource.type = heading["type"].text();
  if (is_own) {
    resource.properties = reference.view(*found->second->find("properties"));
    return resource;
  }
  resource.written = heading["path"].text();
  if (!located_.contains(found->second)) {
    located_[found->second] = locate(from, heading);
  }
  resource.file = located_[found->second];
  const bool is_binary = is_binary_resource(resource.written);
  const bool is_read = is_binary || is_text_resource(resource.written);
  if (extension_of(resource.written) == ".scn") {
    lose(reference, node,
         fmt::format("'{}' is a binary scene, and is left out; in Godot, save it as .tscn",
                     resource.written));
    resource.type.clear();
  } else if (is_read && !resource.file) {
    lose(reference, node, fmt::format("'{}' is missing, and is left out", resource.written));
    resource.type.clear();
  } else if (is_read) {
    if (!by_path_.contains(real_path(*resource.file))) {
      const std::string bytes = assets_.read(*resource.file, kMaxEffectBytes);
      bytes_ += bytes.size();
      if (bytes_ > kMaxProjectBytes) {
        throw Error(
            Failure::input,
            fmt::format("the scene's files pass the limit of {} MiB", kMaxProjectBytes >> 20),
            reference.where());
      }
      const std::string name = path_text(*resource.file);
      trees_.push_back(is_binary ? parse_godot_binary(bytes, name)
                                 : *parse_godot(bytes, name, true));
      add(reference.view(trees_.back()), *resource.file);
    }
    resource.text = by_path_.at(real_path(*resource.file));
    for (const Node& section : resource.text->sections.node()->items) {
      if (section.text == "gd_resource") {
        resource.type = reference.view(*section.find("heading"))["type"].text();
      } else if (section.text == "resource") {
        resource.properties = reference.view(*section.find("properties"));
      }
    }
  }
  return resource;
}

std::string Project::setting(const fs::path& file, std::string_view key) {
  if (std::error_code error; !fs::is_regular_file(file, error)) {
    return "";
  }
  const SourceFile source = decode_source(assets_.read(file, kMaxEffectBytes), path_text(file));
  for (const std::string_view line : split(source.text, '\n')) {
    if (const size_t equals = line.find('='); trim(line.substr(0, equals)) == key) {
      return std::string(trim(line.substr(equals + 1)));
    }
  }
  return "";
}

}  // namespace pfx::importers::godot
