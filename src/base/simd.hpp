// Vector code is written once, in the types of base/lanes.hpp, and compiled for each instruction
// set. A file, named *_kernels.cpp, does:
//
//   #include "base/simd.hpp"
//   #define HWY_TARGET_INCLUDE "this/file.cpp"
//   #include <hwy/foreach_target.h>
//   #include "base/lanes.hpp"
//
// and calls its kernels as PFX_DISPATCH(kernel)(...).
#pragma once

#include <string_view>

namespace pfx {

/// A vector has this many lanes on every instruction set.
constexpr int kLanes = 8;

enum class InstructionSet { baseline, sse4, avx2 };

/// The best that the processor has, or a lesser one that PFXRENDER_SIMD names. Throws an input
/// Error if that names none.
InstructionSet instruction_set();
std::string_view name_of(InstructionSet set);

}  // namespace pfx

// Wider vectors gain little on loops that wait for memory, and each set adds to the build.
#define HWY_DISABLED_TARGETS (HWY_AVX3 | HWY_AVX3_DL | HWY_SSSE3)

// Highway's own dispatch is in libhwy.so, which takes 5 ms to load, so only its headers are used.
#ifdef __x86_64__
#define PFX_DISPATCH(kernel)                                                    \
  (instruction_set() >= InstructionSet::avx2 && (HWY_TARGETS & HWY_AVX2) != 0   \
       ? HWY_CHOOSE_AVX2(kernel)                                                \
   : instruction_set() >= InstructionSet::sse4 && (HWY_TARGETS & HWY_SSE4) != 0 \
       ? HWY_CHOOSE_SSE4(kernel)                                                \
       : &HWY_STATIC_DISPATCH(kernel))
#else
// Every 64-bit Arm has NEON. If Highway may choose at run time, it asks for AES as well.
#define HWY_COMPILE_ONLY_STATIC
#define TOOLCHAIN_MISS_SYS_AUXV_H
#define PFX_DISPATCH(kernel) HWY_STATIC_DISPATCH(kernel)
#endif
