// libFuzzer's entry. One program serves all targets, and PFX_FUZZ_TARGET names the one to run.
#include <cstdint>
#include <cstdlib>

#include "base/diagnostic.hpp"
#include "fuzz/targets.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): the name is libFuzzer's
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  static const char* const name = std::getenv("PFX_FUZZ_TARGET");
  static const pfx::FuzzTarget target = pfx::find_fuzz_target(name != nullptr ? name : "");
  try {
    target({reinterpret_cast<const char*>(data), size});
  } catch (const pfx::Error& refusal) {
    for (const pfx::Diagnostic& diagnostic : refusal.diagnostics()) {
      pfx::to_string(diagnostic);  // quotes the input's line, so it is a reader too
    }
  }
  return 0;
}
