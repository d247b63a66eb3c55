#include "jobs/gallery.hpp"

#include <algorithm>

#include "base/paths.hpp"
#include "base/text.hpp"
#include "loader/yaml.hpp"

namespace pfx {

std::string_view jobs_file(std::string_view path);

namespace {

/// Such as "scenes/fire.yaml" and "assets/coin.png", sorted.
const std::vector<std::string_view>& gallery_paths() {
  static const std::vector<std::string_view> paths = split(PFX_GALLERY_FILES, ',');
  return paths;
}

std::string gallery_file(const fs::path& path) {
  return std::string(jobs_file("../../" + path_text(path)));
}

fs::path template_path(const std::string& name) {
  return "scenes/" + name + ".yaml";
}

/// Quoted as it must be inside brackets, which suits any other place too.
std::string yaml_scalar(const std::string& text) {
  const std::string list = to_flow_yaml(Node::list({Node::string(text)}));
  return list.substr(1, list.size() - 2);
}

/// Where a scene's text names another file of the gallery.
struct GalleryReference {
  size_t length;  ///< with any quotes
  fs::path file;
};

/// By offset, from the last to the first, so that replacing one does not move the next.
using GalleryReferences = std::map<size_t, GalleryReference, std::greater<>>;

void find_references(const Node& node, const fs::path& folder, GalleryReferences& found) {
  const fs::path file = tidy_path(folder / node.text);
  if (node.is_scalar() && std::ranges::binary_search(gallery_paths(), path_text(file))) {
    const size_t quote = node.quoted ? 1 : 0;
    const std::string_view text = node.where.file->text;
    const std::string_view line = split(text, '\n').at(node.where.line - 1);
    const size_t offset =
        line.data() - text.data() + line.find(node.text, utf8_offset(line, node.where.column - 1));
    found[offset - quote] = {node.text.size() + 2 * quote, file};
  }
  for (const Node& item : node.items) {
    find_references(item, folder, found);
  }
  for (const Node::Entry& entry : node.entries) {
    find_references(entry.value, folder, found);
  }
}

void copy_gallery_file(const fs::path& from, const fs::path& to, const fs::path& assets,
                       std::map<fs::path, std::string>& copies) {
  std::string& text = copies[to] = gallery_file(from);
  if (from.extension() != ".yaml") {
    return;
  }
  Diagnostics ignored;
  GalleryReferences references;
  find_references(
      parse_yaml(std::make_shared<SourceFile>(SourceFile{path_text(from), text}), ignored),
      from.parent_path(), references);
  for (const auto& [offset, reference] : references) {
    // With an underscore, an included scene is not taken for a scene of the user's folder.
    const std::string name = reference.file.filename().string();
    const bool needs_mark = reference.file.extension() == ".yaml" && !name.starts_with('_');
    const fs::path copy = assets / (needs_mark ? "_" + name : name);
    const fs::path written =
        to.parent_path() == assets ? copy.filename() : assets.filename() / copy.filename();
    text.replace(offset, reference.length, yaml_scalar(path_text(written)));
    if (!copies.contains(copy)) {
      copy_gallery_file(reference.file, copy, assets, copies);
    }
  }
}

}  // namespace

std::vector<std::string> template_names() {
  std::vector<std::string> names;
  for (const std::string_view path : gallery_paths()) {
    const std::string name = fs::path(path).stem().string();
    if (path == path_text(template_path(name)) && !name.starts_with('_')) {
      names.push_back(name);
    }
  }
  return names;
}

std::string template_summary(const std::string& name) {
  const std::string text = gallery_file(template_path(name));
  const std::string_view line = split(text, '\n').front();
  return std::string(line.starts_with('#') ? trim(line.substr(1)) : "");
}

std::map<fs::path, std::string> copy_template(const std::string& name, const fs::path& scene) {
  std::map<fs::path, std::string> copies;
  const fs::path assets = scene.parent_path() / (scene.stem().string() + "_assets");
  copy_gallery_file(template_path(name), scene, assets, copies);
  return copies;
}

}  // namespace pfx
