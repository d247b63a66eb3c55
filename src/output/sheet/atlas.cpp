#include "output/sheet/atlas.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "output/names.hpp"

namespace pfx {

bool Atlas::has(PlaneKind plane) const {
  return std::ranges::find(planes, plane) != planes.end();
}

std::string Atlas::file_name(PlaneKind plane, size_t page, std::string_view extension) const {
  return fmt::format("{}{}{}{}", image.stem().string(), plane_suffix(plane),
                     page == 0 ? "" : fmt::format("-{}", page), extension);
}

std::string Atlas::image_name(PlaneKind plane, size_t page) const {
  return file_name(plane, page, image.extension().string());
}

}  // namespace pfx
