#include "render/texels.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "image/pixels.hpp"

namespace pfx {
namespace {

constexpr uint16_t kWhite = kFullLevel<uint16_t>;

/// Exact for 8-bit images, whose levels are multiples of 257, and interpolated between them.
float level_to_linear(uint16_t level) {
  static const auto table = [] {
    std::array<float, 257> values{};
    for (size_t i = 0; i < values.size(); ++i) {
      values[i] = srgb_to_linear(static_cast<float>(i) / 255);
    }
    return values;
  }();
  const int below = level / 257;
  return std::lerp(table[below], table[below + 1], static_cast<float>(level % 257) / 257);
}

/// One old texel's part in a new one, along an axis.
struct Share {
  int from;
  int to;
  float weight;
};

std::vector<Share> shares(int old_count, int new_count) {
  std::vector<Share> result;
  // In steps of 1 / (old_count * new_count) of the length, all the edges are whole numbers.
  for (int to = 0; to < new_count; ++to) {
    const int low = to * old_count;
    const int high = low + old_count;
    for (int from = low / new_count; from * new_count < high; ++from) {
      const int overlap = std::min(high, (from + 1) * new_count) - std::max(low, from * new_count);
      result.push_back({from, to, static_cast<float>(overlap) / static_cast<float>(old_count)});
    }
  }
  return result;
}

void add_weighted(RgbaF& sum, const RgbaF& texel, float weight) {
  sum = {sum.r + texel.r * weight, sum.g + texel.g * weight, sum.b + texel.b * weight,
         sum.a + texel.a * weight};
}

class Reducer {
 public:
  Reducer(std::span<const TexelCopy> copies, const TexelRowSink& sink)
      : sink_(sink), copies_(copies.size()) {
    for (size_t i = 1; i < copies.size(); ++i) {
      const Size from = copies[copies[i].parent].size;
      const Size to = copies[i].size;
      copies_[i] = {shares(from.x, to.x), shares(from.y, to.y), std::vector<RgbaF>(to.x)};
      copies_[copies[i].parent].children.push_back(i);
    }
  }

  /// Passes on a finished row, and those of further copies that it completes.
  void add(size_t copy, int y, std::span<const RgbaF> row) {
    sink_(copy, y, row);
    for (const size_t index : copies_[copy].children) {
      Growing& child = copies_[index];
      while (child.done < child.rows.size() && child.rows[child.done].from == y) {
        const Share& share = child.rows[child.done++];
        for (const Share& column : child.columns) {
          add_weighted(child.sums[column.to], row[column.from], column.weight * share.weight);
        }
        if (child.done == child.rows.size() || child.rows[child.done].to != share.to) {
          add(index, share.to, child.sums);
          std::ranges::fill(child.sums, RgbaF{});
        }
      }
    }
  }

 private:
  struct Growing {
    std::vector<Share> columns;
    std::vector<Share> rows;
    std::vector<RgbaF> sums;  ///< of the row under way
    size_t done = 0;          ///< of `rows`
    std::vector<size_t> children;
  };

  const TexelRowSink& sink_;
  std::vector<Growing> copies_;
};

}  // namespace

glm::vec4 premultiplied(const Color& color, ColorSpace space) {
  glm::vec4 result(color);
  for (int channel = 0; channel < 3; ++channel) {
    const float value = result[channel];
    result[channel] = (space == ColorSpace::linear ? srgb_to_linear(value) : value) * result.a;
  }
  return result;
}

void for_each_texel_row(const Image16& image, const Rect& area, ColorSpace space, TexelAlpha alpha,
                        std::span<const TexelCopy> copies, const TexelRowSink& sink) {
  const auto decode = [&](uint16_t level) {
    return space == ColorSpace::linear ? level_to_linear(level) : from_level(level);
  };
  Reducer reducer(copies, sink);
  std::vector<RgbaF> row(area.width);
  for (int y = 0; y < area.height; ++y) {
    for (int x = 0; x < area.width; ++x) {
      const Rgba16& pixel = image.at(area.x + x, area.y + y);
      const float a = alpha == TexelAlpha::ignore ? 1 : from_level(pixel.a);
      row[x] = {decode(pixel.r) * a, decode(pixel.g) * a, decode(pixel.b) * a, a};
    }
    reducer.add(0, y, row);
  }
}

Channels channels_of(const Image16& image) {
  Channels channels = Channels::none;
  for (const Rgba16& pixel : image.pixels) {
    if (pixel.a > 0 && (pixel.r != pixel.g || pixel.g != pixel.b)) {
      return Channels::color;
    }
    if (pixel.a > 0 && pixel.r != kWhite) {
      channels = Channels::grey;
    } else if (pixel.a != kWhite) {
      channels = std::max(channels, Channels::alpha);
    }
  }
  return channels;
}

}  // namespace pfx
