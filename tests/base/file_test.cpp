#include "base/file.hpp"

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

TEST_CASE("reading refuses folders and files past the limit") {
  const TempDir dir;
  CHECK_THROWS_WITH(read_file(dir.path(), 10), Has("folder"));
  CHECK_THROWS_WITH(read_file(dir.write("big", "12345"), 4), Has("the limit is 4"));
}

}  // namespace pfx
