#include "loader/yaml.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "loader/scenes.hpp"
#include "support/catch.hpp"

namespace pfx {

TEST_CASE("the flow text that a hash is made of tells texts from other values") {
  const Node list = Node::list({Node(), Node::string("1"), Node::number(-1), Node::string("a, b")});
  CHECK(to_flow_yaml(Node::map({{"null", list}})) == R"({"null": [~, "1", -1, "a, b"]})");
}

TEST_CASE("a burst must come before its emitter repeats") {
  CHECK_NOTHROW(load_text("emitters: [{repeat: 1, bursts: [{time: 0.9, count: 1}]}]"));
  CHECK_THROWS_WITH(load_text("emitters: [{repeat: 1, bursts: [{time: 1, count: 1}]}]"),
                    Has("before its emitter's 'repeat'"));
}

TEST_CASE("anchors and merge keys work, and the map's own keys win") {
  const auto scene = load_text(R"(
x-base: &base {rate: 5, life: 2}
x-more: &more {life: 9, blur: true}
emitters:
  - {name: a, rate: 7, <<: [*base, *more]}
)")
                         .scene;
  CHECK(scene->emitters[0].rate.first() == 7);
  CHECK(scene->emitters[0].life.first().max == 2);
  CHECK(scene->emitters[0].blur);
}

TEST_CASE("a duplicate key is refused at the second") {
  CHECK_THROWS_WITH(load_text("fps: 30\nfps: 60\n"),
                    Has("test.yaml:2:1: error: duplicate key 'fps'"));
}

TEST_CASE("aliases cannot explode or contain themselves") {
  std::string text = "x-0: &a0 [1, 1, 1, 1, 1, 1, 1, 1]\n";
  for (int i = 1; i < 12; ++i) {
    text += fmt::format("x-{0}: &a{0} [*a{1}, *a{1}, *a{1}, *a{1}, *a{1}, *a{1}]\n", i, i - 1);
  }
  CHECK_THROWS_WITH(load_text(text), Has("aliases expanded"));
  CHECK_THROWS_WITH(load_text("x-a: &a [*a]"), Has("1:10: error: an alias cannot be used inside"));
}

TEST_CASE("deep nesting is refused where it passes the limit") {
  CHECK_THROWS_WITH(load_text("x-a: " + std::string(500, '[') + std::string(500, ']')),
                    Has("1:69: error: values are nested deeper"));
}

TEST_CASE("an unclosed quote is blamed on its own line") {
  const std::string rest = GENERATE("    rate: 5\n", "    rate: 5",
                                    "    texture: \"builtin:soft\"\n", "    parent: b\"\n");
  CHECK_THROWS_WITH(load_text("emitters:\n  - name: \"a\n" + rest),
                    Has("2:11: error: this quote is not closed"));
}

TEST_CASE("a second document is refused") {
  CHECK_THROWS_WITH(load_text("fps: 30\n---\nfps: 60\n"),
                    Has("2:1: error: a second YAML document"));
  CHECK(load_text("---\nfps: 60\n...\n").scene->fps == 60);
}

TEST_CASE("numbers are decimal and finite") {
  CHECK(load_text("seed: 010").scene->seed == 10);
  CHECK(load_text("seed: 1e3").scene->seed == 1000);
  CHECK(load_text("seed: 9007199254740993").scene->seed == 9007199254740993);
  for (const char* bad : {".nan", ".inf", "-.inf", "1e999", "fast", "0x10"}) {
    CHECK_THROWS_WITH(load_text(fmt::format("fps: {}", bad)),
                      Has("1:6: error: 'fps' must be a finite"));
  }
  CHECK_THROWS_WITH(load_text("fps: 29,97"), Has("write 29.97"));
  CHECK_THROWS_WITH(load_text("fps: '30'"), Has("remove the quotes"));
  CHECK_THROWS_WITH(load_text("seed: 1.5"), Has("a whole number"));
}

TEST_CASE("a colour without quotes is told to add them") {
  const std::string text =
      GENERATE("background: #ff8800\nfps: 30\n", "emitters:\n  - color: #ff8800\n    rate: 1\n",
               "emitters: [{color: #ff8800}]\n", "post: {palette: [red, #ff8800]}\n",
               "post:\n  palette:\n    - #ff8800\n    - red\n",
               "emitters:\n  - color_over_life:\n      0: red\n      1: #ff8800\n");
  CAPTURE(text);
  CHECK_THROWS_WITH(load_text(text), Has("add quotes: \"#ff8800\""));
}

TEST_CASE("an empty value is blamed on its key, not on the next line") {
  CHECK_THROWS_WITH(load_text("fps:\n\n\nseed: 1\n"), Has("1:1: error: 'fps' has no value"));
}

TEST_CASE("columns count characters, not bytes") {
  CHECK_THROWS_WITH(load_text("emitters: [{name: \xc3\xa9\xc3\xa9, lfe: 1}]"), Has("1:23:"));
}

TEST_CASE("files that are no scene are refused") {
  CHECK_THROWS_WITH(load_text("# nothing\n"), Has("the file is empty"));
  CHECK_THROWS_WITH(load_text("- 1\n"), Has("a scene must be a map"));
  CHECK_THROWS_WITH(load_text("post:\n\texposure: 1\n"), Has("spaces, not tabs"));
  CHECK_THROWS_WITH(load_text(std::string("fps: 30\n\0seed: x", 16)), Has("not a text file"));
}

TEST_CASE("written text reads back as text") {
  for (const char* name :
       {"true", "12", "a: b", "#x", "null", "- a", "a, b", "[", "it's \"x\"", "*a", " a"}) {
    Scene scene;
    scene.emitters.emplace_back().name = name;
    CHECK(load_text(to_yaml(write_scene(scene))).scene->emitters[0].name == name);
  }
}

TEST_CASE("a scene is the same, and its mistakes are in the same place, however it is saved") {
  const auto widened = [](const std::string& latin1, size_t width, bool big_endian) {
    std::string bytes;
    for (const char c : latin1) {
      bytes += big_endian ? std::string(width - 1, '\0') + c : c + std::string(width - 1, '\0');
    }
    return bytes;
  };
  const auto forms = [&](const std::string& value) {
    const std::string end = ", rate: " + value + "}] # Zo\xeb";
    const std::string line = "emitters: [{name: \xc3\xa9t\xc3\xa9" + end;
    const std::string latin1 = "fps: 10\nemitters: [{name: \xe9t\xe9" + end;
    return std::vector{"fps: 10\n" + line,
                       "fps: 10\r" + line,
                       "\xef\xbb\xbf"
                       "fps: 10\r\n" +
                           line,
                       "\xff\xfe" + widened(latin1, 2, false),
                       "\xfe\xff" + widened(latin1, 2, true),
                       std::string("\xff\xfe\0\0", 4) + widened(latin1, 4, false)};
  };
  for (const std::string& bytes : forms("5")) {
    CHECK(load_text(bytes).scene->emitters.at(0).name == "\xc3\xa9t\xc3\xa9");
  }
  for (const std::string& bytes : forms("x")) {
    CHECK_THROWS_WITH(load_text(bytes), Has("test.yaml:2:30: error"));
  }
}

}  // namespace pfx
