#include "image/spread.hpp"

#include <algorithm>
#include <cstdlib>
#include <type_traits>
#include <utility>

namespace pfx {
namespace {

enum class Fill : uint8_t { empty, queued, done };

struct Texel {
  int x;
  int y;
};

template <class T>
class Spreader {
 public:
  explicit Spreader(Image<T>& image) : image_(image), state_(image.pixels.size()) {
    std::ranges::transform(image.pixels, state_.begin(), [](const Rgba<T>& pixel) {
      return pixel.a > 0 ? Fill::done : Fill::empty;
    });
    // For each column, whether this row or one beside it is filled. It has a margin of one.
    std::vector<uint8_t> is_near(image.width + 2);
    for (int y = 0; y < image.height; ++y) {
      const Fill* above = &state({0, std::max(y - 1, 0)});
      const Fill* below = &state({0, std::min(y + 1, image.height - 1)});
      Fill* row = &state({0, y});
      for (int x = 0; x < image.width; ++x) {
        is_near[x + 1] = std::max({above[x], row[x], below[x]}) == Fill::done ? 1 : 0;
      }
      for (int x = 0; x < image.width; ++x) {
        if (row[x] == Fill::empty && is_near[x] + is_near[x + 1] + is_near[x + 2] > 0) {
          row[x] = Fill::queued;
          queue_.push_back({x, y});
        }
      }
    }
  }

  /// False if there was nothing left to fill.
  bool fill_ring(Spread how) {
    const std::vector<Texel> ring = std::exchange(queue_, {});
    for (const Texel texel : ring) {
      how == Spread::mean ? take_mean(texel) : take_nearest(texel);
    }
    for (const Texel texel : ring) {
      state(texel) = Fill::done;
      queue_neighbours(texel);
    }
    return !ring.empty();
  }

 private:
  Fill& state(Texel texel) { return state_[static_cast<size_t>(texel.y) * image_.width + texel.x]; }

  template <class Visit>
  void around(Texel centre, Visit visit) {
    for (int y = std::max(centre.y - 1, 0); y < std::min(centre.y + 2, image_.height); ++y) {
      for (int x = std::max(centre.x - 1, 0); x < std::min(centre.x + 2, image_.width); ++x) {
        visit(Texel{x, y});
      }
    }
  }

  void queue_neighbours(Texel centre) {
    around(centre, [&](Texel texel) {
      if (state(texel) == Fill::empty) {
        state(texel) = Fill::queued;
        queue_.push_back(texel);
      }
    });
  }

  void take_mean(Texel centre) {
    RgbaF sum{};  // with the count as alpha
    around(centre, [&](Texel texel) {
      if (state(texel) == Fill::done) {
        const Rgba<T>& pixel = image_.at(texel.x, texel.y);
        sum = {sum.r + pixel.r, sum.g + pixel.g, sum.b + pixel.b, sum.a + 1};
      }
    });
    const auto mean = [&](float total) {
      return static_cast<T>(total / sum.a + (std::is_integral_v<T> ? 0.5F : 0));
    };
    image_.at(centre.x, centre.y) = {mean(sum.r), mean(sum.g), mean(sum.b), 0};
  }

  void take_nearest(Texel centre) {
    int least = 3;
    around(centre, [&](Texel texel) {
      const int steps = std::abs(texel.x - centre.x) + std::abs(texel.y - centre.y);
      if (state(texel) == Fill::done && steps < least) {
        least = steps;
        const Rgba<T>& pixel = image_.at(texel.x, texel.y);
        image_.at(centre.x, centre.y) = {pixel.r, pixel.g, pixel.b, 0};
      }
    });
  }

  Image<T>& image_;
  std::vector<Fill> state_;
  std::vector<Texel> queue_;
};

}  // namespace

template <class T>
void spread_color(Image<T>& image, int distance, Spread how) {
  Spreader<T> spreader(image);
  for (int ring = 0; ring < distance && spreader.fill_ring(how); ++ring) {
  }
}

template void spread_color(Image8&, int, Spread);
template void spread_color(Image16&, int, Spread);
template void spread_color(ImageF&, int, Spread);

}  // namespace pfx
