#include "output/format.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/diagnostic.hpp"
#include "base/text.hpp"

namespace pfx {
namespace {

constexpr std::array<FormatTraits, 11> kFormats{{
    // format, extension, max_side, animation, alpha, takes_quality, takes_compression
    {FileFormat::png, ".png", 65535, false, true, false, true},
    {FileFormat::tga, ".tga", 65535, false, true, false, false},
    {FileFormat::jpeg, ".jpg", 65500, false, false, true, false},
    {FileFormat::jpeg, ".jpeg", 65500, false, false, true, false},
    {FileFormat::exr, ".exr", 65535, false, true, false, false},
    {FileFormat::apng, ".apng", 65535, true, true, false, true},
    {FileFormat::gif, ".gif", 65535, true, false, false, false},
    {FileFormat::webp, ".webp", 16383, true, true, true, true},
    {FileFormat::mp4, ".mp4", 16384, true, false, true, true},
    {FileFormat::webm, ".webm", 16384, true, true, true, true},
    {FileFormat::mov, ".mov", 16384, true, true, false, false},
}};

std::vector<std::string> extensions(bool FormatTraits::*wanted = nullptr) {
  std::vector<std::string> result;
  for (const FormatTraits& traits : kFormats) {
    if (wanted == nullptr || traits.*wanted) {
      result.emplace_back(traits.extension);
    }
  }
  return result;
}

}  // namespace

const FormatTraits& traits_of(FileFormat format) {
  return *std::ranges::find(kFormats, format, &FormatTraits::format);
}

FileFormat format_of(const fs::path& file) {
  const std::string extension = lower_case(file.extension().string());
  const auto* found = std::ranges::find(kFormats, extension, &FormatTraits::extension);
  if (found == kFormats.end()) {
    throw Error(
        Failure::input,
        fmt::format("unknown output format '{}' (there are {}; end a folder's name with "
                    "'/'){}",
                    extension, join(extensions(), ", "), did_you_mean(extension, extensions())),
        file_location(file.string()));
  }
  return found->format;
}

void check_options(FileFormat format, const OutputOptions& options) {
  const FormatTraits& traits = traits_of(format);
  const auto refuse = [&](std::string_view option, const std::vector<std::string>& formats) {
    throw Error(Failure::input, fmt::format("{} does not apply to {}, only to {}", option,
                                            traits.extension, join(formats, ", ")));
  };
  if (options.bit_depth != 8 && options.bit_depth != 16) {
    throw Error(Failure::input,
                fmt::format("--bit-depth must be 8 or 16, not {}", options.bit_depth));
  }
  if (options.quality && (*options.quality < 1 || *options.quality > 100)) {
    throw Error(Failure::input,
                fmt::format("--quality must be from 1 to 100, not {}", *options.quality));
  }
  if (options.bit_depth == 16 && format != FileFormat::png && format != FileFormat::exr) {
    refuse("--bit-depth 16", {".png", ".exr"});
  }
  if (options.quality && !traits.takes_quality) {
    refuse("--quality", extensions(&FormatTraits::takes_quality));
  }
  if (options.compression == Compression::small && !traits.takes_compression) {
    refuse("--compression small", extensions(&FormatTraits::takes_compression));
  }
}

}  // namespace pfx
