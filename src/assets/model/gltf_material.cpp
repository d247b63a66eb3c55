#include "assets/model/gltf_material.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace pfx {
namespace {

void read_uv_transform(const GltfFile& file, const tinygltf::Value& fields, const std::string& name,
                       GltfSurface& surface) {
  const auto number = [&](const tinygltf::Value& value) {
    if (!value.IsNumber()) {
      file.fail(fmt::format("{} has a broken texture transform", name));
    }
    file.check_numbers({value.GetNumberAsDouble()}, name);
    return value.GetNumberAsDouble();
  };
  const auto pair = [&](const char* key, glm::dvec2& out) {
    if (fields.Has(key)) {
      const tinygltf::Value& list = fields.Get(key);
      const bool is_pair = list.ArrayLen() == 2;
      out = {number(is_pair ? list.Get(0) : tinygltf::Value()), number(list.Get(1))};
    }
  };
  pair("offset", surface.uv_transform.offset);
  pair("scale", surface.uv_transform.scale);
  if (fields.Has("rotation")) {
    const double turns = std::fmod(number(fields.Get("rotation")) / (2 * portable::kPi), 1.0);
    surface.uv_transform.rotation = portable::sin_cos_turns(static_cast<float>(turns));
  }
  if (fields.Has("texCoord") && fields.Get("texCoord").IsInt()) {
    surface.uv_set = fields.Get("texCoord").GetNumberAsInt();
  }
}

Sampler read_sampler(const tinygltf::Sampler& source) {
  const auto wrap = [](int mode) {
    return mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE     ? Sampler::Wrap::clamp
           : mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Sampler::Wrap::mirror
                                                           : Sampler::Wrap::repeat;
  };
  Sampler sampler{wrap(source.wrapS), wrap(source.wrapT),
                  source.magFilter != TINYGLTF_TEXTURE_FILTER_NEAREST};
  const int reduced = source.minFilter;
  if (reduced == TINYGLTF_TEXTURE_FILTER_NEAREST || reduced == TINYGLTF_TEXTURE_FILTER_LINEAR) {
    sampler.levels = Sampler::Levels::none;
  } else if (reduced == TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_NEAREST ||
             reduced == TINYGLTF_TEXTURE_FILTER_LINEAR_MIPMAP_NEAREST) {
    sampler.levels = Sampler::Levels::nearest;
  }
  sampler.smooth_reduced = reduced != TINYGLTF_TEXTURE_FILTER_NEAREST &&
                           reduced != TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_NEAREST &&
                           reduced != TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_LINEAR;
  return sampler;
}

void read_texture(GltfFile& file, const tinygltf::TextureInfo& info, const std::string& name,
                  GltfSurface& surface) {
  const auto& texture = file.item(file.document().textures, info.index, "texture", name);
  const std::string user = fmt::format("texture {}", info.index);
  int source = texture.source;
  if (const auto webp = texture.extensions.find("EXT_texture_webp");
      source == -1 && webp != texture.extensions.end() && webp->second.Has("source")) {
    source = webp->second.Get("source").GetNumberAsInt();
  }
  surface.look.texture = file.image(source, user);
  if (texture.sampler != -1) {
    surface.look.sampler =
        read_sampler(file.item(file.document().samplers, texture.sampler, "sampler", user));
  }
  surface.uv_set = info.texCoord;
  if (const auto found = info.extensions.find("KHR_texture_transform");
      found != info.extensions.end()) {
    read_uv_transform(file, found->second, name, surface);
  }
}

void note_ignored(GltfFile& file, const tinygltf::Material& material) {
  const bool glows = std::ranges::any_of(material.emissiveFactor, [](double x) { return x > 0; });
  for (const auto& [has, what] :
       {std::pair(glows, "emission"),
        {material.normalTexture.index != -1, "normal maps"},
        {material.occlusionTexture.index != -1, "occlusion maps"},
        {material.pbrMetallicRoughness.metallicRoughnessTexture.index != -1,
         "metal and roughness maps"}}) {
    if (has) {
      file.ignore(what);
    }
  }
}

}  // namespace

GltfSurface read_gltf_material(GltfFile& file, int index, const std::string& user) {
  GltfSurface surface;
  if (index == -1) {
    return surface;
  }
  const auto& material = file.item(file.document().materials, index, "material", user);
  const auto& pbr = material.pbrMetallicRoughness;
  const std::string name = fmt::format("material {}", index);
  note_ignored(file, material);
  file.check_numbers(pbr.baseColorFactor, name);
  file.check_numbers({material.alphaCutoff}, name);
  for (size_t i = 0; i < std::min<size_t>(pbr.baseColorFactor.size(), 4); ++i) {
    surface.color[static_cast<int>(i)] = pbr.baseColorFactor[i];
  }
  surface.look.two_sided = material.doubleSided;
  surface.look.cutoff = static_cast<float>(material.alphaCutoff);
  surface.look.opacity = material.alphaMode == "MASK"    ? Opacity::mask
                         : material.alphaMode == "BLEND" ? Opacity::blend
                                                         : Opacity::opaque;
  if (pbr.baseColorTexture.index != -1) {
    read_texture(file, pbr.baseColorTexture, name, surface);
  }
  return surface;
}

}  // namespace pfx
