#include <array>

#include "base/text.hpp"

#include "base/base64.hpp"
#include "base/diagnostic.hpp"
#include "support/catch.hpp"

namespace pfx {

using namespace std::string_literals;

TEST_CASE("every encoding of a text decodes alike") {
  const auto decode_text = [](const std::string& bytes) { return decode_source(bytes, "").text; };
  const std::string expected = "ab\xc3\xa9\n\xf0\x9f\x94\xa5";
  CHECK(decode_text("\xef\xbb\xbf"s + "ab\xc3\xa9\r\xf0\x9f\x94\xa5") == expected);
  CHECK(decode_text("\xff\xfe"s + "a\0b\0\xe9\0\n\0\x3d\xd8\x25\xdd"s) == expected);
  CHECK(decode_text("\xfe\xff"s + "\0a\0b\0\xe9\0\n\xd8\x3d\xdd\x25"s) == expected);
  CHECK(decode_text("\xff\xfe\0\0"s + "a\0\0\0b\0\0\0\xe9\0\0\0\n\0\0\0\x25\xf5\x01\0"s) ==
        expected);
  CHECK(decode_text("\xc3\xa9 # \xe9\r\n") == "\xc3\xa9 # \xef\xbf\xbd\r\n");
}

TEST_CASE("numbers are whole, decimal and finite") {
  CHECK(parse_number("+1.5e3") == 1500.0);
  CHECK(parse_integer("010") == 10);
  for (const char* bad : {"", "1,5", "nan", "inf", "1e999", "0x10", "1 ", "+-1"}) {
    CHECK_FALSE(parse_number(bad));
  }
}

TEST_CASE("only a close word is suggested") {
  CHECK(did_you_mean("lfe", {"size", "life"}) == "; did you mean 'life'?");
  CHECK(did_you_mean("banana", {"size", "life"}).empty());
  CHECK(did_you_mean("--json", {"--set"}).empty());
}

TEST_CASE("text stays text") {
  CHECK(escape_markup("<a b='&'>") == "&#60;a b=&#39;&#38;&#39;&#62;");
  CHECK(printable("a\x1b[0m") == "a\xef\xbf\xbd[0m");
}

TEST_CASE("a diagnostic quotes its line, with columns in characters") {
  const auto file = std::make_shared<SourceFile>(SourceFile{"f.yaml", "a: 1\n\xc3\xa9: x\n"});
  CHECK(to_string({Severity::error, Locator(file).at(9), "bad"}) ==
        "f.yaml:2:4: error: bad\n  \xc3\xa9: x\n     ^");
}

TEST_CASE("a locator finds places in any order") {
  Locator locator(std::make_shared<SourceFile>(SourceFile{"f", "ab\r\n\xc3\xa9x\n\ny"}));
  for (const auto& [offset, line, column] :
       {std::array{1, 1, 2}, {6, 2, 2}, {7, 2, 3}, {99, 4, 2}, {4, 2, 1}, {8, 3, 1}}) {
    const Location where = locator.at(offset);
    CHECK(std::pair(where.line, where.column) == std::pair(line, column));
  }
}

TEST_CASE("base64 is RFC 4648's, with or without padding and line breaks") {
  CHECK(encode_base64("foob") == "Zm9vYg==");
  for (const char* text : {"Zm9vYg==", "Zm9vYg", " Zm9v\r\nYg =\n=\n"}) {
    CHECK(decode_base64(text) == "foob");
  }
  CHECK(decode_base64("Zm9v") == "foo");
  CHECK_THROWS_WITH(decode_base64("Zm\xc3\xa9v"), Has("not base64"));
  CHECK_THROWS_WITH(decode_base64("Zm9vZm*v"), Has("not base64"));
}

}  // namespace pfx
