#include <algorithm>

#include "base/simd.hpp"
#include "sim/crowds/sums.hpp"
#define HWY_TARGET_INCLUDE "sim/crowds/neighbor_kernels.cpp"
#include <hwy/foreach_target.h>

#include "base/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace pfx::HWY_NAMESPACE {
namespace {

/// These keep the work linear when particles are crushed together.
constexpr size_t kMostNeighbors = 160;
constexpr size_t kLongestRun = 1024;

/// The sums of (1 - q)^3 over a lattice at rest, in three dimensions and in two.
constexpr float kRestSum = 2.0707F;
constexpr float kFlatRestSum = 1.6005F;
/// Those of q (1 - q), over them.
constexpr float kFullSum = 2.3729F;
constexpr float kFlatFullSum = 1.1424F;

struct Picks {
  std::array<std::array<int32_t, kLanes>, 256> lanes{};  ///< the numbers of a byte's set bits
  std::array<uint8_t, 256> counts{};
};

// Highway's CompressStore() copies such a table at every call.
constexpr Picks kPicks = [] {
  Picks picks;
  for (size_t bits = 0; bits < picks.counts.size(); ++bits) {
    for (int32_t lane = 0; lane < kLanes; ++lane) {
      if ((bits >> lane & 1) != 0) {
        picks.lanes[bits][picks.counts[bits]++] = lane;
      }
    }
  }
  return picks;
}();

/// Three cells in a row, as a range of the sorted particles.
struct Run {
  size_t begin;
  size_t end;

  /// Moves on to the three from `low`.
  void follow(const uint64_t* cells, uint64_t low) {
    while (cells[begin] < low) {
      ++begin;
    }
    for (end = std::max(end, begin); cells[end] <= low + 2;) {
      ++end;
    }
  }
};

void search(const Neighbors::Sorted& s, size_t first, NeighborChunk& chunk) {
  const size_t rows = s.layer > 0 ? 9 : 3;
  std::array<uint64_t, 9> offsets{};
  std::array<Run, 9> runs{};
  for (size_t row = 0; row < rows; ++row) {
    offsets[row] = (row % 3 - 1) * s.row + (row / 3 - 1) * s.layer - 1;  // wraps round
    runs[row].begin = runs[row].end =
        std::ranges::lower_bound(s.cells, s.cells[first] + offsets[row]) - s.cells.begin();
  }
  // The candidates of a cell are copied together, so that each of its particles has one short loop.
  std::vector<float> xs, ys, zs, reaches;
  std::vector<int32_t> indices;
  size_t candidates = 0;
  chunk.starts.assign(1, 0);
  for (size_t n = first; n < first + chunk.own.size(); ++n) {
    if (n == first || s.cells[n] != s.cells[n - 1]) {
      candidates = 0;
      for (size_t row = 0; row < rows; ++row) {
        Run& run = runs[row];
        run.follow(s.cells.data(), s.cells[n] + offsets[row]);
        const size_t length = std::min(run.end - run.begin, kLongestRun);
        if (const size_t room = candidates + length + 3 * size_t{kLanes}; xs.size() < room) {
          for (std::vector<float>* column : {&xs, &ys, &zs, &reaches}) {
            column->resize(2 * room + 256);
          }
          indices.resize(2 * room + 256);
        }
        size_t at = 0;
        do {
          store(load(&s.x[run.begin + at]), &xs[candidates + at]);
          store(load(&s.y[run.begin + at]), &ys[candidates + at]);
          store(load(&s.z[run.begin + at]), &zs[candidates + at]);
          store(load(&s.reach[run.begin + at]), &reaches[candidates + at]);
          store(load(&s.indices[run.begin + at]), &indices[candidates + at]);
          at += kLanes;
        } while (at < length);
        candidates += length;
      }
      store(Float(HUGE_VALF), &xs[candidates]);
    }
    std::array<int32_t, kMostNeighbors + size_t{2} * kLanes> picked;
    size_t count = 0;
    const Float3 place(s.x[n], s.y[n], s.z[n]);
    const Float own_reach = s.reach[n];
    for (size_t at = 0; at < candidates && count < kMostNeighbors; at += kLanes) {
      const Float3 way = Float3(load(&xs[at]), load(&ys[at]), load(&zs[at])) - place;
      const Float reach = load(&reaches[at]) + own_reach;
      const unsigned bits = bits_of(dot(way, way) < reach * reach);
      store(bits_of(load(kPicks.lanes[bits].data())) + Int(at), &picked[count]);
      count += kPicks.counts[bits];
    }
    const size_t start = chunk.starts.back();
    if (const size_t room = start + picked.size(); chunk.others.size() < room) {
      chunk.others.resize(room + room / 4);
    }
    int32_t* const list = &chunk.others[start];
    for (size_t k = 0; k < count; ++k) {
      list[k] = indices[picked[k]];
    }
    store(Int(s.indices[n]), list + count);
    chunk.starts.push_back(static_cast<uint32_t>(start + (count + kLanes - 1) / kLanes * kLanes));
  }
}

HWY_INLINE Float4 gather(const glm::vec4* from, const int32_t* at) {
  const auto pair = [&](int i) HWY_ATTR { return load_halves(&from[at[i]].x, &from[at[i + 4]].x); };
  return transposed({pair(0), pair(1), pair(2), pair(3)});
}

/// Of each part over the lanes, in one fixed order.
HWY_INLINE glm::vec4 total(const Float4& parts) {
  const Float4 t = transposed(parts);
  const std::array<float, kLanes> h = lanes_of((t.x + t.y) + (t.z + t.w));
  return {h[0] + h[4], h[1] + h[5], h[2] + h[6], h[3] + h[7]};
}

/// Eight neighbours of a particle. The particle itself has no volume here.
struct Pairs {
  HWY_INLINE Pairs(const glm::vec4& own, const Float4& others, bool is_flat)
      : way(Float3(others) - Float3(glm::vec3(own))) {
    const Float squared = dot(way, way);
    const Float reach = others.w + own.w;
    const Float distance = sqrt(max(squared, 1e-30F));
    const Float both = 1 / (distance * reach);
    per_distance = both * reach;
    per_reach = both * distance;
    q = min(distance * per_reach, 1);
    const Float size = 2 * others.w * per_reach;
    volume = only(squared > 1e-30F,
                  size * size * (is_flat ? Float(1 / kFlatRestSum) : size * (1 / kRestSum)));
  }

  Float3 way;
  Float per_distance, per_reach, q, volume;
};

void crowding(const NeighborChunk& chunk, const glm::vec4* places, bool is_flat, float* pair_slopes,
              PerChunk<Crowding>& sums) {
  for (size_t n = 0; n < chunk.own.size(); ++n) {
    const glm::vec4 own = places[chunk.own[n]];
    Float4 sum(Float(0));
    Float squares = 0;
    for (size_t at = chunk.starts[n]; at < chunk.starts[n + 1]; at += kLanes) {
      const Pairs pairs(own, gather(places, &chunk.others[at]), is_flat);
      const Float left = 1 - pairs.q;
      const Float weight = pairs.volume * left * left;
      const Float slope = 3 * weight * pairs.per_reach;
      const Float pair_slope = slope * pairs.per_distance;
      store(pair_slope, pair_slopes + at);
      sum = sum + Float4(pairs.way * pair_slope, weight * left);
      squares = squares + slope * slope;
    }
    const glm::vec4 all = total(sum);
    sums[n] = {all, all.w + 1 / (is_flat ? kFlatRestSum : kRestSum), total(Float4(squares)).x};
  }
}

void pressure(const NeighborChunk& chunk, const glm::vec4* pressed, const float* pair_slopes,
              PerChunk<glm::vec4>& moves) {
  for (size_t n = 0; n < chunk.own.size(); ++n) {
    const glm::vec4 own = pressed[chunk.own[n]];
    Float3 sum(0);
    for (size_t at = chunk.starts[n]; at < chunk.starts[n + 1]; at += kLanes) {
      const Float4 others = gather(pressed, &chunk.others[at]);
      sum = sum + (Float3(glm::vec3(own)) - Float3(others)) *
                      ((others.w + own.w) * load(pair_slopes + at));
    }
    moves[n] = total({sum, 0});
  }
}

void exposure(const NeighborChunk& chunk, const glm::vec4* places, bool is_flat,
              PerChunk<glm::vec4>& sums) {
  for (size_t n = 0; n < chunk.own.size(); ++n) {
    Float4 sum(Float(0));
    for (size_t at = chunk.starts[n]; at < chunk.starts[n + 1]; at += kLanes) {
      const Pairs pairs(places[chunk.own[n]], gather(places, &chunk.others[at]), is_flat);
      sum = sum +
            Float4(pairs.way * pairs.per_distance, 1) * (pairs.volume * (1 - pairs.q) * pairs.q);
    }
    sums[n] = total(sum) / (is_flat ? kFlatFullSum : kFullSum);
  }
}

void dragging(const NeighborChunk& chunk, const glm::vec4* places, const glm::vec4* velocities,
              const glm::vec4* skins, Calming calming, bool is_flat, PerChunk<Dragging>& sums) {
  for (size_t n = 0; n < chunk.own.size(); ++n) {
    const int32_t i = chunk.own[n];
    const float still = calming.speed * calming.speed * places[i].w * places[i].w;
    const Float4 own_skin(skins[i]);
    Float4 shear(Float(0));
    Float4 pull(Float(0));
    for (size_t at = chunk.starts[n]; at < chunk.starts[n + 1]; at += kLanes) {
      const Pairs pairs(places[i], gather(places, &chunk.others[at]), is_flat);
      const Float4 velocity = gather(velocities, &chunk.others[at]);
      const Float4 skin = gather(skins, &chunk.others[at]);
      const Float3 relative = Float3(velocity) - Float3(glm::vec3(velocities[i]));
      const Float weight = pairs.volume * (1 - pairs.q * pairs.q) * (1 - pairs.q);
      const Float speed_squared = dot(relative, relative);
      const Float viscosity =
          (velocity.w + velocities[i].w) * 0.5F + calming.rate * still / (still + speed_squared);
      shear = shear + Float4(relative * (weight * viscosity), weight);
      const Float3 way = pairs.way * pairs.per_distance;
      // They attract from afar, and repel when much nearer than at rest.
      const Float attraction = pairs.volume * (1 - pairs.q) * (pairs.q - 0.35F);
      const Float3 stress = way * (skin.w + own_skin.w) - Float3(skin) * dot(Float3(skin), way) -
                            Float3(own_skin) * dot(Float3(own_skin), way);
      pull = pull + Float4(stress * attraction, weight * speed_squared);
    }
    sums[n] = {total(shear), total(pull)};
    sums[n].pull.w /= sums[n].shear.w + 1e-6F;
  }
}

void scatter(const NeighborChunk& chunk, const glm::vec4* places, const glm::vec4* amounts,
             const glm::vec4* values, float reach, PerChunk<Scatter>& sums) {
  for (size_t n = 0; n < chunk.own.size(); ++n) {
    const int32_t i = chunk.own[n];
    Float4 first(Float(0));
    Float4 squares(Float(0));
    Float4 products(Float(0));
    Float4 mean(Float(0));
    for (size_t at = chunk.starts[n]; at < chunk.starts[n + 1]; at += kLanes) {
      const Float4 others = gather(places, &chunk.others[at]);
      const Float3 way = Float3(others) - Float3(glm::vec3(places[i]));
      const Float limit = (others.w + places[i].w) * reach;
      const Float left = max(1 - dot(way, way) / (limit * limit), 0);
      const Float weight =
          only(dot(way, way) > 0, left * left * gather(amounts, &chunk.others[at]).x);
      const Float3 weighted = way * weight;
      first = first + Float4(weighted, weight);
      squares = squares + Float4(weighted * way, 0);
      products = products + Float4(weighted * Float3(way.y, way.z, way.x), 0);
      mean = mean + gather(values, &chunk.others[at]) * weight;
    }
    const float own = amounts[i].x;
    const glm::vec4 sum = total(first);
    const float share = 1 / (sum.w + own);
    const glm::vec3 c = glm::vec3(sum) * share;
    const glm::vec3 d = glm::vec3(total(squares)) * share - c * c;
    const glm::vec3 p = glm::vec3(total(products)) * share - c * glm::vec3(c.y, c.z, c.x);
    sums[n] = {
        c, {d.x, p.x, p.z, p.x, d.y, p.y, p.z, p.y, d.z}, (total(mean) + values[i] * own) * share};
  }
}

}  // namespace
}  // namespace pfx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pfx {

void search_neighbors(const Neighbors::Sorted& sorted, size_t first, NeighborChunk& chunk) {
  PFX_DISPATCH(search)(sorted, first, chunk);
}

void sum_crowding(const NeighborChunk& chunk, const glm::vec4* places, bool is_flat,
                  float* pair_slopes, PerChunk<Crowding>& sums) {
  PFX_DISPATCH(crowding)(chunk, places, is_flat, pair_slopes, sums);
}

void sum_pressure(const NeighborChunk& chunk, const glm::vec4* pressed, const float* pair_slopes,
                  PerChunk<glm::vec4>& moves) {
  PFX_DISPATCH(pressure)(chunk, pressed, pair_slopes, moves);
}

void sum_exposure(const NeighborChunk& chunk, const glm::vec4* places, bool is_flat,
                  PerChunk<glm::vec4>& sums) {
  PFX_DISPATCH(exposure)(chunk, places, is_flat, sums);
}

void sum_dragging(const NeighborChunk& chunk, const glm::vec4* places, const glm::vec4* velocities,
                  const glm::vec4* skins, Calming calming, bool is_flat, PerChunk<Dragging>& sums) {
  PFX_DISPATCH(dragging)(chunk, places, velocities, skins, calming, is_flat, sums);
}

void sum_scatter(const NeighborChunk& chunk, const glm::vec4* places, const glm::vec4* amounts,
                 const glm::vec4* values, float reach, PerChunk<Scatter>& sums) {
  PFX_DISPATCH(scatter)(chunk, places, amounts, values, reach, sums);
}

}  // namespace pfx
#endif
