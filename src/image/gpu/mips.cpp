#include "image/gpu/mips.hpp"

#include <glm/glm.hpp>

#include <array>

#include "image/color.hpp"
#include "image/pixels.hpp"

namespace pfx {
namespace {

/// A texel in linear light.
struct MipTexel {
  glm::vec4 shown{0};   ///< a straight colour times its alpha
  glm::vec3 hidden{0};  ///< that colour itself, for where nothing shows
};

/// The texels that the `index`-th of `count` covers along a side, and how much of each.
template <class Visit>
void for_each_covered(int index, int count, int side, Visit visit) {
  const int64_t from = int64_t{index} * side;
  for (int64_t i = from / count; i * count < from + side; ++i) {
    const int64_t overlap = std::min((i + 1) * count, from + side) - std::max(i * count, from);
    visit(static_cast<int>(i), static_cast<float>(overlap) / static_cast<float>(side));
  }
}

struct MipLevel {
  int width;
  int height;
  std::vector<MipTexel> texels{};
};

template <class TexelAt>
MipLevel half_of(int width, int height, TexelAt texel_at) {
  MipLevel half{std::max(width / 2, 1), std::max(height / 2, 1)};
  half.texels.reserve(static_cast<size_t>(half.width) * half.height);
  for (int y = 0; y < half.height; ++y) {
    for (int x = 0; x < half.width; ++x) {
      MipTexel& mean = half.texels.emplace_back();
      for_each_covered(y, half.height, height, [&](int row, float row_share) {
        for_each_covered(x, half.width, width, [&](int column, float share) {
          const MipTexel texel = texel_at(static_cast<size_t>(row) * width + column);
          mean.shown += texel.shown * (share * row_share);
          mean.hidden += texel.hidden * (share * row_share);
        });
      });
    }
  }
  return half;
}

/// Between stored levels and light.
class LevelTable {
 public:
  explicit LevelTable(bool is_srgb) {
    const auto light = [&](float level) {
      return is_srgb ? srgb_to_linear(level / 255) : level / 255;
    };
    for (size_t level = 0; level < lights_.size(); ++level) {
      lights_[level] = light(static_cast<float>(level));
      limits_[level] = light(static_cast<float>(level) + 0.5F);
    }
  }

  [[nodiscard]] float light(uint8_t level) const { return lights_[level]; }
  [[nodiscard]] uint8_t level(float light) const {
    return static_cast<uint8_t>(std::upper_bound(limits_.begin(), limits_.end() - 1, light) -
                                limits_.begin());
  }

 private:
  std::array<float, 256> lights_{};
  std::array<float, 256> limits_{};
};

}  // namespace

void for_each_mip(const Image8& image, int count, bool is_srgb, AlphaUse alpha,
                  const std::function<void(const Image8&)>& visit) {
  visit(image);
  const LevelTable table(is_srgb);
  const bool is_straight = alpha == AlphaUse::straight;
  const auto from_image = [&](size_t i) {
    const Rgba8& pixel = image.pixels[i];
    const glm::vec3 color(table.light(pixel.r), table.light(pixel.g), table.light(pixel.b));
    return MipTexel{{color * (is_straight ? from_level(pixel.a) : 1), from_level(pixel.a)}, color};
  };
  const auto stored = [&](const MipTexel& texel) {
    const glm::vec3 color =
        is_straight && texel.shown.a > 0 ? glm::vec3(texel.shown) / texel.shown.a : texel.hidden;
    return Rgba8{table.level(color.r), table.level(color.g), table.level(color.b),
                 to_level<uint8_t>(texel.shown.a)};
  };
  MipLevel level{image.width, image.height};
  for (int made = 1; made < count && std::max(level.width, level.height) > 1; ++made) {
    level = made == 1
                ? half_of(level.width, level.height, from_image)
                : half_of(level.width, level.height, [&](size_t i) { return level.texels[i]; });
    Image8 smaller(level.width, level.height);
    std::ranges::transform(level.texels, smaller.pixels.begin(), stored);
    visit(smaller);
  }
}

}  // namespace pfx
