// The file formats that `-o` can name, and the options that apply to each.
#pragma once

#include <optional>
#include <string_view>

#include "base/file.hpp"
#include "image/encode.hpp"

namespace pfx {

enum class FileFormat { png, tga, jpeg, exr, apng, gif, webp, mp4, webm, mov };

struct OutputOptions {
  Compression compression = Compression::fast;
  int bit_depth = 8;           ///< 8 or 16
  std::optional<int> quality;  ///< 1 to 100; by default the format's own
};

struct FormatTraits {
  FileFormat format;
  std::string_view extension;
  int max_side;
  bool animation = false;
  bool alpha = false;  ///< more than one bit of it
  bool takes_quality = false;
  bool takes_compression = false;
};

const FormatTraits& traits_of(FileFormat format);

/// By a file name's extension, in any case. An unknown one is an input Error.
FileFormat format_of(const fs::path& file);

/// An input Error for an option that is out of range or would do nothing.
void check_options(FileFormat format, const OutputOptions& options);

}  // namespace pfx
