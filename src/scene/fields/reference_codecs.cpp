// Values that refer to something else: textures, models, and other fields by their paths.
#include "assets/assets.hpp"
#include "assets/builtin/textures.hpp"
#include "assets/model/model.hpp"
#include "base/text.hpp"
#include "scene/fields/records.hpp"

namespace pfx {
namespace {

constexpr size_t kMaxTextureChoices = 256;
constexpr size_t kMaxVariants = 256;

template <class Load>
bool load_asset(const Node& node, std::string& name, const Reading& in, Load load) {
  if (!Text::read(node, name, in)) {
    return false;
  }
  try {
    load();
    return true;
  } catch (const Error& error) {
    return in.fail(node.where, "cannot be loaded: " + error.diagnostics().front().message);
  }
}

bool read_lettering(const Node& node, Texture& value, const Reading& in) {
  const auto block = std::make_shared<TextBlock>();
  value = {.name = "text", .text = block};
  if (!Block<TextBlock>::read(node, *block, in)) {
    return false;
  }
  if (block->origin.has("outline_color") && !block->origin.has("outline")) {
    in.diagnostics.warning(block->origin.of("outline_color"),
                           "'outline_color' has no effect without an 'outline'");
  }
  try {
    value.image = in.assets.text(*block, block->font, block->origin.of("font"));
  } catch (const Error& error) {
    return in.fail(node.where, "cannot be drawn: " + error.diagnostics().front().message);
  }
  value.width = static_cast<double>(value.image->width) / block->resolution;
  return true;
}

}  // namespace

bool TextureName::read(const Node& node, Texture& value, const Reading& in) {
  if (node.is_map()) {
    return read_lettering(node, value, in);
  }
  return load_asset(node, value.name, in,
                    [&] { value.image = in.assets.texture(value.name, node.where); });
}

Node TextureName::write(const Texture& value) {
  return value.text ? Block<TextBlock>::write(*value.text) : Node::string(value.name);
}

Schema TextureName::schema(const Field& /*field*/) {
  std::vector<std::string> names = builtin_texture_names();
  for (std::string& name : names) {
    name.insert(0, kBuiltinPrefix);
  }
  return any_of_schema(
      {words_schema(names), pattern_schema("^(?!builtin:)"), block_schema(record_of<TextBlock>())});
}

bool TextureChoice::read(const Node& node, std::vector<Texture>& value, const Reading& in) {
  if (node.is_list()) {
    return in.expected(node, "one image, or {choose: [...]}");
  }
  if (!node.is_map() || node.find("text") != nullptr) {
    return TextureName::read(node, value.front(), in);
  }
  const Node* choose = node.find("choose");
  if (choose == nullptr || choose->items.empty() || choose->items.size() > kMaxTextureChoices) {
    return in.expected(node, "one image, {text: ...}, or {choose: [...]} with 1 to 256 of them");
  }
  return in.only_keys(node, {"choose"}) && List<TextureName>::read(*choose, value, in);
}

Node TextureChoice::write(const std::vector<Texture>& value) {
  return value.size() == 1 ? TextureName::write(value.front())
                           : Node::map({{"choose", List<TextureName>::write(value)}});
}

Schema TextureChoice::schema(const Field& field) {
  const Schema one = TextureName::schema(field);
  return any_of_schema({one, object_schema({{"choose", array_schema(one, 1)}}, {"choose"})});
}

bool ModelName::read(const Node& node, ModelFile& value, const Reading& in) {
  return load_asset(node, value.name, in, [&] {
    value.model = in.assets.model(value.name, node.where);
    if (const auto& ignored = value.model->ignored; !ignored.empty()) {
      in.diagnostics.warning(node.where, "'" + value.name + "' is drawn without its " +
                                             join_choices({ignored.begin(), ignored.end()}, "and"));
    }
  });
}

Node ModelName::write(const ModelFile& value) {
  return Node::string(value.name);
}

Schema ModelName::schema(const Field& /*field*/) {
  return type_schema("string");
}

bool PaletteName::read(const Node& node, Palette& value, const Reading& in) {
  if (!node.is_scalar()) {
    return List<Tint>::read(node, value.entries, in);
  }
  return load_asset(node, value.file, in, [&] {
    for (const Rgba8& entry : in.assets.palette(value.file, node.where)) {
      value.entries.push_back(Color(entry.r, entry.g, entry.b, entry.a) / 255.0);
    }
  });
}

Node PaletteName::write(const Palette& value) {
  return value.file.empty() ? List<Tint>::write(value.entries) : Node::string(value.file);
}

Schema PaletteName::schema(const Field& field) {
  return any_of_schema({List<Tint>::schema(field), type_schema("string")});
}

bool SequenceName::read(const Node& node, FileSequence& value, const Reading& in) {
  return load_asset(node, value.name, in,
                    [&] { value.files = in.assets.sequence(value.name, node.where); });
}

Node SequenceName::write(const FileSequence& value) {
  return Node::string(value.name);
}

Schema SequenceName::schema(const Field& field) {
  return Text::schema(field);
}

bool Paths::read(const Node& node, Overrides& value, const Reading& in) {
  value = node.entries;
  return node.is_map() || in.expected(node, "a map from field paths to values");
}

Node Paths::write(const Overrides& value) {
  return Node::map(value);
}

Schema Paths::schema(const Field& /*field*/) {
  return type_schema("object");
}

bool Variants::read(const Node& node, std::vector<Variant>& value, const Reading& in) {
  if (node.entries.size() > kMaxVariants) {
    return in.fail(node.where, "must have at most " + std::to_string(kMaxVariants) + " entries");
  }
  bool valid = node.is_map() || in.expected(node, "a map from names to {PATH: VALUE}");
  for (const Node::Entry& entry : node.entries) {
    value.push_back({entry.key, {}, entry.where});
    valid &= Paths::read(entry.value, value.back().set, in);
    if (entry.key.empty() ||
        entry.key.find_first_of(std::string_view("/\0", 2)) != std::string::npos) {
      valid = in.fail(entry.where, "needs names that can be part of a file's name");
    }
  }
  return valid;
}

Node Variants::write(const std::vector<Variant>& value) {
  Node map = Node::map();
  for (const Variant& variant : value) {
    map.add(variant.name, Paths::write(variant.set));
  }
  return map;
}

Schema Variants::schema(const Field& field) {
  return map_schema(Paths::schema(field));
}

bool Matrix::read(const Node& node, std::vector<Axis>& value, const Reading& in) {
  bool valid = node.is_map() || in.expected(node, "a map from axes to {NAME: {PATH: VALUE}}");
  for (const Node::Entry& entry : node.entries) {
    Axis& axis = value.emplace_back(Axis{entry.key});
    valid &= Variants::read(entry.value, axis.choices, in) &&
             (!axis.choices.empty() || in.fail(entry.where, "has an axis with nothing to choose"));
  }
  return valid;
}

Node Matrix::write(const std::vector<Axis>& value) {
  Node map = Node::map();
  for (const Axis& axis : value) {
    map.add(axis.name, Variants::write(axis.choices));
  }
  return map;
}

Schema Matrix::schema(const Field& field) {
  return map_schema(Variants::schema(field));
}

}  // namespace pfx
