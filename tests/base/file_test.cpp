#include "base/file.hpp"

#include <sys/stat.h>

#include "base/paths.hpp"
#include "support/catch.hpp"
#include "support/temp_dir.hpp"

namespace pfx {

TEST_CASE("a file that is not committed leaves the earlier one as it was") {
  const TempDir dir;
  dir.write("a.txt", "old");
  {
    PendingFile file(dir / "a.txt");
    file.append("new");
  }
  CHECK(dir.read("a.txt") == "old");
  CHECK(dir.list() == std::vector<std::string>{"a.txt"});
}

TEST_CASE("writing again clears up after a killed writer") {
  const TempDir dir;
  const fs::path partial = PendingFile(dir / "a.txt").partial();
  dir.write(partial, "a long leftover");
  SECTION("by replacing it") {
    write_file(dir / "a.txt", "new");
    CHECK(dir.read("a.txt") == "new");
  }
  SECTION("or by removing it") {
    remove_partial(dir / "a.txt");
  }
  CHECK_FALSE(fs::exists(partial));
}

TEST_CASE("an input is never replaced, under any spelling of its path") {
  const TempDir dir;
  FileLedger ledger;
  ledger.protect(dir.write("sub/in.png", "input"));
  fs::create_directory_symlink(dir / "sub", dir / "link");
  CHECK_THROWS_WITH(ledger.claim({dir / "link/./in.png"}, "a"), Has("would replace an input"));
  ledger.claim({dir / "link/out.png"}, "a");
  CHECK_THROWS_WITH(ledger.claim({dir / "sub/out.png"}, "b"), Has("a and b would both write"));
}

TEST_CASE("reading refuses pipes, folders and files past the limit") {
  const TempDir dir;
  REQUIRE(mkfifo((dir / "pipe").c_str(), 0600) == 0);
  CHECK_THROWS_WITH(read_file(dir / "pipe", 10), Has("not a regular file"));
  CHECK_THROWS_WITH(read_file(dir.path(), 10), Has("folder"));
  CHECK_THROWS_WITH(read_file(dir.write("big", "12345"), 4), Has("the limit is 4"));
}

}  // namespace pfx
