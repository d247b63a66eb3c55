// What pfxrender-vdb does. Each function throws std::exception.
#pragma once

#include "gas/vdb.hpp"

namespace pfx {

/// Calls `opens` before it opens each file.
VdbSurvey survey_files(const std::vector<VdbFile>& files, const VdbChoices& choices,
                       const std::function<void(const VdbFile&)>& opens);

GasFrame read_grids(const VdbFile& file, const VdbSurvey& survey, double most_cells);

/// The bytes of a file, whose id follows from the record.
std::string write_grids(const std::vector<VdbVolume>& volumes, double fps,
                        const std::string& record);

}  // namespace pfx
