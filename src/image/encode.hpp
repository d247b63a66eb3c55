#pragma once

#include <string>

#include "image/image.hpp"

namespace pfx {

enum class Compression { fast, small };

struct EncodeOptions {
  Compression compression = Compression::fast;
  bool is_color = true;  ///< tag the file as sRGB; false for vectors and normals
  std::string record;    ///< one line of ASCII to keep inside the file, if not empty
};

/// The bytes of a file. Safe to call from several threads at once.
std::string encode_png(const Image8& image, const EncodeOptions& options = {});
std::string encode_png(const Image16& image, const EncodeOptions& options = {});

}  // namespace pfx
