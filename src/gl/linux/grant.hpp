// Which GPUs a scheduler has given this process. EGL lists them all, in an order of its own.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace pfx::gl {

struct Gpu {
  int index = 0;  ///< among EGL's devices
  bool is_nvidia = false;
  std::optional<int> cuda{};  ///< its CUDA number, if its driver tells one
};

/// The indices to try, in order. `visible` is CUDA_VISIBLE_DEVICES, which Slurm sets too.
std::vector<int> granted_gpus(std::span<const Gpu> gpus, std::optional<std::string_view> visible);

}  // namespace pfx::gl
