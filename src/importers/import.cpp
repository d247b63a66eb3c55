#include "importers/import.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "importers/formats.hpp"
#include "importers/syntax/parsers.hpp"
#include "loader/yaml.hpp"
#include "scene/fields/record.hpp"

namespace pfx {
namespace {

using namespace importers;

enum class EffectFormat { plist, pex, libgdx, pixi };

constexpr std::string_view kBinaryPlistMagic = "bplist";

std::optional<EffectFormat> detect_content(std::string_view bytes) {
  if (bytes.starts_with(kBinaryPlistMagic)) {
    return EffectFormat::plist;
  }
  const std::string lowered = lower_case(decode_text(bytes));
  const std::string_view text = trim(lowered);
  const auto has = [&](std::string_view part) { return text.find(part) != std::string::npos; };
  if (text.starts_with('<') && has("<particleemitterconfig")) {
    return EffectFormat::pex;
  }
  if (text.starts_with('<') && (has("<plist") || has("<dict"))) {
    return EffectFormat::plist;
  }
  // A scene may be written as JSON too.
  if ((text.starts_with('{') || text.starts_with('/')) && !has("\"emitters\"") &&
      (has("\"lifetime\"") || has("\"behaviors\"") || has("\"frequency\"") || has("\"alpha\": {") ||
       has("\"alpha\":{"))) {
    return EffectFormat::pixi;
  }
  const auto lines = split(text, '\n');
  if (std::any_of(lines.begin(), lines.end(), is_libgdx_start)) {
    return EffectFormat::libgdx;
  }
  return std::nullopt;
}

/// For a file too damaged to be told by content, so that its own reader says what is wrong.
std::optional<EffectFormat> detect_extension(const fs::path& path) {
  const std::string extension = lower_case(path.extension().string());
  if (extension == ".plist") {
    return EffectFormat::plist;
  }
  if (extension == ".pex") {
    return EffectFormat::pex;
  }
  return extension == ".p" || extension == ".party" ? std::optional(EffectFormat::libgdx)
                                                    : std::nullopt;
}

std::optional<EffectFormat> detect(std::string_view bytes, const fs::path& path) {
  const auto format = detect_content(bytes);
  return format ? format : detect_extension(path);
}

struct Reader {
  const char* title;
  Node (*parse)(const Source&);
  Scene (*convert)(const Value&, const Context&);
};

Reader reader_of(EffectFormat format) {
  switch (format) {
    case EffectFormat::plist:
      return {"a cocos2d property list", parse_xml_plist, convert_plist};
    case EffectFormat::pex:
      return {"a Starling effect", parse_pex, convert_pex};
    case EffectFormat::libgdx:
      return {"a libGDX effect", parse_libgdx, convert_libgdx};
    case EffectFormat::pixi:
      break;
  }
  return {"a PixiJS particle-emitter configuration", parse_json, convert_pixi};
}

/// Editors store floats, whose last digits are noise. Five are kept, and every whole number.
void round_numbers(Node& node) {
  if (const auto number = node.quoted ? std::nullopt : parse_number(node.text)) {
    const double size = std::abs(*number);
    node = Node::number(size < 1e-9 || size >= 1e4 ? std::round(*number)
                                                   : *parse_number(fmt::format("{:.5g}", *number)));
  }
  std::for_each(node.items.begin(), node.items.end(), round_numbers);
  for (Node::Entry& entry : node.entries) {
    round_numbers(entry.value);
  }
}

/// Values that are each within reason may still combine into one that no scene can hold.
void refuse_huge_numbers(const Node& node, const std::string& field, const fs::path& path) {
  if (!node.quoted && std::abs(parse_number(node.text).value_or(0)) > Bounds::kLargest) {
    throw Error(Failure::input,
                fmt::format("its values give the scene a '{}' of {}, past the limit of {}", field,
                            node.text, Bounds::kLargest),
                {file_location(path.string()).file, 1, 1});
  }
  for (const Node& item : node.items) {
    refuse_huge_numbers(item, field, path);
  }
  for (const Node::Entry& entry : node.entries) {
    const bool is_part =
        entry.key == "keys" || entry.key == "min" || entry.key == "max" || parse_number(entry.key);
    refuse_huge_numbers(entry.value, is_part ? field : entry.key, path);
  }
}

}  // namespace

bool is_effect(const fs::path& path, Assets& assets) {
  return detect(assets.read(path, kMaxEffectBytes), path).has_value();
}

ImportedScene import_effect(const fs::path& path, const std::string& stem,
                            const ImportOptions& options, Assets& assets,
                            Diagnostics& diagnostics) {
  const std::string bytes = assets.read(path, kMaxEffectBytes);
  const auto format = detect(bytes, path);
  if (trim(bytes).empty()) {
    throw Error(Failure::input, "the file is empty", {file_location(path.string()).file, 1, 1});
  }
  if (!format) {
    throw Error(Failure::input,
                "this is not an effect of cocos2d (.plist), Starling (.pex), libGDX (.p) or PixiJS "
                "particle-emitter (.json), or it is cut short",
                {file_location(path.string()).file, 1, 1});
  }
  const Reader reader = reader_of(*format);
  Document document(bytes.starts_with(kBinaryPlistMagic)
                        ? parse_binary_plist(bytes, path.string())
                        : reader.parse(make_source(bytes, path.string())),
                    diagnostics);
  TextureLibrary textures(path.parent_path(), stem, options.textures, assets);
  const Scene scene = reader.convert(document.root(), {textures, options.y_axis});
  diagnostics.throw_if_errors();
  document.warn_of_unread();

  Node written = write_scene(scene);
  round_numbers(written);
  refuse_huge_numbers(written, "", path);
  return {fmt::format("# Imported from {}.\n{}", reader.title, to_yaml(written)),
          textures.take_files()};
}

Node open_imported(const ImportedScene& imported, const fs::path& path, SceneLoader& loader) {
  for (const TextureFile& texture : imported.textures) {
    loader.assets().provide(path.parent_path() / texture.name, texture.png);
  }
  // Messages about it quote the YAML, whose lines are not the file's.
  return loader.parse(imported.yaml, path.string() + " (imported)");
}

}  // namespace pfx
