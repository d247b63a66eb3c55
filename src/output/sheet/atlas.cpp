#include "output/sheet/atlas.hpp"

#include <fmt/core.h>

namespace pfx {

std::string Atlas::file_name(PlaneKind plane, size_t page, std::string_view extension) const {
  return fmt::format("{}{}{}{}", image.stem().string(), plane->suffix(),
                     page == 0 ? "" : fmt::format("-{}", page), extension);
}

std::string Atlas::image_name(PlaneKind plane, size_t page) const {
  return file_name(plane, page, image.extension().string());
}

}  // namespace pfx
