#include "render/volumes/sampling_plan.hpp"

#include <cstring>

#include "base/threads.hpp"

namespace pfx {
namespace {

/// A whole ray through this would stay under a level.
constexpr float kClearAir = 3e-5F;

/// The filter leaves nothing finer than a cell, so one sample a step will do, but for a sharp rise
/// in opacity or glow. That would show as rings.
void count_samples(const Medium& medium, int y, uint8_t* __restrict samples) {
  const CellLayout& layout = medium.layout;
  const glm::vec2* cells = &medium.matter[layout.at(0, y, 0)];
  const glm::ivec3 s = layout.stride;
  const float darkest = medium.ramp.darkest();
  for (int i = 0; i < s.y; ++i) {
    const auto rise = [&](int part) {
      const auto lower = [&](int apart) {
        return std::min(cells[i - apart][part], cells[i + apart][part]);
      };
      return cells[i][part] - std::min(lower(1), std::min(lower(s.y), lower(s.z)));
    };
    const bool glows = cells[i].y > darkest;
    const float of_heat = rise(1) / 0.25F + 0.1F;
    const float sharpness = std::max(rise(0) / 0.4F, glows ? of_heat : 0);
    samples[i] = static_cast<uint8_t>((cells[i].x > kClearAir || glows ? 1 : 0) +
                                      (sharpness > 0.025F ? 1 : 0) + (sharpness > 1 ? 1 : 0) +
                                      (sharpness > 4 ? 1 : 0));
  }
}

/// Gives each of some values as much as any has from `before` behind it to `after` ahead on an
/// axis.
void spread(std::span<const uint8_t> from, ptrdiff_t first, ptrdiff_t count, ptrdiff_t stride,
            int before, int after, uint8_t* __restrict out) {
  const uint8_t* __restrict in = from.data() + first;
  std::copy_n(in, count, out);
  for (ptrdiff_t apart = -before * stride; apart <= after * stride && stride > 0; apart += stride) {
    const ptrdiff_t end = std::min(count, std::ssize(from) - first - apart);
    for (ptrdiff_t i = std::max<ptrdiff_t>(-apart - first, 0); i < end; ++i) {
      out[i] = std::max(out[i], in[i + apart]);
    }
  }
}

/// For the layers of one layer of blocks: sets their spans, and marks the blocks that have samples.
void survey(Medium& medium, int layer, std::vector<uint8_t>& marks) {
  const CellLayout& layout = medium.layout;
  const int top = layer * Medium::kBlock;
  for (int y = top; y < std::min(top + Medium::kBlock, layout.size.y); ++y) {
    for (int z = 0; z < layout.size.z; ++z) {
      const uint8_t* row = &medium.samples[layout.at(0, y, z)];
      uint8_t* marked = &marks[medium.blocks.at(0, layer, z / Medium::kBlock)];
      glm::ivec2 span(layout.size.x, 0);
      for (int x = 0; x < layout.size.x; x += Medium::kBlock) {
        uint32_t four = 0;
        std::memcpy(&four, row + x, sizeof(four));
        if (four != 0) {
          marked[x / Medium::kBlock] = 1;
          span = {std::min(span.x, x), x + Medium::kBlock};
        }
      }
      medium.spans[y * layout.size.z + z] = span;
    }
  }
}

/// A sample reads the cells round its own too.
void widen_spans(Medium& medium) {
  const glm::ivec3& size = medium.layout.size;
  const std::vector<glm::ivec2> own = medium.spans;
  const CellBox rows{glm::ivec3(0), {1, size.y, size.z}};
  rows.for_each([&](int /*x*/, int y, int z) {
    glm::ivec2 span(size.x, 0);
    CellBox{{0, y - 1, z - 1}, {1, y + 2, z + 2}}.within(rows).for_each(
        [&](int /*i*/, int j, int k) {
          span = {std::min(span.x, own[j * size.z + k].x), std::max(span.y, own[j * size.z + k].y)};
        });
    medium.spans[y * size.z + z] =
        span.y == 0 ? glm::ivec2(0)
                    : glm::clamp(span + glm::ivec2(-1, kLanes), 0, size.x) / kLanes * kLanes;
  });
}

void find_gaps(Medium& medium, std::vector<uint8_t> near) {
  constexpr uint8_t kWidestGap = 4;
  medium.gaps.assign(near.size(), kWidestGap);
  std::vector<uint8_t> wider(near.size());
  for (int gap = 0; gap < kWidestGap; ++gap) {
    std::ranges::transform(medium.gaps, near, medium.gaps.begin(), std::minus<uint8_t>());
    for (int axis = 0; axis < 3; ++axis) {
      spread(near, 0, std::ssize(near), medium.blocks.stride[axis], 1, 1, wider.data());
      std::swap(near, wider);
    }
  }
}

}  // namespace

void plan_sampling(Medium& medium, double roughness, int jobs) {
  const CellLayout& layout = medium.layout;
  const int each = layout.stride.y;
  // A step is judged by the cell below its middle.
  const int reach = 1 + static_cast<int>(roughness + 0.35);
  std::vector<uint8_t> level(layout.count);
  layout.for_layers(jobs, [&](int y) {
    if (y > 0 && y < layout.size.y - 1) {
      std::vector<uint8_t> own(each);
      std::vector<uint8_t> along(each);
      count_samples(medium, y, own.data());
      spread(own, 0, each, 1, reach, reach + 1, along.data());
      spread(along, 0, each, layout.stride.z, reach, reach + 1, &level[layout.at(0, y, 0)]);
    }
  });
  medium.samples.resize(layout.count);
  medium.spans.resize(static_cast<size_t>(layout.size.y) * layout.size.z);
  medium.blocks =
      CellLayout((layout.size + Medium::kBlock - 1) / Medium::kBlock, 1, medium.is_flat());
  std::vector<uint8_t> marks(medium.blocks.count);
  parallel_for(medium.blocks.size.y, jobs, [&](size_t layer) {
    const int top = static_cast<int>(layer) * Medium::kBlock;
    const int first = layout.at(0, top, 0);
    spread(level, first, ptrdiff_t{each} * std::min(Medium::kBlock, layout.size.y - top), each,
           reach, reach + 1, &medium.samples[first]);
    survey(medium, static_cast<int>(layer), marks);
  });
  widen_spans(medium);
  find_gaps(medium, std::move(marks));
}

}  // namespace pfx
