// `render` to OpenVDB files, which hold a take's gas instead of its picture. It needs no GL.
#pragma once

#include "jobs/job.hpp"
#include "output/pattern.hpp"

namespace pfx {

/// Throws an input Error if the take has none to export.
void require_gas(const Take& take);

/// For --resume: the selected frames whose files are missing, cut short or made from other inputs.
std::vector<int> gas_frames_to_do(const Take& take, const OutputPattern& pattern);

BakeResult export_gas(const Take& take, const OutputPattern& pattern, int jobs, Listener& listener);

}  // namespace pfx
