#include "base/wildcards.hpp"

#include "base/text.hpp"
#include "support/catch.hpp"
#include "support/temp_dir.hpp"

namespace pfx {

TEST_CASE("wildcards match as a shell's do, by whole characters") {
  using Row = std::tuple<std::string, std::string, bool>;
  const auto [pattern, name, fits] = GENERATE(
      Row{"*", "", true}, Row{"?", "", false}, Row{"*.yaml", "a.b.yaml", true},
      Row{"*.yaml", "a.yaml.bak", false}, Row{"a*b*c", "abbcbc", true}, Row{"?", "火", true},
      Row{"???", "火", false}, Row{"[a-c]1", "b1", true}, Row{"[!a-c]1", "b1", false},
      Row{"[]x]", "]", true}, Row{"[а-я]", "ж", true}, Row{"[a", "[a", true},
      Row{"[a-]", "-", true}, Row{"\\*", "*", true}, Row{"\\*", "a", false});
  CAPTURE(pattern, name);
  CHECK(matches_wildcards(pattern, name) == fits);
}

TEST_CASE("an argument stands for the files that it finds, or else for itself") {
  const TempDir dir;
  for (const char* name : {"b/2.yaml", "a/1.yaml", "a/.hidden.yaml", "a/1.png", "[v2]/3.yaml"}) {
    dir.write(name, "");
  }
  const auto found = [&](const std::string& pattern) {
    return join(texts_of(expand_argument(path_text(dir / pattern)),
                         [&](const fs::path& file) {
                           return path_text(file.lexically_relative(dir.path()));
                         }),
                " ");
  };
  CHECK(found("?/*.yaml") == "a/1.yaml b/2.yaml");
  CHECK(found("*/2.yaml") == "b/2.yaml");
  CHECK(found("[v2]/*") == "[v2]/3.yaml");
  CHECK(found("a/*.gif") == "a/*.gif");
}

}  // namespace pfx
