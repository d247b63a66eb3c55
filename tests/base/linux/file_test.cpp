#include <sys/stat.h>

#include "base/paths.hpp"
#include "base/text.hpp"
#include "support/catch.hpp"
#include "support/temp_dir.hpp"

namespace pfx {

TEST_CASE("an input is never replaced, under any spelling of its path") {
  const TempDir dir;
  FileLedger ledger;
  ledger.protect(dir.write("sub/in.png", "input"));
  fs::create_directory_symlink(dir / "sub", dir / "link");
  CHECK_THROWS_WITH(ledger.claim({dir / "link/./in.png"}, "a"), Has("would replace an input"));
  ledger.claim({dir / "link/out.png"}, "a");
  CHECK_THROWS_WITH(ledger.claim({dir / "sub/out.png"}, "b"), Has("a and b would both write"));
}

TEST_CASE("reading refuses a pipe") {
  const TempDir dir;
  REQUIRE(mkfifo((dir / "pipe").c_str(), 0600) == 0);
  CHECK_THROWS_WITH(read_file(dir / "pipe", 10), Has("not a regular file"));
}

TEST_CASE("a word of a command stays text in a shell") {
  CHECK(shell_word("it's $x") == "'it'\\''s $x'");
}

}  // namespace pfx
