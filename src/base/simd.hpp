// Vector code is written once with Highway, and compiled for each instruction set. A file,
// named *_kernels.cpp, does:
//
//   #include "base/simd.hpp"
//   #define HWY_TARGET_INCLUDE "this/file.cpp"
//   #include <hwy/foreach_target.h>
//
// and calls its kernels as PFX_DISPATCH(kernel)(...). All sets round alike, as long as a kernel
// uses no MulAdd, no approximation, and no sum across lanes.
#pragma once

// Wider vectors gain little on loops that wait for memory, and each set adds to the build.
#define HWY_DISABLED_TARGETS (HWY_AVX3 | HWY_AVX3_DL | HWY_SSSE3)

// Highway's own dispatch is in libhwy.so, which takes 5 ms to load, so only its headers are used.
#ifdef __x86_64__
#define PFX_DISPATCH(kernel)                                               \
  (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&      \
           __builtin_cpu_supports("bmi2") && (HWY_TARGETS & HWY_AVX2) != 0 \
       ? HWY_CHOOSE_AVX2(kernel)                                           \
   : __builtin_cpu_supports("sse4.2") && (HWY_TARGETS & HWY_SSE4) != 0     \
       ? HWY_CHOOSE_SSE4(kernel)                                           \
       : &HWY_STATIC_DISPATCH(kernel))
#else
#define HWY_COMPILE_ONLY_STATIC
#define PFX_DISPATCH(kernel) HWY_STATIC_DISPATCH(kernel)
#endif
