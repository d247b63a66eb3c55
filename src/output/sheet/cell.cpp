#include "output/sheet/cell.hpp"

#include <fmt/core.h>

#include <cmath>
#include <stdexcept>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "image/pixels.hpp"

namespace pfx {
namespace {

/// A cut through anything fainter, such as the tail of a bloom, cannot be seen.
constexpr float kVisibleAtEdge = 4.5F / 255;

struct Extent {
  int left = INT32_MAX;
  int top = INT32_MAX;
  int right = -1;
  int bottom = -1;
  std::vector<glm::ivec2> rows;  ///< of each: where it starts, and where it ends

  explicit Extent(int height) : rows(height, {INT32_MAX, 0}) {}

  [[nodiscard]] std::vector<glm::dvec2> corners() const {
    std::vector<glm::dvec2> all;
    for (int y = top; y <= bottom; ++y) {
      if (const glm::ivec2 row = rows[y]; row.x < row.y) {
        all.insert(all.end(), {{row.x, y}, {row.x, y + 1}, {row.y, y}, {row.y, y + 1}});
      }
    }
    return all;
  }

  void include(int x, int y) {
    rows[y] = {std::min(rows[y].x, x), std::max(rows[y].y, x + 1)};
    left = std::min(left, x);
    top = std::min(top, y);
    right = std::max(right, x);
    bottom = std::max(bottom, y);
  }
};

/// How much a pixel of a colour plane shows, 0 to 1.
template <class T>
float strength(const Rgba<T>& pixel, PlaneKind kind, AlphaMode alpha) {
  const bool adds = kind == kAddPlane;
  const T light = adds || (alpha == AlphaMode::premultiplied && !kind->is_data())
                      ? std::max({pixel.r, pixel.g, pixel.b})
                      : T{0};
  return from_level(adds ? light : std::max(light, pixel.a));
}

template <class T>
void survey_color(const Image<T>& image, PlaneKind kind, const SequenceInfo& info, Extent& extent,
                  Cell& cell) {
  const bool is_opaque = info.opaque && !kind->is_data();
  const auto shows = [&](const Rgba<T>& pixel) { return strength(pixel, kind, info.alpha) > 0; };
  const auto is_cut = [&](const Rgba<T>& pixel) {
    return !is_opaque && strength(pixel, kind, info.alpha) > kVisibleAtEdge;
  };
  const auto is_plain = [&](const Rgba<T>& pixel) {
    return !shows(pixel) || (is_opaque && pixel == image.at(0, 0));
  };
  for (int y = 0; y < image.height; ++y) {
    const std::span row = image.row(y);
    const auto first = std::ranges::find_if(row, shows);
    if (first == row.end()) {
      continue;
    }
    extent.include(static_cast<int>(first - row.begin()), y);
    extent.include(static_cast<int>(row.rend() - std::find_if(row.rbegin(), row.rend(), shows)) - 1,
                   y);
    cell.blank = cell.blank && std::ranges::all_of(row, is_plain);
    const std::array at{is_cut(row.front()), y == 0 && std::ranges::any_of(row, is_cut),
                        is_cut(row.back()),
                        y == image.height - 1 && std::ranges::any_of(row, is_cut)};
    std::ranges::transform(cell.touches, at, cell.touches.begin(), std::logical_or());
  }
}

void survey_data(const ImageF& image, Extent& extent) {
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      if (image.at(x, y).a > 0) {
        extent.include(x, y);
      }
    }
  }
}

/// The extent, with room around it for the moved picture.
Rect kept_area(const Extent& extent, int margin, const SequenceInfo& info) {
  if (extent.right < 0) {
    return {0, 0, 1, 1};
  }
  const int x = std::max(extent.left - margin, 0);
  const int y = std::max(extent.top - margin, 0);
  return {x, y, std::min(extent.right + 1 + margin, info.width) - x,
          std::min(extent.bottom + 1 + margin, info.height) - y};
}

}  // namespace

const Plane& Cell::plane(PlaneKind kind) const {
  const auto own = std::ranges::find(planes, kind, &Plane::kind);
  if (own == planes.end()) {
    throw std::logic_error(fmt::format("a sheet's frame has no {} plane", kind->name));
  }
  return *own;
}

bool Cell::same_pixels(const Cell& other) const {
  return std::ranges::equal(planes, other.planes, {}, &Plane::image, &Plane::image);
}

Cell make_cell(Frame frame, const SequenceInfo& info, double step, const SheetOptions& options) {
  Cell cell{.planes = std::move(frame.planes)};
  Extent extent(info.height);
  for (Plane& plane : cell.planes) {
    std::visit(
        [&]<class T>(Image<T>& image) {
          if (image.width != info.width || image.height != info.height) {
            throw std::logic_error("a sheet's frame has the wrong size");
          }
          if (!plane.kind->is_data()) {
            survey_color(image, plane.kind, info, extent, cell);
          }
        },
        plane.image);
    if (plane.kind->is_data()) {
      cell.reach = std::max(cell.reach, tidy_data(plane, step, cell.found));
      if (plane.kind->look == Look::color) {
        survey_data(std::get<ImageF>(plane.image), extent);
      } else {
        survey_color(std::get<ImageF>(plane.image), plane.kind, info, extent, cell);
      }
    }
  }
  cell.kept = kept_area(extent, cell.reach, info);
  if (options.corners > 0) {
    // Filtering carries a texel's light a little past its edge.
    cell.outline = extent.right < 0
                       ? corners_of(cell.kept)
                       : enclose(extent.corners(), cell.reach + 1,
                                 options.pack ? cell.kept : Rect{0, 0, info.width, info.height},
                                 options.corners);
  }
  std::erase_if(cell.planes, [stored = options.data_to_draw()](const Plane& plane) {
    return plane.kind->is_data() && std::ranges::count(stored, plane.kind) == 0;
  });
  for (Plane& plane : cell.planes) {
    std::visit(
        [&]<class T>(Image<T>& image) {
          image = crop(image, cell.kept);
          cell.hash = hash_values<Rgba<T>>(image.pixels, cell.hash);
        },
        plane.image);
  }
  return cell;
}

void check_cells(const SequenceInfo& info, std::span<const Cell> cells, const Location& where,
                 Diagnostics& warnings) {
  if (std::ranges::all_of(cells, &Cell::blank)) {
    warnings.warning(where, fmt::format("'{}' is blank in every frame; check that it emits within "
                                        "its duration, and aim the camera at it or use --fit",
                                        info.name));
  }
  constexpr std::array kEdges{"left", "top", "right", "bottom"};
  std::vector<std::string> edges;
  for (size_t edge = 0; edge < kEdges.size(); ++edge) {
    if (std::ranges::any_of(cells, [&](const Cell& cell) { return cell.touches[edge]; })) {
      edges.emplace_back(kEdges[edge]);
    }
  }
  if (!edges.empty() && !info.tiles) {
    const auto touching = [](const Cell& cell) { return cell.touches != std::array<bool, 4>{}; };
    warnings.warning(
        where,
        fmt::format(
            "'{}' touches the edge of its cell ({}) in {} of {} frames, first in "
            "frame {}; {}",
            info.name, join(edges, ", "), std::ranges::count_if(cells, touching), cells.size(),
            info.frames[std::ranges::find_if(cells, touching) - cells.begin()],
            info.fitted ? "raise the size, or the camera's 'margin' or 'max_height'"
            : info.is_pixel_art()
                ? "lower the particles' 'speed', 'life' or 'size', or raise the scene's 'size'"
                : "use --fit, or widen the camera's view"));
  }
  const auto blanks =
      std::find_if_not(cells.rbegin(), cells.rend(), std::mem_fn(&Cell::blank)) - cells.rbegin();
  const bool is_whole = std::ssize(cells) == info.frame_count && cells.size() > 1;
  if (is_whole && !info.loop && blanks > 2 && 2 * blanks > info.frame_count &&
      blanks < info.frame_count) {
    warnings.warning(where, fmt::format("the last {} of the {} frames of '{}' are blank; shorten "
                                        "its 'duration', or with 'duration: auto' the 'life' of "
                                        "what has faded or left the picture",
                                        blanks, cells.size(), info.name));
  }
  if (is_whole && info.stops_dead && blanks == 0) {
    warnings.warning(
        where, fmt::format("'{}' starts empty and stops dead, since it emits for "
                           "ever; set 'loop: true', or give its emitters and sources a 'duration'",
                           info.name));
  }
  if (info.cut_off && cells.size() > 1 && info.frames.back() + 1 == info.frame_count) {
    warnings.warning(where,
                     fmt::format("'{}' is cut off: particles or gas are still alive after its last "
                                 "frame; set 'duration: auto', or 'loop: true'",
                                 info.name));
  }
}

}  // namespace pfx
