#include "gl/linux/grant.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace pfx::gl {
namespace {

/// As CUDA reads them: up to the first that is neither a number from 0 nor a UUID.
std::vector<std::string_view> granted_names(std::string_view visible) {
  std::vector<std::string_view> names = split(visible, ',');
  std::ranges::transform(names, names.begin(), [](std::string_view name) { return trim(name); });
  names.erase(std::ranges::find_if(names,
                                   [](std::string_view name) {
                                     return parse_integer(name).value_or(-1) < 0 &&
                                            !name.starts_with("GPU-") && !name.starts_with("MIG-");
                                   }),
              names.end());
  return names;
}

std::vector<Gpu> granted_of_nvidia(std::vector<Gpu> gpus, std::string_view visible) {
  const std::vector<std::string_view> names = granted_names(visible);
  if (std::ranges::any_of(gpus, [](const Gpu& gpu) { return gpu.cuda.has_value(); })) {
    std::erase_if(gpus, [](const Gpu& gpu) { return !gpu.cuda; });
    std::ranges::sort(gpus, {}, &Gpu::cuda);
    if (gpus.size() <= names.size()) {
      return gpus;  // the driver has read the variable, and numbers only those
    }
  }
  std::vector<Gpu> granted;
  for (const std::string_view name : names) {
    const std::optional<int64_t> number = parse_integer(name);
    if (!number) {
      return gpus;  // only the driver knows a UUID
    }
    if (*number < std::ssize(gpus)) {
      granted.push_back(gpus[*number]);
    }
  }
  return granted;
}

}  // namespace

std::vector<int> granted_gpus(std::span<const Gpu> gpus, std::optional<std::string_view> visible) {
  std::vector<Gpu> chosen(gpus.begin(), gpus.end());
  if (visible) {
    std::erase_if(chosen, [](const Gpu& gpu) { return !gpu.is_nvidia; });
    chosen = granted_of_nvidia(std::move(chosen), *visible);
    std::ranges::copy_if(gpus, std::back_inserter(chosen),
                         [](const Gpu& gpu) { return !gpu.is_nvidia; });
  }
  std::vector<int> indices(chosen.size());
  std::ranges::transform(chosen, indices.begin(), &Gpu::index);
  return indices;
}

}  // namespace pfx::gl
