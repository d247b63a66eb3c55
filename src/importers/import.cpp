#include "importers/import.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/paths.hpp"
#include "base/text.hpp"
#include "importers/formats.hpp"
#include "loader/yaml.hpp"
#include "scene/fields/record.hpp"

namespace pfx {
namespace {

using namespace importers;

struct ParsedEffect {
  const EffectFormat& format;
  Node root;
};

/// By its root, since files are often renamed. If that is no format's, the extension says whose
/// reader is to tell what is wrong.
std::optional<ParsedEffect> parse_effect(std::string_view bytes, const fs::path& path) {
  for (const EffectFormat& format : kEffectFormats) {
    if (std::optional<Node> root = format.parse(bytes, path_text(path), false)) {
      return ParsedEffect{format, std::move(*root)};
    }
  }
  const std::string extension = extension_of(path);
  for (const EffectFormat& format : kEffectFormats) {
    if (!format.shares_extension && !extension.empty() &&
        std::ranges::count(format.extensions, extension) > 0) {
      if (trim(bytes).empty()) {
        throw Error(Failure::input, "the file is empty", {file_location(path).file, 1, 1});
      }
      return ParsedEffect{format, *format.parse(bytes, path_text(path), true)};
    }
  }
  return std::nullopt;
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
                {file_location(path).file, 1, 1});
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

bool is_engine_file(const EffectFormat& format, const fs::path& file) {
  return format.sift != nullptr && extension_of(file) == format.extensions[0];
}

}  // namespace

std::string effect_formats() {
  const std::vector<std::string> names = texts_of(kEffectFormats, [](const EffectFormat& format) {
    return fmt::format("{} ({})", format.tool, format.extensions[0]);
  });
  return join_choices(names, "or");
}

bool is_engine_name(const fs::path& file) {
  return std::ranges::any_of(
      kEffectFormats, [&](const EffectFormat& format) { return is_engine_file(format, file); });
}

std::vector<fs::path> engine_effects(const std::vector<fs::path>& files) {
  std::vector<fs::path> effects;
  for (const EffectFormat& format : kEffectFormats) {
    std::vector<fs::path> own;
    std::ranges::copy_if(files, std::back_inserter(own),
                         [&](const fs::path& file) { return is_engine_file(format, file); });
    if (!own.empty()) {
      std::ranges::move(format.sift(std::move(own)), std::back_inserter(effects));
    }
  }
  return effects;
}

bool is_lone_effect(const fs::path& file) {
  return std::ranges::any_of(kEffectFormats, [&](const EffectFormat& format) {
    if (format.sift != nullptr || !file.has_extension() ||
        std::ranges::count(format.extensions, extension_of(file)) == 0) {
      return false;
    }
    try {
      const std::optional<Node> root =
          format.parse(read_file(file, kMaxEffectBytes), path_text(file), false);
      return root && (format.telling_key == nullptr || root->find(format.telling_key) != nullptr);
    } catch (const Error&) {
      return false;
    }
  });
}

std::optional<ImportedScene> import_if_effect(const fs::path& path, const std::string& stem,
                                              const ImportOptions& options, Assets& assets,
                                              Diagnostics& diagnostics) {
  std::optional<ParsedEffect> effect = parse_effect(assets.read(path, kMaxEffectBytes), path);
  if (!effect) {
    return std::nullopt;
  }
  Document document(std::move(effect->root), diagnostics);
  TextureLibrary textures(path.parent_path(), stem, options.textures, assets);
  const bool is_engine = effect->format.sift != nullptr;
  if (options.y_axis && is_engine) {
    diagnostics.warning(file_location(path),
                        fmt::format("--y-axis has no effect on {}", effect->format.title));
  }
  if (options.clip && !effect->format.has_clips) {
    diagnostics.warning(file_location(path),
                        fmt::format("--clip has no effect on {}", effect->format.title));
  }
  const Scene scene = effect->format.convert(
      document.root(), {textures, options.y_axis, options.clip, path, assets});
  diagnostics.throw_if_errors();
  document.warn_of_unread();

  Node written = write_scene(scene);
  round_numbers(written);
  refuse_huge_numbers(written, "", path);
  return ImportedScene{
      fmt::format("# Imported from {}.\n{}", effect->format.title, to_yaml(written)),
      textures.take_files()};
}

ImportedScene import_effect(const fs::path& path, const std::string& stem,
                            const ImportOptions& options, Assets& assets,
                            Diagnostics& diagnostics) {
  if (auto imported = import_if_effect(path, stem, options, assets, diagnostics)) {
    return std::move(*imported);
  }
  throw Error(Failure::input,
              fmt::format("this is not an effect of {}, or it is cut short", effect_formats()),
              {file_location(path).file, 1, 1});
}

Node open_imported(const ImportedScene& imported, const fs::path& path, SceneLoader& loader) {
  for (const TextureFile& texture : imported.textures) {
    loader.assets().provide(path.parent_path() / texture.name, texture.bytes);
  }
  // Messages about it quote the YAML, whose lines are not the file's.
  return loader.parse(imported.yaml, path_text(path) + " (imported)");
}

}  // namespace pfx
