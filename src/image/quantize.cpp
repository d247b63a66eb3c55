#include "image/quantize.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <unordered_map>

#include "image/pixels.hpp"

namespace pfx {
namespace {

/// A colour in levels, 0 to 255.
using Tone = std::array<float, 3>;

Tone tone_of(Rgba8 pixel) {
  return {static_cast<float>(pixel.r), static_cast<float>(pixel.g), static_cast<float>(pixel.b)};
}

uint32_t rgb_key(Rgba8 pixel) {
  return static_cast<uint32_t>(pixel.r << 16 | pixel.g << 8 | pixel.b);
}

constexpr size_t kBinCount = 1 << 18;  // six bits a channel

size_t bin_index(Rgba8 pixel) {
  return static_cast<size_t>((pixel.r >> 2) << 12 | (pixel.g >> 2) << 6 | pixel.b >> 2);
}

/// Weighted sums of colours and of their squares.
struct ColorMoments {
  double weight = 0;
  std::array<double, 3> sum{};
  std::array<double, 3> squares{};

  void add(const Tone& tone, double share) {
    weight += share;
    for (size_t c = 0; c < 3; ++c) {
      sum[c] += share * tone[c];
      squares[c] += share * tone[c] * tone[c];
    }
  }
  [[nodiscard]] Tone mean() const {
    return {static_cast<float>(sum[0] / weight), static_cast<float>(sum[1] / weight),
            static_cast<float>(sum[2] / weight)};
  }
  [[nodiscard]] double error(size_t c) const { return squares[c] - sum[c] * sum[c] / weight; }
};

struct Bin {
  Tone tone;
  double weight;
  size_t index;
};

std::optional<IndexedImage> index_exactly(const Image8& image, size_t max_colors) {
  IndexedImage result;
  std::unordered_map<uint32_t, uint8_t> known;
  for (const Rgba8& pixel : image.pixels) {
    const auto [entry, added] = known.try_emplace(rgb_key(pixel), result.palette.size());
    if (added) {
      if (result.palette.size() == max_colors) {
        return std::nullopt;
      }
      result.palette.push_back({pixel.r, pixel.g, pixel.b, 255});
    }
    result.indices.push_back(entry->second);
  }
  return result;
}

/// The colour of the longest run of equal pixels.
Rgba8 background_of(const Image8& image) {
  Rgba8 background{};
  size_t longest = 0;
  for (size_t i = 0, run = 0; i < image.pixels.size(); ++i) {
    run = i > 0 && image.pixels[i] == image.pixels[i - 1] ? run + 1 : 1;
    if (run > longest) {
      longest = run;
      background = image.pixels[i];
    }
  }
  return background;
}

std::vector<Bin> histogram(const Image8& image, Rgba8 background) {
  std::vector<int32_t> slots(kBinCount, -1);
  std::vector<ColorMoments> sums;
  std::vector<Bin> bins;
  for (const Rgba8& pixel : image.pixels) {
    if (pixel != background) {
      int32_t& slot = slots[bin_index(pixel)];
      if (slot < 0) {
        slot = static_cast<int32_t>(sums.size());
        sums.emplace_back();
        bins.push_back({.index = bin_index(pixel)});
      }
      sums[slot].add(tone_of(pixel), 1);
    }
  }
  for (size_t i = 0; i < bins.size(); ++i) {
    bins[i].tone = sums[i].mean();
    // Less than the count, so that a few bright sparks hold their own against a wide glow.
    bins[i].weight = std::sqrt(sums[i].weight);
  }
  return bins;
}

struct Cluster {
  std::span<Bin> bins;
  Tone mean{};
  size_t axis = 0;   ///< along which it is widest
  double error = 0;  ///< along that axis

  explicit Cluster(std::span<Bin> members) : bins(members) {
    ColorMoments moments;
    for (const Bin& bin : bins) {
      moments.add(bin.tone, bin.weight);
    }
    mean = moments.mean();
    for (size_t c = 0; c < 3 && bins.size() > 1; ++c) {
      if (moments.error(c) > error) {
        error = moments.error(c);
        axis = c;
      }
    }
  }
};

/// Splits the cluster with the largest squared error at its mean, until there are enough.
std::vector<Tone> split_clusters(std::span<Bin> bins, size_t count) {
  std::vector<Cluster> clusters{Cluster(bins)};
  while (clusters.size() < count) {
    Cluster& worst = *std::ranges::max_element(clusters, {}, &Cluster::error);
    if (worst.error <= 0) {
      break;
    }
    const auto upper = std::stable_partition(worst.bins.begin(), worst.bins.end(), [&](auto& bin) {
      return bin.tone[worst.axis] < worst.mean[worst.axis];
    });
    if (upper == worst.bins.begin() || upper == worst.bins.end()) {
      worst.error = 0;
      continue;
    }
    const Cluster second({upper, worst.bins.end()});
    worst = Cluster({worst.bins.begin(), upper});
    clusters.push_back(second);
  }
  std::vector<Tone> means;
  means.reserve(clusters.size());
  for (const Cluster& cluster : clusters) {
    means.push_back(cluster.mean);
  }
  return means;
}

size_t nearest_tone(const std::vector<Tone>& palette, const Tone& tone, size_t except = SIZE_MAX) {
  size_t best = 0;
  float least = INFINITY;
  for (size_t i = 0; i < palette.size(); ++i) {
    const Tone d{palette[i][0] - tone[0], palette[i][1] - tone[1], palette[i][2] - tone[2]};
    const float distance = d[0] * d[0] + d[1] * d[1] + d[2] * d[2];
    if (distance < least && i != except) {
      least = distance;
      best = i;
    }
  }
  return best;
}

/// One step of k-means, rounded to levels. Entry 0, the background, stays.
void refine(std::vector<Tone>& palette, const std::vector<Bin>& bins) {
  std::vector<ColorMoments> members(palette.size());
  for (const Bin& bin : bins) {
    members[nearest_tone(palette, bin.tone)].add(bin.tone, bin.weight);
  }
  for (size_t i = 1; i < palette.size(); ++i) {
    const Tone mean = members[i].weight > 0 ? members[i].mean() : palette[i];
    palette[i] = {std::round(mean[0]), std::round(mean[1]), std::round(mean[2])};
  }
}

using TonePair = std::pair<uint8_t, uint8_t>;

/// For each bin, the nearest entry and one on the far side to dither it with.
std::vector<TonePair> pair_up(const std::vector<Tone>& palette, const std::vector<Bin>& bins) {
  std::vector<TonePair> pairs(kBinCount);
  for (const Bin& bin : bins) {
    const size_t first = nearest_tone(palette, bin.tone);
    Tone beyond{};
    for (size_t c = 0; c < 3; ++c) {
      beyond[c] = 2 * bin.tone[c] - palette[first][c];
    }
    const size_t second = nearest_tone(palette, beyond, first);
    pairs[bin.index] = {std::min(first, second), std::max(first, second)};
  }
  return pairs;
}

uint8_t dither_between(const std::vector<Tone>& palette, TonePair pair, const Tone& tone,
                       float threshold) {
  float along = 0;
  float length = 0;
  for (size_t c = 0; c < 3; ++c) {
    const float step = palette[pair.second][c] - palette[pair.first][c];
    along += step * (tone[c] - palette[pair.first][c]);
    length += step * step;
  }
  return along > threshold * length ? pair.second : pair.first;
}

}  // namespace

IndexedImage quantize(const Image8& image, int max_colors) {
  if (std::optional<IndexedImage> exact = index_exactly(image, max_colors)) {
    return std::move(*exact);
  }
  const Rgba8 background = background_of(image);
  std::vector<Bin> bins = histogram(image, background);
  std::vector<Tone> palette = split_clusters(bins, max_colors - 1);
  palette.insert(palette.begin(), tone_of(background));
  refine(palette, bins);
  const std::vector<TonePair> pairs = pair_up(palette, bins);

  IndexedImage result;
  for (const Tone& tone : palette) {
    result.palette.push_back({static_cast<uint8_t>(tone[0]), static_cast<uint8_t>(tone[1]),
                              static_cast<uint8_t>(tone[2]), 255});
  }
  result.indices.reserve(image.pixels.size());
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const Rgba8 pixel = image.at(x, y);
      result.indices.push_back(pixel == background
                                   ? 0
                                   : dither_between(palette, pairs[bin_index(pixel)],
                                                    tone_of(pixel), 0.5F + ordered_dither(x, y)));
    }
  }
  return result;
}

}  // namespace pfx
