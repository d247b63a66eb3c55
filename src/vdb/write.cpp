#include <sstream>

#include "base/hash.hpp"
#include "vdb/file.hpp"
#include "vdb/jobs.hpp"

namespace pfx {
namespace {

/// OpenVDB's own File never notices that a write has failed, and its Stream leaves out the offsets
/// by which readers skip a grid.
class MemoryArchive : public openvdb::io::Archive {
 public:
  [[nodiscard]] std::string bytes_of(const openvdb::GridPtrVec& grids) const {
    std::ostringstream out;
    out.exceptions(std::ios::failbit | std::ios::badbit);
    write(out, grids, true);
    return std::move(out).str();
  }
};

openvdb::math::Transform::Ptr transform_of(const GasFrame::Facts& facts,
                                           const openvdb::Vec3i& size) {
  const double cell = std::max(facts.cell_size, 1e-4F);  // OpenVDB refuses a smaller one
  auto matrix = openvdb::Mat4d::identity();
  for (int axis = 0; axis < 3; ++axis) {
    const glm::dvec3 step = from_file(openvdb::Mat3d::identity().row(axis), true);
    const openvdb::Vec3d row = to_file(facts.turn * step, true) * cell;
    matrix.setRow(axis, openvdb::Vec4d(row.x(), row.y(), row.z(), 0));
  }
  matrix.setTranslation(to_file(facts.middle, true) -
                        matrix.transform3x3((openvdb::Vec3d(size) - 1.0) / 2));
  return openvdb::math::Transform::createLinearTransform(matrix);
}

void add_grids(const VdbVolume& volume, openvdb::GridPtrVec& grids) {
  using openvdb::FloatGrid;
  const GasFrame& gas = volume.gas;
  const glm::ivec3& cells = gas.facts.cells;
  const std::array scalars{FloatGrid::create(), FloatGrid::create(), FloatGrid::create()};
  const auto velocity = openvdb::Vec3SGrid::create();
  std::array voxels{scalars[0]->getAccessor(), scalars[1]->getAccessor(),
                    scalars[2]->getAccessor()};
  auto speeds = velocity->getAccessor();
  const auto color = openvdb::Vec3SGrid::create();
  auto colors = color->getAccessor();
  const CellBox box = gas.box();
  box.for_each([&](int x, int y, int z) {
    const glm::vec3 matter = gas.matter.point(x - box.low.x, y - box.low.y, z - box.low.z);
    const openvdb::Coord voxel(x, cells.z - 1 - z, y);
    for (int i = 0; i < 3; ++i) {
      if (matter[i] > 0) {
        voxels[i].setValue(voxel, matter[i]);
      }
    }
    if (matter.x > 0 && !gas.dye.values.empty()) {
      const glm::vec3 dye = gas.dye.point(x - box.low.x, y - box.low.y, z - box.low.z);
      colors.setValue(voxel, {dye.r, dye.g, dye.b});
    }
    if (matter != glm::vec3(0)) {
      const glm::dvec3 flow = gas.velocity.at({x, y, z}) * gas.facts.cell_size;
      speeds.setValue(voxel, to_file(gas.facts.turn * flow, true));
    }
  });
  const openvdb::Vec3i size =
      openvdb::math::maxComponent(openvdb::Vec3i(cells.x, cells.z, cells.y), openvdb::Vec3i(1));
  const auto transform = transform_of(gas.facts, size);
  const auto add = [&](const openvdb::GridBase::Ptr& grid, const char* name,
                       openvdb::GridClass kind) {
    grid->setName(volume.prefix + name);
    grid->setGridClass(kind);
    grid->setTransform(transform);
    if (gas.facts.has_box != 0) {
      grid->insertMeta(kBoxKey, openvdb::Vec3IMetadata(size));
    }
    if (gas.facts.is_endless != 0) {
      grid->insertMeta(kEndlessKey, openvdb::BoolMetadata(true));
    }
    grid->insertMeta(kClosedKey, openvdb::Int32Metadata(static_cast<int>(gas.facts.closed_sides)));
    grids.push_back(grid);
  };
  add(scalars[0], "density", openvdb::GRID_FOG_VOLUME);
  add(scalars[1], "temperature", openvdb::GRID_FOG_VOLUME);
  add(scalars[2], "fuel", openvdb::GRID_FOG_VOLUME);
  add(velocity, "velocity", openvdb::GRID_UNKNOWN);
  if (!gas.dye.values.empty()) {
    add(color, "color", openvdb::GRID_UNKNOWN);
  }
}

}  // namespace

std::string write_grids(const std::vector<VdbVolume>& volumes, double fps,
                        const std::string& record) {
  openvdb::initialize();
  openvdb::GridPtrVec grids;
  for (const VdbVolume& volume : volumes) {
    add_grids(volume, grids);
  }
  for (const openvdb::GridBase::Ptr& grid : grids) {
    grid->insertMeta(kFpsKey, openvdb::DoubleMetadata(fps));
  }
  // OpenVDB gives each file a random id.
  constexpr size_t kIdOffset = 21;
  std::string id = to_hex(hash_bytes(record)) + to_hex(hash_bytes(record, 1));
  for (const size_t dash : {8, 13, 18, 23}) {
    id.insert(dash, "-");
  }
  return MemoryArchive().bytes_of(grids).replace(kIdOffset, id.size(), id);
}

}  // namespace pfx
