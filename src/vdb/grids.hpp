// Between frames and OpenVDB's grids. Both functions throw std::exception.
#pragma once

#include "gas/vdb.hpp"

namespace pfx {

GasFrame read_grids(const std::string& file, const VdbReading& how);

void write_grids(const std::string& file, const std::vector<VdbVolume>& volumes);

}  // namespace pfx
