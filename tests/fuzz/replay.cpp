// fuzz_replay TARGET FILE...
// Runs a fuzz target in an ordinary build, and prints "accepted" or "refused" for each file.
#include <cstdio>

#include "base/diagnostic.hpp"
#include "base/file.hpp"
#include "fuzz/targets.hpp"

int main(int argc, char** argv) {
  int file = 1;
  try {
    const pfx::FuzzTarget target = pfx::find_fuzz_target(argc > 1 ? argv[1] : "");
    while (++file < argc) {
      const std::string bytes = pfx::read_file(argv[file], SIZE_MAX);
      try {
        target(bytes);
        std::printf("accepted %s\n", argv[file]);
      } catch (const pfx::Error& refusal) {
        std::printf("refused %s\n", argv[file]);
        std::fprintf(stderr, "%s\n", pfx::to_string(refusal.diagnostics().back()).c_str());
      }
    }
  } catch (const std::exception& bug) {
    std::fprintf(stderr, "%s: %s\n", file < argc ? argv[file] : "fuzz_replay", bug.what());
    return 1;
  }
}
