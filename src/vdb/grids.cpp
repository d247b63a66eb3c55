// Reading and writing share this file, since OpenVDB's headers take most of a minute to compile.
#include "vdb/grids.hpp"

#include <fmt/core.h>
#include <openvdb/openvdb.h>
#include <openvdb/tools/Interpolation.h>

#include "base/text.hpp"

namespace pfx {
namespace {

using openvdb::FloatGrid;
using openvdb::GridBase;
using openvdb::Vec3SGrid;

/// Blender's gas caches note the size of their whole box under this name.
constexpr const char* kBoxKey = "file_base_resolution";
constexpr const char* kClosedKey = "pfxrender_closed_sides";
/// Their velocities are in cells for each unit of Mantaflow's time, of which a second has this
/// many.
constexpr double kMantaflowPace = 2.5;

/// From this program's axes, with Y up, to a file's.
openvdb::Vec3d to_file(const glm::dvec3& v, bool z_is_up) {
  return z_is_up ? openvdb::Vec3d(v.x, -v.z, v.y) : openvdb::Vec3d(v.x, v.y, v.z);
}

glm::dvec3 from_file(const openvdb::Vec3d& v, bool z_is_up) {
  return z_is_up ? glm::dvec3(v.x(), v.z(), -v.y()) : glm::dvec3(v.x(), v.y(), v.z());
}

/// The grid that was named, or else the first that has one of the usual names; or null.
template <class Grid>
typename Grid::Ptr find_grid(openvdb::io::File& file, const std::string& name,
                             const std::vector<std::string>& usual) {
  for (const std::string& choice : name.empty() ? usual : std::vector{name}) {
    if (auto grid =
            file.hasGrid(choice) ? openvdb::gridPtrCast<Grid>(file.readGrid(choice)) : nullptr) {
      return grid;
    }
  }
  return nullptr;
}

[[noreturn]] void fail_on_grid(openvdb::io::File& file, const std::string& name) {
  std::vector<std::string> names;
  for (auto other = file.beginName(); other != file.endName(); ++other) {
    names.push_back(other.gridName());
  }
  throw std::runtime_error(fmt::format(
      "it has no grid of numbers named '{}'; give the file's 'smoke' or 'heat' one of: {}", name,
      join(names, ", ")));
}

/// The cells that a file is read into. They are those of its leading grid, unless that is turned.
struct Lattice {
  Lattice(const GridBase& lead, bool z_up) : z_is_up(z_up) {
    const openvdb::Vec3d voxel = lead.voxelSize();
    cell = std::min({voxel.x(), voxel.y(), voxel.z()});
    origin = from_file(lead.indexToWorld(openvdb::Vec3d(0)), z_is_up);
  }

  /// The lowest and the highest cell around some of a grid's voxels.
  [[nodiscard]] std::pair<glm::dvec3, glm::dvec3> around(const GridBase& grid,
                                                         const openvdb::CoordBBox& voxels) const {
    const openvdb::BBoxd world = grid.transform().indexToWorld(voxels);
    const glm::dvec3 a = glm::round((from_file(world.min(), z_is_up) - origin) / cell);
    const glm::dvec3 b = glm::round((from_file(world.max(), z_is_up) - origin) / cell);
    return {glm::min(a, b), glm::max(a, b)};
  }

  /// Reads a row of a grid, which may be null, and hands each value to store(x, value).
  template <class Grid, class Store>
  void read_row(const Grid* grid, glm::dvec3 place, double step, int count, Store store) const {
    if (grid == nullptr) {
      return;
    }
    const auto voxels = grid->getConstUnsafeAccessor();
    for (int x = 0; x < count; ++x, place.x += step) {
      const openvdb::Vec3d index = grid->worldToIndex(to_file(origin + place * cell, z_is_up));
      const openvdb::Coord nearest = openvdb::Coord::round(index);
      store(x, index.eq(nearest.asVec3d(), 1e-3)
                   ? voxels.getValue(nearest)
                   : openvdb::tools::BoxSampler::sample(voxels, index));
    }
  }

  bool z_is_up;
  double cell;
  glm::dvec3 origin;  ///< of cell 0, in this program's axes
};

/// What is not finite becomes 0.
float bounded(double value, double least) {
  constexpr double kMost = 1e5;
  return static_cast<float>(std::isfinite(value) ? std::clamp(value, least * kMost, kMost) : 0);
}

/// Sets the frame's box, and moves the lattice's origin to its corner. Returns the cells with gas.
CellBox find_box(const std::vector<const GridBase*>& grids, double most_cells, Lattice& lattice,
                 GasFrame::Facts& facts) {
  const GridBase& lead = *grids.front();
  std::pair gas{glm::dvec3(HUGE_VAL), glm::dvec3(-HUGE_VAL)};
  for (const GridBase* grid : grids) {
    if (const openvdb::CoordBBox voxels = grid->evalActiveVoxelBoundingBox(); !voxels.empty()) {
      const auto [low, high] = lattice.around(*grid, voxels);
      gas = {glm::min(gas.first, low), glm::max(gas.second, high)};
    }
  }
  const bool is_empty = gas.first.x > gas.second.x;
  const auto noted = lead.getMetadata<openvdb::Vec3IMetadata>(kBoxKey);
  const auto [low, high] =
      noted ? lattice.around(lead, {openvdb::Coord(0), openvdb::Coord(noted->value()).offsetBy(-1)})
      : is_empty ? std::pair(glm::dvec3(0), glm::dvec3(1))
                 : std::pair(gas.first - 1.0, gas.second + 1.0);
  const glm::dvec3 size = high - low + 1.0;
  if (const double count = size.x * size.y * size.z; !(count <= most_cells)) {
    throw std::runtime_error(
        fmt::format("it has {:.9g} cells, and the limit is {:.9g}; to raise it, "
                    "use --limit cells=N",
                    count, most_cells));
  }
  lattice.origin += low * lattice.cell;
  facts.cells = size;
  facts.cell_size = static_cast<float>(lattice.cell);
  facts.has_box = noted ? 1 : 0;
  facts.middle = noted ? glm::dvec3(0) : lattice.origin + (size - 1.0) * (lattice.cell / 2);
  const auto closed = lead.getMetadata<openvdb::Int32Metadata>(kClosedKey);
  facts.closed_sides = (closed ? closed->value() : 0) | (facts.cells.z == 1 ? 3U << 4 : 0);
  return is_empty ? CellBox{glm::ivec3(0), glm::ivec3(0)}
                  : CellBox{glm::clamp(gas.first - low, glm::dvec3(0), size),
                            glm::clamp(gas.second - low + 1.0, glm::dvec3(0), size)};
}

void add_grids(const VdbVolume& volume, openvdb::GridPtrVec& grids) {
  const GasFrame& gas = volume.gas;
  const glm::ivec3& cells = gas.facts.cells;
  const std::array scalars{FloatGrid::create(), FloatGrid::create(), FloatGrid::create()};
  const auto velocity = Vec3SGrid::create();
  std::array voxels{scalars[0]->getAccessor(), scalars[1]->getAccessor(),
                    scalars[2]->getAccessor()};
  auto speeds = velocity->getAccessor();
  const CellBox box = gas.box();
  box.for_each([&](int x, int y, int z) {
    const glm::vec3 matter = gas.matter.point(x - box.low.x, y - box.low.y, z - box.low.z);
    const openvdb::Coord voxel(x, cells.z - 1 - z, y);
    for (int i = 0; i < 3; ++i) {
      if (matter[i] > 0) {
        voxels[i].setValue(voxel, matter[i]);
      }
    }
    if (matter != glm::vec3(0)) {
      speeds.setValue(voxel, to_file(gas.velocity.at({x, y, z}) * gas.facts.cell_size, true));
    }
  });
  const double cell = std::max(gas.facts.cell_size, 1e-4F);  // OpenVDB refuses a smaller one
  const auto transform = openvdb::math::Transform::createLinearTransform(cell);
  const openvdb::Vec3i size(cells.x, cells.z, cells.y);
  transform->postTranslate(to_file(gas.facts.middle, true) -
                           (openvdb::Vec3d(size) - 1.0) * (cell / 2));
  const auto add = [&](const GridBase::Ptr& grid, const char* name, openvdb::GridClass kind) {
    grid->setName(volume.prefix + name);
    grid->setGridClass(kind);
    grid->setTransform(transform);
    grid->insertMeta(kBoxKey, openvdb::Vec3IMetadata(size));
    grid->insertMeta(kClosedKey, openvdb::Int32Metadata(static_cast<int>(gas.facts.closed_sides)));
    grids.push_back(grid);
  };
  add(scalars[0], "density", openvdb::GRID_FOG_VOLUME);
  add(scalars[1], "temperature", openvdb::GRID_FOG_VOLUME);
  add(scalars[2], "fuel", openvdb::GRID_FOG_VOLUME);
  add(velocity, "velocity", openvdb::GRID_UNKNOWN);
}

}  // namespace

GasFrame read_grids(const std::string& file, const VdbReading& how) {
  openvdb::initialize();
  openvdb::io::File in(file);
  in.open(false);
  const std::array scalars{find_grid<FloatGrid>(in, how.smoke, {"density"}),
                           find_grid<FloatGrid>(in, how.heat, {"flame", "temperature"}),
                           find_grid<FloatGrid>(in, "", {"fuel"})};
  const auto velocity = find_grid<Vec3SGrid>(in, "", {"velocity", "vel"});
  std::vector<const GridBase*> shown;
  for (const auto& [grid, name] :
       {std::pair(scalars[0], how.smoke), std::pair(scalars[1], how.heat)}) {
    if (grid) {
      shown.push_back(grid.get());
    } else if (!name.empty() && name != "none") {
      fail_on_grid(in, name);
    }
  }
  if (shown.empty()) {
    fail_on_grid(in, "density");
  }

  Lattice lattice(*shown.front(), how.z_is_up);
  GasFrame frame;
  const CellBox box = find_box(shown, how.most_cells, lattice, frame.facts);
  const glm::ivec3 size = box.size();
  frame.matter = GasField::of(box.low, 1, size, 1, [&](int y, int z, glm::vec3* out) {
    for (int i = 0; i < 3; ++i) {
      lattice.read_row(scalars[i].get(), box.low + glm::ivec3(0, y, z), 1, size.x,
                       [&](int x, float value) { out[x][i] = bounded(value, 0); });
    }
  });
  CellBox{glm::ivec3(0), size}.for_each(
      [&](int x, int y, int z) { frame.facts.sums += frame.matter.point(x, y, z); });
  if (velocity) {
    const bool is_blenders = velocity->getGridClass() == openvdb::GRID_STAGGERED &&
                             velocity->getMetadata<openvdb::Vec3IMetadata>(kBoxKey);
    const double to_cells = is_blenders ? kMantaflowPace : 1 / lattice.cell;
    const glm::ivec3 points = (size + 1) / 2;
    frame.velocity = GasField::of(box.low, 2, points, 1, [&](int y, int z, glm::vec3* out) {
      lattice.read_row(velocity.get(), box.low + 2 * glm::ivec3(0, y, z), 2, points.x,
                       [&](int x, const openvdb::Vec3s& value) {
                         const glm::dvec3 v = from_file(value, how.z_is_up) * to_cells;
                         out[x] = {bounded(v.x, -1), bounded(v.y, -1), bounded(v.z, -1)};
                       });
    });
  }
  return frame;
}

void write_grids(const std::string& file, const std::vector<VdbVolume>& volumes) {
  openvdb::initialize();
  openvdb::GridPtrVec grids;
  for (const VdbVolume& volume : volumes) {
    add_grids(volume, grids);
  }
  openvdb::io::File(file).write(grids);
}

}  // namespace pfx
