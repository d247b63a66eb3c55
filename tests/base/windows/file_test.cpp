#include <fstream>
#include <thread>

#include "base/paths.hpp"
#include "base/text.hpp"
#include "support/catch.hpp"
#include "support/temp_dir.hpp"

namespace pfx {

TEST_CASE("a name that Windows does not allow is refused") {
  const TempDir dir;
  const std::string name =
      GENERATE("nul.png", "CON", "aux.tar.gz", "com1 .png", "lpt².png", "prn/a.png", "a.png.",
               "a /b.png", "a:b.png", "a?.png", "a|b.png");
  CAPTURE(name);
  CHECK_THROWS_WITH(FileLedger().claim({dir.path().string() + "/" + name}, "a"), Has("Windows"));
  CHECK_NOTHROW(FileLedger().claim({dir / "null.png", dir / "com10.png", dir / "../a.png"}, "a"));
}

TEST_CASE("names that differ only in case are one file, in any script") {
  const TempDir dir;
  FileLedger ledger;
  ledger.protect(dir.write("Art.png", "input"));
  CHECK_THROWS_WITH(ledger.claim({dir / "ART.PNG"}, "a"), Has("would replace an input"));
  ledger.claim({dir / "new/Огонь.png"}, "a");
  CHECK_THROWS_WITH(ledger.claim({dir / "NEW\\огонь.png"}, "b"), Has("a and b would both write"));
}

TEST_CASE("a file that another program holds open is waited for, but not for ever") {
  const TempDir dir;
  std::ifstream engine(dir.write("a.png", "old"));
  CHECK_THROWS_WITH(write_file(dir / "a.png", "new"), Has("another program has it open"));
  CHECK(dir.list() == std::vector<std::string>{"a.png"});
  CHECK(dir.read("a.png") == "old");
  const std::jthread closes([&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(200));
    engine.close();
  });
  write_file(dir / "a.png", "new");
  CHECK(dir.read("a.png") == "new");
}

TEST_CASE("a path of over 260 characters is written, listed and read") {
  const TempDir dir;
  const fs::path deep = dir / std::string(150, 'a') / std::string(150, 'b');
  write_file(deep / "火.txt", "text");
  CHECK(fs::path("火🔥").native() == L"火🔥");
  CHECK(list_files(deep) == std::vector<std::string>{"火.txt"});
  CHECK(read_file(deep / "火.txt", 9) == "text");
}

TEST_CASE("a share keeps both of its slashes") {
  CHECK(path_text(tidy_path(R"(\\server\art\fx\..\fire.yaml)")) == "//server/art/fire.yaml");
}

TEST_CASE("a word of a command stays text in PowerShell") {
  CHECK(shell_word(R"(C:\art\fire.yaml)") == R"(C:\art\fire.yaml)");
  CHECK(shell_word("my fire's; a,b") == R"("my fire's; a,b")");
  CHECK(shell_word("$(it's) ’") == "'$(it''s) ’’'");
}

}  // namespace pfx
