#include <cstdlib>

#include "output/fixtures.hpp"

namespace pfx {
namespace {

/// Makes one folder the whole of PATH for a while.
class OnlyPath {
 public:
  explicit OnlyPath(const fs::path& folder) : before_(std::getenv("PATH")) {
    setenv("PATH", folder.c_str(), 1);
  }
  ~OnlyPath() { setenv("PATH", before_.c_str(), 1); }

 private:
  std::string before_;
};

}  // namespace

TEST_CASE("a missing or failing ffmpeg is reported, and the earlier file stays") {
  const TempDir dir;
  const TempDir programs;
  dir.write("a.mp4", "earlier");
  SequenceInfo info = sample_info(3);
  info.width = info.height = 512;  // more than a socket holds
  const OnlyPath path(programs.path());
  // QEMU cannot tell the parent why a program did not start.
  const char* host = std::getenv("PFX_HOST");
  const bool is_emulated = host != nullptr && host == std::string_view("qemu");
  CHECK_THROWS_WITH(render_samples(dir / "a.mp4", info),
                    Has(is_emulated ? "exit code 127" : "apt install ffmpeg"));
  fs::permissions(programs.write("ffmpeg", "#!/bin/sh\necho Unknown encoder >&2\nexit 3\n"),
                  fs::perms::owner_all);
  CHECK_THROWS_WITH(render_samples(dir / "a.mp4", info),
                    Has("exit code 3") && Has("Unknown encoder"));
  CHECK(dir.list() == Names{"a.mp4"});
  CHECK(dir.read("a.mp4") == "earlier");
}

}  // namespace pfx
