#include "output/format.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/paths.hpp"
#include "base/text.hpp"

namespace pfx {

EncoderMaker make_apng, make_gif, make_webp, make_mp4, make_webm, make_mov;  // in animation/

namespace {

template <class T, std::string (&encode)(const Image<T>&, const EncodeOptions&)>
std::string still(const Plane& plane, const EncodeOptions& options) {
  return encode(std::get<Image<T>>(plane.image), options);
}

std::string png_still(const Plane& plane, const EncodeOptions& options) {
  const auto* wide = std::get_if<Image16>(&plane.image);
  return wide != nullptr ? encode_png(*wide, options) : still<uint8_t, encode_png>(plane, options);
}

using enum FileFormat::Trait;

constexpr auto kFormats = std::to_array<FileFormat>({
    {".png", 65535, alpha | compression | deep | readable | data | indexed, png_still},
    {".tga", 65535, alpha | readable | data, still<uint8_t, encode_tga>},
    {".jpg", 65500, quality | readable, still<uint8_t, encode_jpeg>},
    {".jpeg", 65500, quality | readable, still<uint8_t, encode_jpeg>},
    {".exr", 65535, alpha | deep | floats | readable | data, still<float, encode_exr>},
    {".dds", 16384, alpha | data | gpu, still<uint8_t, encode_dds>},
    {".ktx2", 16384, alpha | data | gpu, still<uint8_t, encode_ktx2>},
    {".vdb", 65535, gas, nullptr},
    {".apng", 65535, alpha | compression, nullptr, make_apng},
    {".gif", 65535, hard_alpha, nullptr, make_gif},
    {".webp", 16383, alpha | quality | compression, nullptr, make_webp},
    {".mp4", 16384, quality | compression, nullptr, make_mp4},
    {".webm", 16384, alpha | quality | compression, nullptr, make_webm},
    {".mov", 16384, alpha, nullptr, make_mov},
});

}  // namespace

const FileFormat* find_format(const fs::path& file) {
  const auto* found = std::ranges::find(kFormats, extension_of(file), &FileFormat::extension);
  return found != kFormats.end() ? found : nullptr;
}

const FileFormat& format_of(const fs::path& file) {
  if (const FileFormat* found = find_format(file)) {
    return *found;
  }
  throw Error(
      Failure::input,
      fmt::format("unknown output format '{}' (there are {}; end a folder's name with '/'){}",
                  extension_of(file), join(extensions_with(0), ", "),
                  did_you_mean(extension_of(file), extensions_with(0))),
      file_location(file));
}

bool is_readable_image(const fs::path& file) {
  const FileFormat* format = find_format(file);
  return format != nullptr && format->has(readable);
}

std::vector<std::string> extensions_with(unsigned traits, std::optional<bool> animation) {
  std::vector<std::string> result;
  for (const FileFormat& format : kFormats) {
    if ((format.traits & traits) == traits && animation != !format.is_animation()) {
      result.emplace_back(format.extension);
    }
  }
  return result;
}

PixelType pixel_type_of(const FileFormat& format, int bit_depth) {
  return format.has(floats) ? PixelType::f32 : bit_depth == 16 ? PixelType::u16 : PixelType::u8;
}

void check_options(const FileFormat& format, const OutputOptions& options) {
  const auto need = [&](bool given, std::string_view option, FileFormat::Trait trait) {
    if (given && !format.has(trait)) {
      throw Error(Failure::input,
                  fmt::format("{} does not apply to {}, only to {}", option, format.extension,
                              join(extensions_with(trait), ", ")));
    }
  };
  need(options.bit_depth == 16, "--bit-depth 16", deep);
  need(options.quality.has_value(), "--quality", quality);
  need(options.compression == Compression::small, "--compression small", compression);
  need(!data_planes(options.passes).empty(), "--pass", data);
  need(options.indexed, "--indexed", indexed);
  need(!options.texture_formats.empty(), "--texture-format", gpu);
  if (options.indexed && options.bit_depth == 16) {
    throw Error(Failure::input, "--indexed makes 8-bit files; leave out --bit-depth 16");
  }
}

void check_texture_formats(const FileFormat& format, const std::vector<FormatChoice>& choices,
                           const std::map<std::string, int>& images) {
  for (const FormatChoice& choice : choices) {
    const std::string_view name = choice.format->name;
    const auto is_held = [&](const auto& image) { return image.second <= choice.format->channels; };
    std::string fault;
    if (format.extension == ".dds" && choice.format->dxgi == 0) {
      fault = fmt::format("a .dds file cannot hold {}; write a .ktx2 file", name);
    } else if (!choice.image.empty() && !images.contains(choice.image)) {
      fault = fmt::format(
          "the texture format {} is for the image '{}', and this bake has only {}", name,
          choice.image,
          join_choices(texts_of(images, [](const auto& image) { return image.first; }), "and"));
    } else if (choice.image.empty() && std::ranges::none_of(images, is_held)) {
      fault = fmt::format(
          "{0} holds only {1}, and every image of this bake has more; to drop the rest, give "
          "--texture-format {2}={0}",
          name, choice.format->channels == 1 ? "red" : "red and green", images.begin()->first);
    }
    if (!fault.empty()) {
      throw Error(Failure::input, fault);
    }
  }
}

void check_indexable(const SequenceInfo& info, const fs::path& file) {
  const char* lack = info.palette_order.empty() ? "a 'palette' in 'post'"
                     : !info.hard_alpha && !info.opaque
                         ? "'hard_alpha' in 'post', or an opaque 'background'"
                     : info.alpha != AlphaMode::straight ? "straight alpha"
                                                         : nullptr;
  if (lack != nullptr) {
    throw Error(Failure::input, fmt::format("for --indexed, '{}' needs {}", info.name, lack),
                file_location(file));
  }
}

}  // namespace pfx
