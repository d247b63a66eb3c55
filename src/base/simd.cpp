#include "base/simd.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "base/diagnostic.hpp"

namespace pfx {
namespace {

constexpr std::array<std::string_view, 3> kSetNames{"baseline", "sse4", "avx2"};

InstructionSet best_set() {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
      __builtin_cpu_supports("bmi2")) {
    return InstructionSet::avx2;
  }
  if (__builtin_cpu_supports("sse4.2")) {
    return InstructionSet::sse4;
  }
#endif
  return InstructionSet::baseline;
}

InstructionSet choose_set() {
  const char* most = std::getenv("PFXRENDER_SIMD");
  const auto* named = std::ranges::find(kSetNames, most != nullptr ? most : kSetNames.back());
  if (named == kSetNames.end()) {
    throw Error(Failure::input, "PFXRENDER_SIMD must be baseline, sse4 or avx2");
  }
  return std::min(best_set(), static_cast<InstructionSet>(named - kSetNames.begin()));
}

}  // namespace

InstructionSet instruction_set() {
  static const InstructionSet chosen = choose_set();
  return chosen;
}

std::string_view name_of(InstructionSet set) {
#ifdef __ARM_NEON
  if (set == InstructionSet::baseline) {
    return "neon";
  }
#endif
  return kSetNames.at(static_cast<size_t>(set));
}

}  // namespace pfx
