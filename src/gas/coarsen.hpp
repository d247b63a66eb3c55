#pragma once

#include "gas/frame.hpp"

namespace pfx {

/// The same gas in cells that are so many times as wide, each with the mean of those in it. It has
/// no detail.
GasFrame coarsened(const GasFrame& frame, int times, int jobs);

}  // namespace pfx
