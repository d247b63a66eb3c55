// The files that tell an engine where the frames are.
#pragma once

#include "output/sheet/atlas.hpp"

namespace pfx {

struct MetaFile {
  std::string name;  ///< beside the image
  std::string text;
};

/// The files of every format in the atlas's options. What a format cannot hold is a warning if the
/// file is still of use, and otherwise an input Error.
std::vector<MetaFile> write_metadata(const Atlas& atlas, Diagnostics& warnings);

/// What a writer is given: the atlas, and the plane whose images it describes.
struct MetaJob {
  const Atlas& atlas;
  PlaneKind plane;
  Diagnostics& warnings;

  [[nodiscard]] std::string image(size_t page) const { return atlas.image_name(plane, page); }
  [[nodiscard]] MetaFile file(std::string_view extension, std::string text, size_t page = 0) const;
  void warn(const std::string& message) const;
  [[noreturn]] void refuse(const std::string& message) const;
};

}  // namespace pfx
