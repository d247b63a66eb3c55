// An OpenVDB file as other programs write it, and how its axes and ours correspond.
#pragma once

#include <openvdb/openvdb.h>

#include "gas/vdb.hpp"

namespace pfx {

/// Blender's gas caches, and our files, note the size of their whole box under this name.
constexpr const char* kBoxKey = "file_base_resolution";
/// Only in our files.
constexpr const char* kClosedKey = "pfxrender_closed_sides";
constexpr const char* kEndlessKey = "pfxrender_endless";
constexpr const char* kFpsKey = "pfxrender_fps";

/// From this program's axes, with Y up, to a file's.
inline openvdb::Vec3d to_file(const glm::dvec3& v, bool z_is_up) {
  return z_is_up ? openvdb::Vec3d(v.x, -v.z, v.y) : openvdb::Vec3d(v.x, v.y, v.z);
}

inline glm::dvec3 from_file(const openvdb::Vec3d& v, bool z_is_up) {
  return z_is_up ? glm::dvec3(v.x(), v.z(), -v.y()) : glm::dvec3(v.x(), v.y(), v.z());
}

/// A box of points; at first, of none.
struct PointBox {
  glm::dvec3 low{HUGE_VAL};
  glm::dvec3 high{-HUGE_VAL};

  [[nodiscard]] bool empty() const { return low.x > high.x; }
  /// Adds place(corner) for each corner of a box of voxels, which is grown by a margin.
  template <class Place>
  void add(const openvdb::CoordBBox& voxels, double margin, Place place) {
    for (int corner = 0; corner < 8 && !voxels.empty(); ++corner) {
      openvdb::Vec3d index;
      for (int axis = 0; axis < 3; ++axis) {
        index[axis] =
            (corner >> axis & 1) != 0 ? voxels.max()[axis] + margin : voxels.min()[axis] - margin;
      }
      low = glm::min(low, place(index));
      high = glm::max(high, place(index));
    }
  }
};

/// Whatever OpenVDB finds wrong in a file is thrown as one plain message.
class GridFile {
 public:
  explicit GridFile(const std::filesystem::path& path);

  /// Without their voxels.
  [[nodiscard]] const openvdb::GridPtrVec& headers() const { return headers_; }
  [[nodiscard]] const std::string& creator() const { return creator_; }

  /// In single precision, whatever the file has. Null if it has none of that name and kind.
  openvdb::FloatGrid::Ptr scalars(const std::string& name);
  /// Also from the grids NAME.x, NAME.y and NAME.z, as Houdini writes a vector unless told not to.
  openvdb::Vec3SGrid::Ptr vectors(const std::string& name);

 private:
  template <class Grid, class Precise>
  typename Grid::Ptr read(const std::string& name);

  openvdb::io::File file_;
  openvdb::GridPtrVec headers_;
  std::string creator_;
};

bool holds_scalars(const openvdb::GridBase& grid);
bool holds_vectors(const openvdb::GridBase& grid);

/// The voxels of a grid's whole box, if it knows them. An adaptive domain's files hold only a part
/// of theirs, as large as this frame needs, and with the wrong size of voxel.
struct DomainBox {
  openvdb::CoordBBox voxels;
  openvdb::Coord overhang{0};  ///< by which the part passes the box
  double voxel_scale = 1;      ///< multiplies the size that the grid gives
};
std::optional<DomainBox> domain_of(const openvdb::GridBase& grid, const VdbFile& file);

}  // namespace pfx
