#include "vdb/file.hpp"
#include "base/paths.hpp"

#include <fmt/core.h>
#include <openvdb/io/GridDescriptor.h>
#include <zlib.h>

#include <fstream>

namespace pfx {
namespace {

template <class Read>
auto unless_damaged(Read read) {
  try {
    return read();
  } catch (const std::exception&) {
    throw std::runtime_error("the file is damaged or cut short");
  }
}

/// OpenVDB goes on reading past a file's end, and takes what it did not get for sizes.
class LengthCheck : public openvdb::io::Archive {
 public:
  void run(std::istream& in) {
    in.exceptions(std::ios::failbit | std::ios::badbit);
    readHeader(in);
    setFormatVersion(in);
    openvdb::MetaMap().readMeta(in);
    for (int32_t left = inputHasGridOffsets() ? readGridCount(in) : 0; left > 0; --left) {
      openvdb::io::GridDescriptor grid;
      grid.read(in);
      in.seekg(grid.getEndPos() > in.tellg() ? grid.getEndPos() - 1 : -1).get();
    }
  }
};

/// As Blender stores it. Sizes are in cells.
struct BlenderDomain {
  int32_t active_fields;
  std::array<int32_t, 3> part_size;
  std::array<float, 33> unused;
  std::array<int32_t, 3> whole_size;
  std::array<int32_t, 3> part_corner;
};

BlenderDomain read_domain(const std::filesystem::path& path) {
  const std::unique_ptr<gzFile_s, decltype(&gzclose)> file(gzopen(path_text(path).c_str(), "rb"),
                                                           gzclose);
  BlenderDomain domain{};
  const auto is_size = [](int32_t cells) { return cells > 0 && cells <= 1 << 16; };
  const auto is_place = [](int32_t cell) { return cell >= -(1 << 16) && cell <= 1 << 16; };
  if (!file || gzread(file.get(), &domain, sizeof domain) != sizeof domain ||
      !std::ranges::all_of(domain.part_size, is_size) ||
      !std::ranges::all_of(domain.whole_size, is_size) ||
      !std::ranges::all_of(domain.part_corner, is_place)) {
    throw std::runtime_error(
        fmt::format("'{}', which says where it lies, is damaged", path_text(tidy_path(path))));
  }
  return domain;
}

}  // namespace

GridFile::GridFile(const std::filesystem::path& path) : file_(path_text(path)) {
  openvdb::initialize();
  std::ifstream in(path, std::ios::binary);
  if (std::string magic(4, '\0'); !in.read(magic.data(), 4) || magic != " BDV") {
    throw std::runtime_error("it is not a VDB file");
  }
  unless_damaged([&] {
    LengthCheck().run(in.seekg(0));
    file_.open(false);
    headers_ = *file_.readAllGridMetadata();
    const auto creator = file_.getMetadata()->getMetadata<openvdb::StringMetadata>("creator");
    creator_ = creator ? creator->value() : "";
  });
}

template <class Grid, class Precise>
typename Grid::Ptr GridFile::read(const std::string& name) {
  return unless_damaged([&]() -> typename Grid::Ptr {
    const auto grid = !name.empty() && file_.hasGrid(name) ? file_.readGrid(name) : nullptr;
    const auto precise = openvdb::gridPtrCast<Precise>(grid);
    return precise ? std::make_shared<Grid>(*precise) : openvdb::gridPtrCast<Grid>(grid);
  });
}

openvdb::FloatGrid::Ptr GridFile::scalars(const std::string& name) {
  return read<openvdb::FloatGrid, openvdb::DoubleGrid>(name);
}

openvdb::Vec3SGrid::Ptr GridFile::vectors(const std::string& name) {
  if (auto whole = read<openvdb::Vec3SGrid, openvdb::Vec3DGrid>(name)) {
    return whole;
  }
  openvdb::Vec3SGrid::Ptr joined;
  for (int axis = 0; axis < 3; ++axis) {
    const openvdb::FloatGrid::Ptr part = scalars(name + "." + "xyz"[axis]);
    if (!part) {
      continue;
    }
    joined = joined ? joined : openvdb::Vec3SGrid::create();
    joined->setTransform(part->transformPtr());
    const auto set = [axis](const openvdb::Vec3s& so_far, float value, openvdb::Vec3s& result) {
      result = so_far;
      result[axis] = value;
    };
    openvdb::Vec3STree sum;
    sum.combine2(joined->tree(), part->tree(), set);
    joined->setTree(sum.copy());
  }
  return joined;
}

bool holds_scalars(const openvdb::GridBase& grid) {
  return grid.isType<openvdb::FloatGrid>() || grid.isType<openvdb::DoubleGrid>();
}

bool holds_vectors(const openvdb::GridBase& grid) {
  return grid.isType<openvdb::Vec3SGrid>() || grid.isType<openvdb::Vec3DGrid>();
}

std::optional<DomainBox> domain_of(const openvdb::GridBase& grid, const VdbFile& file) {
  const auto noted = grid.getMetadata<openvdb::Vec3IMetadata>(kBoxKey);
  if (!noted) {
    return std::nullopt;
  }
  const openvdb::Coord size(noted->value());
  if (std::min({size.x(), size.y(), size.z()}) < 1) {
    throw std::runtime_error("the file is damaged: its box has no size");
  }
  DomainBox box{{openvdb::Coord(0), size.offsetBy(-1)}};
  if (file.domain.empty()) {
    return box;
  }
  const BlenderDomain domain = read_domain(file.domain);
  const int finer = std::clamp(size.x() / domain.part_size[0], 1, 64);  // as its noise is
  for (int axis = 0; axis < 3; ++axis) {
    const int low = box.voxels.min()[axis] = -domain.part_corner[axis] * finer;
    const int high = box.voxels.max()[axis] = low + domain.whole_size[axis] * finer - 1;
    box.overhang[axis] = std::max({low, size[axis] - 1 - high, 0});
  }
  box.voxel_scale =
      static_cast<double>(std::ranges::max(domain.part_size)) / std::ranges::max(domain.whole_size);
  return box;
}

}  // namespace pfx
