// Semi-Lagrangian advection with a midpoint trace. Where there is gas, the linear interpolation is
// corrected by the curvature along each axis, which makes it nearly cubic for six more reads, and
// is then clamped to the eight cells around the point, so that it is stable at any speed.
#include "gas/advection.hpp"

#include <algorithm>
#include <array>
#include <glm/geometric.hpp>

#include "base/simd.hpp"
#define HWY_TARGET_INCLUDE "gas/advection_kernels.cpp"
#include <hwy/foreach_target.h>

#include "base/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace pfx::HWY_NAMESPACE {
namespace {

/// Cells of a row are taken this many at a time, each stage in a loop of its own, so that the
/// processor can overlap their reads.
constexpr int kRun = 64;

/// Less than this is nothing: it would only widen the box around the gas, or turn denormal.
constexpr GasCell kNegligible{glm::vec3(1e-12F), 1e30F, 2e-5F, 2e-4F, 2e-5F, 0};

HWY_INLINE Float flushed(const Float& cell) {
  return only(abs(cell) > load(&kNegligible), cell);
}

/// Points as the cell below each, and how far each is on from there.
struct Places {
  std::array<int, kRun> index;
  std::array<std::array<float, kRun>, 3> part;

  [[nodiscard]] glm::vec3 fraction(int i) const { return {part[0][i], part[1][i], part[2][i]}; }
};

/// Finds where the cells from `start` on were `dt` ago, had they these velocities all the while.
HWY_INLINE void trace(const CellLayout& layout, const glm::ivec3& start, const GasCell* flow,
                      int count, float dt, Places& places) {
  std::array<std::array<float, kRun>, 3> velocity;
  for (int i = 0; i < count; ++i) {
    for (int axis = 0; axis < 3; ++axis) {
      velocity[axis][i] = flow[i].velocity[axis];
    }
  }
  std::fill_n(places.index.begin(), count, layout.first);
  for (int axis = 0; axis < 3; ++axis) {
    const int stride = layout.stride[axis];
    const auto here = static_cast<float>(start[axis] + 1);
    const float along = axis == 0 ? 1 : 0;
    const float most = std::nextafter(static_cast<float>(layout.size[axis] + 1), 0.0F);
    for (int i = 0; i < count; ++i) {
      const float from = here + static_cast<float>(i) * along - velocity[axis][i] * dt;
      const float place = std::min(std::max(from, 0.0F), most);
      const auto whole = static_cast<int>(place);
      places.part[axis][i] = place - static_cast<float>(whole);
      places.index[i] += (whole - 1) * stride;
    }
  }
}

template <class Cell>
HWY_INLINE Float linear(const Cell* corner, const glm::ivec3& stride, const glm::vec3& t) {
  const auto along_x = [&](int offset) HWY_ATTR {
    return mix(load(corner + offset), load(corner + offset + 1), t.x);
  };
  return mix(mix(along_x(0), along_x(stride.z), t.z),
             mix(along_x(stride.y), along_x(stride.y + stride.z), t.z), t.y);
}

HWY_INLINE Float cubic(const GasCell* corner, const glm::ivec3& stride, const glm::vec3& t) {
  Float value = linear(corner, stride, t);
  const glm::ivec3 nearest = glm::ivec3(t + 0.5F) * stride;
  for (int axis = 0; axis < 3; ++axis) {
    const int step = stride[axis];
    const GasCell* line = corner + (nearest.x + nearest.y + nearest.z - nearest[axis]);
    const Float here = load(line);
    const Float next = load(line + step);
    const Float slope = next - here;
    const Float bend_here = slope - (here - load(line - step));
    const Float bend_next = (load(line + step + step) - next) - slope;
    const float s = t[axis];
    value = value - mix(bend_here, bend_next, (1 + s) * (1 / 3.0F)) * (s * (1 - s) * 0.5F);
  }
  Float low = load(corner);
  Float high = low;
  for (const int offset : {1, stride.z, stride.z + 1, stride.y, stride.y + 1, stride.y + stride.z,
                           stride.y + stride.z + 1}) {
    low = min(low, load(corner + offset));
    high = max(high, load(corner + offset));
  }
  return min(max(value, low), high);
}

/// Near a solid, the way back is walked a cell at a time and ends before the first closed one. The
/// gas is then taken from open cells alone, so none passes through a wall or is lost to it.
GasCell beside_solid(const GasGrid& from, glm::vec3 point, const glm::vec3& way, float cells) {
  const CellLayout& layout = from.layout;
  const glm::vec3 low(-1, -1, 0 - (layout.axes() - 2));
  const glm::vec3 high = glm::vec3(layout.size + layout.border / 2 - 1) - 1e-2F;
  const int steps = static_cast<int>(cells) + 1;
  for (int i = 0; i < steps; ++i) {
    const glm::vec3 next = glm::max(glm::min(point + way / static_cast<float>(steps), high), low);
    if (next == point || from.cells[layout.at(glm::ivec3(next + 1.5F) - 1)].open == 0) {
      break;
    }
    point = next;
  }
  const glm::ivec3 whole = glm::ivec3(point + 1.0F) - 1;
  const GasCell* corner = &from.cells[layout.at(whole)];
  const glm::vec3 t = glm::max(point - glm::vec3(whole), 0.0F);
  GasCell cell;
  // A curve through a closed cell would take its emptiness for the gas's.
  store(cubic(corner, layout.stride, t), &cell);
  if (cell.open != 1) {
    store(linear(corner, layout.stride, t), &cell);
    const float share = 1 / cell.open;
    cell = {cell.velocity, 0, cell.smoke * share, cell.heat * share, cell.fuel * share};
  }
  store(flushed(load(&cell)), &cell);
  return cell;
}

void advect_clear_run(const GasGrid& from, const glm::ivec3& start, int count, float dt,
                      bool has_gas, GasCell* out, GasCell* midway) {
  const CellLayout& layout = from.layout;
  const glm::ivec3 stride = layout.stride;
  const GasCell* cells = from.cells.data();
  Places places;
  trace(layout, start, cells + layout.at(start), count, has_gas ? dt / 2 : dt, places);
  if (!has_gas) {
    for (int i = 0; i < count; ++i) {
      store(flushed(linear(cells + places.index[i], stride, places.fraction(i))), out + i);
    }
    return;
  }
  for (int i = 0; i < count; ++i) {
    store(linear(cells + places.index[i], stride, places.fraction(i)), midway + i);
  }
  trace(layout, start, midway, count, dt, places);
  for (int i = 0; i < count; ++i) {
    store(flushed(cubic(cells + places.index[i], stride, places.fraction(i))), out + i);
  }
}

void advect_run(const GasGrid& from, GasGrid& to, const GasSolids& solids, const glm::ivec3& start,
                int count, float dt, int reach, bool has_gas) {
  const int first = from.layout.at(start);
  GasCell* out = &to.cells[first];
  alignas(GasCell) std::array<float, kRun * sizeof(GasCell) / sizeof(float)> room;
  auto* midway = reinterpret_cast<GasCell*>(room.data());
  advect_clear_run(from, start, count, dt, has_gas, out, midway);
  for (int i = 0; i < count && solids.any(); ++i) {
    if (solids.clearance()[first + i] > reach + 1) {
      continue;
    }
    const GasCell& old = from.cells[first + i];
    const glm::vec3 way = (has_gas ? midway[i] : old).velocity * -dt;
    const float cells = std::max({std::abs(way.x), std::abs(way.y), std::abs(way.z)});
    if (old.open == 0) {
      out[i] = old;
    } else if (!has_gas) {
      out[i].open = 1;
    } else if (cells + 2 >= static_cast<float>(solids.clearance()[first + i])) {
      out[i] = beside_solid(from, start + glm::ivec3(i, 0, 0), way, cells);
    }
  }
}

/// Of layer y, and of the layers outside if it is the first or the last.
void copy_border(const GasGrid& from, GasGrid& to, int y) {
  const CellLayout& layout = from.layout;
  const glm::ivec3 corner = -layout.border;
  int begin = y == 0 ? 0 : layout.at(corner.x, y, corner.z);
  const auto copy_up_to = [&](size_t end) HWY_ATTR {
    std::copy(from.cells.data() + begin, from.cells.data() + end, to.cells.data() + begin);
  };
  for (int z = 0; z < layout.size.z; ++z) {
    copy_up_to(layout.at(0, y, z));
    begin = layout.at(layout.size.x, y, z);
  }
  copy_up_to(y + 1 == layout.size.y ? layout.count : layout.at(corner.x, y + 1, corner.z));
}

void advect_layer(const GasGrid& from, GasGrid& to, const GasSolids& solids, int y, float dt,
                  int reach) {
  const CellLayout& layout = from.layout;
  const CellBox near = from.near_gas(y, reach);
  copy_border(from, to, y);
  CellBox& occupied = to.occupied[y] = {};
  for (int z = 0; z < layout.size.z; ++z) {
    const auto run = [&](int begin, int end, bool has_gas) HWY_ATTR {
      for (int x = begin; x < end; x += kRun) {
        advect_run(from, to, solids, {x, y, z}, std::min(kRun, end - x), dt, reach, has_gas);
      }
    };
    const bool crosses = !near.empty() && z >= near.low.z && z < near.high.z;
    int begin = crosses ? near.low.x : 0;
    int end = crosses ? near.high.x : 0;
    run(0, begin, false);
    run(begin, end, true);
    run(end, layout.size.x, false);
    const GasCell* row = &to.at(0, y, z);
    while (begin < end && !row[begin].has_gas()) {
      ++begin;
    }
    while (begin < end && !row[end - 1].has_gas()) {
      --end;
    }
    occupied.add({{begin, y, z}, {end, y + 1, z + 1}});
  }
}

float fastest_of(const GasCell* row, int count) {
  Float high = Float(0);
  Float low = high;
  for (int x = 0; x < count; ++x) {
    high = max(high, load(row + x));
    low = min(low, load(row + x));
  }
  GasCell most;
  store(max(high, -low), &most);
  return std::max({most.velocity.x, most.velocity.y, most.velocity.z});
}

void advect_shift_layer(const GasGrid& flow, const ShiftGrid& from, ShiftGrid& to, int y,
                        float dt) {
  const CellLayout& layout = from.layout;
  const glm::vec3 last(layout.size - 1);
  const glm::vec3 middle(0.5F, 0.5F, layout.axes() == 3 ? 0.5F : 0);
  layout.layer(y).for_each([&](int x, int, int z) HWY_ATTR {
    const glm::ivec3 node(x, y, z);
    GasCell mean;
    store(linear(&flow.cells[flow.layout.at(node * ShiftGrid::kStep)], flow.layout.stride, middle),
          &mean);
    const glm::vec3 way = mean.velocity * -dt;
    const glm::vec3 point =
        glm::clamp(glm::vec3(node) + way / float{ShiftGrid::kStep}, glm::vec3(0), last);
    const glm::ivec3 whole(point);
    const GasShifts step{way, 0, way, 0};
    store(linear(&from.cells[layout.at(whole)], layout.stride, point - glm::vec3(whole)) +
              load(&step),
          &to.cells[layout.at(node)]);
  });
}

}  // namespace
}  // namespace pfx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pfx {

void advect(const GasGrid& from, GasGrid& to, const GasSolids& solids, float dt, float speed,
            int jobs) {
  const int reach = static_cast<int>(speed * dt) + 2;
  from.layout.for_layers(jobs, [&](int y) {
    PFX_DISPATCH(advect_layer)(from, to, solids, y, dt, reach);
  });
}

float fastest_in(const GasCell* row, int count) {
  return PFX_DISPATCH(fastest_of)(row, count);
}

void advect_shifts(const GasGrid& flow, const ShiftGrid& from, ShiftGrid& to, float dt, int jobs) {
  from.layout.for_layers(jobs, [&](int y) {
    PFX_DISPATCH(advect_shift_layer)(flow, from, to, y, dt);
  });
}

}  // namespace pfx
#endif
