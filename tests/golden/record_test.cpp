#include "golden/record.hpp"

#include "golden/frames.hpp"
#include "support/catch.hpp"

namespace pfx {
namespace {

/// Users have files like this one in their repositories. Never edit it.
std::string version_1_text() {
  return read_file("tests/golden/version-1.golden.json", 1 << 16);
}

std::string version_1_with(const std::string& part, const std::string& replacement) {
  std::string text = version_1_text();
  return text.replace(text.find(part), part.size(), replacement);
}

Check cause_after(const std::string& part, const std::string& replacement) {
  Check check;
  find_cause(check, "fire_0010.png", parse_golden_record(version_1_text()),
             parse_golden_record(version_1_with(part, replacement)).value());
  return check;
}

using Words = std::vector<std::string>;

TEST_CASE("a record of version 1 still opens, and is written back byte for byte") {
  const GoldenRecord record = parse_golden_record(version_1_text()).value();
  CHECK(record.source == "../scenes/fire.yaml");
  CHECK(record.program == "0.1.0");
  CHECK_THAT(record.driver, Has("Mesa 22.3.6"));
  CHECK(record.images.size() == 2);
  CHECK(record.images.at("fire_0010.png") ==
        Provenance{"93534c180c96ab13", "d13d46722a1578c9", 94});
  CHECK(format_golden_record(record) == version_1_text());
}

TEST_CASE("a record may gain keys, and a newer version is told from damage") {
  CHECK(parse_golden_record(version_1_with("{", R"({"new": [1],)")).value().images.size() == 2);
  CHECK(parse_golden_record(R"({"format": "pfxrender golden record", "version": 2})")
            .value()
            .version == 2);
}

TEST_CASE("damaged records, and other programs' files, are not records") {
  for (const std::string& text :
       {std::string(), std::string("[]"), version_1_text().substr(0, 200),
        version_1_with("  \"program\"", "<<<<<<< HEAD\n  \"program\""),
        version_1_with("94", "\"94\""), version_1_with("pfxrender", "other"),
        version_1_with("\"version\": 1", "\"version\": 0"), std::string(100'000, '[')}) {
    CHECK_FALSE(parse_golden_record(text));
  }
}

TEST_CASE("a broken, negative or huge count is damage, and is not rounded or wrapped") {
  for (const char* number : {"1.5", "-1", "4294967297", "1e300"}) {
    CHECK_FALSE(parse_golden_record(version_1_with("94", number)));
    CHECK_FALSE(parse_golden_record(
        version_1_with("\"version\": 1", std::string("\"version\": ") + number)));
  }
  const GoldenRecord record = parse_golden_record(version_1_with("94", "94.0")).value();
  CHECK(record.images.at("fire_0010.png").particles == 94);
}

TEST_CASE("a failure is put down to what changed") {
  const Check scene = cause_after("93534c", "000000");
  CHECK(scene.changed == Words{"scene"});
  CHECK_THAT(scene.cause, Has("the scene or its textures changed; the simulation did not"));

  const Check simulation = cause_after("d13d46", "000000");
  CHECK(simulation.changed == Words{"simulation"});
  CHECK_THAT(simulation.cause, Has("the simulation changed though the scene did not"));

  const Check driver = cause_after("22.3.6", "26.0.0");
  CHECK(driver.changed == Words{"driver"});
  CHECK_THAT(driver.cause, Has("only the driver changed") && Has("22.3.6") && Has("26.0.0"));

  const Check program = cause_after("0.1.0", "0.2.0");
  CHECK(program.changed == Words{"program"});
  CHECK_THAT(program.cause, Has("was 0.1.0 and is 0.2.0"));

  const Check other_image = cause_after("012345", "000000");
  CHECK(other_image.changed.empty());
  CHECK_THAT(other_image.cause, Has("the program's drawing or the golden file"));
}

TEST_CASE("the default golden frames are the middles of the thirds") {
  CHECK(default_golden_frames(60) == std::vector{10, 30, 50});
  CHECK(default_golden_frames(3) == std::vector{0, 1, 2});
  CHECK(default_golden_frames(2) == std::vector{0, 1});
  CHECK(default_golden_frames(1) == std::vector{0});
}

}  // namespace
}  // namespace pfx
