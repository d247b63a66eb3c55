#include <unistd.h>

#include <thread>

#include "image/decode.hpp"
#include "jobs/bakes.hpp"
#include "support/catch.hpp"
#include "support/temp_dir.hpp"

namespace pfx {
namespace {

constexpr DeviceChoice kSoftware{DeviceChoice::Kind::software};

std::string square_scene(const std::string& fields) {
  return "{size: [8, 8], dimensions: 2, fps: 10, duration: 0.4, emitters: [{bursts: [{count: 1}], "
         "speed: 0, size: 16, " +
         fields + "}]}";
}

std::vector<std::string> environment() {
  std::vector<std::string> entries;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    entries.emplace_back(*entry);
  }
  return entries;
}

Image8 image_at(const fs::path& file) {
  return decode_image8(read_file(file, 1 << 20), file.string());
}

}  // namespace

TEST_CASE("one job's inputs and outputs are nothing to the next") {
  const TempDir dir;
  const std::vector<std::string> before = environment();
  write_file(dir / "art.png", encode_png(Image8(2, 2, {0, 0, 255, 255})));
  const std::string blue = path_text(dir.write("blue.yaml", square_scene("texture: art.png")));
  const std::string red =
      path_text(dir.write("red.yaml", square_scene("texture: builtin:square, color: red")));
  Listener deaf;
  Studio studio(kSoftware, 2);

  Job first(deaf);
  render_scenes({{{{blue}}, path_text(dir / "frames/")}}, studio, first);
  CHECK(image_at(dir / "frames/blue_0003.png").at(4, 4) == Rgba8{0, 0, 255, 255});
  bake_sheets({{{red}}, path_text(dir / "art.png")}, studio, first);
  CHECK(first.exit_code() == 2);
  CHECK(image_at(dir / "art.png").width == 2);

  Job second(deaf);
  bake_sheets({{{red}}, path_text(dir / "art.png")}, studio, second);
  CHECK(second.exit_code() == 0);
  CHECK(image_at(dir / "art.png") == Image8(16, 16, {255, 0, 0, 255}));
  CHECK(environment() == before);
}

TEST_CASE("a scene that is edited between its check and its turn is refused") {
  struct Editor : Listener {
    fs::path file;
    void drew(const std::string& /*take*/) override {
      write_file(file, square_scene("color: red"));
    }
  } editor;
  const TempDir dir;
  const std::string first = path_text(dir.write("a.yaml", square_scene("color: blue")));
  editor.file = dir.write("b.yaml", square_scene("color: blue"));
  Studio studio(kSoftware, 1);
  Job job(editor);
  render_scenes({{{{first, path_text(editor.file)}}, path_text(dir / "out/")}}, studio, job);
  REQUIRE(job.exit_code() == 2);
  CHECK_THAT(job.problems().back().message, Has("changed after the batch began"));
}

TEST_CASE("cancelling a job leaves no file of it, and does not stop another that runs beside it") {
  struct Canceller : Listener {
    std::atomic<int> flag = 0;
    void drew(const std::string& /*take*/) override { flag = 1; }
  } canceller;
  const TempDir dir;
  const std::string scene = path_text(dir.write("a.yaml", square_scene("texture: builtin:square")));

  bool was_cancelled = false;
  std::jthread other([&] {
    Studio studio(kSoftware, 1);
    Job job(canceller, {&canceller.flag});
    try {
      render_scenes({{{{scene}}, path_text(dir / "cancelled.gif")}}, studio, job);
    } catch (const Cancelled&) {
      was_cancelled = true;
    }
  });
  Listener deaf;
  Studio studio(kSoftware, 1);
  Job job(deaf);
  bake_sheets({{{scene}}, path_text(dir / "early.png")}, studio, job);
  other.join();
  bake_sheets({{{scene}}, path_text(dir / "late.png")}, studio, job);

  CHECK(was_cancelled);
  CHECK(dir.list() ==
        std::vector<std::string>{"a.yaml", "early.json", "early.png", "late.json", "late.png"});
}

}  // namespace pfx
