#include "output/sheet/layout.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>

#include "output/format.hpp"
#include "output/sheet/pack.hpp"

namespace pfx {
namespace {

[[noreturn]] void refuse_layout(const Atlas& atlas, const std::string& message) {
  throw Error(Failure::input, message, file_location(atlas.image));
}

/// Of what a slot's and a page's sides are multiples. So no block holds two frames, and packed ones
/// can be halved three times.
int alignment_of(const Atlas& atlas) {
  return !format_of(atlas.image).has(FileFormat::gpu) ? 1
         : atlas.options.pack                         ? 2 * kBlockSide
                                                      : kBlockSide;
}

template <class T>
T rounded_up(T value, int multiple) {
  return (value + multiple - 1) / multiple * multiple;
}

int max_side_of(const Atlas& atlas) {
  const SheetOptions& options = atlas.options;
  // At 16 bits, the largest page would be more than the PNG encoder takes.
  const int most = options.bit_depth == 16 ? 14000 : kMaxSheetSide;
  const int side = std::min(options.max_size.value_or(options.pack ? 4096 : most), most);
  return options.pot ? static_cast<int>(std::bit_floor(static_cast<unsigned>(side)))
                     : side - side % alignment_of(atlas);
}

/// A frame's side with its extrusion, and the padding before it.
int slot_side(int side, const Atlas& atlas) {
  return rounded_up(side + 2 * atlas.options.extrude + padding_of(atlas), alignment_of(atlas));
}

/// From a slot's corner to its frame's.
int slot_inset(const Atlas& atlas) {
  return padding_of(atlas) + atlas.options.extrude;
}

void choose_grid(Atlas& atlas) {
  const SheetOptions& options = atlas.options;
  size_t total = 0;
  for (const AtlasAnimation& animation : atlas.animations) {
    total += animation.frames.size();
    if (options.columns > 0 && std::ssize(animation.frames) > options.columns * options.rows) {
      refuse_layout(atlas, fmt::format("'{}' has {} frames, more than a grid of {}x{} holds; "
                                       "enlarge --grid, or choose frames with --frames",
                                       animation.info.name, animation.frames.size(),
                                       options.columns, options.rows));
    }
  }
  if (options.columns > 0) {
    atlas.columns = options.columns;
    atlas.rows = options.rows * static_cast<int>(atlas.animations.size());
  } else {
    atlas.columns = static_cast<int>(std::ceil(std::sqrt(total)));
    atlas.rows = static_cast<int>((total + atlas.columns - 1) / atlas.columns);
  }
}

PageSize grid_page(const Atlas& atlas, PageSize slot) {
  const SheetOptions& options = atlas.options;
  const auto side = [&](uint64_t count, uint64_t pitch) {
    const uint64_t needed = rounded_up(count * pitch + padding_of(atlas), alignment_of(atlas));
    return options.pot ? std::bit_ceil(needed) : needed;
  };
  const uint64_t width = side(atlas.columns, slot.width);
  const uint64_t height = side(atlas.rows, slot.height);
  if (std::max(width, height) > static_cast<uint64_t>(max_side_of(atlas))) {
    refuse_layout(atlas, fmt::format("a grid of {}x{} frames needs {}x{} pixels, and the limit is "
                                     "{} a side; lower --size, take fewer frames with --grid, or "
                                     "use --pack for several pages",
                                     atlas.columns, atlas.rows, width, height, max_side_of(atlas)));
  }
  return {static_cast<int>(width), static_cast<int>(height)};
}

/// For each cell, the first that has the same pixels.
std::vector<size_t> find_originals(std::span<const Cell> cells) {
  std::vector<size_t> originals;
  std::map<uint64_t, size_t> seen;
  for (size_t i = 0; i < cells.size(); ++i) {
    const size_t first = seen.try_emplace(cells[i].hash, i).first->second;
    originals.push_back(cells[i].same_pixels(cells[first]) ? first : i);
  }
  return originals;
}

}  // namespace

int padding_of(const Atlas& atlas) {
  return atlas.options.padding.value_or(atlas.options.pack ? std::max(alignment_of(atlas), 2) : 0);
}

void lay_out_grid(Atlas& atlas) {
  const SheetOptions& options = atlas.options;
  choose_grid(atlas);
  PageSize slot;
  for (const AtlasAnimation& animation : atlas.animations) {
    slot.width = std::max(slot.width, slot_side(animation.info.width, atlas));
    slot.height = std::max(slot.height, slot_side(animation.info.height, atlas));
  }
  atlas.pages = {grid_page(atlas, slot)};
  int first = 0;
  for (AtlasAnimation& animation : atlas.animations) {
    int index = first;
    for (AtlasFrame& frame : animation.frames) {
      frame.kept = {0, 0, animation.info.width, animation.info.height};
      frame.area = {index % atlas.columns * slot.width + slot_inset(atlas),
                    index / atlas.columns * slot.height + slot_inset(atlas), frame.kept.width,
                    frame.kept.height};
      ++index;
    }
    first = options.columns > 0 ? first + options.columns * options.rows : index;
  }
}

void check_fits_page(const Atlas& atlas, const AtlasFrame& frame, const Rect& kept) {
  const int needed = slot_side(std::max(kept.width, kept.height), atlas) + padding_of(atlas);
  if (needed > max_side_of(atlas)) {
    refuse_layout(atlas, fmt::format("'{}' needs {} pixels with its padding, and a page has {}; "
                                     "raise --max-size, or lower --size",
                                     frame.name, needed, max_side_of(atlas)));
  }
}

void lay_out_packed(Atlas& atlas, std::span<const Cell> cells) {
  const SheetOptions& options = atlas.options;
  const std::vector<size_t> originals = find_originals(cells);
  std::vector<PageSize> slots;
  std::vector<size_t> slot_of(cells.size());
  for (size_t i = 0; i < cells.size(); ++i) {
    slot_of[i] = originals[i] == i ? slots.size() : slot_of[originals[i]];
    if (originals[i] == i) {
      slots.push_back(
          {slot_side(cells[i].kept.width, atlas), slot_side(cells[i].kept.height, atlas)});
    }
  }
  const Packing packing = pack_pages(slots, {max_side_of(atlas), padding_of(atlas), options.pot});
  atlas.pages = packing.pages;
  for (PageSize& page : atlas.pages) {
    page = {rounded_up(page.width, alignment_of(atlas)),
            rounded_up(page.height, alignment_of(atlas))};
  }
  size_t index = 0;
  for (AtlasAnimation& animation : atlas.animations) {
    for (AtlasFrame& frame : animation.frames) {
      const Packing::Place& place = packing.places[slot_of[index]];
      frame.kept = cells[index++].kept;
      frame.page = place.page;
      frame.area = {place.x + slot_inset(atlas), place.y + slot_inset(atlas), frame.kept.width,
                    frame.kept.height};
    }
  }
}

int count_mip_levels(const Atlas& atlas, std::span<const Cell> cells) {
  const int gap = slot_inset(atlas);
  // `texel` is a side of one, in pixels of the full size.
  const auto is_clean = [&](int texel) {
    bool clean = std::ranges::all_of(atlas.pages, [&](const PageSize& page) {
      return page.width % texel == 0 && page.height % texel == 0;
    });
    const auto stays_within = [&](int start, int length, int own_start, int own_length) {
      return start / texel * texel >= own_start - gap &&
             rounded_up(start + length, texel) <= own_start + own_length + gap;
    };
    const Cell* cell = cells.data();
    for (const AtlasAnimation& animation : atlas.animations) {
      clean = clean && std::min(animation.info.width, animation.info.height) >= kBlockSide * texel;
      for (const AtlasFrame& frame : animation.frames) {
        const Rect& own = frame.area;
        const Rect& seen = cell->kept;
        clean = clean &&
                (cell->blank ||
                 (stays_within(own.x + seen.x - frame.kept.x, seen.width, own.x, own.width) &&
                  stays_within(own.y + seen.y - frame.kept.y, seen.height, own.y, own.height)));
        ++cell;
      }
    }
    return clean;
  };
  int levels = 1;
  while (is_clean(1 << levels)) {
    ++levels;
  }
  return levels;
}

}  // namespace pfx
