#include <fmt/core.h>
#include <openvdb/tools/Interpolation.h>

#include <glm/ext/matrix_int4x3.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include "vdb/file.hpp"
#include "vdb/jobs.hpp"

namespace pfx {
namespace {

/// Blender's velocities are in cells for each unit of Mantaflow's time, of which a second has this
/// many.
constexpr double kMantaflowPace = 2.5;
/// The kelvins of a heat of 0 and of 1. Fire then starts to glow at 800, as real fire does.
constexpr double kRoomKelvins = 293;
constexpr double kFlameKelvins = 1900;

/// How a grid's voxels are turned; not at all if they are sheared or mirrored.
glm::dmat3 turn_of(const openvdb::GridBase& grid, bool z_is_up) {
  const glm::dmat3 none(1);
  glm::dmat3 turn;
  for (int axis = 0; axis < 3; ++axis) {
    const openvdb::Vec3d step =
        grid.indexToWorld(to_file(none[axis], z_is_up)) - grid.indexToWorld(openvdb::Vec3d(0));
    turn[axis] = glm::normalize(from_file(step, z_is_up));
  }
  return grid.transform().isLinear() && glm::determinant(turn) > 1 - 1e-9 ? turn : none;
}

/// The cells that a file is read into. They are those of its leading grid, where those are cubes.
struct Lattice {
  Lattice(const openvdb::GridBase& lead, bool z_up) : z_is_up(z_up), turn(turn_of(lead, z_up)) {
    const openvdb::Vec3d voxel = lead.voxelSize();
    cell = std::min({voxel.x(), voxel.y(), voxel.z()});
    origin = from_file(lead.indexToWorld(openvdb::Vec3d(0)), z_is_up);
  }

  [[nodiscard]] glm::dvec3 point(const glm::dvec3& place) const {
    return origin + turn * place * cell;
  }
  [[nodiscard]] openvdb::Vec3d index_in(const openvdb::GridBase& grid,
                                        const glm::dvec3& place) const {
    return grid.worldToIndex(to_file(point(place), z_is_up));
  }
  /// From a grid's voxels to the cells, if each voxel is one of them.
  [[nodiscard]] std::optional<glm::imat4x3> cells_of(const openvdb::GridBase& grid) const {
    const auto cell_of = [&](const openvdb::Vec3d& index) {
      return (from_file(grid.indexToWorld(index), z_is_up) - origin) * turn / cell;
    };
    const glm::dvec3 first = cell_of({0, 0, 0});
    const glm::dmat4x3 exact(cell_of({1, 0, 0}) - first, cell_of({0, 1, 0}) - first,
                             cell_of({0, 0, 1}) - first, first);
    glm::imat4x3 whole;
    bool fits = grid.transform().isLinear();
    for (int i = 0; i < 4; ++i) {
      whole[i] = glm::round(glm::clamp(exact[i], -1e9, 1e9));
      fits = fits && glm::distance(exact[i], glm::dvec3(whole[i])) < (i < 3 ? 1e-6 : 1e-3) &&
             (i == 3 || glm::length(exact[i]) < 1.1);
    }
    return fits ? std::optional(whole) : std::nullopt;
  }
  /// Adds the cells of some of a grid's voxels to a box.
  void add(const openvdb::GridBase& grid, const openvdb::CoordBBox& voxels, PointBox& box) const {
    box.add(voxels, 0, [&](const openvdb::Vec3d& index) {
      return glm::round((from_file(grid.indexToWorld(index), z_is_up) - origin) * turn / cell);
    });
  }

  bool z_is_up;
  glm::dmat3 turn;
  double cell;
  glm::dvec3 origin;  ///< of cell 0, in this program's axes
};

/// What is not finite becomes 0.
float bounded(double value, double least) {
  constexpr double kMost = 1e5;
  return static_cast<float>(std::isfinite(value) ? std::clamp(value, least * kMost, kMost) : 0);
}

/// Calls visit(cell, value, is_active) for the cells of a box that a grid has more than a
/// background in.
template <class Grid, class Visit>
void for_voxels(const Grid& grid, const glm::imat4x3& to_cells, const CellBox& box, Visit visit) {
  const auto cell_of = [&](const openvdb::Coord& voxel) {
    return to_cells[0] * voxel.x() + to_cells[1] * voxel.y() + to_cells[2] * voxel.z() +
           to_cells[3];
  };
  const auto cells_in = [&](const openvdb::CoordBBox& voxels) {
    const glm::ivec3 a = cell_of(voxels.min());
    const glm::ivec3 b = cell_of(voxels.max());
    return CellBox{glm::min(a, b), glm::max(a, b) + 1};
  };
  auto tile = grid.cbeginValueAll();
  for (tile.setMaxDepth(decltype(tile)::LEAF_DEPTH - 1); tile; ++tile) {
    if (tile.isValueOn() || *tile != grid.background()) {
      cells_in(tile.getBoundingBox()).within(box).for_each([&](int x, int y, int z) {
        visit(glm::ivec3(x, y, z), *tile, tile.isValueOn());
      });
    }
  }
  for (auto leaf = grid.tree().cbeginLeaf(); leaf; ++leaf) {
    const bool is_inside = box.has(cells_in(leaf->getNodeBoundingBox()));
    const auto* values = leaf->buffer().data();
    for (openvdb::Index i = 0; i < leaf->SIZE; ++i) {
      if (leaf->isValueOn(i) || values[i] != grid.background()) {
        if (const glm::ivec3 cell = cell_of(leaf->offsetToGlobalCoord(i));
            is_inside || box.has(cell)) {
          visit(cell, values[i], leaf->isValueOn(i));
        }
      }
    }
  }
}

/// A level set is full inside, with an edge one voxel wide. Any other grid is clear where it has
/// only its background.
void read_amounts(const openvdb::FloatGrid& grid, bool in_kelvins, const Lattice& lattice,
                  const CellBox& box, std::vector<glm::vec3>& cells, int channel) {
  const CellLayout layout(box.size(), 0, false);
  const bool is_level_set = grid.getGridClass() == openvdb::GRID_LEVEL_SET;
  // Its band may be narrower than a voxel, and must still reach clear and full.
  const double edge = std::min<double>(grid.voxelSize().x(), 2 * std::abs(grid.background()));
  const auto set = [&](const glm::ivec3& cell, float value, bool is_active) {
    const double amount = is_level_set ? std::clamp(0.5 - value / edge, 0.0, 1.0)
                          : value == grid.background() && !is_active ? 0
                          : in_kelvins ? (value - kRoomKelvins) / (kFlameKelvins - kRoomKelvins)
                                       : value;
    cells[layout.at(cell - box.low)][channel] = bounded(amount, 0);
  };
  if (const std::optional<glm::imat4x3> to_cells = lattice.cells_of(grid)) {
    for_voxels(grid, *to_cells, box, set);
    return;
  }
  const auto voxels = grid.getConstUnsafeAccessor();
  box.for_each([&](int x, int y, int z) {
    const openvdb::Vec3d index = lattice.index_in(grid, {x, y, z});
    set({x, y, z}, openvdb::tools::BoxSampler::sample(voxels, index),
        voxels.isValueOn(openvdb::Coord::round(index)));
  });
}

/// Most files have a velocity only where they have gas. Just outside, that of the gas beside it is
/// taken, or the rim would lag behind.
openvdb::Vec3s velocity_at(const openvdb::Vec3SGrid::ConstUnsafeAccessor& voxels,
                           const openvdb::Vec3d& index) {
  const openvdb::Coord nearest = openvdb::Coord::round(index);
  if (voxels.isValueOn(nearest)) {
    return voxels.getValue(nearest);
  }
  openvdb::Vec3s sum(0);
  float count = 0;
  for (const openvdb::Coord& beside :
       openvdb::CoordBBox(nearest.offsetBy(-1), nearest.offsetBy(1))) {
    if (openvdb::Vec3s value; voxels.probeValue(beside, value)) {
      sum += value;
      ++count;
    }
  }
  return count > 0 ? sum / count : voxels.getValue(nearest);
}

GasField read_velocity(const openvdb::Vec3SGrid& grid, double scale, const Lattice& lattice,
                       const GasFrame& frame) {
  const CellBox box = frame.box();
  const bool is_blenders = grid.getGridClass() == openvdb::GRID_STAGGERED && grid[kBoxKey];
  const double to_cells = scale * (is_blenders ? kMantaflowPace : 1 / lattice.cell);
  const glm::ivec3 points = box.empty() ? glm::ivec3(0) : box.size() / 2 + 1;
  const auto voxels = grid.getConstUnsafeAccessor();
  // Only the points round the gas need a look at the voxels beside them.
  const CellLayout layout(points, 1, false);
  std::vector<uint8_t> is_near(layout.count);
  CellBox{glm::ivec3(0), box.size()}.for_each([&](int x, int y, int z) {
    if (frame.matter.point(x, y, z) != glm::vec3(0)) {
      is_near[layout.at(x / 2, y / 2, z / 2)] = 1;
    }
  });
  for (int axis = 0; axis < 3; ++axis) {
    for (size_t i = is_near.size(); i-- > static_cast<size_t>(layout.stride[axis]);) {
      is_near[i] |= is_near[i - layout.stride[axis]];
    }
  }
  const CellLayout plain(points, 0, false);
  std::vector<glm::vec3> flow(plain.count);
  plain.inside().for_each([&](int x, int y, int z) {
    const openvdb::Vec3d index = lattice.index_in(grid, box.low + 2 * glm::ivec3(x, y, z));
    const openvdb::Vec3s value = is_near[layout.at(x, y, z)] != 0
                                     ? velocity_at(voxels, index)
                                     : voxels.getValue(openvdb::Coord::round(index));
    const glm::dvec3 v = from_file(value, lattice.z_is_up) * lattice.turn * to_cells;
    flow[plain.at(x, y, z)] = {bounded(v.x, -1), bounded(v.y, -1), bounded(v.z, -1)};
  });
  GasField field = GasField::of(box.low, plain, flow, 1);
  field.step = 2;
  return field;
}

GasField read_colors(const openvdb::Vec3SGrid& grid, const Lattice& lattice, const CellBox& box) {
  const auto voxels = grid.getConstUnsafeAccessor();
  return GasField::of(box.low, 1, box.size(), 1, [&](int y, int z, glm::vec3* out) {
    for (int x = 0; x < box.size().x; ++x) {
      const openvdb::Vec3s value = voxels.getValue(
          openvdb::Coord::round(lattice.index_in(grid, box.low + glm::ivec3(x, y, z))));
      out[x] = glm::min(
          glm::vec3(bounded(value.x(), 0), bounded(value.y(), 0), bounded(value.z(), 0)), 1.0F);
    }
  });
}

/// Sets the frame's box, and moves the lattice's origin to its corner. Returns the cells with gas.
CellBox find_box(const std::vector<const openvdb::GridBase*>& grids,
                 const std::optional<DomainBox>& domain, const glm::ivec3& overhang,
                 Lattice& lattice, GasFrame::Facts& facts, double most_cells) {
  const openvdb::GridBase& lead = *grids.front();
  PointBox gas;
  for (const openvdb::GridBase* grid : grids) {
    lattice.add(*grid, grid->evalActiveVoxelBoundingBox(), gas);
  }
  PointBox whole;
  if (domain) {
    lattice.add(lead, domain->voxels, whole);
    whole = {whole.low - glm::dvec3(overhang), whole.high + glm::dvec3(overhang)};
  } else {
    whole = gas.empty() ? PointBox{glm::dvec3(0), glm::dvec3(1)}
                        : PointBox{gas.low - 1.0, gas.high + 1.0};
  }
  const glm::dvec3 size = whole.high - whole.low + 1.0;
  facts.is_endless = domain && lead[kEndlessKey] ? 1 : 0;
  const glm::dvec3 held = facts.is_endless != 0 && !gas.empty() ? gas.high - gas.low + 1.0 : size;
  // Its box only gives a measure, and its gas may lie outside it.
  const double outside = facts.is_endless != 0 ? 1e6 : 0;
  if (const double count = held.x * held.y * held.z; !(count <= most_cells)) {
    throw std::runtime_error(
        fmt::format("it has {:.9g} cells, and the limit is {:.9g}; to raise it, "
                    "use --limit cells=N",
                    count, most_cells));
  }
  lattice.origin = lattice.point(whole.low);
  facts.cells = size;
  facts.cell_size = static_cast<float>(lattice.cell * (domain ? domain->voxel_scale : 1));
  facts.has_box = domain ? 1 : 0;
  facts.middle = domain ? glm::dvec3(0) : lattice.point((size - 1.0) / 2.0);
  const auto closed = lead.getMetadata<openvdb::Int32Metadata>(kClosedKey);
  facts.closed_sides = (closed ? closed->value() : 0) | (facts.cells.z == 1 ? 3U << 4 : 0);
  return gas.empty()
             ? CellBox{glm::ivec3(0), glm::ivec3(0)}
             : CellBox{
                   glm::clamp(gas.low - whole.low, glm::dvec3(-outside), size + outside),
                   glm::clamp(gas.high - whole.low + 1.0, glm::dvec3(-outside), size + outside)};
}

}  // namespace

GasFrame read_grids(const VdbFile& file, const VdbSurvey& survey, double most_cells) {
  GridFile in(file.path);
  const std::array scalars{in.scalars(survey.amounts[0]), in.scalars(survey.amounts[1]),
                           in.scalars(survey.amounts[2])};
  std::vector<const openvdb::GridBase*> shown{scalars[0].get(), scalars[1].get()};
  std::erase(shown, nullptr);
  if (shown.empty()) {
    return {{.has_box = 0}};
  }
  Lattice lattice(*shown.front(), survey.facts.z_is_up != 0);
  GasFrame frame;
  const CellBox box = find_box(shown, domain_of(*shown.front(), file), survey.facts.overhang,
                               lattice, frame.facts, most_cells);
  const glm::ivec3 size = box.size();
  const CellLayout layout(size, 0, false);
  std::vector<glm::vec3> cells(layout.count, glm::vec3(0));
  for (int i = 0; i < 3; ++i) {
    if (scalars[i]) {
      read_amounts(*scalars[i], i == 1 && survey.facts.in_kelvins != 0, lattice, box, cells, i);
    }
  }
  frame.matter = GasField::of(box.low, layout, cells, 1);
  CellBox{glm::ivec3(0), size}.for_each(
      [&](int x, int y, int z) { frame.facts.sums += frame.matter.point(x, y, z); });
  if (const auto velocity = in.vectors(survey.velocity)) {
    frame.velocity = read_velocity(*velocity, survey.facts.velocity_scale, lattice, frame);
  }
  // Only our own files' colours are known to be linear, and meant for the smoke.
  if (const std::string& smoke = survey.amounts[0];
      smoke.ends_with("density") && (*shown.front())[kClosedKey]) {
    if (const auto colors = in.vectors(smoke.substr(0, smoke.rfind("density")) + "color")) {
      frame.dye = read_colors(*colors, lattice, box);
    }
  }
  frame.facts.turn = lattice.turn;
  return frame;
}

}  // namespace pfx
