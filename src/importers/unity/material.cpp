// Materials, by their shaders, and the textures that they name.
#include <fmt/core.h>

#include "base/paths.hpp"
#include "image/pixels.hpp"
#include "importers/unity/system.hpp"

namespace pfx::importers::unity {
namespace {

constexpr std::string_view kUniversalUnlit = "0406db5a14f94604a8c57ccfbc9f3b46";
constexpr std::string_view kUniversalLit = "b7839dad95683814aa64166edc107ae2";
constexpr std::string_view kUniversalSimpleLit = "8516d7a69675844a7a0b7095af7c46af";
constexpr std::string_view kUniversalDefault = "e823cd5b5d27c0f4b8256e7c12ee3e6d";

/// A material's saved properties, of all three kinds.
class Saved {
 public:
  explicit Saved(const Value& material) : material_(material) {
    for (const char* kind : {"m_TexEnvs", "m_Floats", "m_Ints", "m_Colors"}) {
      const Node* list = material["m_SavedProperties"][kind].node();
      for (size_t i = 0; list != nullptr && i < list->items.size() + list->entries.size(); ++i) {
        add(list->is_list() ? list->items[i] : list->entries[i].value);
      }
    }
  }

  Value operator[](const std::string& name) const {
    static const Node kNothing;
    const auto found = by_name_.find(name);
    return material_.view(found != by_name_.end() ? *found->second : kNothing, name);
  }

  /// The first of these that names a texture, or else any.
  [[nodiscard]] Value texture(std::initializer_list<const char*> names, bool or_any = false) const {
    for (const char* name : names) {
      if (Reference((*this)[name]["m_Texture"]).id != 0) {
        return (*this)[name]["m_Texture"];
      }
    }
    for (const auto& [name, node] : by_name_) {
      if (or_any && Reference(node->find("m_Texture")).id != 0) {
        return (*this)[name]["m_Texture"];
      }
    }
    return (*this)[""];
  }

 private:
  /// {NAME: VALUE}, or in old files {first: {name: NAME}, second: VALUE}.
  void add(const Node& pair) {
    const Node* first = pair.find("first");
    const Node* name = first != nullptr ? first->find("name") : nullptr;
    if (name != nullptr && pair.find("second") != nullptr) {
      by_name_[name->text] = pair.find("second");
    } else if (!pair.entries.empty()) {
      by_name_[pair.entries[0].key] = &pair.entries[0].value;
    }
  }

  Value material_;
  std::map<std::string, const Node*> by_name_;
};

enum class Mode { opaque, cutout, alpha, premultiplied, additive, subtract, multiply, screen };

struct Shading {
  Mode mode = Mode::alpha;
  Value texture;
  Color tint{1};
  bool takes_color = true;
  bool is_lit = false;
  bool is_premultiplied = false;  ///< its texture is, and not only its shader's result
};

Mode mode_by_number(int number) {
  return static_cast<Mode>(std::clamp(number, 0, static_cast<int>(Mode::multiply)));
}

Color doubled(const Color& tint, ColorSpace space) {
  return space == ColorSpace::linear ? encoded(decoded(tint) * 2.0) : tint * 2.0;
}

std::optional<Shading> built_in_shading(int64_t shader, const Saved& saved, ColorSpace space) {
  const Value texture = saved.texture({"_MainTex"});
  const Color color = read_rgba(saved["_Color"]);
  const Color tint = doubled(read_rgba(saved["_TintColor"], Color(0.5)), space);
  switch (shader) {
    case 200:
    case 201:
      return Shading{Mode::additive, texture, tint};
    case 203:
    case 209:
      return Shading{Mode::alpha, texture, tint};
    case 202:
      return Shading{Mode::screen, texture};
    case 205:
    case 206:
    case 10723:
      return Shading{Mode::multiply, texture};
    case 207:
      return Shading{Mode::premultiplied, texture, Color(1), true, false, true};
    case 10720:
      return Shading{Mode::additive, texture};
    case 208:
    case 10721:
    case 10722:
      return Shading{Mode::alpha, texture};
    case 10753:
    case 10770:
      return Shading{Mode::alpha, texture, color};
    case 210:
    case 211:
      return Shading{mode_by_number(saved["_Mode"].whole()), texture, color, true, shader == 210};
    case 45:
    case 46: {
      const Color glow(Vec3(decoded(read_rgba(saved["_EmissionColor"], Color(0)))), 0);
      return Shading{mode_by_number(std::min(saved["_Mode"].whole(), 2)), texture,
                     encoded(decoded(color) + glow), false, glow == Color(0)};
    }
    default:
      return std::nullopt;
  }
}

Shading universal_shading(const Saved& saved, bool is_lit) {
  const int blend = saved["_Blend"].whole();
  const Mode mode = saved["_Surface"].whole() == 0
                        ? (saved["_AlphaClip"].flag() ? Mode::cutout : Mode::opaque)
                    : blend == 1 ? Mode::premultiplied
                    : blend == 2 ? Mode::additive
                    : blend == 3 ? Mode::multiply
                                 : Mode::alpha;
  return {mode, saved.texture({"_BaseMap"}), read_rgba(saved["_BaseColor"]), true, is_lit};
}

bool has_keyword(const Value& material, std::string_view keyword) {
  const std::string old = material["m_ShaderKeywords"].text();
  return std::ranges::count(split(old, ' '), keyword) > 0 ||
         std::ranges::count(material["m_ValidKeywords"].items(), keyword, &Value::text) > 0;
}

void lose_feature(const System& system, const Value& material, const char* feature) {
  system.lose(material["m_Name"], fmt::format("the material '{}' is drawn without {}",
                                              material["m_Name"].text(), feature));
}

/// What the particle shaders of URP and the standard ones have beside their colour.
void read_extras(const System& system, const Value& own, const Saved& saved, Material& material) {
  const Vec3 glow = glm::max(Vec3(read_rgba(saved["_EmissionColor"], Color(0))), 0.0);
  if (has_keyword(own, "_EMISSION") && glow != Vec3(0)) {
    bool is_sharp = false;
    const Sprite pattern = read_sprite(system, saved.texture({"_EmissionMap"}), is_sharp);
    material.tint =
        material.sprite.add_glow(material.tint, Vec3(0), decoded(Color(glow, 1)), pattern);
    material.is_emissive = true;
    material.is_lit = false;
  }
  material.mixes_frames =
      has_keyword(own, "_FLIPBOOKBLENDING_ON") || has_keyword(own, "_REQUIRE_UV2");
  material.is_two_sided = saved["_Cull"].whole() == 0;
  const auto has_any = [&](std::string_view keywords) {
    return std::ranges::any_of(split(keywords, ' '),
                               [&](std::string_view each) { return has_keyword(own, each); });
  };
  const bool is_glossy = saved["_Metallic"].number() > 0 ||
                         saved["_Smoothness"].number(saved["_Glossiness"].number()) > 0.5;
  for (const auto& [is_used, feature] :
       {std::pair(has_any("_COLORADDSUBDIFF_ON _COLOROVERLAY_ON _COLORCOLOR_ON"), "its Color Mode"),
        {has_any("_DISTORTION_ON EFFECT_BUMP"), "its distortion"},
        {has_any("_FADING_ON") && saved["_CameraFadingEnabled"].flag(true), "its Camera Fading"},
        {has_any("_ALPHATEST_ON") && !material.is_opaque, "its Alpha Clipping"},
        {has_any("_NORMALMAP") && material.is_lit, "its normal map"},
        {(has_any("_METALLICGLOSSMAP _METALLICSPECGLOSSMAP") || is_glossy) && material.is_lit,
         "its gloss"},
        {saved["_Cull"].whole() == 1, "its Render Face of Back"},
        {saved["_QueueOffset"].number() != 0, "its Sorting Priority"}}) {
    if (is_used) {
      lose_feature(system, own, feature);
    }
  }
}

/// By its blend factors, or else by the words in its name and its shader's.
Shading guess_shading(const Saved& saved, const std::string& names, ColorSpace space) {
  Shading shading{Mode::alpha, saved.texture({"_BaseMap", "_MainTex", "_BaseColorMap"}, true)};
  const int source = saved["_SrcBlend"].whole(1);
  const int target = saved["_DstBlend"].whole();
  const auto says = [&](const char* word) {
    return lower_case(names).find(word) != std::string::npos;
  };
  if (source == 2 || (target == 0 && says("multipl") && !says("premul"))) {
    shading.mode = Mode::multiply;
  } else if (target == 1 || (target == 0 && says("add"))) {
    shading.mode = Mode::additive;
  } else if (source == 1 && target == 10) {
    shading.mode = Mode::premultiplied;
  }
  shading.tint = saved["_TintColor"]
                     ? doubled(read_rgba(saved["_TintColor"]), space)
                     : read_rgba(saved["_BaseColor"] ? saved["_BaseColor"] : saved["_Color"]);
  shading.tint = shading.tint.a > 0 ? shading.tint : Color(1);  // its shader may not use the alpha
  return shading;
}

Shading read_shading(const System& system, const Value& material, const Saved& saved) {
  const Reference shader(material["m_Shader"]);
  if (shader.guid == kUniversalUnlit || shader.guid == kUniversalLit ||
      shader.guid == kUniversalSimpleLit) {
    Shading shading = universal_shading(saved, shader.guid != kUniversalUnlit);
    shading.is_premultiplied = !has_keyword(material, "_ALPHAPREMULTIPLY_ON");
    return shading;
  }
  if (const auto known =
          shader.is_built_in() ? built_in_shading(shader.id, saved, system.space) : std::nullopt) {
    return *known;
  }
  const std::optional<fs::path> file =
      shader.is_built_in() ? std::nullopt : system.project.find(shader.guid);
  const std::string name = file ? file->stem().string() : "";
  system.lose(
      material["m_Shader"],
      fmt::format("the shader{} of its material '{}' is not run, so its texture is drawn plainly",
                  file ? " '" + name + "'" : "", material["m_Name"].text()));
  return guess_shading(saved, name + " " + material["m_Name"].text(), system.space);
}

/// Where in its texture a sprite is, from the bottom left; nothing for the whole.
std::optional<Rect> sprite_area(const Value& importer, int64_t id) {
  std::string name = importer["fileIDToRecycleName"][std::to_string(id)].text();
  for (const Value& pair : importer["internalIDToNameTable"].items()) {
    name = parse_integer(pair["first"]["213"].text()) == id ? pair["second"].text() : name;
  }
  for (const Value& sprite : importer["spriteMode"].whole() == 2
                                 ? importer["spriteSheet"]["sprites"].items()
                                 : std::vector<Value>()) {
    if (parse_integer(sprite["internalID"].text()) == id ||
        (!name.empty() && sprite["name"].text() == name)) {
      const Value area = sprite["rect"];
      return Rect{area["x"].whole(), area["y"].whole(), area["width"].whole(),
                  area["height"].whole()};
    }
  }
  return std::nullopt;
}

void apply_import_settings(const Value& importer, int64_t id, Image8& image) {
  if (const std::optional<Rect> area = sprite_area(importer, id); area && !area->empty()) {
    const Size size = glm::min(Size(area->width, area->height), Size(image.width, image.height));
    image = crop_clamped(image, {area->x, image.height - area->y - size.y, size.x, size.y});
  }
  const int alpha = importer["grayScaleToAlpha"].flag() ? 2 : importer["alphaUsage"].whole(1);
  for (Rgba8& pixel : image.pixels) {
    pixel.a = alpha == 0   ? 255
              : alpha == 2 ? static_cast<uint8_t>((pixel.r + pixel.g + pixel.b) / 3)
                           : pixel.a;
  }
}

}  // namespace

Sprite read_sprite(const System& system, const Value& reference, bool& is_sharp) {
  constexpr int64_t kKnob = 10913;
  const Reference texture(reference);
  if (!system.textures.replacements().empty()) {
    return Sprite::found(system.textures, system.textures.replacements().front());
  }
  if (texture.id == 0 || texture.is_built_in()) {
    return texture.id == 0       ? Sprite()
           : texture.id == kKnob ? Sprite{std::nullopt, "builtin:disc"}
                                 : Sprite::soft();
  }
  const std::optional<fs::path> file = system.project.find(texture.guid);
  if (!file) {
    system.lose(reference, fmt::format("the texture with the guid {} is missing, so builtin:soft "
                                       "stands in; --texture gives an image",
                                       texture.guid));
    return Sprite::soft();
  }
  std::optional<Image8> image = system.textures.find(file->filename().string(), file, reference);
  if (!image) {
    return Sprite::soft();
  }
  const Value importer = reference.view(system.project.settings_of(*file))["TextureImporter"];
  Sprite sprite = Sprite::found(system.textures, std::move(*image));
  apply_import_settings(importer, texture.id, *sprite.image);
  is_sharp = is_sharp || importer["textureSettings"]["filterMode"].whole(1) == 0;
  return sprite;
}

Material read_material(const System& system, const Value& reference) {
  const Reference given(reference);
  Material material;
  if (given.is_built_in() || given.guid == kUniversalDefault) {
    const bool is_soft = given.id == 10301 || given.id == 10308 || !given.is_built_in();
    material.sprite =
        Sprite::replaced(system.textures, [&] { return is_soft ? Sprite::soft() : Sprite(); });
    return material;
  }
  const std::optional<fs::path> file =
      given.id == 0 ? std::nullopt : system.project.find(given.guid);
  const bool is_text = file && (extension_of(*file) == ".mat" || extension_of(*file) == ".asset");
  const Value own = is_text ? reference.view(system.project.material(*file, given.id)) : Value();
  if (!own) {
    system.lose(
        reference ? reference : system.renderer,
        fmt::format("{}, so builtin:soft stands in",
                    given.id == 0 ? "it has no material"
                    : file ? fmt::format("its material is within '{}'", file->filename().string())
                           : fmt::format("its material with the guid {} is missing", given.guid)));
    material.sprite = Sprite::replaced(system.textures, Sprite::soft);
    return material;
  }
  const Saved saved(own);
  const Shading shading = read_shading(system, own, saved);
  const Mode mode = shading.mode;
  material.sprite = read_sprite(system, shading.texture, material.is_sharp);
  material.tint = shading.tint;
  material.takes_color = shading.takes_color;
  material.is_lit = shading.is_lit;
  material.is_opaque = mode == Mode::opaque || mode == Mode::cutout;
  material.blend = mode == Mode::additive   ? Blend::additive
                   : mode == Mode::subtract ? Blend::subtract
                   : mode == Mode::multiply ? Blend::multiply
                   : mode == Mode::screen   ? Blend::screen
                                            : Blend::alpha;
  if (material.is_opaque) {
    material.sprite.harden(mode == Mode::cutout ? saved["_Cutoff"].number(0.5) : 0);
  } else if (mode == Mode::premultiplied && shading.is_premultiplied) {
    material.blend = material.sprite.straighten();
  }
  for (const char* name : {"_MainTex", "_BaseMap"}) {
    if (shading.texture && saved[name]["m_Texture"].node() == shading.texture.node() &&
        (read_vector(saved[name]["m_Scale"], Vec3(1)) != Vec3(1) ||
         read_vector(saved[name]["m_Offset"]) != Vec3(0))) {
      lose_feature(system, own, "its Tiling and Offset");
    }
  }
  constexpr int64_t kStandard = 46;  // and 45, whose emission is in their colour already
  if (const Reference shader(own["m_Shader"]); !shader.is_built_in() || shader.id > kStandard) {
    read_extras(system, own, saved, material);
  }
  return material;
}

}  // namespace pfx::importers::unity
