#pragma once

/// Compiles a loop for several instruction sets and picks one at load time. With contraction off
/// they all round alike, so only the speed differs. Sanitizers cannot start with such functions.
#if defined(__x86_64__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__)
#define PFX_SIMD_CLONES __attribute__((target_clones("avx2", "default")))
#else
#define PFX_SIMD_CLONES
#endif
