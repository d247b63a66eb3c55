// Unity's .meta files and a URP material. Unity gives every field that is left out its default.
#include "output/sheet/engines/unity.hpp"

#include <fmt/core.h>

#include <bit>
#include <nlohmann/json.hpp>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "output/sheet/engines/engines.hpp"

namespace pfx {

bool is_unity_meta(std::string_view text) {
  return text.starts_with("fileFormatVersion: 2") &&
         text.find("\nguid: ") != std::string_view::npos;
}

bool is_own_material(std::string_view text) {
  return text.find(" BakedBy: pfxrender") != std::string_view::npos;
}

namespace {

constexpr size_t kGuidDigits = 32;

/// The .meta of a file: the one that it has, or a new one with this importer.
MetaFile meta_of(const MetaJob& job, const std::string& name, std::string_view importer) {
  std::string text = job.earlier(name + ".meta");
  if (!is_unity_meta(text)) {
    const uint64_t id = stable_id(job, name, "ProjectSettings");
    text = fmt::format(
        "fileFormatVersion: 2\nguid: {}{}\n{}  userData: \n  assetBundleName: \n  "
        "assetBundleVariant: \n",
        to_hex(id), to_hex(hash_bytes(name, id)), importer);
  }
  return {name + ".meta", std::move(text)};
}

std::string guid_in(const MetaFile& meta) {
  return meta.text.substr(meta.text.find("\nguid: ") + 7, kGuidDigits);
}

/// Changes the whole number of every line that has this key.
void change_setting(std::string& text, std::string_view key,
                    const std::function<int64_t(int64_t)>& change) {
  const std::string start = fmt::format(" {}: ", key);
  for (size_t at = text.find(start); at != std::string::npos; at = text.find(start, at + 1)) {
    const size_t from = at + start.size();
    const size_t length = text.find('\n', from) - from;
    text.replace(from, length,
                 std::to_string(change(parse_integer(text.substr(from, length)).value_or(0))));
  }
}

MetaFile texture_meta(const MetaJob& job, const SheetImage& image, size_t page) {
  const Atlas& atlas = job.atlas;
  const bool is_sharp = atlas.animations.front().info.is_pixel_art();
  const bool is_exact = is_sharp || image.plane == kMotionPlane || image.plane == kDepthPlane;
  MetaFile meta = meta_of(job, atlas.image_name(image, page),
                          fmt::format(R"(TextureImporter:
  serializedVersion: 11
  mipmaps:
    enableMipMap: {0:d}
    sRGBTexture: 1
  maxTextureSize: 2048
  textureSettings:
    serializedVersion: 2
    filterMode: {0:d}
    aniso: 1
    mipBias: 0
    wrapU: 1
    wrapV: 1
    wrapW: 1
  nPOTScale: 0
  alphaUsage: 1
  alphaIsTransparency: 0
  textureType: {1:d}
  textureShape: 1
  platformSettings:
  - serializedVersion: 3
    buildTarget: DefaultTexturePlatform
    maxTextureSize: 2048
    textureFormat: -1
    textureCompression: {2}
)",
                                      !is_sharp, image.plane == kNormalPlane, is_exact ? 0 : 2));
  // The others are for the user to choose. With these wrong, so would the picture be.
  const auto side =
      static_cast<uint32_t>(std::max(atlas.pages[page].width, atlas.pages[page].height));
  change_setting(meta.text, "sRGBTexture", [&](int64_t) { return image.is_srgb(); });
  change_setting(meta.text, "nPOTScale", [](int64_t) { return 0; });
  change_setting(meta.text, "maxTextureSize",
                 [&](int64_t size) { return std::max<int64_t>(size, std::bit_ceil(side)); });
  return meta;
}

/// Universal Render Pipeline/Particles/Unlit, blending by alpha.
std::string material_text(std::string_view name, std::string_view texture_guid) {
  return fmt::format(R"(%YAML 1.1
%TAG !u! tag:unity3d.com,2011:
--- !u!21 &2100000
Material:
  serializedVersion: 8
  m_Name: {}
  m_Shader: {{fileID: 4800000, guid: 0406db5a14f94604a8c57ccfbc9f3b46, type: 3}}
  m_ValidKeywords:
  - _SURFACE_TYPE_TRANSPARENT
  m_InvalidKeywords: []
  m_CustomRenderQueue: 3000
  stringTagMap:
    BakedBy: pfxrender
    RenderType: Transparent
  disabledShaderPasses:
  - DepthOnly
  - SHADOWCASTER
  m_SavedProperties:
    serializedVersion: 3
    m_TexEnvs:
    - _BaseMap:
        m_Texture: {{fileID: 2800000, guid: {}, type: 3}}
        m_Scale: {{x: 1, y: 1}}
        m_Offset: {{x: 0, y: 0}}
    m_Ints: []
    m_Floats:
    - _Blend: 0
    - _Cull: 0
    - _DstBlend: 10
    - _DstBlendAlpha: 10
    - _SrcBlend: 5
    - _SrcBlendAlpha: 1
    - _Surface: 1
    - _ZWrite: 0
    m_Colors:
    - _BaseColor: {{r: 1, g: 1, b: 1, a: 1}}
)",
                     unity_string(name), texture_guid);
}

}  // namespace

std::string unity_string(std::string_view text) {
  return nlohmann::json(printable(text)).dump();
}

std::vector<MetaFile> write_unity(const MetaJob& job) {
  const Atlas& atlas = job.atlas;
  need_even_grid(job, "Unity");
  std::vector<MetaFile> files;
  files.reserve(atlas.images.size());
  for (const SheetImage& image : atlas.images) {
    files.push_back(texture_meta(job, image, 0));
  }
  if (!atlas.has(kColorPlane)) {
    return files;
  }
  warn_of_moving_pivot(job, "Unity");
  const std::string material = sheet_name(job) + ".mat";
  const std::string texture_guid = guid_in(files.front());
  const std::string earlier = job.earlier(material);
  const bool is_kept = is_own_material(earlier) && earlier.find(texture_guid) != std::string::npos;
  files.push_back({material, is_kept ? earlier : material_text(sheet_name(job), texture_guid)});
  files.push_back(meta_of(job, material, "NativeFormatImporter:\n  mainObjectFileID: 2100000\n"));
  const std::string material_guid = guid_in(files.back());
  for (const AtlasAnimation& animation : atlas.animations) {
    // An animation that starts with the sheet's name does not say it twice.
    std::string name = animation.info.name;
    std::ranges::replace(name, '/', '_');
    name = atlas.animations.size() == 1        ? sheet_name(job)
           : name.starts_with(sheet_name(job)) ? name
                                               : sheet_name(job).append("_").append(name);
    files.push_back({name + ".prefab", unity_prefab(atlas, animation, name, material_guid)});
    files.push_back(meta_of(job, name + ".prefab", "PrefabImporter:\n  externalObjects: {}\n"));
  }
  return files;
}

}  // namespace pfx
