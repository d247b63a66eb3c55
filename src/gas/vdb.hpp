// OpenVDB files. The library is slow to load and trusts what it reads, so it lives in a program of
// its own, pfxrender-vdb, which trades encoded frames with this one.
#pragma once

#include <filesystem>

#include "gas/frame.hpp"

namespace pfx {

struct VdbReading {
  bool z_is_up = true;
  std::string smoke;  ///< a grid's name, "none", or empty for the usual one
  std::string heat;
  double most_cells = 0;
};

/// Throws an input Error that names the file.
GasFrame read_vdb(const std::filesystem::path& file, const VdbReading& how);

struct VdbVolume {
  std::string prefix;  ///< of its grids' names
  GasFrame gas;        ///< with its `cell_size` and `middle`
};

/// With Z up. The file ends with the record. Throws an output Error.
void write_vdb(const std::filesystem::path& file, const std::vector<VdbVolume>& volumes,
               const std::string& record);

}  // namespace pfx
