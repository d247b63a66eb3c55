#include "render/atlas.hpp"

#include <cmath>
#include <glm/geometric.hpp>
#include <numeric>

namespace pfx {
namespace {

/// Copies that are reduced more one way than the other are kept only up to this many texels.
constexpr int64_t kMaxUnevenTexels = 256 * 256;

/// A larger atlas is not kept a second time for native code.
constexpr int64_t kMaxPackedTexels = int64_t{8} << 20;

/// A border no more opaque than this counts as transparent: 4 levels of 255.
constexpr uint16_t kClearBorder = 4 * 257;

/// What fills a cell's gutter.
struct Gutter {
  bool clear = false;
  glm::bvec2 wraps{false};
};

/// All the cells of one image at one size.
struct Page {
  size_t image = 0;
  Gutter gutter;
  Size cell_size{1};
  int parent = -1;  ///< the page that it is reduced from
  Size size{0};     ///< in the atlas
  Size corner{0};

  [[nodiscard]] Size slot() const { return cell_size + 2; }
};

Size level_size(Size size, Size level) {
  return ((size - 1) >> level) + 1;
}

int level_count(int side) {
  return static_cast<int>(std::bit_width(static_cast<unsigned>(side - 1))) + 1;
}

Rect source_cell(const Image16& image, Size grid, int frame) {
  return {frame % grid.x * image.width / grid.x, frame / grid.x * image.height / grid.y,
          std::max(image.width / grid.x, 1), std::max(image.height / grid.y, 1)};
}

bool has_clear_borders(const Image16& image, Size grid) {
  for (int frame = 0; frame < grid.x * grid.y; ++frame) {
    const Rect cell = source_cell(image, grid, frame);
    for (int y = 0; y < cell.height; ++y) {
      const int step = y == 0 || y == cell.height - 1 ? 1 : std::max(cell.width - 1, 1);
      for (int x = 0; x < cell.width; x += step) {
        if (image.at(cell.x + x, cell.y + y).a > kClearBorder) {
          return false;
        }
      }
    }
  }
  return true;
}

/// Adds an image's pages, and returns the one to use for each pair of levels.
std::vector<size_t> plan_pages(const Page& full, Size levels, int frames,
                               std::vector<Page>& pages) {
  std::vector<size_t> page_at(static_cast<size_t>(levels.x) * levels.y);
  const auto at = [&](Size level) -> size_t& { return page_at[level.y * levels.x + level.x]; };
  for (Size level(0); level.y < levels.y; ++level.y) {
    for (level.x = 0; level.x < levels.x; ++level.x) {
      Page page = full;
      page.cell_size = level_size(full.cell_size, level);
      const int64_t texels = int64_t{page.slot().x} * page.slot().y * frames;
      const Size evened = level - Size(level.x > level.y, level.y > level.x);
      if (level != evened && texels > kMaxUnevenTexels) {
        at(level) = at(evened);
        continue;
      }
      if (level != Size(0)) {
        page.parent = static_cast<int>(at(level == evened ? level - 1 : evened));
      }
      at(level) = pages.size();
      pages.push_back(page);
    }
  }
  return page_at;
}

/// Puts the pages on shelves, the tallest first, and returns the size of the whole.
Size lay_out(std::vector<Page>& pages, int frames) {
  double area = 0;
  int width = 0;
  for (Page& page : pages) {
    const double square = std::sqrt(1.0 * frames * page.slot().y / page.slot().x);
    const int columns = std::clamp(static_cast<int>(std::ceil(square)), 1, frames);
    page.size = page.slot() * Size(columns, (frames + columns - 1) / columns);
    area += (page.size.x + 1.0) * (page.size.y + 1.0);
    width = std::max(width, page.size.x);
  }
  width = std::max(width, static_cast<int>(std::sqrt(area)));
  std::vector<size_t> order(pages.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](size_t index) { return -pages[index].size.y; });
  Size cursor(0);
  int bottom = 0;
  for (const size_t index : order) {
    Page& page = pages[index];
    if (cursor.x + page.size.x > width) {
      cursor = {0, bottom + 1};
    }
    page.corner = cursor;
    cursor.x += page.size.x + 1;
    bottom = std::max(bottom, cursor.y + page.size.y);
  }
  return {width, bottom};
}

/// Where an atlas's texels go.
struct TexelStore {
  Channels channels;
  gl::Texture& texture;
  std::optional<PackedTexels>& packed;

  void write(Size corner, int width, std::span<const RgbaF> rows) const {
    texture.write(corner, {width, std::ssize(rows) / width}, rows.data());
    if (packed) {
      packed->write(corner, width, rows);
    }
  }
};

/// Writes a cell and its gutter to the texture, as its rows come.
class SlotPainter {
 public:
  SlotPainter(const Page& page, int frame, const TexelStore& store) : page_(page), store_(store) {
    const int columns = page.size.x / page.slot().x;
    corner_ = page.corner + Size(frame % columns, frame / columns) * page.slot();
  }

  [[nodiscard]] Size corner() const { return corner_; }

  void add(int y, std::span<const RgbaF> row) {
    note_outline(y, row);
    const Gutter& gutter = page_.gutter;
    const size_t start = band_.size();
    band_.push_back(gutter.clear ? RgbaF{} : gutter.wraps.x ? row.back() : row.front());
    band_.insert(band_.end(), row.begin(), row.end());
    band_.push_back(gutter.clear ? RgbaF{} : gutter.wraps.x ? row.front() : row.back());
    for (size_t i = start; i < band_.size() && store_.channels != Channels::color; ++i) {
      band_[i].g = band_[i].a;
    }
    const int width = page_.slot().x;
    const int last = page_.cell_size.y - 1;
    if (!gutter.clear && y == (gutter.wraps.y ? last : 0)) {
      store_.write(corner_, width, std::span(band_).subspan(start));
    }
    if (!gutter.clear && y == (gutter.wraps.y ? 0 : last)) {
      store_.write(corner_ + Size(0, last + 2), width, std::span(band_).subspan(start));
    }
    if (y == last || band_.size() >= kBandTexels) {
      const int rows = static_cast<int>(band_.size()) / width;
      store_.write(corner_ + Size(0, y + 2 - rows), width, band_);
      band_.clear();
    }
  }

  /// Sets `box` and `reach`. `spread` is how far from its centre a texel shows, in texels.
  void find_visible_part(float spread, AtlasCell& cell) const {
    const glm::vec2 size(page_.cell_size);
    for (const glm::vec2& texel : outline_) {
      cell.box.add(Bounds2{(texel - spread) / size, (texel + spread) / size});
    }
    if (!page_.gutter.clear && !outline_.empty()) {
      cell.box = {glm::max(cell.box.low, 0.0F), glm::min(cell.box.high, 1.0F)};
    }
    const glm::vec2 center = (cell.box.low + cell.box.high) / 2.0F * size;
    const glm::vec2 half = (cell.box.high - cell.box.low) / 2.0F * size;
    for (const glm::vec2& texel : outline_) {
      cell.reach = std::max(cell.reach, glm::length((glm::abs(texel - center) + spread) / half));
    }
  }

 private:
  static constexpr size_t kBandTexels = 4096;

  void note_outline(int y, std::span<const RgbaF> row) {
    const auto shows = [](const RgbaF& texel) { return texel.a > 0; };
    const auto first = std::find_if(row.begin(), row.end(), shows);
    if (first != row.end()) {
      const auto last = std::find_if(row.rbegin(), row.rend(), shows).base() - 1;
      outline_.push_back(glm::vec2(first - row.begin(), y) + 0.5F);
      outline_.push_back(glm::vec2(last - row.begin(), y) + 0.5F);
    }
  }

  const Page& page_;
  const TexelStore& store_;
  Size corner_;
  std::vector<RgbaF> band_;  ///< rows that wait to be written
  std::vector<glm::vec2> outline_;
};

GLenum storage_for(Channels channels) {
  return channels == Channels::color ? GL_RGBA16F : channels == Channels::grey ? GL_RG16F : GL_R32F;
}

/// A new texture's content is undefined, and a sample on a gutter's outer edge may touch it.
void erase(gl::Texture& texture) {
  const std::vector<RgbaF> row(texture.size().x);
  for (int y = 0; y < texture.size().y; ++y) {
    texture.write({0, y}, {texture.size().x, 1}, row.data());
  }
}

/// Fills the slots of one flipbook frame on all the pages, and returns its cell on each.
std::vector<AtlasCell> paint_frame(const AtlasSpec& spec, const std::vector<Page>& pages, int frame,
                                   const TexelStore& store) {
  const bool smooth = spec.filter == Filter::linear;
  // With `nearest`, a pixel centre on the line between two texels must not be left to rounding.
  const float nudge = smooth ? 0 : 1.0F / 256;
  const glm::vec2 size(store.texture.size());
  std::vector<SlotPainter> painters;
  painters.reserve(pages.size());
  for (size_t first = 0; first < pages.size(); first = painters.size()) {
    std::vector<TexelCopy> copies;
    for (size_t i = first; i < pages.size() && pages[i].image == pages[first].image; ++i) {
      painters.emplace_back(pages[i], frame, store);
      copies.push_back({pages[i].cell_size, pages[i].parent - static_cast<int>(first)});
    }
    const Image16& image = *spec.images[pages[first].image];
    for_each_texel_row(image, source_cell(image, spec.grid, frame), spec.space,
                       TexelAlpha::premultiply, copies,
                       [&](size_t copy, int y, std::span<const RgbaF> row) {
                         painters[first + copy].add(y, row);
                       });
  }
  std::vector<AtlasCell> cells;
  for (size_t i = 0; i < pages.size(); ++i) {
    AtlasCell cell{(glm::vec2(painters[i].corner() + 1) + nudge) / size,
                   glm::vec2(pages[i].cell_size) / size};
    if (spec.wraps.x || spec.wraps.y) {
      cell.box = kWholeCell;
    } else {
      painters[i].find_visible_part(smooth ? 1 : 0.5F, cell);
    }
    cells.push_back(cell);
  }
  return cells;
}

bool spreads(const AtlasSpec& spec) {
  return spec.may_spread && spec.filter == Filter::linear && !spec.wraps.x && !spec.wraps.y;
}

}  // namespace

TextureAtlas::TextureAtlas(const AtlasSpec& spec, bool is_native) {
  for (const auto& image : spec.images) {
    channels_ = std::max(channels_, channels_of(*image));
  }
  if (spreads(spec) && channels_ == Channels::alpha && spec.images.size() == 1 &&
      spec.grid == Size(1)) {
    profile_ = fit_round_profile(*spec.images[0]);
  }
  if (profile_) {
    use_profile();
  } else {
    make_texture(spec, is_native);
  }
}

void TextureAtlas::use_profile() {
  const glm::vec2 radius = profile_->radius;
  sheets_ = {{Size(1), Size(1), {0}}};
  cells_ = {{-0.5F / radius, 1.0F / radius, {0.5F - radius, 0.5F + radius}, 1}};
}

void TextureAtlas::make_texture(const AtlasSpec& spec, bool is_native) {
  const int frames = spec.grid.x * spec.grid.y;
  const bool smooth = spec.filter == Filter::linear;
  std::vector<Page> pages;
  for (const auto& image : spec.images) {
    const Rect cell = source_cell(*image, spec.grid, 0);
    const Page full{sheets_.size(),
                    {spreads(spec) && has_clear_borders(*image, spec.grid), spec.wraps},
                    {cell.width, cell.height}};
    Sheet sheet{full.cell_size,
                smooth ? Size(level_count(cell.width), level_count(cell.height)) : Size(1)};
    for (const size_t page : plan_pages(full, sheet.levels, frames, pages)) {
      sheet.first_cell.push_back(page * frames);
    }
    sheets_.push_back(std::move(sheet));
    fades_out_ = fades_out_ && full.gutter.clear;
  }

  texture_.emplace(gl::TextureSpec{lay_out(pages, frames), storage_for(channels_),
                                   static_cast<GLenum>(smooth ? GL_LINEAR : GL_NEAREST)});
  erase(*texture_);
  const Size size = texture_->size();
  if (is_native && smooth && int64_t{size.x} * size.y <= kMaxPackedTexels) {
    packed_.emplace(size, channels_ == Channels::color ? 4 : 2);
  }
  cells_.resize(pages.size() * frames);
  for (int frame = 0; frame < frames; ++frame) {
    const std::vector<AtlasCell> cells =
        paint_frame(spec, pages, frame, {channels_, *texture_, packed_});
    for (size_t page = 0; page < pages.size(); ++page) {
      cells_[page * frames + frame] = cells[page];
    }
  }
}

}  // namespace pfx
